//! Lets a gamepad wake a resting window.
//!
//! Bevy reads gamepads only during a frame, so a thread waits for them with a reader of its own.

use std::thread;

use bevy::prelude::*;
use gilrs::{EventType, Gilrs};

use crate::window::platform::Waker;

/// A stick that is left alone may still tremble by this much.
const TREMBLE: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, listen_for_gamepads);
}

fn listen_for_gamepads(waker: Res<Waker>) {
    let waker = waker.clone();
    thread::spawn(move || {
        let Ok(mut gamepads) = Gilrs::new() else { return };
        loop {
            if gamepads.next_event_blocking(None).is_some_and(|event| wakes(event.event)) {
                waker.wake();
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

    #[test]
    fn plugging_a_gamepad_in_wakes_the_window_and_a_dropped_event_does_not() {
        assert!(wakes(EventType::Connected) && !wakes(EventType::Dropped));
    }
}
