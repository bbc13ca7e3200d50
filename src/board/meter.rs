//! How much work the rules have done, so that a search can be bounded by what it really costs.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Counts operations, each of about ten nanoseconds. Unlike a clock, it reads the same on every machine.
///
/// A rule adds to it wherever its work depends on the level. It is no part of a game's state.
///
/// It is kept in the [`Roster`](super::Roster), which every rule has anyway, to spare each system the fetch of
/// another resource. A world's rules run on one thread, so no count is ever lost.
#[derive(Default)]
pub struct Meter(AtomicU64);

impl Meter {
    /// The cost of running the turn's systems, however little they find to do.
    pub const TURN: usize = 40;
    /// The cost of choosing and taking one actor's step.
    pub(super) const STEP: usize = 6;
    /// The cost of one blow or burn.
    pub(super) const HIT: usize = 2;
    /// The cost of spawning or despawning an entity.
    pub(super) const ENTITY: usize = 15;
    /// The cost of running the system that obeys or refuses an order.
    pub(super) const ORDER: usize = 15;
    /// The cost of one cell of a hunter's search.
    pub(super) const PATH: usize = 8;
    /// The cost of an explorer's look at the cells around it.
    pub(super) const VIEW: usize = 150;
    /// The cost of one unit of an explorer's own effort.
    pub(super) const THOUGHT: usize = 6;

    pub(super) fn add(&self, operations: usize) {
        self.0.store(self.0.load(Relaxed) + operations as u64, Relaxed);
    }

    /// Counts a pass over this many plain values, which the processor takes several at a time.
    pub(super) fn add_scan(&self, values: usize) {
        self.add(values / 8);
    }

    /// Returns the operations counted since this was last called.
    pub fn take(&self) -> u64 {
        self.0.swap(0, Relaxed)
    }
}
