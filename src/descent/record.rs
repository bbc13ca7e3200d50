//! How a hall went, which is all that a run keeps of it besides its plays.

use serde::{Deserialize, Serialize};

use super::{Hall, Ledger, Outlook, story};
use crate::board::{Roster, Who};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HallRecord {
    pub name: String,
    pub is_won: bool,
    pub turns: u32,
    pub kills: usize,
    pub treasures: u32,
    #[serde(default)]
    pub gold: u32,
    /// The heroes' health at its end, all together.
    pub health: i32,
    /// What killed each hero who fell in it, by its name on the command line.
    #[serde(default)]
    pub killers: Vec<String>,
    /// What most deserves telling of it, in a sentence or two.
    pub highlight: String,
    #[serde(default)]
    pub boss: Option<BossRecord>,
    #[serde(default)]
    pub ledger: Ledger,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BossRecord {
    /// As it is named within a sentence.
    pub name: String,
    /// What it was left with.
    pub health: i32,
}

impl HallRecord {
    /// The hall must be over, and have left the party with this much health.
    pub(super) fn of(hall: &Hall, health: i32) -> Self {
        Self {
            name: hall.level.name.clone(),
            is_won: hall.is_won(),
            turns: hall.progress().turn,
            kills: hall.kills(),
            treasures: hall.progress().treasures,
            gold: hall.gold(),
            health,
            killers: story::killers(hall),
            highlight: story::highlight(hall),
            boss: BossRecord::of(hall),
            ledger: Ledger::of(hall),
        }
    }
}

impl BossRecord {
    fn of(hall: &Hall) -> Option<Self> {
        let (game, level) = (hall.game(), &hall.level);
        let first_kind = level.cast.get(level.boss? as usize)?.kind;
        let mut actors =
            game.resource::<Roster>().actors().iter().filter_map(|&actor| game.get::<Who>(actor));
        let kind = actors.find(|who| who.is_quarry).map_or(first_kind, |who| who.kind);
        Some(Self { name: level.pieces[kind].in_a_sentence(false), health: Outlook::of(&game).boss })
    }
}
