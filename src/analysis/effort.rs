//! The bound on a search, and the means to watch it or cancel it from another thread.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use crate::board::{Game, Outcome};

/// Effort is stated in turns of a small board, and one of those is this much of the rules' work.
const OPERATIONS_A_TURN: u64 = 128;

/// The work that a search may still do.
///
/// It is counted by the rules' own [`Meter`](crate::board::Meter), never by a clock, so that a search gives
/// the same answer on every machine. Its methods return `None` once it has run out or been cancelled.
pub struct Effort {
    allowed: u64,
    spent: u64,
    /// The monitor is next told when this much has been spent, which is one percent after it was last told.
    next_report: u64,
    monitor: Monitor,
}

/// Watches one search from outside. Its clones watch the same one.
#[derive(Clone, Default)]
pub struct Monitor {
    shared: Arc<MonitorState>,
}

#[derive(Default)]
struct MonitorState {
    is_cancelled: AtomicBool,
    percent_spent: AtomicU64,
    listener: Option<fn(u64)>,
}

impl Monitor {
    /// Makes a monitor that also tells this function of each new percentage, for a watcher that shares no memory.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn with_listener(listener: fn(u64)) -> Self {
        Self { shared: Arc::new(MonitorState { listener: Some(listener), ..MonitorState::default() }) }
    }

    /// Returns as much effort as this many turns of a small board, which this monitor then watches.
    pub fn allow(&self, turns: u64) -> Effort {
        let allowed = turns.saturating_mul(OPERATIONS_A_TURN);
        Effort { allowed, spent: 0, next_report: 0, monitor: self.clone() }
    }

    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.shared.is_cancelled.load(Relaxed)
    }

    /// Returns the percentage of the effort that is spent. The search may well end before it reaches 100.
    pub fn percent_spent(&self) -> u64 {
        self.shared.percent_spent.load(Relaxed)
    }

    fn note(&self, percent: u64) {
        if self.shared.percent_spent.swap(percent, Relaxed) != percent
            && let Some(listener) = self.shared.listener
        {
            listener(percent);
        }
    }
}

impl Effort {
    /// Returns as much effort as this many turns of a small board, with no monitor watching.
    pub fn of(turns: u64) -> Self {
        Monitor::default().allow(turns)
    }

    /// Whether the effort has run out or the search has been cancelled.
    pub fn is_over(&self) -> bool {
        self.spent > self.allowed || self.monitor.is_cancelled()
    }

    /// Pays for work outside the rules that costs about as much as this many turns of a small board.
    pub fn spend(&mut self, turns: u64) -> Option<()> {
        self.pay(turns.saturating_mul(OPERATIONS_A_TURN))
    }

    /// Pays for work as the rules count it.
    pub fn pay(&mut self, operations: u64) -> Option<()> {
        self.spent = self.spent.saturating_add(operations);
        if self.spent >= self.next_report {
            let one_percent = self.allowed.div_ceil(100).max(1);
            self.next_report = self.spent.saturating_add(one_percent);
            self.monitor.note((self.spent / one_percent).min(100));
        }
        (!self.is_over()).then_some(())
    }

    /// Pays for all that has been done in this game since it was last paid for.
    pub fn pay_for(&mut self, game: &mut Game) -> Option<()> {
        self.pay(game.take_work())
    }

    /// Plays a game to the end with no more orders, unless the effort runs out first.
    pub fn finish(&mut self, game: &mut Game) -> Option<Outcome> {
        loop {
            self.pay_for(game)?;
            if let Some(outcome) = game.outcome() {
                return Some(outcome);
            }
            game.step();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;

    /// Returns how many turns of that level, of at most 10,000, an effort of 20,000 pays for.
    fn turns_afforded(fields: &str) -> u32 {
        let mut game = Game::without_news(&Level::of(fields), 0);
        Effort::of(20_000).finish(&mut game);
        game.turn()
    }

    #[test]
    fn whatever_makes_a_turn_slow_makes_it_dear() {
        let timmy = "(kind: Timmy, at: (0, 0), health: 1000000, armour: 1000)";
        let cell = |rest: &str| format!(r#"map: [" *E"], cast: [{timmy}, {rest}]"#);
        assert_eq!(turns_afforded(&cell("")), 10_000);

        let fighters = "(kind: Timmy, at: (0, 0), armour: 1000), (kind: Dragon, at: (0, 0)),".repeat(200);
        assert!(turns_afforded(&cell(&fighters)) < 10, "a brawl");

        let mut rows = vec!["*".repeat(200); 200];
        rows[0].replace_range(..3, " *E");
        let needle = "spawners: [(kinds: [Dorc], chance: 1, at: (0, 0), to: (199, 199))]";
        assert!(turns_afforded(&format!("map: {rows:?}, cast: [{timmy}], {needle}")) < 150, "one open cell");

        let shaft = [vec![" *E"], vec![" **"; 250]].concat();
        let crowd = format!("{timmy},").repeat(20);
        assert!(turns_afforded(&format!("map: {shaft:?}, cast: [{crowd}]")) < 600, "a long detour");
    }

    #[test]
    fn a_listener_hears_each_percentage_once() {
        static HEARD: std::sync::Mutex<Vec<u64>> = std::sync::Mutex::new(Vec::new());
        let mut effort = Monitor::with_listener(|percent| HEARD.lock().unwrap().push(percent)).allow(1_000);
        while effort.spend(10).is_some() {}
        assert_eq!(*HEARD.lock().unwrap(), Vec::from_iter(1..=100));
    }

    #[test]
    fn a_monitor_sees_the_progress_and_cancels() {
        let monitor = Monitor::default();
        let mut effort = monitor.allow(200);
        assert_eq!((effort.spend(50), monitor.percent_spent()), (Some(()), 25));
        monitor.cancel();
        assert_eq!(effort.spend(1), None);
    }
}
