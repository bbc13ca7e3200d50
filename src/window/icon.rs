//! The window's icon, which is the Dragon.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated, winit::WINIT_WINDOWS};
use winit::window::Icon;

use super::art::{Picture, sheet};

const SIDE: i32 = 64;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

fn set_icon(_main_thread: NonSendMarker) -> Result {
    let dragon = sheet::picture("dragon", 0);
    let doubled =
        Picture::paint(IVec2::splat(SIDE), |point| dragon.at(point / 2 - (SIDE / 2 - dragon.size()) / 2));
    let icon = Icon::from_rgba(Image::from(doubled).data.unwrap_or_default(), SIDE as u32, SIDE as u32)?;
    WINIT_WINDOWS.with_borrow(|all| {
        all.windows.values().for_each(|window| window.set_window_icon(Some(icon.clone())))
    });
    Ok(())
}
