//! An outside agent's game, as the Bounty engine's thread hands it to the window.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::pieces::{Action, Exchange, WireView};

/// Its clones share one game.
#[derive(Clone)]
pub struct AgentFeed {
    received: Arc<Mutex<Received>>,
    /// This is what the agent printed while it chose each move, by the move's number.
    notes: Arc<BTreeMap<u32, String>>,
}

#[derive(Default)]
struct Received {
    views: Vec<WireView>,
    actions: Vec<Action>,
    is_closed: bool,
    /// This many turns are to be played without being shown.
    to_skip: u32,
}

impl AgentFeed {
    pub fn new(turns_to_skip: u32, notes: BTreeMap<u32, String>) -> Self {
        let received = Received { to_skip: turns_to_skip, ..Received::default() };
        Self { received: Arc::new(Mutex::new(received)), notes: Arc::new(notes) }
    }

    pub fn has_turns_to_skip(&self) -> bool {
        self.received().to_skip > 0
    }

    /// Returns the turns to skip once their actions have all arrived, and only that once.
    pub fn take_turns_to_skip(&self) -> Option<u32> {
        let mut received = self.received();
        let have_arrived = received.is_closed || received.actions.len() >= received.to_skip as usize;
        have_arrived.then(|| std::mem::take(&mut received.to_skip))
    }

    pub fn push(&self, exchange: Exchange) {
        match exchange {
            Exchange::Sent(view) => self.received().views.push(view),
            Exchange::Answered(action) => self.received().actions.push(action),
        }
    }

    /// Says that no more actions will come.
    pub fn close(&self) {
        self.received().is_closed = true;
    }

    pub fn is_closed(&self) -> bool {
        self.received().is_closed
    }

    pub fn moves(&self) -> u32 {
        self.received().actions.len() as u32
    }

    /// The view that the agent was sent after this many turns, if it was sent one.
    pub fn view_after(&self, turns: u32) -> Option<WireView> {
        self.received().views.get(turns as usize).copied()
    }

    /// The action that follows this many turns, if it has arrived.
    pub fn action_after(&self, turns: u32) -> Option<Action> {
        self.received().actions.get(turns as usize).copied()
    }

    pub fn notes(&self) -> &BTreeMap<u32, String> {
        &self.notes
    }

    fn received(&self) -> MutexGuard<'_, Received> {
        self.received.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
