//! Some saucers shoot at the ships, and some dive at them.

use bevy::prelude::*;

use super::{CurrentRaid, Tick, TickPhase};
use crate::{
    pieces::craft::FIELD,
    saucer::{Bolt, Saucer, Ship, Tally, things::Dive},
};

/// A saucer holds its fire once it is this few columns from its target, since no one could dodge.
const POINT_BLANK: i32 = 18;
/// A saucer dives from this many columns away.
const DIVING_RANGE: i32 = 30;
const MOST_BOLTS: usize = 60;

pub(super) fn plugin(app: &mut App) {
    let attacks = |raid: Res<CurrentRaid>| raid.waves.iter().any(|wave| wave.dives || wave.shoots > 0);
    app.add_systems(Tick, (dive, shoot).chain().in_set(TickPhase::Attack).run_if(attacks));
}

fn dive(raid: Res<CurrentRaid>, tally: Single<&Tally>, ships: Query<&Ship>, mut saucers: Query<&mut Saucer>) {
    for mut saucer in &mut saucers {
        let at = saucer.cell(tally.tick);
        let nearest = ships.iter().min_by_key(|ship| ((ship.cell().y - at.y).abs(), ship.seat));
        if saucer.dive.is_none()
            && saucer.wave_in(&raid).is_some_and(|wave| wave.dives)
            && let Some(ship) = nearest.filter(|ship| at.x - ship.cell().x <= DIVING_RANGE)
        {
            saucer.dive = Some(Dive { since: tally.tick, from: at.y as i8, to: ship.y });
        }
    }
}

/// A saucer shoots at the ships in turn, and a boss at both at once.
fn shoot(
    raid: Res<CurrentRaid>,
    mut tally: Single<&mut Tally>,
    ships: Query<&Ship>,
    saucers: Query<&Saucer>,
    bolts: Query<(Entity, &Bolt)>,
    mut commands: Commands,
) {
    let tick = tally.tick;
    for (entity, _) in bolts.iter().filter(|(_, bolt)| !FIELD.contains(bolt.cell(tick))) {
        commands.entity(entity).despawn();
    }
    let ships: Vec<_> = ships.iter().sort_by_key::<&Ship, _>(|ship| ship.seat).collect();
    let mut room = MOST_BOLTS.saturating_sub(bolts.count());
    for saucer in saucers.iter().sort_by_key::<&Saucer, _>(|saucer| saucer.id) {
        let Some(interval) = saucer.wave_in(&raid).map(|wave| wave.shoots).filter(|&ticks| ticks > 0) else {
            continue;
        };
        // Each keeps a beat of its own, so that a wave does not fire in volleys.
        let beat = tick.wrapping_add(saucer.id.wrapping_mul(17));
        let gun = saucer.gun(tick);
        for (nth, ship) in
            ships.iter().enumerate().filter(|_| beat.is_multiple_of(interval) && FIELD.contains(gun))
        {
            let is_its_turn = saucer.is_boss || (beat / interval) as usize % ships.len() == nth;
            if is_its_turn && gun.x - ship.cell().x > POINT_BLANK && room > 0 {
                room -= 1;
                commands.spawn(Bolt {
                    id: tally.new_id(),
                    since: tick,
                    from: (gun.x as i8, gun.y as i8),
                    toward: (ship.x, ship.y),
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::saucer::tests::*;

    /// Returns whether the first ship is hit within 400 ticks, if it moves down for ten from this tick on.
    fn is_hit(wave: &str, dodges_at: u32) -> bool {
        let mut flight = Flight::new(&raid(&format!("waves: [(count: 1, {wave})]")), 0, &[Seat::First]);
        hold(&mut flight, default(), dodges_at);
        hold(&mut flight, [Controls { steer: Steer::Down, ..default() }; 2], 10);
        hold(&mut flight, default(), 390 - dodges_at);
        flight.sky().tally.over
    }

    #[test]
    fn a_bolt_flies_to_where_the_ship_was() {
        // It fires once, on tick 66, and the bolt takes some 130 ticks to arrive.
        let gunner = "at: (83, 20), holds: 74, shoots: 100, pace: 1";
        let mut flight = flight(&format!("waves: [(count: 1, {gunner})]"));
        hold(&mut flight, default(), 100);
        assert_eq!(flight.sky().bolts.len(), 1);
        assert!(is_hit(gunner, 390) && !is_hit("at: (83, 20), holds: 74, pace: 1", 390));
    }

    #[test]
    fn a_diver_makes_for_the_row_that_the_ship_was_on() {
        let diver = "at: (83, 20), pace: 4, dives: true, escapes: Leave";
        assert!(is_hit(diver, 0) && !is_hit(diver, 240));
    }
}
