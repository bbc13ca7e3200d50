//! The game ends when a saucer touches either ship.

use bevy::prelude::*;

use super::{CurrentRaid, Tick, TickPhase};
use crate::saucer::{Saucer, Ship, Tally};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, crash.in_set(TickPhase::Crash).run_if(|raid: Res<CurrentRaid>| raid.mortal));
}

fn crash(
    mut tally: Single<&mut Tally>,
    ships: Query<(Entity, &Ship)>,
    saucers: Query<&Saucer>,
    mut commands: Commands,
) {
    for (entity, ship) in &ships {
        if saucers.iter().any(|saucer| saucer.hull(tally.tick).overlaps(ship.hull())) {
            commands.entity(entity).despawn();
            tally.over = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::saucer::tests::*;

    fn after_a_pass(fields: &str) -> (bool, u32, usize) {
        let mut flight = flight(fields);
        hold(&mut flight, default(), 330);
        let Sky { tally, ships, .. } = flight.sky();
        (tally.over, tally.tick, ships.len())
    }

    #[test]
    fn a_touch_ends_the_game_and_a_near_miss_does_not() {
        for (row, touches) in [(2, false), (3, true), (6, true), (7, false), (20, true)] {
            let expected = if touches { (true, (83 - 11) * 4, 1) } else { (false, 330, 2) };
            assert_eq!(after_a_pass(&format!("waves: [(count: 1, at: (83, {row}))]")), expected, "{row}");
        }
    }

    #[test]
    fn ships_that_are_not_mortal_fly_on() {
        assert_eq!(after_a_pass("waves: [(count: 1, at: (83, 5))], mortal: false"), (false, 330, 2));
    }
}
