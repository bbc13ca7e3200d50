//! A number of moves that is never more than it takes to win, for the solver to steer by.
//!
//! It is the true number in an easier game, where nothing runs out: whoever has held one stick of dynamite walks through
//! every wall, and whoever has had a stone or a raft walks on water.

use std::{cmp::Reverse, collections::BinaryHeap};

use strum::VariantArray;

use crate::{
    grid::{Cell, Grid, Heading},
    pieces::{Bag, Item, Map, Tile, Walker},
};

const NEVER: u16 = u16::MAX;

/// The kinds of item that have ever been held, with a bit for each.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ToolsHeld(u8);

impl ToolsHeld {
    fn and(self, item: Item) -> Self {
        Self(self.0 | 1 << item as u8)
    }

    fn has(self, item: Item) -> bool {
        self.and(item) == self
    }

    pub fn with(self, bag: Bag) -> Self {
        Item::VARIANTS.iter().filter(|&&item| bag.count(item) > 0).fold(self, |tools, &item| tools.and(item))
    }
}

/// This has the moves from each cell and heading, for each set of tools.
pub struct Estimates(Vec<Grid<[u16; 4]>>);

impl Estimates {
    pub fn new(map: &Map, start: Walker) -> Self {
        let mut estimates = Self(vec![Grid::over(map.area(), [NEVER; 4]); 1 << Item::VARIANTS.len()]);
        // Picking something up only adds a bit, so the sets that it leads to are done first.
        for tools in (0..estimates.0.len() as u8).rev().map(ToolsHeld) {
            estimates.fill(map, start, tools);
        }
        estimates
    }

    /// Returns `None` if not even the easier game can be won.
    pub fn of(&self, walker: Walker, tools: ToolsHeld) -> Option<u32> {
        Some(self.0[tools.0 as usize][walker.cell][walker.heading as usize])
            .filter(|&moves| moves != NEVER)
            .map(u32::from)
    }

    /// Searches backward from wherever the game ends, or goes on with more tools.
    fn fill(&mut self, map: &Map, start: Walker, tools: ToolsHeld) {
        let has_boats = map.iter().any(|(_, &tile)| tile == Tile::Boat);
        let is_open = |cell: Cell| match map.at(cell) {
            Tile::OffMap => false,
            tile if tile.is_obstacle() && tools.has(Item::Dynamite) => true,
            Tile::Wall => false,
            Tile::Tree => tools.has(Item::Axe),
            Tile::Door => tools.has(Item::Key),
            Tile::Water => {
                has_boats || tools.has(Item::Stone) || (start.builds_rafts && tools.has(Item::Axe))
            }
            _ => true,
        };
        let mut queue = BinaryHeap::new();
        for (cell, &tile) in map.iter() {
            let moves = match tile {
                Tile::Item(item) if !tools.has(item) => self.0[tools.and(item).0 as usize][cell],
                _ if tile == Tile::Cave || (cell == start.cell && tools.has(Item::Gold)) => [0; 4],
                _ => continue,
            };
            queue.extend(
                Heading::ALL.map(|heading| (Reverse(moves[heading as usize]), cell, heading as usize)),
            );
        }
        let table = &mut self.0[tools.0 as usize];
        while let Some((Reverse(moves), cell, facing)) = queue.pop() {
            if moves < table[cell][facing] {
                table[cell][facing] = moves;
                let heading = Heading::ALL[facing];
                let behind =
                    Some((cell.step(heading.left().left()), heading)).filter(|&(cell, _)| is_open(cell));
                let before = [(cell, heading.left()), (cell, heading.right())].into_iter().chain(behind);
                queue.extend(before.map(|(cell, heading)| (Reverse(moves + 1), cell, heading as usize)));
            }
        }
    }
}
