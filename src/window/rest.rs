//! After a while with no input and no play, animation stops and frames are drawn only on demand.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::WindowEvent,
    winit::{UpdateMode, WinitSettings},
};

use super::{Frame, play::Clock, stage::Unpainted};

const PATIENCE: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, rest.after(Frame::Animate));
}

fn rest(
    mut events: MessageReader<WindowEvent>,
    clock: Res<Clock>,
    mut unpainted: ResMut<Unpainted>,
    real: Res<Time<Real>>,
    mut animation: ResMut<Time<Virtual>>,
    mut settings: ResMut<WinitSettings>,
    mut idle: Local<Duration>,
) {
    // Raw motion arrives from anywhere on the desktop.
    let stirs = |event: &&WindowEvent| !matches!(event, WindowEvent::MouseMotion(_));
    let busy =
        std::mem::take(&mut unpainted.0) | (events.read().filter(stirs).count() > 0) | clock.is_playing();
    // A long frame is a slow machine at work, such as compiling shaders, and not idleness.
    *idle = if busy { Duration::ZERO } else { *idle + real.delta().min(PATIENCE / 20) };
    let mode = if *idle > PATIENCE {
        animation.pause();
        UpdateMode::reactive_low_power(Duration::from_secs(10))
    } else {
        animation.unpause();
        UpdateMode::Continuous
    };
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
