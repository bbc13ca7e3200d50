//! Starting Bevy, which panics where there is no display or no graphics adapter.

use std::panic;

use anyhow::anyhow;
use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
};
use bevy_egui::EguiPlugin;

use crate::NO_WINDOW_NEEDED;

pub(super) fn engine() -> anyhow::Result<App> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(build);
    panic::set_hook(usual_hook);
    built.map_err(|payload| {
        let detail = payload.downcast_ref::<String>().map_or("", String::as_str);
        let cause = if detail.contains("event loop") {
            "there is no display to open a window on".into()
        } else if detail.contains("GPU") {
            "there is no graphics adapter: install a Vulkan or OpenGL driver, such as Mesa".into()
        } else {
            format!("cannot open the window: {detail}")
        };
        anyhow!("{cause}\n{NO_WINDOW_NEEDED}")
    })
}

fn build() -> App {
    // With no audio device, ALSA would fill the terminal with its search for one.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();

    let window = Window { title: "Dragon's Hollow".into(), name: Some("dragons-hollow".into()), ..default() };
    let engine = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(ImagePlugin::default_nearest())
        // Junk from the network is no error of ours.
        .set(LogPlugin {
            level: Level::ERROR,
            filter: "renet=off,bevy_replicon=off,bevy_gilrs=off".into(),
            ..default()
        })
        // It would show each click a frame late.
        .disable::<PipelinedRenderingPlugin>()
        // It would not be heard until a resting window woke.
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins((engine, EguiPlugin::default()));
    app
}
