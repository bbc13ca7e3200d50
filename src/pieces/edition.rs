//! The five sets of rules under which the course has set its game.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Action, Item, Tile};

/// An edition is named after its engine, and displays as its year.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Edition {
    Rogue,
    #[default]
    Bounty,
    Stepping,
    Raft,
    Step,
}

impl Edition {
    /// The editions that have rafts write the gold with this.
    pub const TREASURE: char = '$';

    pub fn year(self) -> u32 {
        [2013, 2015, 2016, 2017, 2018][self as usize]
    }

    /// Whether felling a tree gives a raft.
    pub fn has_rafts(self) -> bool {
        matches!(self, Self::Raft | Self::Step)
    }

    /// Whether this edition's engine knows the tile.
    pub fn has(self, tile: Tile) -> bool {
        match tile {
            Tile::Boat => self == Self::Bounty,
            Tile::Item(Item::Stone) | Tile::SteppingStone => matches!(self, Self::Stepping | Self::Step),
            Tile::Item(Item::Dynamite) => self != Self::Stepping,
            _ => true,
        }
    }

    /// Returns the symbol for a tile in a map or a view.
    pub fn symbol(self, tile: Tile) -> char {
        match tile {
            Tile::GOLD if self.has_rafts() => Self::TREASURE,
            Tile::OffMap if self == Self::Rogue => Tile::Water.symbol(),
            _ => tile.symbol(),
        }
    }

    /// Returns the byte that an agent sends for an action.
    pub fn letter(self, action: Action) -> u8 {
        match (action, self) {
            (Action::Open, Self::Stepping | Self::Raft | Self::Step) => b'U',
            _ => action.letter(),
        }
    }

    /// Reads a byte from an agent. One that names no action in this edition is a wasted move.
    pub fn action(self, letter: u8) -> Action {
        let is_named = |action: &Action| self.letter(*action) == letter.to_ascii_uppercase();
        Action::VARIANTS.iter().copied().find(is_named).unwrap_or(Action::Wait)
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.year().fmt(f)
    }
}

impl FromStr for Edition {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        // The course used 2017's engine again in 2025.
        let name = if name == "2025" { "2017" } else { name };
        let is_named = |edition: &Self| {
            name == edition.to_string() || name.eq_ignore_ascii_case(&format!("{edition:?}"))
        };
        Self::VARIANTS.iter().copied().find(is_named).ok_or(
            "the editions are 2013 (Rogue), 2015 (Bounty), 2016 (Stepping), 2017 or 2025 (Raft), and 2018 (Step)",
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edition_is_named_by_its_year_or_its_engine() {
        let named =
            ["2013", "bounty", "Stepping", "2025", "STEP"].map(|name| name.parse::<Edition>().unwrap());
        assert_eq!(named, Edition::VARIANTS);
        assert!("2014".parse::<Edition>().is_err());
    }

    #[test]
    fn the_other_years_unlock_letter_does_nothing() {
        let read = |edition: Edition| b"oU".map(|letter| edition.action(letter));
        assert_eq!(read(Edition::Bounty), [Action::Open, Action::Wait]);
        assert_eq!(read(Edition::Raft), [Action::Wait, Action::Open]);
    }
}
