//! The actions of an outside agent, as the Bounty engine's thread hands them to the window.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::pieces::Action;

/// Its clones share one list of actions.
#[derive(Clone, Default)]
pub struct AgentFeed(Arc<Mutex<Received>>);

#[derive(Default)]
struct Received {
    actions: Vec<Action>,
    is_closed: bool,
    /// This many turns are to be played without being shown.
    to_skip: u32,
}

impl AgentFeed {
    pub fn skipping(turns: u32) -> Self {
        Self(Arc::new(Mutex::new(Received { to_skip: turns, ..Received::default() })))
    }

    pub fn has_turns_to_skip(&self) -> bool {
        self.received().to_skip > 0
    }

    /// Returns the actions to skip once they have all arrived, and only that once.
    pub fn take_skipped(&self) -> Option<Vec<Action>> {
        let mut received = self.received();
        let turns = received.to_skip as usize;
        (received.is_closed || received.actions.len() >= turns).then(|| {
            received.to_skip = 0;
            received.actions.iter().copied().take(turns).collect()
        })
    }

    pub fn push(&self, action: Action) {
        self.received().actions.push(action);
    }

    /// Says that no more actions will come.
    pub fn close(&self) {
        self.received().is_closed = true;
    }

    pub fn is_closed(&self) -> bool {
        self.received().is_closed
    }

    /// The action that follows this many turns, if it has arrived.
    pub fn action_after(&self, turns: u32) -> Option<Action> {
        self.received().actions.get(turns as usize).copied()
    }

    fn received(&self) -> MutexGuard<'_, Received> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
