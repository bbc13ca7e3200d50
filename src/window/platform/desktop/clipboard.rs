//! The system's clipboard.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use crate::window::platform::{AskForPaste, CodeCopied, CopyCode, Pasted};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(copy);
    app.add_observer(|_: On<AskForPaste>, mut clipboard: ResMut<EguiClipboard>, mut commands: Commands| {
        commands.trigger(Pasted(clipboard.get_text().unwrap_or_default()));
    });
}

/// bevy_egui only logs a failure, so the clipboard is read back.
fn copy(code: On<CopyCode>, mut clipboard: ResMut<EguiClipboard>, mut commands: Commands) {
    let text = code.as_text();
    clipboard.set_text(&text);
    commands.trigger(CodeCopied { is_on_the_clipboard: clipboard.get_text() == Some(text) });
}
