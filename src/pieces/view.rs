//! The 5×5 cells that an explorer sees.

use super::{Tile, Walker};
use crate::grid::Cell;

/// How many cells away an explorer can see.
pub const SIGHT: i32 = 2;
const CELLS: usize = 25;
const OWN: usize = CELLS / 2;

/// Turned so that the explorer faces up: the far row first, from left to right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub sights: [Sight; CELLS],
    pub health: i32,
    /// In a duel: each cell of every mark or fire whose reach is in view, and the turns that remain.
    pub flares: Vec<Flare>,
    pub turns_left: Option<u32>,
}

/// Damage that comes and goes. It is in no [`Sight`]'s heat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flare {
    /// From the explorer, turned as the sights are.
    pub cell: Cell,
    pub damage: i32,
    /// The first and last actions after which it burns. The coming one is 1.
    pub from: u32,
    pub until: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sight {
    pub tile: Tile,
    /// The damage due there each turn.
    pub heat: i32,
    /// What the foes there would deal to the explorer, all together.
    pub blows: i32,
}

/// The Bounty protocol's form of a view: terrain alone, without the explorer's own cell.
pub type WireView = [u8; CELLS - 1];

impl View {
    /// The cells that a walker's sights are of.
    pub fn cells(walker: Walker) -> [Cell; CELLS] {
        std::array::from_fn(|nth| {
            let facing_up = Cell::new(nth as i32 % 5 - SIGHT, nth as i32 / 5 - SIGHT);
            walker.cell + walker.heading.orient(facing_up)
        })
    }

    pub fn to_wire(&self) -> WireView {
        std::array::from_fn(|nth| match self.sights[nth + usize::from(nth >= OWN)].tile {
            Tile::Cave | Tile::WetFloor => b' ',
            tile => tile.symbol() as u8,
        })
    }

    /// Fails with the first byte that is no symbol of the protocol.
    pub fn from_wire(bytes: WireView) -> Result<Self, u8> {
        let mut sights = [Sight::default(); CELLS];
        for (nth, byte) in bytes.into_iter().enumerate() {
            let tile = if byte == b'.' { Some(Tile::OffMap) } else { Tile::from_symbol(byte.into()) };
            sights[nth + usize::from(nth >= OWN)].tile = tile.ok_or(byte)?;
        }
        Ok(Self { sights, health: 1, flares: Vec::new(), turns_left: None })
    }
}
