//! A map under construction, and the steps that every kind of hunt shares.

use super::{HuntDraft, pioneer::Pioneer};
use crate::{
    grid::{self, Area, Cell, Grid, Heading},
    pieces::{Dice, Edition, Map, Tile, Walker},
};

pub struct MapBuilder {
    pub map: Map,
    pub dice: Dice,
    pub edition: Edition,
    /// The pioneer would rather walk this many steps than blast a wall.
    pub wall_in_steps: u32,
    start: Option<Walker>,
}

impl MapBuilder {
    /// Begins with a map that is all water.
    pub fn new(width: i32, height: i32, edition: Edition, dice: Dice) -> Self {
        Self { map: Map::filled(width, height, Tile::Water), dice, edition, wall_in_steps: 30, start: None }
    }

    /// Returns the whole map but for the ring of water around its edge.
    pub fn inland(&self) -> Area {
        self.map.area().grown(-1)
    }

    pub fn fill(&mut self, area: Area, tile: Tile) {
        area.cells().for_each(|cell| self.map[cell] = tile);
    }

    /// Picks a random cell inland that passes the test, other than the start.
    pub fn pick(&mut self, test: impl Fn(&Map, Cell) -> bool) -> Option<Cell> {
        let is_free =
            |&cell: &Cell| self.start.is_none_or(|start| start.cell != cell) && test(&self.map, cell);
        let cells: Vec<_> = self.inland().cells().filter(is_free).collect();
        (!cells.is_empty()).then(|| self.dice.pick(&cells))
    }

    /// Puts a tile on a random cell of floor that passes the test.
    pub fn put(&mut self, tile: Tile, test: impl Fn(Cell) -> bool) -> Option<Cell> {
        let cell = self.pick(|map, cell| map[cell] == Tile::Floor && test(cell))?;
        self.map[cell] = tile;
        Some(cell)
    }

    pub fn choose_start(&mut self, test: impl Fn(Cell) -> bool) -> Option<Cell> {
        let cell = self.put(Tile::Floor, test)?;
        self.start = Some(Walker::new(cell, self.dice.pick(&Heading::ALL)).under(self.edition));
        Some(cell)
    }

    /// Counts the steps from a cell to each one that can be reached over tiles that pass the test.
    pub fn steps_from(&self, from: Cell, test: impl Fn(Tile) -> bool) -> Grid<Option<u32>> {
        grid::steps_from(self.map.area(), from, |cell| test(self.map[cell]))
    }

    /// Supplies the map with all that a tour of the stops needs, and puts the gold at the last.
    pub fn finish(mut self, stops: &[Cell]) -> Option<HuntDraft> {
        let start = self.start.filter(|start| self.map[start.cell] == Tile::Floor)?;
        let winning_actions = Pioneer::new(&mut self, start).tour(stops)?;
        let symbol = |(cell, &tile): (Cell, &Tile)| {
            let symbol = if cell == start.cell { start.heading.symbol() } else { self.edition.symbol(tile) };
            [symbol].into_iter().chain((cell.x == self.map.width() - 1).then_some('\n'))
        };
        Some(HuntDraft { map: self.map.iter().flat_map(symbol).collect(), winning_actions })
    }
}
