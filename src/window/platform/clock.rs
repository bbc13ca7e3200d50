//! The date, and a frame clock that leaves out the time for which the window rested.

use std::time::Duration;

use bevy::{
    platform::time::Instant,
    prelude::*,
    time::{TimeSystems, TimeUpdateStrategy},
};
use web_time::{SystemTime, UNIX_EPOCH};

/// What a frame that follows a rest counts for.
const FRAME_AFTER_REST: Duration = Duration::from_millis(16);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(LastFrame { began: Instant::now(), led_to_rest: false });
    app.add_systems(First, measure_frame.before(TimeSystems));
}

/// The number of days since 1970, by UTC.
pub fn today() -> u64 {
    since_1970().as_secs() / 86_400
}

/// Writes a day that is counted from 1970, as in 2026-12-31.
pub fn date_of(day: u64) -> String {
    let moment = i64::try_from(day.saturating_mul(86_400)).unwrap_or(i64::MAX);
    time::OffsetDateTime::from_unix_timestamp(moment)
        .map_or("some day".into(), |moment| moment.date().to_string())
}

pub fn since_1970() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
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
        guest.add_plugins((MinimalPlugins, bevy::state::app::StatesPlugin, crate::net::plugin, plugin));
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
}
