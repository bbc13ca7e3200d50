//! Going back in a game, and changing what was done in it.

use std::sync::Arc;

use super::Playback;
use crate::{
    board::{Order, Timed, TimedOrder},
    level::Level,
    pieces::Placement,
};

impl Playback {
    /// The same game after this many turns. Every order is kept.
    pub fn at_turn(self, turns_played: u32) -> Self {
        Self { turns_played, ..self }
    }

    /// The same game without that hazard, at the moment when it was placed.
    pub fn lifted(mut self, placement: Placement) -> Self {
        let now = self.next_turn();
        let is_its_order = |timed: &TimedOrder| timed.order == Order::Place(placement) && timed.turn <= now;
        if let Some(lifted) = self.record.script.remove_last(is_its_order) {
            self.turns_played = lifted.turn - 1;
        }
        self
    }

    /// The same game without its last hazard if that was placed since the last turn, or else a turn earlier.
    pub fn rewound(mut self) -> Self {
        let now = self.next_turn();
        let is_a_placement = |timed: &TimedOrder| timed.as_placement().is_some();
        if self.record.script.remove_last(|timed| timed.turn == now && is_a_placement(timed)).is_none() {
            self.turns_played = self.turns_played.saturating_sub(1);
            self.record.script.retain(|timed| timed.turn <= self.turns_played || is_a_placement(timed));
        }
        self
    }

    pub fn restarted(self, seed: u64) -> Self {
        Self { source: self.source, ..Self::new(self.record.level, seed) }
    }

    /// A new game of an edited level, with those of the hazards that still fit. It has the same dice, unless the
    /// edit was to the level's own.
    pub fn reloaded(self, level: Arc<Level>) -> Self {
        let seed = level.seed.filter(|_| level.seed != self.level.seed).unwrap_or(self.seed);
        Self::new(level, seed).with_hazards_of(&self)
    }

    /// Gives it the placements of a game on another version of its level. One that the rules refuse is forgotten
    /// when its turn comes.
    pub fn with_hazards_of(self, other: &Self) -> Self {
        let same = |Timed { placement, turn }| {
            let hazard = self.level.pieces.hazard(other.level.pieces[placement.hazard].name.written())?;
            Some(Timed { placement: hazard.at(placement.cell), turn })
        };
        let script = other.script.placements().filter_map(same).collect();
        self.with_script(script)
    }

    pub fn with_borrowed_hand(mut self) -> Self {
        self.record.level = Arc::new(Level::clone(&self.level).with_borrowed_hand());
        self
    }
}
