//! The one camera: fitting the board or the sky to the stage, zooming and panning, and the mouse over it.

mod fitting;
mod lens;
mod pointer;
mod shake;
mod touch;

use bevy::{camera::visibility::RenderLayers, prelude::*};
use bevy_egui::PrimaryEguiContext;
pub use lens::{CameraSubject, Lens};
pub use pointer::StagePointer;
pub use shake::Jolt;

use super::art::Ink;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Ink::NIGHT.into())).add_plugins((
        fitting::plugin,
        pointer::plugin,
        shake::plugin,
        touch::plugin,
    ));
    app.world_mut().spawn((
        Name::new("Camera"),
        Camera2d,
        Msaa::Off,
        RenderLayers::default(),
        PrimaryEguiContext,
        Lens::default(),
        CameraSubject::default(),
        fitting::PlayersView::default(),
        shake::Shake::default(),
    ));
}
