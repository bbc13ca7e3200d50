//! Following a file that another program changes while it is open in the editor.

use bevy::prelude::*;

use super::{
    EditedLevel,
    filing::{self, FileAction},
};
use crate::window::{
    navigation::Home,
    notices::Notices,
    platform::FileChanged,
    state::{FrameSet, Screen},
};

pub(super) fn plugin(app: &mut App) {
    let has_changed = on_message::<FileChanged>.and_then(resource_equals(Home(Screen::Editor)));
    app.add_systems(Update, follow_the_file.in_set(FrameSet::Input).run_if(has_changed));
}

fn follow_the_file(
    mut edited: Single<&mut EditedLevel>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if edited.document.follow_its_pack() {
        edited.reread();
    }
    if !edited.document.has_changed_on_disk() {
        return;
    }
    if edited.document.is_edited() {
        notices.tell("The file has changed on disk. Your edits are still here, and saving will ask.");
    } else {
        commands.run_system_cached_with(filing::go_through_history, FileAction::Revert);
    }
}
