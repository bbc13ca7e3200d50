//! After a while with no input and no play, animation stops and frames are drawn only on demand.

use std::time::Duration;

use bevy::{
    ecs::message::signal_message_update_system,
    prelude::*,
    window::{Monitor, PresentMode, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::{
    Frame, errand::Alarm, play::Clock, saucer::Showing, screen::Screen, stage::Unpainted, waking::LastFrame,
};
use crate::net::{
    duel::{self, Duel},
    link::Link,
    saucer::{Mission, MissionStage},
};
use crate::store::{Settings, Stored};

const UNFOCUSED_FRAME: Duration = Duration::from_millis(16);
/// How often a resting window is redrawn to show the progress of a search.
const PROGRESS_FRAME: Duration = Duration::from_millis(500);
const RESTING_FRAME: Duration = Duration::from_secs(60);
const PATIENCE: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (rest, pace).chain().after(Frame::Animate));
    app.add_systems(
        PreUpdate,
        hush.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
    // Bevy drops old messages only after a fixed tick, and there is none while time stands still. One
    // stale request to redraw would then be obeyed for ever.
    app.add_systems(Last, signal_message_update_system.run_if(|time: Res<Time<Virtual>>| time.is_paused()));
}

/// bevy_egui reports the modifier keys every frame, and egui answers any input by asking for another.
fn hush(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, now) != now,
        _ => true,
    });
}

fn rest(
    mut events: MessageReader<WindowEvent>,
    (clock, link, mission): (Res<Clock>, Res<Link>, Option<Res<Mission>>),
    (screen, showing, pads): (Res<State<Screen>>, Option<Res<Showing>>, Query<&Gamepad>),
    (settings, alarm, mut unpainted): (Res<Stored<Settings>>, Res<Alarm>, ResMut<Unpainted>),
    (real, mut animation): (Res<Time<Real>>, ResMut<Time<Virtual>>),
    mut last_frame: ResMut<LastFrame>,
    (duel, mut idle): (Option<Res<Duel>>, Local<Duration>),
) {
    // Raw motion arrives from anywhere on the desktop.
    let stirs = |event: &&WindowEvent| !matches!(event, WindowEvent::MouseMotion(_));
    let is_touched = |pad: &Gamepad| pad.get_pressed().next().is_some() || pad.left_stick().length() > 0.3;
    let is_live = duel.is_some_and(|duel| duel.stage == duel::Stage::Playing)
        || matches!(*link, Link::Listening | Link::Calling | Link::Joined)
        || mission
            .as_ref()
            .is_some_and(|mission| mission.stage != MissionStage::Paused && !mission.is_done(&link));
    let is_flying =
        showing.is_some() && !settings.reduced_motion && matches!(screen.get(), Screen::Menu | Screen::Lobby);
    let busy = std::mem::take(&mut unpainted.0)
        | alarm.has_rung()
        | (events.read().filter(stirs).count() > 0)
        | (is_live || is_flying || clock.is_playing() || pads.iter().any(is_touched));
    // A long frame is a slow machine at work, such as compiling shaders, and not idleness.
    *idle = if busy { Duration::ZERO } else { *idle + real.delta().min(PATIENCE / 20) };
    last_frame.led_to_rest = *idle > PATIENCE;
    if last_frame.led_to_rest { animation.pause() } else { animation.unpause() }
}

/// Chooses when the next frame comes.
fn pace(
    last_frame: Res<LastFrame>,
    alarm: Res<Alarm>,
    window: Single<&Window>,
    monitors: Query<&Monitor>,
    mut winit: ResMut<WinitSettings>,
) {
    *winit = if last_frame.led_to_rest {
        let resting =
            UpdateMode::reactive_low_power(if alarm.has_work() { PROGRESS_FRAME } else { RESTING_FRAME });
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
