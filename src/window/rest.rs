//! After a while with no input and no play, animation stops and frames are drawn only on demand.

use std::time::Duration;

use bevy::{
    ecs::message::signal_message_update_system,
    prelude::*,
    window::WindowEvent,
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::{Frame, errand::Alarm, play::Clock, saucer::Showing, screen::Screen, stage::Unpainted};
use crate::net::{
    duel::{self, Duel},
    link::Link,
    saucer::{Mission, Stage},
};
use crate::store::{Kept, Settings};

const UNFOCUSED_FRAME: Duration = Duration::from_millis(16);
const PATIENCE: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, rest.after(Frame::Animate));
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
    (settings, alarm, mut unpainted): (Res<Kept<Settings>>, Res<Alarm>, ResMut<Unpainted>),
    (real, mut animation): (Res<Time<Real>>, ResMut<Time<Virtual>>),
    mut winit: ResMut<WinitSettings>,
    (duel, mut idle): (Option<Res<Duel>>, Local<Duration>),
) {
    // Raw motion arrives from anywhere on the desktop.
    let stirs = |event: &&WindowEvent| !matches!(event, WindowEvent::MouseMotion(_));
    let is_touched = |pad: &Gamepad| pad.get_pressed().next().is_some() || pad.left_stick().length() > 0.3;
    let is_live = duel.is_some_and(|duel| duel.stage == duel::Stage::Playing)
        || matches!(*link, Link::Listening | Link::Calling | Link::Joined)
        || mission.as_ref().is_some_and(|mission| mission.stage != Stage::Paused && !mission.is_done(&link));
    let is_flying =
        showing.is_some() && !settings.reduced_motion && matches!(screen.get(), Screen::Menu | Screen::Lobby);
    let busy = std::mem::take(&mut unpainted.0)
        | alarm.has_rung()
        | (events.read().filter(stirs).count() > 0)
        | (is_live || is_flying || clock.is_playing() || pads.iter().any(is_touched));
    // A long frame is a slow machine at work, such as compiling shaders, and not idleness.
    *idle = if busy { Duration::ZERO } else { *idle + real.delta().min(PATIENCE / 20) };
    let mode = if *idle > PATIENCE {
        animation.pause();
        // A gamepad cannot wake the window, so it must be asked.
        UpdateMode::reactive_low_power(Duration::from_millis(if pads.is_empty() { 60_000 } else { 200 }))
    } else {
        animation.unpause();
        UpdateMode::Continuous
    };
    // A hidden window may never be asked to redraw, and a host must play on.
    let unfocused_mode =
        if mode == UpdateMode::Continuous { UpdateMode::reactive_low_power(UNFOCUSED_FRAME) } else { mode };
    *winit = WinitSettings { focused_mode: mode, unfocused_mode };
}
