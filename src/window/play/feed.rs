//! The actions of an outside agent, as the Bounty engine's thread hands them to the window.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::pieces::Action;

#[derive(Clone, Default)]
pub struct Feed(Arc<Mutex<Heard>>);

#[derive(Default)]
struct Heard {
    actions: Vec<Action>,
    closed: bool,
}

impl Feed {
    pub fn push(&self, action: Action) {
        self.heard().actions.push(action);
    }

    /// No more will come.
    pub fn close(&self) {
        self.heard().closed = true;
    }

    pub(in crate::window) fn is_closed(&self) -> bool {
        self.heard().closed
    }

    /// The action that follows this many turns, if it has arrived.
    pub(in crate::window) fn after(&self, turns: u32) -> Option<Action> {
        self.heard().actions.get(turns as usize).copied()
    }

    fn heard(&self) -> MutexGuard<'_, Heard> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
