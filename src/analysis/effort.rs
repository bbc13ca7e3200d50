//! A bound on a search, counted in turns stepped so that its answer is the same on every machine.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use crate::board::{Game, Outcome, Roster, Setting};

/// An explorer's turn costs about this many of a marcher's.
const THOUGHT: u64 = 40;

#[derive(Clone)]
pub struct Effort {
    turns: u64,
    cancelled: Arc<AtomicBool>,
}

impl Effort {
    pub fn of(turns: u64) -> Self {
        Self { turns, cancelled: Arc::default() }
    }

    /// A new allowance, which is cancelled along with this one.
    pub fn renewed(&self, turns: u64) -> Self {
        Self { turns, ..self.clone() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub fn spend(&mut self, turns: u64) -> Option<()> {
        self.turns = self.turns.checked_sub(turns).filter(|_| !self.is_cancelled())?;
        Some(())
    }

    /// Pays for one turn of this game as it stands. A crowded board costs more.
    pub fn pay_for(&mut self, game: &Game) -> Option<()> {
        let (roster, thinks) = (game.resource::<Roster>(), game.resource::<Setting>().has_explorer());
        self.spend(
            1 + (roster.actors().len() + roster.hazards().len()) as u64 / 16 + u64::from(thinks) * THOUGHT,
        )
    }

    /// Plays to the end with no more orders, unless it runs out first.
    pub fn finish(&mut self, game: &mut Game) -> Option<Outcome> {
        // Setting out a large map is work too.
        let map = &game.resource::<Setting>().map;
        self.spend((map.width() * map.height()) as u64 / 256)?;
        loop {
            match game.outcome() {
                None => self.pay_for(game)?,
                over => return over,
            }
            game.step();
        }
    }
}
