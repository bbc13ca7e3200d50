//! The level editor. Every change is an `Edit` to the level's text; `panels::editor` draws it.

mod desk;
mod filing;
mod inspector;
mod marks;
mod paints;
mod row;
mod schema;
mod shapes;
mod tools;

use std::path::PathBuf;

use bevy::prelude::*;
pub use desk::Desk;
pub use filing::Prompt;
pub use inspector::Inspector;
pub use marks::Mark;
pub use paints::Paint;
pub use row::Row;
pub use tools::{Selection, Tool, Tools};

use super::{
    intent::Intent,
    notice::Trouble,
    opening::Shelves,
    screen::{Screen, attending},
};

pub struct Template {
    pub label: &'static str,
    file: &'static str,
    text: &'static str,
}

pub const TEMPLATES: [Template; 4] = [
    Template {
        label: "New level",
        file: "crossing.ron",
        text: include_str!("../../../assets/templates/crossing.ron"),
    },
    Template {
        label: "New puzzle",
        file: "puzzle.ron",
        text: include_str!("../../../assets/templates/puzzle.ron"),
    },
    Template {
        label: "New Bounty map",
        file: "hunt.in",
        text: include_str!("../../../assets/templates/hunt.in"),
    },
    Template {
        label: "New Saucer level",
        file: "raid.ron",
        text: include_str!("../../../assets/templates/raid.ron"),
    },
];

#[derive(Clone, PartialEq)]
pub enum Job {
    /// From this one of the templates.
    New(usize),
    /// A built-in name, or a file, which need not be there yet.
    Existing(PathBuf),
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(route.run_if(attending(Screen::Editor)));
    app.add_plugins((desk::plugin, filing::plugin));
}

/// If it cannot be opened, the screen stays as it is and shows why.
pub fn open(world: &mut World, job: &Job) {
    world.run_system_cached(filing::keep_draft).ok();
    match Desk::open(world.resource::<Shelves>(), job) {
        Ok(desk) => desk.sit_down(world),
        Err(error) => world.resource_mut::<Trouble>().0 = Some(error.to_string()),
    }
}

/// An intent goes to just one part of the editor: a question first, then whichever has the keys.
fn route(intent: On<Intent>, desk: Res<Desk>, inspector: Res<Inspector>, mut commands: Commands) {
    use Intent::*;
    let intent = *intent;
    match intent {
        _ if desk.prompt.is_some() => commands.run_system_cached_with(filing::answer, intent),
        SwitchPane => commands.run_system_cached_with(inspector::obey, intent),
        Back | Confirm | Nudge(_) if inspector.has_keys => {
            commands.run_system_cached_with(inspector::obey, intent)
        }
        Save | Undo | Redo | TryOut | Restart => {
            commands.run_system_cached(inspector::commit);
            commands.run_system_cached_with(filing::obey, intent);
        }
        Click => {
            commands.run_system_cached(inspector::let_go);
            commands.run_system_cached_with(tools::obey, intent);
        }
        _ => commands.run_system_cached_with(tools::obey, intent),
    }
}
