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
}

impl AgentFeed {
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
