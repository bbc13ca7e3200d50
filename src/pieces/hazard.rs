//! Hazards: how far each reaches, how much it hurts, and where it may land.

use std::{fmt, str::FromStr};

use bevy::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::VariantArray;

use super::{Map, Tile};
use crate::grid::{Area, Cell};

/// A kind of hazard. It displays as its name on the command line and in JSON.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Hazard {
    Fireball,
    ArrowWall,
    RollingFireball,
}

impl Hazard {
    /// Lists each place on the map where this hazard may land, in reading order.
    pub fn sites(self, map: &Map) -> impl Iterator<Item = Placement> {
        let cells = map.area().cells().filter(move |cell| self != Self::ArrowWall || cell.y == 0);
        cells.map(move |cell| self.at(cell)).filter(|placement| placement.check_site(map).is_ok())
    }

    pub fn at(self, cell: Cell) -> Placement {
        let y = if self == Self::ArrowWall { 0 } else { cell.y };
        Placement { hazard: self, cell: Cell::new(cell.x, y) }
    }
}

/// A hazard in a place. An ArrowWall's row is always 0, so that equal places compare equal.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    hazard: Hazard,
    cell: Cell,
}

/// Why the map does not allow a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadSite {
    #[error("that is {}", .0.whereabouts())]
    On(Tile),
    #[error("that column is in a wall or water: no one could stand in it")]
    NoFooting,
}

impl Placement {
    pub fn hazard(self) -> Hazard {
        self.hazard
    }

    pub fn cell(self) -> Cell {
        self.cell
    }

    /// Lists the cells that the hazard hurts, with the damage on each. Walls give no shelter.
    pub fn reach(self, map: &Map) -> impl Iterator<Item = (Cell, i32)> + use<> {
        let (centre, rest) = match self.hazard {
            Hazard::Fireball | Hazard::RollingFireball => (4, 2),
            Hazard::ArrowWall => (1, 1),
        };
        self.reach_area(map).cells().map(move |cell| (cell, if cell == self.cell { centre } else { rest }))
    }

    /// Returns the rectangle that the hazard hurts.
    pub fn reach_area(self, map: &Map) -> Area {
        match self.hazard {
            Hazard::Fireball | Hazard::RollingFireball => self.cell.around(1),
            Hazard::ArrowWall => self.column(map),
        }
    }

    /// Lists the part of the hazard's reach that is worth drawing, which leaves out obstacles and what is off
    /// the map.
    pub fn exposed(self, map: &Map) -> impl Iterator<Item = (Cell, i32)> {
        self.reach(map).filter(|&(cell, _)| map.at(cell) != Tile::OffMap && !map.at(cell).is_obstacle())
    }

    pub fn check_site(self, map: &Map) -> Result<(), BadSite> {
        match self.hazard {
            Hazard::Fireball | Hazard::RollingFireball => match map.at(self.cell) {
                tile @ (Tile::OffMap | Tile::WetFloor) => Err(BadSite::On(tile)),
                tile if tile.is_obstacle() => Err(BadSite::On(tile)),
                _ => Ok(()),
            },
            Hazard::ArrowWall if !map.area().contains(self.cell) => Err(BadSite::On(Tile::OffMap)),
            Hazard::ArrowWall => {
                let footing = self.column(map).cells().any(|cell| map.at(cell).is_footing());
                footing.then_some(()).ok_or(BadSite::NoFooting)
            }
        }
    }

    fn column(self, map: &Map) -> Area {
        Area::between(self.cell, Cell::new(self.cell.x, map.height() - 1))
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { hazard, cell: Cell { x, y } } = self;
        match hazard {
            Hazard::ArrowWall => write!(f, "{hazard}:{x}"),
            _ => write!(f, "{hazard}:{x},{y}"),
        }
    }
}

impl Serialize for Placement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Placement {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl FromStr for Hazard {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let letters = |name: &str| name.trim().replace(['-', '_'], "").to_lowercase();
        let named = |hazard: &Self| letters(&hazard.to_string()) == letters(name);
        Self::VARIANTS
            .iter()
            .copied()
            .find(named)
            .ok_or("a hazard is fireball, rolling-fireball or arrow-wall")
    }
}

impl FromStr for Placement {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORMS: &str = "a placement is fireball:X,Y, rolling-fireball:X,Y or arrow-wall:X";
        let (name, place) = text.split_once(':').ok_or(FORMS)?;
        let hazard: Hazard = name.parse().map_err(|_| FORMS)?;
        let numbers: Result<Vec<i32>, _> = place.split(',').map(|n| n.trim().parse()).collect();
        match (hazard, numbers.as_deref()) {
            (Hazard::ArrowWall, Ok(&[x])) => Ok(hazard.at(Cell::new(x, 0))),
            (Hazard::Fireball | Hazard::RollingFireball, Ok(&[x, y])) => Ok(hazard.at(Cell::new(x, y))),
            _ => Err(FORMS),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_placement_reads_back_as_it_is_written() {
        for text in ["fireball:2,3", "rolling-fireball:10,0", "arrow-wall:12"] {
            assert_eq!(text.parse::<Placement>().unwrap().to_string(), text);
        }
        assert_eq!("ArrowWall: 4".parse::<Placement>(), "arrow-wall:4".parse());
    }

    #[test]
    fn a_placement_needs_the_numbers_of_its_kind() {
        for text in ["fireball", "fireball:2", "arrow-wall:2,3", "fireball:a,b", "frost:1,1"] {
            assert!(text.parse::<Placement>().is_err(), "{text}");
        }
    }

    #[test]
    fn fire_lands_on_anything_but_obstacles_and_wet_floor() {
        let allowed = |tile| {
            let map = Map::filled(1, 1, tile);
            Hazard::Fireball.at(Cell::new(0, 0)).check_site(&map).is_ok()
        };
        let refused: String =
            Tile::WRITTEN.into_iter().filter(|&tile| !allowed(tile)).map(Tile::symbol).collect();
        assert_eq!(refused, ":*T-");
    }
}
