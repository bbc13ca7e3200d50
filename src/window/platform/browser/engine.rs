//! Starting Bevy in the page's canvas.

use bevy::{
    app::PanicHandlerPlugin,
    log::{Level, LogPlugin},
    prelude::*,
};
use bevy_egui::{EguiGlobalSettings, EguiPlugin};

pub fn engine(log_filter: &str) -> App {
    let window = Window {
        title: "Dragon's Hollow".into(),
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        // The page chooses which keys to keep from the browser.
        prevent_default_event_handling: false,
        ..default()
    };
    let engine = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(ImagePlugin::default_nearest())
        .set(LogPlugin { level: Level::ERROR, filter: format!("bevy_gilrs=off,{log_filter}"), ..default() })
        // It would show a panic only on the console.
        .disable::<PanicHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins((engine, EguiPlugin::default()));
    // The game spawns its own camera, with egui on it.
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    app
}
