//! A ship loses a heart when a saucer, a bolt or a hazard touches it, and the game ends when either has none.

use bevy::prelude::*;

use super::{CurrentRaid, Tick, TickPhase};
use crate::saucer::{Bolt, Saucer, Ship, SkyHazard, Tally};

/// A ship that has lost a heart cannot lose another for this many ticks.
const MERCY: u32 = 60;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, crash.in_set(TickPhase::Crash).run_if(|raid: Res<CurrentRaid>| raid.mortal));
}

fn crash(
    mut tally: Single<&mut Tally>,
    mut ships: Query<(Entity, &mut Ship)>,
    saucers: Query<&Saucer>,
    bolts: Query<&Bolt>,
    hazards: Query<&SkyHazard>,
    mut commands: Commands,
) {
    let tick = tally.tick;
    for (entity, mut ship) in ships.iter_mut().filter(|(_, ship)| tick >= ship.safe_until) {
        let saucers = saucers.iter().map(|saucer| saucer.hull(tick));
        let bolts = bolts.iter().map(|bolt| bolt.hull(tick));
        let hazards = hazards.iter().filter_map(|hazard| hazard.reach(tick));
        if !saucers.chain(bolts).chain(hazards).any(|danger| danger.overlaps(ship.hull())) {
            continue;
        }
        ship.hearts = ship.hearts.saturating_sub(1);
        ship.safe_until = tick.saturating_add(MERCY);
        if ship.hearts == 0 {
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
    fn one_pass_costs_one_heart() {
        let mut flight = flight("waves: [(count: 2, at: (83, 5))], hearts: 3");
        hold(&mut flight, default(), 330);
        assert_eq!(flight.sky().ships.iter().map(|ship| ship.hearts).collect::<Vec<_>>(), [2, 3]);
    }

    #[test]
    fn ships_that_are_not_mortal_fly_on() {
        assert_eq!(after_a_pass("waves: [(count: 1, at: (83, 5))], mortal: false"), (false, 330, 2));
    }
}
