//! The board as text.

use bevy::prelude::*;

use super::{CurrentLevel, Explore, Roster, Terrain, Who};
use crate::{
    grid::{Cell, Grid},
    level::Level,
    pieces::{Catalogue, Placement, Span, Tile, Walker},
};

/// Says what each symbol stands for, of those that this level can have.
pub fn legend(level: &Level) -> String {
    let (pieces, possible) = (&level.pieces, level.possible_pieces());
    let kinds = possible.kinds.into_iter().map(|kind| &pieces[kind]);
    let mut entries: Vec<_> = kinds.map(|kind| format!("{} {}", kind.appearance.symbol, kind.name)).collect();
    for hazard in possible.hazards.into_iter().map(|hazard| &pieces[hazard]) {
        let (own, cover) = (hazard.appearance.symbol, hazard.cover_symbol);
        entries.push(match hazard.span {
            Span::Cell if hazard.shape.len() > 1 => format!("{own} {} ({cover} its reach)", hazard.name),
            _ => format!("{own} {}", hazard.name),
        });
    }
    entries.join("  ")
}

/// Draws the board, one line to a row. Actors cover hazards, and heroes cover monsters. `departed` is an
/// explorer who has left the board and is to be drawn all the same.
pub fn draw(world: &World, departed: Option<Walker>) -> String {
    let Level { pieces, edition, .. } = &*world.resource::<CurrentLevel>().level;
    let terrain = world.resource::<Terrain>();
    let roster = world.resource::<Roster>();
    let mut symbols = Grid::filled(terrain.width(), terrain.height(), None);
    let hazards = roster.hazards().iter().filter_map(|&hazard| world.get::<Placement>(hazard).copied());
    let (lines, spots): (Vec<_>, Vec<_>) =
        hazards.partition(|placement| pieces[placement.hazard].span != Span::Cell);
    let covers = spots.iter().map(|&spot| (spot, pieces[spot.hazard].cover_symbol));
    for (placement, symbol) in
        covers.chain(lines.iter().map(|&line| (line, pieces[line.hazard].appearance.symbol)))
    {
        for touch in pieces.exposed(placement, terrain) {
            symbols[touch.cell] = Some(symbol);
        }
    }
    for spot in spots {
        symbols[spot.cell] = Some(pieces[spot.hazard].appearance.symbol);
    }
    if let Some(walker) = departed
        && let Some(symbol) = symbols.get_mut(walker.cell)
    {
        *symbol = Some(walker.heading.symbol());
    }
    let symbol = |cell| {
        let actor =
            roster.occupants(cell).next().and_then(|(_, actor)| actor_symbol(world.entity(actor), pieces));
        let tile = terrain[cell];
        actor.or(symbols[cell]).unwrap_or(if tile == Tile::OffMap {
            tile.symbol()
        } else {
            edition.symbol(tile)
        })
    };
    let row = |y| {
        let last = (0..terrain.width()).rfind(|&x| terrain[Cell::new(x, y)] != Tile::OffMap).unwrap_or(-1);
        (0..=last).map(|x| symbol(Cell::new(x, y))).chain(['\n']).collect::<String>()
    };
    (0..terrain.height()).map(row).collect()
}

/// A kind that explores by nature is drawn as an arrow, which shows the way that it faces.
fn actor_symbol(actor: EntityRef, pieces: &Catalogue) -> Option<char> {
    let kind = &pieces[actor.get::<Who>()?.kind];
    let explore = actor.get::<Explore>().filter(|_| kind.stats.explores());
    Some(explore.map_or(kind.appearance.symbol, |explore| explore.walker.heading.symbol()))
}
