//! Hazards: how far each reaches, what it does there, and where it may land.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Appearance, Behaviour, Conduct, Map, PieceName, PixelArt, Tile};
use crate::grid::{Area, Cell};

/// A kind of hazard, as its place in a level's [`Catalogue`](super::Catalogue).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Hazard(pub u16);

/// A hazard in a place. Make one with [`HazardDefinition::at`], so that equal places compare equal.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Placement {
    pub hazard: Hazard,
    pub cell: Cell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HazardDefinition {
    pub id: Hazard,
    pub name: PieceName,
    /// Whether a later definition is forbidden to take this one's name.
    pub is_reserved: bool,
    /// The cells that it reaches, counted from its own, in reading order.
    pub shape: Vec<Touch>,
    pub span: Span,
    /// The turns for which it is only a mark, before it first strikes.
    pub delay: u32,
    /// The turns on which it strikes. With `None`, it stays for ever.
    pub lasts: Option<u32>,
    /// Fire cannot land on wet floor, spares the fireproof, and sets off whatever kindles.
    pub is_fire: bool,
    /// No one can step into the reach of a solid hazard.
    pub is_solid: bool,
    /// No one sees a sudden hazard coming, so its damage adds no heat.
    pub is_sudden: bool,
    pub conduct: Conduct,
    pub words: HazardWords,
    pub appearance: Appearance,
    /// A small picture that is strewn over its reach. It may have no frames.
    pub cover: PixelArt,
    /// The character for its reach on a board that is printed as text.
    pub cover_symbol: char,
}

/// What a hazard does to one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Touch {
    pub cell: Cell,
    pub damage: i32,
    /// This is taken off the cell's heat, so that walkers are drawn to it.
    pub pull: i32,
}

/// How far a hazard's shape is repeated across the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Span {
    Cell,
    Column,
    Row,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HazardWords {
    /// What its card says. With `None`, that is worked out from its numbers.
    pub card: Option<String>,
    /// The verb in "you cast a Fireball".
    pub verb: String,
    /// The start of "fire burns Timmy".
    pub hits: String,
    /// The end of "Timmy dies in the flames".
    pub kills: String,
    /// The sentence for when it comes from another piece and not from the player, if that is worth one.
    pub comes: Option<String>,
}

/// Why the map does not allow a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadSite {
    #[error("that is {}", .0.whereabouts())]
    On(Tile),
    #[error("that whole line is in a wall or water: no one could stand in it")]
    NoFooting,
}

impl HazardDefinition {
    pub fn has(&self, behaviour: &Behaviour) -> bool {
        self.conduct.behaviours.contains(&behaviour)
    }

    /// Returns its placement over a cell. One that spans a line is always at that line's first cell.
    pub fn at(&self, Cell { x, y }: Cell) -> Placement {
        let cell = match self.span {
            Span::Cell => Cell::new(x, y),
            Span::Column => Cell::new(x, 0),
            Span::Row => Cell::new(0, y),
        };
        Placement { hazard: self.id, cell }
    }

    /// Lists each place on the map where it may land, in reading order.
    pub fn sites(&self, map: &Map) -> impl Iterator<Item = Placement> {
        map.area().cells().filter(|&cell| self.check_site(cell, map).is_ok()).map(|cell| self.at(cell))
    }

    pub fn check_site(&self, cell: Cell, map: &Map) -> Result<(), BadSite> {
        if !map.area().contains(cell) || self.at(cell).cell != cell {
            return Err(BadSite::On(Tile::OffMap));
        }
        if self.span != Span::Cell {
            let has_footing = self.body(cell, map).cells().any(|cell| map[cell].is_footing());
            return has_footing.then_some(()).ok_or(BadSite::NoFooting);
        }
        match map[cell] {
            Tile::WetFloor if self.is_fire => Err(BadSite::On(Tile::WetFloor)),
            tile if tile == Tile::OffMap || tile.is_obstacle() => Err(BadSite::On(tile)),
            _ => Ok(()),
        }
    }

    /// Returns the cell, column or row that it takes up when it is placed at that cell.
    pub fn body(&self, cell: Cell, map: &Map) -> Area {
        let last = match self.span {
            Span::Cell => cell,
            Span::Column => Cell::new(cell.x, map.height() - 1),
            Span::Row => Cell::new(map.width() - 1, cell.y),
        };
        Area::between(self.at(cell).cell, last)
    }

    /// Lists what it does to each cell when it is placed at that one. Walls give no shelter.
    pub fn reach<'a>(&'a self, cell: Cell, map: &Map) -> impl Iterator<Item = Touch> + use<'a> {
        let around =
            |middle: Cell| self.shape.iter().map(move |&touch| Touch { cell: middle + touch.cell, ..touch });
        self.body(cell, map).cells().flat_map(around)
    }

    /// Counts the cells of its reach.
    pub fn reach_size(&self, map: &Map) -> usize {
        self.shape.len() * self.body(Cell::default(), map).cell_count()
    }

    /// Returns what one of its touches adds to a cell's heat, which is what a walker weighs.
    pub fn heat_of(&self, touch: Touch) -> i32 {
        if self.is_sudden { -touch.pull } else { touch.damage - touch.pull }
    }
}
