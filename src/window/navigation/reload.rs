//! Reading the level in play again when its file is saved.

use bevy::prelude::*;

use super::{Home, LevelLibrary, Origin, open_source};
use crate::{
    level::AnyLevel,
    level_file::Source,
    window::{
        notices::LevelErrors,
        platform::FileChanged,
        state::{FrameSet, Screen},
    },
};

pub(super) fn plugin(app: &mut App) {
    // While the editor is home, the file that is watched is the editor's own.
    let is_due = on_message::<FileChanged>.and_then(resource_equals(Home(Screen::Menu)));
    app.add_systems(Update, read_again.in_set(FrameSet::Logic).run_if(is_due));
}

/// The file of the level in play has been saved, and is valid.
///
/// The screen in play takes the level up if it is still of its kind, and otherwise calls [`reopen`].
#[derive(Event, Clone)]
pub struct LevelSaved {
    pub level: AnyLevel,
    pub source: Source,
}

fn read_again(
    origin: Res<Origin>,
    library: Res<LevelLibrary>,
    mut errors: ResMut<LevelErrors>,
    mut commands: Commands,
) {
    let Origin::Named(name) = &*origin else { return };
    let saved = library.source(name).and_then(|source| Ok(LevelSaved { level: source.parse_any()?, source }));
    errors.0 = saved.as_ref().err().map(ToString::to_string);
    if let Ok(saved) = saved {
        commands.trigger(saved);
    }
}

/// A command that opens the saved level anew, on whichever screen is for its kind.
pub fn reopen(saved: &LevelSaved) -> impl Command<Out = ()> + use<> {
    let source = saved.source.clone();
    move |world: &mut World| {
        let origin = world.resource::<Origin>().clone();
        open_source(world, origin, &source, None).expect("it has just been read");
    }
}
