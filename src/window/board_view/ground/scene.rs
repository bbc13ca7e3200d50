//! A map as a place: the outdoors, or a torchlit hall of some kind.

use bevy::prelude::*;

use super::{light::Lighting, ornaments, scenery::Style, soil, walls};
use crate::{
    grid::{Area, Cell, Grid, Heading},
    level::{Goal, Level, Scenery},
    pieces::{Map, Tile},
    window::{
        art::{Picture, sheet},
        board_view::{CELL, corner},
    },
};

/// How many cells the rock goes on for, beyond the map.
const SURROUND: i32 = 4;

#[derive(Component, Default)]
pub struct Scene {
    pub map: Map,
    look: Scenery,
    pub underground: bool,
    /// Whether the cave is drawn as a flight of stairs.
    pub has_stairs: bool,
    /// Where the explorers must bring the gold.
    pub homes: Vec<Cell>,
    /// Whether each cell is solid rock. It is worked out once, since each pixel asks several times.
    rock: Grid<bool>,
}

impl Scene {
    pub fn new(level: &Level, map: &Map) -> Self {
        let underground = level.look != Scenery::Meadow;
        let seekers = level.cast.iter().filter(|role| level.goal == Goal::Gold && role.stats.explores());
        let homes = seekers.filter(|role| role.area.min == role.area.max).map(|role| role.area.min).collect();
        let mut scene = Self {
            map: map.clone(),
            look: level.look,
            underground,
            has_stairs: level.goal == Goal::Stairs,
            homes,
            rock: Grid::over(map.area(), false),
        };
        for (cell, &tile) in map.iter() {
            scene.rock[cell] =
                (tile == Tile::Wall && !scene.is_pillar(cell)) || (tile == Tile::OffMap && underground);
        }
        scene
    }

    pub fn is_same_place(&self, other: &Self) -> bool {
        self.map.area() == other.map.area()
            && self.look == other.look
            && self.has_stairs == other.has_stairs
            && self.homes == other.homes
    }

    pub fn style(&self) -> Style {
        Style::of(self.look)
    }

    /// Whether this rock stands within the map, where it is in the way, and is not the hall's own shell.
    pub fn is_inner_wall(&self, cell: Cell) -> bool {
        self.map.area().grown(-1).contains(cell) && self.map[cell] == Tile::Wall
    }

    pub fn extent(&self) -> Area {
        self.map.area().grown(SURROUND)
    }

    /// How many cells away a tile can change the picture. Underground, a wall may hold a torch.
    pub fn influence(&self) -> i32 {
        if self.underground { 8 } else { 1 }
    }

    pub fn is_rock(&self, cell: Cell) -> bool {
        self.rock.get(cell).copied().unwrap_or(self.underground)
    }

    /// A wall that stands alone underground is drawn as a thing on the floor.
    pub fn is_pillar(&self, cell: Cell) -> bool {
        let is_clear = |way| !matches!(self.map.at(cell.step(way)), Tile::Wall | Tile::OffMap);
        self.underground && self.map.at(cell) == Tile::Wall && Heading::ALL.into_iter().all(is_clear)
    }

    pub fn paint(&self, area: Area) -> Picture {
        let style = self.style();
        let origin = corner(area.min);
        let size = corner(area.max - area.min) + CELL;
        let mut picture = Picture::paint(size, |point| {
            let point = origin + point;
            walls::colour(self, point)
                .map(|colour| style.wall(colour))
                .or_else(|| soil::colour(self, &style, point))
        });
        let near = area.grown(3);
        let stamp = |picture: &mut Picture, (name, frame, at): ornaments::Stamp| {
            picture.stamp(sheet::picture(name, frame), at - origin);
        };
        for dressing in near.cells().filter_map(|cell| ornaments::dressing(self, cell)) {
            stamp(&mut picture, dressing);
        }
        if self.underground {
            let lighting = Lighting::over(self, area);
            picture = Picture::paint(size, |point| Some(lighting.apply(picture.at(point)?, origin + point)));
        }
        for thing in near.cells().filter_map(|cell| ornaments::thing(self, cell)) {
            stamp(&mut picture, thing);
        }
        picture
    }
}
