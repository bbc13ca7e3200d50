//! What one screen hands to the next. Screens never import each other: they meet here, and change state.

mod dropped;
mod edit_target;
mod lobby_form;
mod open;
mod packs;
mod quit;
mod reload;
mod sharing;
mod stakes;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
pub use dropped::{DroppedPicture, merge_backup};
pub use edit_target::{EditTarget, EditThisLevel, OpenEditor, TEMPLATES, Template};
pub use lobby_form::{
    LobbyForm, Offline, PlayersDispersed, PlayersGathered, Question, close_lobby, open_lobby,
};
pub use open::{OpenArena, OpenBoard, OpenRaid, open_level, open_source, set_origin};
pub use packs::{make_it_ones_own, share_the_pack};
pub use quit::{Quit, quit_the_game_for_two};
pub use reload::{LevelSaved, reopen};
pub use sharing::{AskToShare, OpenReplay, Share, ShareResult, open_shared};
pub use stakes::{AddStake, after_asking};

use super::state::Screen;
use crate::{
    descent::Hall,
    level::{
        Level,
        descent::{Descent, RunStart},
    },
    level_file::{Library, Shared, Source, is_a_code},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Origin>().init_resource::<Home>();
    app.add_plugins((
        dropped::plugin,
        edit_target::plugin,
        lobby_form::plugin,
        quit::plugin,
        reload::plugin,
        sharing::plugin,
        stakes::plugin,
    ));
}

/// The levels that have names.
#[derive(Resource, Deref)]
pub struct LevelLibrary(pub Library);

/// Where the level in play came from.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub enum Origin {
    /// It has a built-in name, or a path.
    Named(PathBuf),
    /// It is the daily puzzle of this day, counted from 1970.
    Daily(u64),
    /// It is the endless puzzle with this number, counted from 1.
    Endless(u32),
    /// It is known only by its text, as one from a code is.
    Unfiled(Source),
    #[default]
    Elsewhere,
}

impl Origin {
    /// Returns the origin of what this name led to, if that is the level's own name and not a code or a record.
    pub fn of(name: &Path, library: &Library, shared: &Shared) -> Option<Self> {
        let Shared::Game(game) = shared else { return None };
        let is_its_name =
            !is_a_code(name) && library.file(name).is_none_or(|file| Path::new(game.source.path()) == file);
        is_its_name.then(|| Self::Named(name.into()))
    }
}

/// Where Esc leads from a game: to the menu, or to the editor that is trying its level out.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct Home(pub Screen);

/// A command that leaves the game for the screen that it was started from.
pub fn go_home(world: &mut World) {
    let Home(screen) = *world.resource();
    world.resource_mut::<NextState<Screen>>().set(screen);
}

/// A game that the player left for the menu, which offers to continue it.
#[derive(Resource)]
pub struct UnfinishedGame {
    pub level: Arc<Level>,
}

/// Asks the play screen to go on with the game that was left unfinished.
#[derive(Event)]
pub struct ResumeGame;

/// While this exists, the menu has another level after the one in play.
#[derive(Resource)]
pub struct HasNextLevel;

/// Asks the menu to open the level that follows the one in play.
#[derive(Event)]
pub struct OpenNextLevel;

/// Asks for the menu, open on the shelf of this pack.
#[derive(Event)]
pub struct OpenPack(pub PathBuf);

/// Asks for the Descent's screen. The start is the one that the command line or a code gave, if either did.
#[derive(Event, Clone)]
pub struct OpenDescent {
    pub descent: Arc<Descent>,
    pub start: Option<RunStart>,
    /// The file that it was opened from, as a level is. Only then does the [`Origin`] tell of it.
    pub source: Option<Source>,
}

/// Asks for one hall of a descent to be played by itself, as its maker tries it out.
#[derive(Event, Clone)]
pub struct OpenSampleHall {
    pub descent: Arc<Descent>,
    pub hall: Hall,
}

/// Asks for the run that was played last to be taken up again.
#[derive(Event)]
pub struct ContinueRun;
