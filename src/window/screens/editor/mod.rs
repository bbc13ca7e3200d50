//! The level editor. It has no model but the level's text, and every change is an `Edit` to that.
//!
//! Its state is a few components on one entity, which outlasts the screen while the level is tried out.

mod answers;
mod balance;
mod behaviour_rows;
mod draft;
mod edited_level;
mod export;
mod filing;
mod inspector;
mod lines;
mod map_actions;
mod marks;
mod own_pieces;
mod pages;
mod paints;
mod panels;
mod picks;
mod picture;
mod preview;
mod prompt;
mod regions;
mod reloading;
mod row;
mod rows;
mod sample;
mod selection_actions;
mod shapes;
mod sketch;
mod sketch_actions;
#[cfg(test)]
mod tests;
mod tools;
mod waves;

#[cfg(target_family = "wasm")]
pub use balance::BalanceJob;
use bevy::prelude::*;
use draft::OwnDraft;
use edited_level::EditedLevel;
use inspector::Inspector;
#[cfg(target_family = "wasm")]
pub use preview::AppraisalJob;
use preview::Preview;
use prompt::Prompt;
use sketch::Sketch;
use tools::Tools;

use crate::files;
use crate::window::{
    navigation::{Home, LevelLibrary, OpenEditor},
    notices::{LevelErrors, Notices},
    platform::WatchFile,
    saves::Drafts,
    state::Screen,
};

pub(super) fn plugin(app: &mut App) {
    app.add_sub_state::<EditorFocus>().add_observer(open);
    app.add_plugins((
        preview::plugin,
        waves::plugin,
        map_actions::plugin,
        selection_actions::plugin,
        sketch_actions::plugin,
        answers::plugin,
        inspector::plugin,
        filing::plugin,
        export::plugin,
        draft::plugin,
        reloading::plugin,
        prompt::plugin,
        panels::plugin,
    ));
    app.add_plugins((balance::plugin, picture::plugin, sample::plugin));
}

/// Which part of the editor the arrows, Enter and Esc belong to.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Editor)]
enum EditorFocus {
    #[default]
    Map,
    Inspector,
    /// A question must be answered before anything else is done.
    Prompt,
    /// A piece's sprite or shape is being drawn.
    Sketch,
}

impl EditorFocus {
    /// The parts in which the level can be edited.
    const EDITING: [Self; 2] = [Self::Map, Self::Inspector];
}

fn open(
    request: On<OpenEditor>,
    library: Res<LevelLibrary>,
    mut old: Query<(Entity, &mut EditedLevel, &mut OwnDraft, &Inspector, Option<&Sketch>)>,
    prompts: Query<&Prompt>,
    mut drafts: ResMut<Drafts>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let OpenEditor(target) = &*request;
    // The level that is being left must not lose its last edits, and may be the very one that is opened.
    for (entity, mut edited, mut own_draft, inspector, sketch) in &mut old {
        if let Some(sketch) = sketch {
            sketch_actions::finish(sketch, &mut edited, commands.entity(entity));
            commands.set_state(EditorFocus::Inspector);
        }
        let unfinished = draft::typed_edits(&edited, inspector, prompts.single().ok());
        own_draft.keep(&edited, unfinished, &mut drafts);
    }
    let mut document = match target.document(&library) {
        Ok(document) => document,
        Err(error) if old.is_empty() => {
            return commands.insert_resource(LevelErrors(Some(error.to_string())));
        }
        Err(error) => return notices.complain(error),
    };
    let draft = OwnDraft::resume(&mut document, &drafts, &mut notices);
    document.file.iter().for_each(|file| files::remove_leftovers_beside(file));
    for (entity, ..) in &old {
        commands.entity(entity).despawn();
    }
    commands.trigger(WatchFile(document.file.clone()));
    let state = (
        EditedLevel::new(document),
        draft,
        Tools::default(),
        Inspector::default(),
        Preview::default(),
        balance::Balance::default(),
    );
    commands.spawn((Name::new("Editor"), state, DespawnOnEnter(Screen::Menu)));
    commands.insert_resource(Home(Screen::Editor));
    commands.set_state(Screen::Editor);
    commands.set_state(EditorFocus::Map);
}
