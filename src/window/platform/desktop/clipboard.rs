//! The system's clipboard.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use crate::window::platform::{AskForPaste, CopyCode, Pasted};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|code: On<CopyCode>, mut clipboard: ResMut<EguiClipboard>| clipboard.set_text(&code.0));
    app.add_observer(|_: On<AskForPaste>, mut clipboard: ResMut<EguiClipboard>, mut commands: Commands| {
        commands.trigger(Pasted(clipboard.get_text().unwrap_or_default()));
    });
}
