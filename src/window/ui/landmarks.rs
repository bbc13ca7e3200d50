//! Logs where each piece of text and each picture is, so that a test of the real window finds them by name.
//!
//! Nothing is collected unless the log is at the debug level.

use bevy::{
    log::{Level, tracing::enabled},
    prelude::*,
};
use bevy_egui::{
    EguiContext, EguiPrimaryContextPass,
    egui::{Id, Rect, Ui},
};

use super::UiLayer;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, log_landmarks.after(UiLayer::Help));
}

/// Each name that was drawn in this frame, with its middle in the screen's pixels.
#[derive(Clone, Default, PartialEq)]
struct Landmarks(Vec<(String, [i32; 2])>);

pub fn name_landmark(ui: &Ui, name: &str, rect: Rect) {
    if enabled!(Level::DEBUG) && ui.clip_rect().intersects(rect) {
        let middle = rect.center() * ui.pixels_per_point();
        let landmark = (name.into(), [middle.x as i32, middle.y as i32]);
        ui.data_mut(|data| data.get_temp_mut_or_default::<Landmarks>(Id::NULL).0.push(landmark));
    }
}

fn log_landmarks(mut context: Single<&mut EguiContext>, mut logged: Local<Landmarks>) {
    let drawn: Landmarks = context.get_mut().data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
    if drawn != *logged {
        debug!("landmarks {}", serde_json::json!(drawn.0));
        *logged = drawn;
    }
}
