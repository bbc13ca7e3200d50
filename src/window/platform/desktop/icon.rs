//! Hands the window's icon to the desktop, for which Bevy has no setting.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated, winit::WINIT_WINDOWS};

use crate::window::platform::WindowIcon;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

fn set_icon(icon: Res<WindowIcon>, _main_thread: NonSendMarker) -> Result {
    let WindowIcon(image) = &*icon;
    let pixels = image.data.clone().unwrap_or_default();
    let icon = winit::window::Icon::from_rgba(pixels, image.width(), image.height())?;
    WINIT_WINDOWS.with_borrow(|all| {
        for window in all.windows.values() {
            window.set_window_icon(Some(icon.clone()));
        }
    });
    Ok(())
}
