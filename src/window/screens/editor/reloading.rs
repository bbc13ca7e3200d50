//! Following a file that another program changes while it is open in the editor.

use bevy::prelude::*;

use super::{
    EditedLevel, Tools,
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

fn follow_the_file(editor: Single<(&mut EditedLevel, &mut Tools)>, mut notices: ResMut<Notices>) {
    let (mut edited, mut tools) = editor.into_inner();
    if edited.document.follow_its_pack() {
        edited.reread();
    }
    if !edited.document.has_changed_on_disk() {
        return;
    }
    if edited.document.is_edited() {
        notices.tell("The file has changed on disk. Your edits are still here, and saving will ask.");
    } else {
        filing::go_through_history(FileAction::Revert, &mut edited, &mut tools, &mut notices);
    }
}
