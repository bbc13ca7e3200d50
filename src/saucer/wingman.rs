//! A bot. It sees what a player sees, flies the rows that stay clear longest, and shoots first at
//! whatever is bound for either ship.

use bevy::prelude::default;

use super::{Controls, Saucer, Seat, Ship, Sky, Steer};
use crate::{
    grid::{Area, Cell},
    pieces::craft::{self, FIELD, SHIP_ROWS},
};

/// The bot plans this many moves ahead, each of two ticks.
const MOVES: usize = 60;
/// The bot uses a nuke this many ticks before a crash that it cannot avoid.
const PANIC: u32 = 6;

pub fn controls(sky: &Sky, seat: Seat) -> Controls {
    let Some(ship) = sky.ship(seat) else { return default() };
    let tick = sky.tally.tick;
    let partner = sky.ships.iter().copied().find(|other| other.seat != seat);
    let (steer, safe_moves) = dodge(sky, ship, partner);
    let is_doomed = |other: Ship| {
        sky.saucers.iter().any(|saucer| saucer.hull(tick.saturating_add(2)).overlaps(other.hull()))
    };
    Controls {
        steer,
        fire: (tick.saturating_add(1) >= ship.may_fire)
            .then(|| target(sky, ship, steer))
            .flatten()
            .and_then(Controls::at),
        nuke: ship.nukes > 0 && (2 * safe_moves < PANIC || partner.is_some_and(is_doomed)),
    }
}

/// Returns the first move of the longest safe flight, and that flight's length.
fn dodge(sky: &Sky, ship: Ship, partner: Option<Ship>) -> (Steer, u32) {
    let hull = ship.hull();
    let row = ship.cell().y;
    let column = Area::between(Cell::new(hull.min.x, FIELD.min.y), Cell::new(hull.max.x, FIELD.max.y));
    let is_free = |y: &i32| {
        let hull = craft::ship(Cell::new(ship.cell().x, *y));
        SHIP_ROWS.contains(y) && partner.is_none_or(|other| !other.hull().overlaps(hull))
    };
    let home = match partner.map(|other| other.cell().y) {
        Some(other) if other > row => 8,
        Some(_) => 18,
        None => 13,
    };

    // For each row, this counts the moves that the ship can survive from there, working back from the
    // horizon.
    let mut safe = [0; FIELD.max.y as usize + 1];
    for moves in (0..MOVES as u32).rev() {
        let mut covered = 0_u32;
        for tick in (1..=3).map(|later| sky.tally.tick.saturating_add(2 * moves + later)) {
            let passing =
                sky.saucers.iter().map(|saucer| saucer.hull(tick)).filter(|hull| hull.overlaps(column));
            covered = passing.fold(covered, |rows, hull| rows | 0b11 << hull.min.y);
        }
        safe = std::array::from_fn(|y| {
            // The mask is the three rows that a ship on this row takes up.
            let is_clear = is_free(&(y as i32)) && covered << 1 >> y & 0b111 == 0;
            if is_clear { 1 + safe[y - 1..=y + 1].iter().max().unwrap_or(&0) } else { 0 }
        });
    }
    let merit = |steer: Steer| {
        let y = row + steer as i32;
        let threatened =
            sky.saucers.iter().any(|&saucer| arrival(saucer, sky, ship, y).is_some_and(|ticks| ticks < 40));
        (safe.get(y as usize).copied().unwrap_or(0), !threatened, -(y - home).abs())
    };
    let steer = [Steer::Up, Steer::Down, Steer::Hold]
        .into_iter()
        .max_by_key(|&steer| merit(steer))
        .unwrap_or_default();
    let (safe_moves, ..) = merit(steer);
    (steer, safe_moves)
}

/// Returns the ticks until a saucer would touch that ship, if the ship waited on that row.
fn arrival(saucer: Saucer, sky: &Sky, ship: Ship, row: i32) -> Option<u32> {
    let hull = craft::ship(Cell::new(ship.cell().x, row));
    let tick = sky.tally.tick;
    let pace = u32::from(saucer.pace.get());
    let nearing = (saucer.hull(tick).min.x - hull.max.x - 1).max(0) as u32 * pace;
    (nearing..nearing + 10 * pace)
        .step_by(2)
        .find(|&ticks| saucer.hull(tick.saturating_add(ticks)).overlaps(hull))
}

/// Returns where a bullet fired now would meet the most pressing saucer that no bullet is yet on its way to.
fn target(sky: &Sky, ship: Ship, steer: Steer) -> Option<Cell> {
    let fired = sky.tally.tick.saturating_add(1);
    let nose = ship.nose() + Cell::new(0, steer as i32);
    let ticks =
        || (0..=(FIELD.max.x - nose.x).max(0)).map(|flown| (flown, fired.saturating_add(flown as u32)));
    let is_spoken_for = |saucer: Saucer| {
        sky.bullets
            .iter()
            .any(|bullet| ticks().any(|(_, tick)| bullet.sweep(tick).overlaps(saucer.hull(tick))))
    };
    let in_sight = sky
        .saucers
        .iter()
        .copied()
        .filter(|saucer| (nose.x + 3..=FIELD.max.x).contains(&saucer.cell(fired).x));
    let mut threats: Vec<_> = in_sight.collect();
    threats.sort_by_cached_key(|&saucer| {
        let soonest = sky.ships.iter().filter_map(|&ship| arrival(saucer, sky, ship, ship.cell().y)).min();
        soonest.unwrap_or(200 + saucer.cell(fired).x as u32 * u32::from(saucer.pace.get()))
    });
    let saucer = threats.into_iter().take(8).find(|&saucer| !is_spoken_for(saucer))?;
    ticks().find_map(|(flown, tick)| (nose.x + flown >= saucer.cell(tick).x).then(|| saucer.cell(tick)))
}

#[cfg(test)]
mod tests {
    use crate::{level_file::Library, saucer::tests::*};

    #[test]
    fn on_every_level_two_bots_far_outlast_two_idle_ships() {
        let library = Library::default();
        for (name, _) in library.expand("saucer".as_ref()).unwrap() {
            let raid = library.source(&name).unwrap().parse_raid().unwrap();
            let ticks = |seed, pilot: fn(&Sky, Seat) -> Controls| {
                let mut flight = Flight::new(&raid, seed, &Seat::BOTH);
                let mut sky = flight.sky();
                while !sky.tally.over && sky.tally.tick < 1_800 {
                    flight.step(Seat::BOTH.map(|seat| pilot(&sky, seat)));
                    sky = flight.sky();
                }
                sky.tally.tick
            };
            for seed in (0..2).filter(|_| raid.mortal) {
                let (idle, flown) = (ticks(seed, |_, _| default()), ticks(seed, super::controls));
                assert!(idle < 900 && flown == 1_800, "{name:?}, seed {seed}: {idle} idle, {flown} flown");
            }
        }
    }
}
