//! A bot. It sees what a player sees, flies the rows that stay clear longest, and shoots first at
//! whatever is bound for either ship. It goes for pick-ups when that is safe.

use bevy::prelude::default;

use super::{Controls, Saucer, Seat, Ship, Sky, SkyCard, Steer};
use crate::{
    grid::{Area, Cell},
    pieces::craft::{self, FIELD, SHIP_ROWS},
};

/// The bot plans this many moves ahead, each of two ticks.
const MOVES: usize = 60;
/// East of this column, the bot leaves its partner the saucers that are nearer the partner's row.
const PARTNERS_OWN: i32 = 50;
/// The bot uses a nuke this many ticks before a crash that it cannot avoid.
const PANIC: u32 = 6;

pub fn controls(sky: &Sky, seat: Seat) -> Controls {
    let Some(ship) = sky.ship(seat) else { return default() };
    let tick = sky.tally.tick;
    let partner = sky.ships.iter().copied().find(|other| other.seat != seat);
    let (steer, safe_moves) = dodge(sky, ship, partner);
    let is_doomed = |other: Ship| {
        other.hearts == 1 && sky.dangers(tick.saturating_add(2)).any(|danger| danger.overlaps(other.hull()))
    };
    Controls {
        steer,
        fire: (tick.saturating_add(1) >= ship.may_fire)
            .then(|| target(sky, ship, steer))
            .flatten()
            .and_then(Controls::at),
        nuke: ship.nukes > 0
            && ((2 * safe_moves < PANIC && ship.hearts == 1) || partner.is_some_and(is_doomed)),
        place: ship.card.and_then(|card| site_for(card, sky, ship)).and_then(Controls::at),
    }
}

/// Returns where a card would catch a few saucers, or a boss, and be spent or easy to dodge when it gets back.
fn site_for(card: SkyCard, sky: &Sky, ship: Ship) -> Option<Cell> {
    let tick = sky.tally.tick;
    let eastmost = sky.ships.iter().map(|ship| ship.nose().x).max().unwrap_or(ship.nose().x);
    let far_enough = eastmost + SkyCard::ArrowWall.range() + 4..=FIELD.max.x;
    let catch = |&site: &Cell| {
        let reach = card.reach(site).including(card.reach(site + Cell::new(12, 0)).max);
        sky.saucers
            .iter()
            .filter(|saucer| saucer.hull(tick).overlaps(reach))
            .map(|saucer| u32::from(saucer.health))
            .sum::<u32>()
    };
    let sites = sky.saucers.iter().take(30).map(|saucer| saucer.cell(tick) - Cell::new(4, 0));
    sites.filter(|site| far_enough.contains(&site.x)).max_by_key(catch).filter(|site| catch(site) >= 3)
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
    let is_ours = |y: i32| partner.is_none_or(|other| (y - row).abs() <= (y - other.cell().y).abs());
    let mut pickups = sky.pickups.iter().map(|pickup| pickup.cell(sky.tally.tick));
    let pickup = pickups.find(|cell| cell.x >= hull.min.x && is_ours(cell.y));
    let home = match partner.map(|other| other.cell().y) {
        _ if let Some(cell) = pickup => cell.y,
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
            for danger in sky.dangers(tick).filter(|danger| danger.overlaps(column)) {
                let [top, bottom] = [danger.min, danger.max].map(|corner| column.nearest(corner).y);
                covered |= (2 << bottom) - (1 << top);
            }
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
        let own = sky.bullets.iter().filter(|bullet| saucer.is_open_to(bullet.seat));
        let bound =
            own.filter(|bullet| ticks().any(|(_, tick)| bullet.sweep(tick).overlaps(saucer.hull(tick))));
        bound.take(saucer.health.into()).count() == usize::from(saucer.health)
    };
    let is_the_partners = |saucer: &Saucer| {
        let at = saucer.cell(fired);
        let is_nearer = |other: &Ship| (other.cell().y - at.y).abs() < (ship.cell().y - at.y).abs();
        at.x > PARTNERS_OWN && sky.ships.iter().any(|other| is_nearer(other) && saucer.is_open_to(other.seat))
    };
    let in_sight = sky
        .saucers
        .iter()
        .copied()
        .filter(|saucer| sky.ships.len() < 2 || saucer.is_open_to(ship.seat))
        .filter(|saucer| !is_the_partners(saucer))
        .filter(|saucer| (nose.x + 3..=FIELD.max.x).contains(&saucer.cell(fired).x));
    let mut threats: Vec<_> = in_sight.collect();
    threats.sort_by_cached_key(|&saucer| {
        let soonest = sky.ships.iter().filter_map(|&ship| arrival(saucer, sky, ship, ship.cell().y)).min();
        soonest.unwrap_or(200 + saucer.cell(fired).x as u32 * u32::from(saucer.pace.get()))
    });
    let saucer = threats.into_iter().take(8).find(|&saucer| !is_spoken_for(saucer))?;
    ticks().find_map(|(flown, tick)| (nose.x + flown >= saucer.cell(tick).x).then(|| saucer.cell(tick)))
}
