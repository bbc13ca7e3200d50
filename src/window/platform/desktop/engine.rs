//! Starting Bevy, or saying why it cannot start.

use std::panic;

use anyhow::anyhow;
use bevy::{
    app::{TaskPoolOptions, TerminalCtrlCHandlerPlugin},
    log::{Level, LogPlugin},
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
    winit::WinitPlugin,
};
use bevy_egui::{EguiGlobalSettings, EguiPlugin};

use super::graphics;
use crate::NO_WINDOW_NEEDED;

/// A forecast must not wait for a long search to end, even on a machine with few cores.
const BACKGROUND_THREADS: usize = 4;

pub fn engine() -> anyhow::Result<App> {
    build().map_err(|cause| anyhow!("{cause:#}\n{NO_WINDOW_NEEDED}"))
}

/// Bevy panics where there is no display, so the panic is caught and put into words.
fn find_display() -> anyhow::Result<App> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let found = panic::catch_unwind(|| {
        let mut app = App::new();
        app.add_plugins(WinitPlugin::default());
        app
    });
    panic::set_hook(usual_hook);
    found.map_err(|_| anyhow!("there is no display to open a window on"))
}

fn build() -> anyhow::Result<App> {
    let mut app = find_display()?;
    let render_creation = graphics::find(app.world().resource())?;

    let window = Window {
        title: "Dragon's Hollow".into(),
        name: Some("dragons-hollow".into()),
        present_mode: graphics::present_mode(app.world().resource()),
        ..default()
    };
    let mut task_pool_options = TaskPoolOptions::default();
    task_pool_options.async_compute.min_threads = BACKGROUND_THREADS;
    let engine = DefaultPlugins
        .set(TaskPoolPlugin { task_pool_options })
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .disable::<WinitPlugin>()
        .set(RenderPlugin { render_creation, ..default() })
        .set(ImagePlugin::default_nearest())
        // Junk from the network is no error of ours, nor is a desktop without a gamepad or a theme.
        .set(LogPlugin {
            level: Level::ERROR,
            filter: "renet=off,bevy_replicon=off,bevy_gilrs=off,sctk_adwaita=off".into(),
            ..default()
        })
        // It would show each click a frame late.
        .disable::<PipelinedRenderingPlugin>()
        // It would not be heard until a resting window woke.
        .disable::<TerminalCtrlCHandlerPlugin>();
    app.add_plugins((engine, EguiPlugin::default()));
    // The game spawns its own camera, with egui on it.
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    Ok(app)
}
