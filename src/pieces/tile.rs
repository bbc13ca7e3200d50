//! What a cell of the map holds.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Edition, Side};
use crate::grid::Grid;

pub type Map = Grid<Tile>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tile {
    /// The cell lies outside the map, or beyond the end of a short row.
    #[default]
    OffMap,
    Floor,
    WetFloor,
    Wall,
    Tree,
    Door,
    Water,
    Boat,
    Item(Item),
    Cave,
    /// A stone that lies in the water is floor for good.
    SteppingStone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
pub enum Item {
    Axe,
    Key,
    Dynamite,
    Gold,
    Stone,
}

impl Tile {
    pub const GOLD: Self = Self::Item(Item::Gold);

    /// These are the tiles that a level's map may be written with.
    pub const WRITTEN: [Self; 14] = [
        Self::Floor,
        Self::WetFloor,
        Self::Wall,
        Self::Tree,
        Self::Door,
        Self::Water,
        Self::Boat,
        Self::Item(Item::Axe),
        Self::Item(Item::Key),
        Self::Item(Item::Dynamite),
        Self::Item(Item::Stone),
        Self::SteppingStone,
        Self::GOLD,
        Self::Cave,
    ];

    pub fn symbol(self) -> char {
        match self {
            Self::OffMap => '.',
            Self::Floor => ' ',
            Self::WetFloor => ':',
            Self::Wall => '*',
            Self::Tree => 'T',
            Self::Door => '-',
            Self::Water => '~',
            Self::Boat => 'B',
            Self::Item(Item::Axe) => 'a',
            Self::Item(Item::Key) => 'k',
            Self::Item(Item::Dynamite) => 'd',
            Self::Item(Item::Gold) => 'g',
            Self::Item(Item::Stone) => 'o',
            Self::SteppingStone => 'O',
            Self::Cave => 'E',
        }
    }

    pub fn from_symbol(symbol: char) -> Option<Self> {
        let is_gold = (symbol == Edition::TREASURE).then_some(Self::GOLD);
        Self::WRITTEN.into_iter().find(|tile| tile.symbol() == symbol).or(is_gold)
    }

    /// Whether someone of that side may step here on foot.
    pub fn is_open_to(self, side: Side) -> bool {
        match self {
            Self::Floor | Self::WetFloor | Self::SteppingStone | Self::Item(_) => true,
            Self::Cave => side == Side::Heroes,
            _ => false,
        }
    }

    /// Whether anyone could stand here.
    pub fn is_footing(self) -> bool {
        self.is_open_to(Side::Heroes) || self == Self::Boat
    }

    /// Whether being here means being in a boat.
    pub fn is_wet(self) -> bool {
        matches!(self, Self::Water | Self::Boat)
    }

    /// Whether this is a wall, a tree or a door.
    pub fn is_obstacle(self) -> bool {
        matches!(self, Self::Wall | Self::Tree | Self::Door)
    }

    /// Names the tile for use in a sentence, as in "the explorer finds the key".
    pub fn name(self) -> &'static str {
        match self {
            Self::OffMap => "the edge",
            Self::Floor | Self::WetFloor => "the floor",
            Self::Wall => "a wall",
            Self::Tree => "a tree",
            Self::Door => "a door",
            Self::Water => "the water",
            Self::Boat => "a boat",
            Self::Item(Item::Axe) => "the axe",
            Self::Item(Item::Key) => "the key",
            Self::Item(Item::Dynamite) => "dynamite",
            Self::Item(Item::Gold) => "the gold",
            Self::Item(Item::Stone) => "a stone",
            Self::SteppingStone => "a stepping stone",
            Self::Cave => "the emerald",
        }
    }

    /// Says where something on this tile is, to finish a sentence such as "(0, 3) is in a wall".
    pub fn whereabouts(self) -> &'static str {
        match self {
            Self::OffMap => "off the map",
            Self::Floor | Self::Item(_) => "on the floor",
            Self::WetFloor => "on wet floor",
            Self::Wall => "in a wall",
            Self::Tree => "in a tree",
            Self::Door => "in a door",
            Self::Water => "in water",
            Self::Boat => "in a boat",
            Self::SteppingStone => "on a stepping stone",
            Self::Cave => "in the cave",
        }
    }
}
