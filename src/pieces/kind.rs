//! Who can be on a board, and with what numbers.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Appearance, Behaviour, Conduct, Decider, PieceName, PixelArt, Slot};

/// A kind of actor, as its place in a level's [`Catalogue`](super::Catalogue).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Kind(pub u16);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KindDefinition {
    pub id: Kind,
    pub name: PieceName,
    /// Whether a later definition is forbidden to take this one's name.
    pub is_reserved: bool,
    pub side: Side,
    pub stats: Stats,
    pub is_fireproof: bool,
    /// This is taken off each strike of a hazard.
    pub ward: i32,
    /// What it does besides walking.
    pub conduct: Conduct,
    pub naming: Naming,
    pub appearance: Appearance,
    /// These show an explorer as it walks north and south. They have no frames if its sprite serves instead.
    pub back: PixelArt,
    pub front: PixelArt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Heroes,
    Monsters,
}

/// How a kind is named in a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Naming {
    /// It is named as "Timmy" is.
    Person,
    /// It is named as "the Dragon" is.
    Unique,
    /// It is named as "a borc" is.
    Common,
}

/// The numbers that an actor appears with. Its strength is rolled from the range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stats {
    pub health: i32,
    pub strength: RangeInclusive<i32>,
    pub armour: i32,
    /// How it chooses its steps.
    pub gait: &'static Behaviour,
}

impl Stats {
    /// Whether such an actor is an explorer, who takes actions and picks things up.
    pub fn explores(&self) -> bool {
        self.gait.slot == Slot::Gait(Decider::Mind)
    }

    /// Whether the dice make any difference to such an actor, once it has its cell.
    pub fn roll_dice(&self) -> bool {
        self.gait.slot == Slot::Gait(Decider::Dice) || self.strength.start() != self.strength.end()
    }
}

impl KindDefinition {
    /// Names it in a sentence. A common kind is "a borc" at its first mention, and "the borc" after that.
    pub fn in_a_sentence(&self, is_first_mention: bool) -> String {
        let name = &self.name;
        match self.naming {
            Naming::Person => name.to_string(),
            Naming::Unique => format!("the {name}"),
            Naming::Common if is_first_mention => format!("{} {name}", name.article()).to_lowercase(),
            Naming::Common => format!("the {name}").to_lowercase(),
        }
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
