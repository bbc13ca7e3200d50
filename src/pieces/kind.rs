//! Who can be on a board, and with what numbers.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Timmy,
    Harold,
    Explorer,
    Dorc,
    Borc,
    Porc,
    Dragon,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Heroes,
    Monsters,
}

/// How an actor chooses its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Gait {
    March,
    Wary,
    Sweep,
    Explore,
}

/// The numbers that an actor appears with. Its strength is rolled from the range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stats {
    pub health: i32,
    pub strength: RangeInclusive<i32>,
    pub armour: i32,
    pub gait: Gait,
}

impl Kind {
    pub fn side(self) -> Side {
        match self {
            Self::Timmy | Self::Harold | Self::Explorer => Side::Heroes,
            Self::Dorc | Self::Borc | Self::Porc | Self::Dragon => Side::Monsters,
        }
    }

    pub fn stats(self) -> Stats {
        let (health, strength, armour, gait) = match self {
            Self::Timmy => (15, 3..=3, 3, Gait::March),
            Self::Harold => (15, 5..=5, 1, Gait::March),
            Self::Explorer => (15, 4..=4, 2, Gait::Explore),
            Self::Dorc => (5, 6..=8, 0, Gait::March),
            Self::Borc => (5, 8..=11, 0, Gait::March),
            Self::Porc => (5, 4..=5, 0, Gait::March),
            Self::Dragon => (100, 100..=100, 100, Gait::Sweep),
        };
        Stats { health, strength, armour, gait }
    }
}

impl Side {
    pub fn foe(self) -> Self {
        match self {
            Self::Heroes => Self::Monsters,
            Self::Monsters => Self::Heroes,
        }
    }

    /// Returns the change of column in a step forward: heroes march east and monsters west.
    pub fn forward(self) -> i32 {
        match self {
            Self::Heroes => 1,
            Self::Monsters => -1,
        }
    }
}
