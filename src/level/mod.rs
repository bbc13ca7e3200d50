//! Level files: finding, reading and validating them. `docs/levels.md` describes the formats.

mod actors;
mod board;
mod brackets;
mod document;
mod duel;
mod edit;
mod library;
pub mod limits;
mod map;
mod node;
mod open_cells;
mod outline;
mod problem;
pub mod raid;
pub mod schema;
mod source;
#[cfg(test)]
mod tests;
mod tokens;
mod typography;
mod whole;

use std::sync::Arc;

pub use document::{Document, SaveError, Saved};
pub use duel::DuelRules;
pub use edit::Edit;
pub use library::{Library, level_files};
pub use outline::{Outline, PathStep};
pub use problem::{Finding, LevelError, printable};
pub use raid::Raid;
pub use source::Source;
pub use whole::write_whole;

use crate::{
    grid::{Area, Heading},
    pieces::{Dice, Gait, Hazard, Kind, Map, Placement, Stats},
};

#[derive(Clone, Debug, PartialEq)]
pub enum AnyLevel {
    Board(Arc<Level>),
    Saucer(Arc<Raid>),
}

impl AnyLevel {
    pub fn name(&self) -> &str {
        match self {
            Self::Board(level) => &level.name,
            Self::Saucer(raid) => &raid.name,
        }
    }
}

/// A valid board level.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub name: String,
    pub map: Map,
    /// The listed cast, then the map's Explorers in reading order.
    pub cast: Vec<Role>,
    pub spawners: Vec<Spawner>,
    pub hazards: Vec<Placement>,
    pub hand: Vec<Hazard>,
    pub placing: Placing,
    pub seed: Option<u64>,
    pub goal: Goal,
    pub save: usize,
    pub turns: u32,
    pub par: Option<u32>,
    pub chapter: Option<String>,
    pub story: Option<String>,
    pub hint: Option<String>,
    pub duel: Option<DuelRules>,
}

/// Someone who starts on the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Role {
    pub kind: Kind,
    pub stats: Stats,
    /// Holds at least one cell that is open to its side.
    pub area: Area,
    pub heading: Heading,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spawner {
    pub kinds: Vec<Kind>,
    pub chance: f64,
    /// Holds at least one open cell for each of the kinds.
    pub area: Area,
    /// Whether any of the kinds is a hero. The rules ask every turn, and the list may be long.
    lists_a_hero: bool,
}

impl Spawner {
    pub fn may_bring_a_hero(&self) -> bool {
        self.lists_a_hero && Dice::can_happen(self.chance)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Placing {
    Anytime,
    /// Hazards may be placed only before turn 1.
    Before,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Cave,
    /// A hero must bring the gold back to the cell where it started.
    Gold,
}

impl Level {
    /// A level with nothing but a map and whoever is drawn on it.
    pub fn bare(name: String, map: Map, cast: Vec<Role>) -> Self {
        Self {
            name,
            map,
            cast,
            spawners: Vec::new(),
            hazards: Vec::new(),
            hand: Vec::new(),
            placing: Placing::Anytime,
            seed: None,
            goal: Goal::Gold,
            save: 1,
            turns: 10_000,
            par: None,
            chapter: None,
            story: None,
            hint: None,
            duel: None,
        }
    }

    /// The seed that was asked for, else the level's own, else a fresh one.
    pub fn seed_or(&self, asked: Option<u64>) -> u64 {
        asked.or(self.seed).unwrap_or_else(fresh_seed)
    }

    /// Whether the seed makes any difference.
    pub fn rolls_dice(&self) -> bool {
        let is_chancy = |Role { stats, area, .. }: &Role| {
            stats.gait == Gait::March
                || area.min != area.max
                || stats.strength.start() != stats.strength.end()
        };
        !self.spawners.is_empty() || self.duel.is_some() || self.cast.iter().any(is_chancy)
    }

    /// Whether a player could work out all that will happen.
    pub fn is_puzzle(&self) -> bool {
        (self.seed.is_some() || !self.rolls_dice()) && !self.has_explorer()
    }

    /// Whether more heroes may yet appear.
    pub fn spawns_heroes(&self) -> bool {
        self.spawners.iter().any(Spawner::may_bring_a_hero)
    }

    pub fn has_explorer(&self) -> bool {
        self.first_explorer().is_some()
    }

    /// The id of the one that a person or an outside agent moves.
    pub fn first_explorer(&self) -> Option<u32> {
        self.cast.iter().position(|role| role.stats.gait == Gait::Explore).map(|id| id as u32)
    }
}

/// Short enough to read off the screen and type again.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

#[cfg(test)]
impl Level {
    /// A level from the fields of a `Board(…)`.
    pub fn of(fields: &str) -> Arc<Self> {
        let source = Source::new("test.ron", format!("Board({fields})"));
        Arc::new(source.parse().unwrap_or_else(|error| panic!("{error}")))
    }
}
