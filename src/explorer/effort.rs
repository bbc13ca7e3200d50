//! How much the explorer may think. Work is counted in cells and labels handled, never in time, so that a game is
//! the same on every machine.

use super::Belief;
use crate::pieces::Walker;

/// Each move earns this much. Without any, the explorer keeps to a plan that still works.
const EFFORT_A_MOVE: i64 = 800;
const MOST_SAVED: i64 = 150_000;
/// The reserve is for when nothing is left to explore, and the next spend may decide the game.
const RESERVE: i64 = 12_000_000;
const RESERVE_A_MOVE: i64 = 300;
/// One search may take at most one part in this many of the reserve.
const RESERVE_SHARE: i64 = 5;
const LEAST_SEARCH: i64 = 8_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Purse {
    pub effort: i64,
    reserve: i64,
    /// This is all the effort that has ever been earned or drawn.
    income: i64,
    finds_at_last_search: u32,
    /// Seeing more never opens a hopeful way, so a search for one is not repeated while this stays the same.
    sought_in_vain: Option<(u32, u32, bool, bool, bool)>,
}

impl Default for Purse {
    fn default() -> Self {
        Self {
            effort: MOST_SAVED,
            reserve: RESERVE,
            income: MOST_SAVED,
            finds_at_last_search: 0,
            sought_in_vain: None,
        }
    }
}

impl Purse {
    pub fn earn(&mut self) {
        let earned = EFFORT_A_MOVE.min(MOST_SAVED - self.effort);
        self.effort += earned;
        self.income += earned;
        self.reserve = (self.reserve + RESERVE_A_MOVE).min(RESERVE);
    }

    pub fn spent(&self) -> u64 {
        (self.income - self.effort) as u64
    }

    /// Half of the savings are kept for when something is found.
    pub fn may_search(&self, belief: &Belief) -> bool {
        self.effort > if belief.finds() == self.finds_at_last_search { MOST_SAVED / 2 } else { 0 }
    }

    pub fn searched(&mut self, belief: &Belief) {
        self.finds_at_last_search = belief.finds();
    }

    pub fn may_seek(&self, belief: &Belief, walker: Walker) -> bool {
        let is_hopeless = self.sought_in_vain == Some(prospects(belief, walker)) && !belief.has_seen_danger();
        self.effort > 0 && !is_hopeless
    }

    pub fn sought_in_vain(&mut self, belief: &Belief, walker: Walker) {
        self.sought_in_vain = Some(prospects(belief, walker));
    }

    /// Returns how much work the next deciding search may take.
    pub fn open_reserve(&self) -> i64 {
        (self.reserve / RESERVE_SHARE).max(LEAST_SEARCH)
    }

    /// Charges the reserve for a search that was lent `limit`, and puts the effort back to what it was `before`.
    pub fn close_reserve(&mut self, limit: i64, before: i64) {
        let work = limit - std::mem::replace(&mut self.effort, before);
        self.reserve = (self.reserve - work).max(0);
        self.income += work;
    }
}

fn prospects(belief: &Belief, walker: Walker) -> (u32, u32, bool, bool, bool) {
    (belief.finds(), walker.bag.supplies(), walker.bag.axe, walker.bag.key, walker.is_on_a_raft())
}
