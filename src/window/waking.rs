//! Coming out of rest: a gamepad can wake the window, and the time that it slept is charged to nothing.

use std::{
    thread,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    time::{TimeSystems, TimeUpdateStrategy},
};
use gilrs::{EventType, Gilrs};

use super::errand::Alarm;

/// What a frame that follows a rest counts for.
const FRAME_AFTER_REST: Duration = Duration::from_millis(16);
/// A stick that is left alone may still tremble by this much.
const TREMBLE: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(clock_plugin).add_systems(Startup, listen_for_gamepads);
}

fn clock_plugin(app: &mut App) {
    app.insert_resource(LastFrame { began: Instant::now(), led_to_rest: false });
    app.add_systems(First, measure_frame.before(TimeSystems));
}

#[derive(Resource)]
pub(super) struct LastFrame {
    began: Instant,
    pub led_to_rest: bool,
}

/// Winds Bevy's clocks by the time spent awake. Left alone, they would add a whole rest to the frame after
/// the waking one, and a call to a host or a duel's first turn would time out as soon as it began.
fn measure_frame(mut last: ResMut<LastFrame>, mut strategy: ResMut<TimeUpdateStrategy>) {
    let now = Instant::now();
    let passed = now - std::mem::replace(&mut last.began, now);
    *strategy = TimeUpdateStrategy::ManualDuration(if last.led_to_rest {
        passed.min(FRAME_AFTER_REST)
    } else {
        passed
    });
}

/// Bevy reads gamepads only during a frame, so a thread waits for them with a reader of its own.
fn listen_for_gamepads(alarm: Res<Alarm>) {
    let alarm = alarm.clone();
    thread::spawn(move || {
        let Ok(mut gamepads) = Gilrs::new() else { return };
        loop {
            if gamepads.next_event_blocking(None).is_some_and(|event| wakes(event.event)) {
                alarm.ring();
            }
        }
    });
}

fn wakes(event: EventType) -> bool {
    match event {
        EventType::AxisChanged(_, tilt, _) => tilt.abs() > TREMBLE,
        EventType::Connected | EventType::Disconnected | EventType::ButtonPressed(..) => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::link::{
        Link, Terms,
        tests::{app, dial, until},
    };

    #[test]
    fn a_call_that_is_made_on_waking_from_a_long_rest_gets_through() {
        let mut host = app();
        let mut guest = App::new();
        guest.add_plugins((MinimalPlugins, bevy::state::app::StatesPlugin, crate::net::plugin, clock_plugin));
        guest.finish();
        guest.update();
        dial(&mut host, None, Terms::new("Chess", ""));
        dial(&mut guest, Some(&host), Terms::new("Chess", ""));
        guest.insert_resource(LastFrame {
            began: Instant::now() - Duration::from_secs(30),
            led_to_rest: true,
        });
        until([&mut guest, &mut host], |[guest, _]| *guest.world().resource::<Link>() != Link::Calling);
        assert_eq!(*guest.world().resource::<Link>(), Link::Joined);
    }

    #[test]
    fn plugging_a_gamepad_in_wakes_the_window_and_a_dropped_event_does_not() {
        assert!(wakes(EventType::Connected) && !wakes(EventType::Dropped));
    }
}
