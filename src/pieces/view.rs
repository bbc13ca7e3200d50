//! The 5×5 cells that an explorer sees.

use super::{Edition, Tile, Walker};
use crate::grid::Cell;

/// How many cells away an explorer can see.
pub const SIGHT: i32 = 2;
const CELLS: usize = 25;
const OWN: usize = CELLS / 2;

/// All that an explorer is told before an action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// The cells are turned so that the explorer faces up, and listed far row first, from left to right.
    pub sights: [Sight; CELLS],
    pub health: i32,
    /// In a duel, this has each cell of every mark or fire whose reach is in view.
    pub flares: Vec<Flare>,
    /// Only a duel tells the explorer how many turns remain.
    pub turns_left: Option<u32>,
}

/// A duel's damage on one cell, which comes and goes. It is not counted in any [`Sight`]'s heat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flare {
    /// The cell is an offset from the explorer, turned as the sights are.
    pub cell: Cell,
    pub damage: i32,
    /// The cell burns after each action from `from` to `until`, where the coming action is number 1.
    pub from: u32,
    pub until: u32,
}

/// What an explorer sees of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sight {
    pub tile: Tile,
    /// The damage that hazards deal on this cell each turn.
    pub heat: i32,
    /// The damage that all the foes on this cell would deal to the explorer.
    pub blows: i32,
}

/// The Bounty protocol's form of a view: terrain alone, without the explorer's own cell.
pub type WireView = [u8; CELLS - 1];

/// One half of a move in the Bounty protocol, as a watcher is told of it.
#[derive(Clone, Copy)]
pub enum Exchange {
    Sent(WireView),
    Answered(super::Action),
}

impl View {
    /// Returns the cells that a walker sees, in the order of [`Self::sights`].
    pub fn cells(walker: Walker) -> [Cell; CELLS] {
        std::array::from_fn(|nth| {
            let facing_up = Cell::new(nth as i32 % 5 - SIGHT, nth as i32 / 5 - SIGHT);
            walker.cell + walker.heading.orient(facing_up)
        })
    }

    pub fn to_wire(&self, edition: Edition) -> WireView {
        std::array::from_fn(|nth| match self.sights[nth + usize::from(nth >= OWN)].tile {
            Tile::Cave | Tile::WetFloor => b' ',
            tile => edition.symbol(tile) as u8,
        })
    }

    /// Reads a view from the protocol's bytes, or fails with the first byte that is no symbol of it.
    pub fn from_wire(bytes: WireView) -> Result<Self, u8> {
        let mut sights = [Sight::default(); CELLS];
        for (nth, byte) in bytes.into_iter().enumerate() {
            let tile = if byte == b'.' { Some(Tile::OffMap) } else { Tile::from_symbol(byte.into()) };
            sights[nth + usize::from(nth >= OWN)].tile = tile.ok_or(byte)?;
        }
        Ok(Self { sights, health: 1, flares: Vec::new(), turns_left: None })
    }
}
