//! A game that the window owns as a record, so that going back in it is playing it again.
//!
//! The play and replay screens, the menu and the editor each use one. A run and a duel own their games themselves.

mod edits;
mod forecast;
mod turns;

use std::sync::Arc;

use bevy::prelude::*;
pub use turns::{GameMoved, PlaybackStarted, PlayedGame, give_order, play_turn, stop};

use super::session::Purpose;
use crate::{
    board::{Order, Record, Script, ScriptChecker, Timed},
    level::Level,
    level_file::{SharedGame, Source, WrittenOrders, built_in_pieces},
    pieces::{Map, Placement, Tile},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((turns::plugin, forecast::plugin));
}

/// Its methods only describe a game. [`Playback::start`] plays that game and shows it.
#[derive(Resource, Clone, Deref)]
pub struct Playback {
    /// After seeking back, some of its orders lie ahead, and are given again when their turn comes.
    #[deref]
    record: Record,
    /// The text that the level was read from, if the player opened it as a level.
    pub source: Option<Arc<Source>>,
    pub purpose: Purpose,
    /// No turn after this one is played.
    pub last_turn: u32,
    turns_played: u32,
}

impl Playback {
    pub fn new(level: Arc<Level>, seed: u64) -> Self {
        let record = Record::new(level, seed);
        Self { record, source: None, purpose: Purpose::Play, last_turn: u32::MAX, turns_played: 0 }
    }

    pub fn preview(level: Arc<Level>) -> Self {
        let seed = level.seed_or(None);
        Self { purpose: Purpose::Preview, ..Self::new(level, seed) }
    }

    pub fn still(level: Arc<Level>) -> Self {
        let seed = level.seed.unwrap_or(0);
        Self { purpose: Purpose::Still, ..Self::new(level, seed) }
    }

    /// A board with nothing on it.
    pub fn blank() -> Self {
        let map = Map::filled(1, 1, Tile::OffMap);
        Self::still(Arc::new(Level::bare(String::new(), built_in_pieces().clone(), map, Vec::new())))
    }

    pub fn replay(record: Record, last_turn: u32) -> Self {
        Self { record, source: None, purpose: Purpose::Replay, last_turn, turns_played: 0 }
    }

    pub fn with_script(mut self, script: Script) -> Self {
        self.record.script = script;
        self
    }

    pub fn read_from(self, source: Source) -> Self {
        Self { source: Some(Arc::new(source)), ..self }
    }

    pub fn is_untouched(&self) -> bool {
        self.turns_played == 0 && self.script.orders().is_empty()
    }

    /// Every hazard that the player has placed, those that lie ahead included.
    pub fn placements(&self) -> Vec<Timed> {
        self.script.placements().collect()
    }

    pub fn turns_played(&self) -> u32 {
        self.turns_played
    }

    fn next_turn(&self) -> u32 {
        self.turns_played + 1
    }

    /// Lists the hazards that may be picked up again. Only in a puzzle is that worth going back in time for.
    fn liftable(&self) -> Vec<Placement> {
        let earliest = if self.level.is_puzzle() { 1 } else { self.next_turn() };
        let may_lift = |timed: &Timed| {
            self.purpose == Purpose::Play && (earliest..=self.next_turn()).contains(&timed.turn)
        };
        self.script.placements().filter(may_lift).map(|timed| timed.placement).collect()
    }

    /// Returns the level for someone else to play or, once anything has been done in it, the game for them to
    /// watch. It is nothing unless the level was opened from its text.
    pub fn shared(&self) -> Option<SharedGame> {
        let source = Source::clone(self.source.as_deref()?);
        let seed = Some(self.seed).filter(|&seed| self.level.rolls_dice() && self.level.seed != Some(seed));
        if self.is_untouched() {
            return Some(SharedGame { source, seed, orders: None });
        }
        // An order that lies ahead may have lost its card to one that was given since.
        let (mut checker, mut script) = (ScriptChecker::new(&self.level), Script::default());
        for &timed in self.script.orders() {
            script.add(timed);
            let lies_ahead = matches!(timed.order, Order::Place(_)) && timed.turn > self.next_turn();
            if lies_ahead && checker.check(&script).is_err() {
                script.remove_last(|_| true);
            }
        }
        let has_borrowed = source.parse().ok()?.hand != self.level.hand;
        let orders = Some(WrittenOrders { has_borrowed, ..WrittenOrders::of(&self.level, &script) });
        Some(SharedGame { source, seed: Some(self.seed), orders })
    }
}
