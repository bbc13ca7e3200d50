//! A ship takes the pick-ups that it touches. A card from one is placed in the sky, where it spares no one.

use bevy::prelude::*;

use super::{CurrentRaid, Tick, TickControls, TickPhase};
use crate::{
    grid::Cell,
    level::raid::{Loot, MOST_NUKES},
    pieces::craft::FIELD,
    saucer::{Bolt, Pickup, Saucer, Ship, SkyCard, SkyHazard, Tally},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, (pick_up, place, burn).chain().in_set(TickPhase::Cards));
}

fn pick_up(
    raid: Res<CurrentRaid>,
    tally: Single<&Tally>,
    pickups: Query<(Entity, &Pickup)>,
    mut ships: Query<&mut Ship>,
    mut commands: Commands,
) {
    for (entity, pickup) in pickups.iter().sort_by_key::<&Pickup, _>(|pickup| pickup.id) {
        let hull = pickup.hull(tally.tick);
        let finder = ships.iter_mut().filter(|ship| ship.hull().overlaps(hull)).min_by_key(|ship| ship.seat);
        if finder.is_some() || hull.max.x < FIELD.min.x {
            commands.entity(entity).despawn();
        }
        let Some(mut ship) = finder else { continue };
        match pickup.loot {
            Loot::Fireball => ship.card = Some(SkyCard::Fireball),
            Loot::ArrowWall => ship.card = Some(SkyCard::ArrowWall),
            Loot::Nuke => ship.nukes = ship.nukes.saturating_add(1).min(MOST_NUKES),
            Loot::Heart => ship.hearts = ship.hearts.saturating_add(1).min(raid.hearts),
        }
    }
}

fn place(
    controls: Res<TickControls>,
    mut tally: Single<&mut Tally>,
    mut ships: Query<&mut Ship>,
    mut commands: Commands,
) {
    for mut ship in ships.iter_mut().sort_by_key::<&Ship, _>(|ship| ship.seat) {
        if let Some(((x, y), card)) = controls.of(ship.seat).place.zip(ship.card) {
            let at = FIELD.nearest(Cell::new(x.into(), y.into()));
            commands.spawn(SkyHazard {
                id: tally.new_id(),
                card,
                since: tally.tick,
                from: (at.x as i8, at.y as i8),
            });
            ship.card = None;
        }
    }
}

/// No shield keeps a hazard out, and no bolt gets through one.
fn burn(
    tally: Single<&Tally>,
    hazards: Query<(Entity, &SkyHazard)>,
    bolts: Query<(Entity, &Bolt)>,
    mut saucers: Query<&mut Saucer>,
    mut commands: Commands,
) {
    let tick = tally.tick;
    for (entity, hazard) in &hazards {
        if hazard.is_spent(tick) {
            commands.entity(entity).despawn();
        }
        let Some(reach) = hazard.reach(tick) else { continue };
        for (bolt, _) in bolts.iter().filter(|(_, bolt)| reach.contains(bolt.cell(tick))) {
            commands.entity(bolt).try_despawn();
        }
        let Some(reach) = hazard.wounds(tick) else { continue };
        for mut saucer in saucers.iter_mut().filter(|saucer| saucer.hull(tick).overlaps(reach)) {
            saucer.health = saucer.health.saturating_sub(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::saucer::tests::*;

    /// Returns a flight in which the first ship has shot a saucer that drops this, and has picked it up.
    fn with(loot: &str, more_waves: &str) -> Flight {
        let mut flight = flight(&format!(
            "waves: [(count: 1, at: (83, 5), replaced: false, drops: {loot}), {more_waves}]"
        ));
        flight.step([Controls { fire: Controls::STRAIGHT_AHEAD, ..default() }, default()]);
        hold(&mut flight, default(), 199);
        flight
    }

    fn place(flight: &mut Flight, x: i16, y: i16) {
        flight.step([Controls { place: Some((x, y)), ..default() }, default()]);
    }

    const LATE: &str = "(count: 1, after: 9000)";

    #[test]
    fn a_pickup_goes_to_the_ship_that_touches_it() {
        let ships = with("Nuke", LATE).sky().ships;
        assert_eq!([ships[0].nukes, ships[1].nukes], [2, 1]);
    }

    #[test]
    fn a_card_is_placed_once_and_burns_through_any_shield() {
        let mut flight = with(
            "Fireball",
            "(count: 2, after: 200, at: (83, 12), health: 3, shield: Gold, replaced: false)",
        );
        place(&mut flight, 75, 12);
        place(&mut flight, 20, 5);
        assert_eq!(flight.sky().hazards.len(), 1);
        hold(&mut flight, default(), 100);
        assert!(flight.sky().tally.won);
    }

    #[test]
    fn a_hazard_drifts_onto_either_ship_unless_it_is_spent_first() {
        for (loot, (x, y), is_hit) in [
            ("Fireball", (70, 19), true),
            ("Fireball", (70, 12), false),
            ("ArrowWall", (30, 12), true),
            ("ArrowWall", (45, 12), false),
        ] {
            let mut flight = with(loot, LATE);
            place(&mut flight, x, y);
            hold(&mut flight, default(), 600);
            assert_eq!(flight.sky().tally.over, is_hit, "{loot} at {x}, {y}");
        }
    }
}
