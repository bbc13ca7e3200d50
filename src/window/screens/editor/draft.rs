//! Keeping a draft of the level, so that edits outlast leaving the editor or a crash.

use bevy::prelude::*;

use super::{EditedLevel, sketch_actions};
use crate::window::{notices::Notices, saves::Drafts, state::Screen};

pub(super) fn plugin(app: &mut App) {
    let is_stroke_over = |mouse: Res<ButtonInput<MouseButton>>| !mouse.pressed(MouseButton::Left);
    app.add_systems(Last, sketch_actions::finish.run_if(on_message::<AppExit>).before(keep_draft));
    app.add_systems(Last, keep_draft.run_if(is_stroke_over.or_else(on_message::<AppExit>)));
    app.add_systems(OnExit(Screen::Editor), keep_draft);
}

/// The revision of the level that its draft was last brought up to.
#[derive(Component)]
pub(super) struct DraftedRevision(u64);

pub(super) fn keep_draft(
    editors: Query<(Entity, &EditedLevel, Option<&DraftedRevision>)>,
    drafts: Res<Drafts>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let Ok((entity, EditedLevel { document, revision, .. }, drafted)) = editors.single() else { return };
    if drafted.is_some_and(|DraftedRevision(drafted)| drafted == revision) {
        return;
    }
    commands.entity(entity).try_insert(DraftedRevision(*revision));
    let name = Drafts::name_for(document);
    if !document.is_edited() {
        drafts.discard(&name);
    } else if let Err(complaint) = drafts.keep(&name, document.base(), document.source().text()) {
        notices.tell(complaint);
    }
}
