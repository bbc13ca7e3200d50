//! The board as text.

use bevy::prelude::*;

use super::{Explore, Roster, Terrain, Who};
use crate::{
    grid::{Cell, Grid},
    pieces::{Hazard, Kind, Placement, Tile, Walker},
};

pub const LEGEND: &str = "t Timmy  h Harold  D Dragon  o dorc  b borc  p porc  \
                          V ArrowWall  F Fireball  R RollingFireball  + its flames";

/// Draws the board, one line to a row. Actors cover hazards, and heroes cover monsters. `departed` is an
/// explorer who has left the board and is to be drawn all the same.
pub fn draw(world: &World, departed: Option<Walker>) -> String {
    let terrain = world.resource::<Terrain>();
    let roster = world.resource::<Roster>();
    let mut symbols = Grid::filled(terrain.width(), terrain.height(), None);
    let mut hazards: Vec<&Placement> =
        roster.hazards().iter().filter_map(|&hazard| world.get(hazard)).collect();
    hazards.sort_by_key(|placement| placement.hazard() == Hazard::ArrowWall);
    for placement in &hazards {
        let symbol = if placement.hazard() == Hazard::ArrowWall { 'V' } else { '+' };
        for (cell, _) in placement.exposed(terrain) {
            symbols[cell] = Some(symbol);
        }
    }
    for placement in hazards {
        match placement.hazard() {
            Hazard::Fireball => symbols[placement.cell()] = Some('F'),
            Hazard::RollingFireball => symbols[placement.cell()] = Some('R'),
            Hazard::ArrowWall => {}
        }
    }
    if let Some(walker) = departed
        && let Some(symbol) = symbols.get_mut(walker.cell)
    {
        *symbol = Some(walker.heading.symbol());
    }
    let symbol = |cell| {
        let actor = roster.occupants(cell).next().and_then(|(_, actor)| actor_symbol(world.entity(actor)));
        actor.or(symbols[cell]).unwrap_or(terrain[cell].symbol())
    };
    let row = |y| {
        let cells = (0..terrain.width()).map(|x| Cell::new(x, y));
        cells.take_while(|&cell| terrain[cell] != Tile::OffMap).map(symbol).chain(['\n']).collect::<String>()
    };
    (0..terrain.height()).map(row).collect()
}

fn actor_symbol(actor: EntityRef) -> Option<char> {
    Some(match actor.get::<Who>()?.kind {
        Kind::Timmy => 't',
        Kind::Harold => 'h',
        Kind::Explorer => actor.get::<Explore>().map_or('>', |explore| explore.walker.heading.symbol()),
        Kind::Dorc => 'o',
        Kind::Borc => 'b',
        Kind::Porc => 'p',
        Kind::Dragon => 'D',
    })
}
