//! The difference between two skies, in the text port's words.

use std::collections::HashMap;

use crate::{
    grid::Cell,
    saucer::{Sky, SkyCard},
};

pub(super) fn changes(before: Option<&Sky>, now: &Sky) -> Vec<String> {
    let known: Vec<_> = before.into_iter().flat_map(things).collect();
    let mut left: HashMap<_, _> = known.iter().map(|&(_, id, cell)| (id, cell)).collect();
    let mut parts = Vec::new();
    for (letter, id, cell) in things(now) {
        let word = match left.remove(&id) {
            None => "NEW",
            Some(was) if was != cell => "UPDATE",
            Some(_) => continue,
        };
        parts.push(format!("{word}{letter},id:{id},x:{},y:{},", cell.x, cell.y));
    }
    if before.map_or(0, |sky| sky.tally.score) != now.tally.score {
        parts.push(format!("UPDATEP,p:{},", now.tally.score));
    }
    // Ships are deleted last, since a bot stops reading when one dies.
    for &(letter, id, _) in known.iter().rev().filter(|(_, id, _)| left.contains_key(id)) {
        parts.push(format!("DELETE{},id:{id},", if letter == 'H' { "H" } else { "ID" }));
    }
    parts
}

/// Lists each thing's letter, id and cell. The bot's own ship, which is the second, comes first.
fn things(sky: &Sky) -> impl Iterator<Item = (char, u32, Cell)> {
    let tick = sky.tally.tick;
    (sky.ships.iter().rev().map(|ship| ('H', ship.seat as u32, ship.cell())))
        .chain(sky.saucers.iter().map(move |saucer| ('S', saucer.id, saucer.cell(tick))))
        .chain(sky.bullets.iter().map(move |bullet| ('B', bullet.id, bullet.cell(tick))))
        .chain(sky.bolts.iter().map(move |bolt| ('E', bolt.id, bolt.cell(tick))))
        .chain(sky.pickups.iter().map(move |pickup| ('C', pickup.id, pickup.cell(tick))))
        .chain(sky.hazards.iter().map(move |hazard| {
            (if hazard.card == SkyCard::Fireball { 'F' } else { 'A' }, hazard.id, hazard.cell(tick))
        }))
}
