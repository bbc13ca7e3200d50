//! After a while with no input and no play, animation stops and frames are drawn only on demand.

use std::time::Duration;

use bevy::{
    ecs::message::signal_message_update_system,
    prelude::*,
    window::{Monitor, PresentMode, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::{Waker, clock::LastFrame};
use crate::window::state::FrameSet;

const UNFOCUSED_FRAME: Duration = Duration::from_millis(16);
/// How often a resting window is redrawn to show the progress of a search.
const PROGRESS_FRAME: Duration = Duration::from_millis(500);
const RESTING_FRAME: Duration = Duration::from_secs(60);
/// The window rests once it has been idle for this long.
const PATIENCE: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (rest_if_idle, choose_frame_rate).chain().after(FrameSet::Animate));
    app.add_systems(
        PreUpdate,
        drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
    // Bevy drops old messages only after a fixed tick, and there is none while time stands still. One
    // stale request to redraw would then be obeyed for ever.
    app.add_systems(Last, signal_message_update_system.run_if(|time: Res<Time<Virtual>>| time.is_paused()));
}

/// bevy_egui reports the modifier keys every frame, and egui answers any input by asking for another.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, now) != now,
        _ => true,
    });
}

fn rest_if_idle(
    mut events: MessageReader<WindowEvent>,
    waker: Res<Waker>,
    real_time: Res<Time<Real>>,
    mut animation_time: ResMut<Time<Virtual>>,
    mut last_frame: ResMut<LastFrame>,
    mut idle_for: Local<Duration>,
) {
    // Raw motion arrives from anywhere on the desktop.
    let inputs = events.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_))).count();
    if waker.take_request() || inputs > 0 {
        *idle_for = Duration::ZERO;
    } else {
        // A long frame is a slow machine at work, such as compiling shaders, and not idleness.
        *idle_for += real_time.delta().min(PATIENCE / 20);
    }
    last_frame.led_to_rest = *idle_for > PATIENCE;
    if last_frame.led_to_rest { animation_time.pause() } else { animation_time.unpause() }
}

fn choose_frame_rate(
    last_frame: Res<LastFrame>,
    waker: Res<Waker>,
    window: Single<&Window>,
    monitors: Query<&Monitor>,
    mut winit: ResMut<WinitSettings>,
) {
    *winit = if last_frame.led_to_rest {
        let wait = if waker.has_running_tasks() { PROGRESS_FRAME } else { RESTING_FRAME };
        let resting = UpdateMode::reactive_low_power(wait);
        WinitSettings { focused_mode: resting, unfocused_mode: resting }
    } else if window.present_mode == PresentMode::Mailbox {
        // Presenting does not wait for the monitor in this mode, so a timer must.
        let millihertz = monitors.iter().filter_map(|monitor| monitor.refresh_rate_millihertz).max();
        let timed = UpdateMode::Reactive {
            wait: Duration::from_secs(1_000) / millihertz.unwrap_or(0).max(60_000),
            react_to_device_events: false,
            react_to_user_events: false,
            react_to_window_events: false,
        };
        WinitSettings { focused_mode: timed, unfocused_mode: timed }
    } else {
        // A hidden window may never be asked to redraw, and a host must play on.
        let unfocused_mode = UpdateMode::reactive_low_power(UNFOCUSED_FRAME);
        WinitSettings { focused_mode: UpdateMode::Continuous, unfocused_mode }
    };
}
