//! Keeping the level safe between saves: its draft, and a file that changes under the editor.

use bevy::prelude::*;

use super::{
    EditedLevel,
    filing::{self, FileAction},
    sketch_actions,
};
use crate::window::{
    navigation::Home,
    notices::Notices,
    platform::FileChanged,
    saves::Drafts,
    state::{FrameSet, Screen},
};

pub(super) fn plugin(app: &mut App) {
    let is_stroke_over = |mouse: Res<ButtonInput<MouseButton>>| !mouse.pressed(MouseButton::Left);
    app.add_systems(Last, sketch_actions::finish.run_if(on_message::<AppExit>).before(keep_draft));
    app.add_systems(Last, keep_draft.run_if(is_stroke_over.or_else(on_message::<AppExit>)));
    app.add_systems(OnExit(Screen::Editor), keep_draft);
    let has_changed = on_message::<FileChanged>.and_then(resource_equals(Home(Screen::Editor)));
    app.add_systems(Update, follow_the_file.in_set(FrameSet::Input).run_if(has_changed));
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
