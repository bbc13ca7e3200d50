//! What some bots' runs came to, added up.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    descent::{HallRecord, Offer, Outlook, Play, Reward, Run},
    pieces::Catalogue,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BotResults {
    pub runs: u64,
    pub won: u64,
    pub halls_played: u64,
    pub halls_cleared: u64,
    /// The halls for which the generator found no layout with the toll that was asked for.
    pub halls_unproved: u64,
    /// The turns on which the bot was asked to choose. Those on which the heroes walked out are not among them.
    pub turns: u64,
    pub passes: u64,
    /// The passes that came after the last card of their hall.
    pub closing_passes: u64,
    /// The turns on which some play's forecast had more health or gold than passing had, or less health for the boss.
    pub turns_with_a_gain: u64,
    pub treasures: u64,
    pub gold: u64,
    pub score: u64,
    /// There is one for each run's first hall, one for its second, and so on.
    pub halls: Vec<HallResults>,
    /// The same results again, under each hall's name.
    pub halls_by_name: BTreeMap<String, HallResults>,
    /// Each card is under its name on the command line.
    pub cards: BTreeMap<String, CardUse>,
    /// For each card and relic, the number of runs that gained it on the way.
    pub gained: BTreeMap<String, u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HallResults {
    pub cleared: u64,
    /// The runs that ended here without a win.
    pub lost: u64,
    pub turns: u64,
    /// The heroes' health at its end, over all the runs that cleared it.
    pub health: i64,
    /// What they came in with less what they left with, over all the runs.
    pub health_lost: i64,
    /// How many heroes each piece killed, under its name on the command line.
    pub killers: BTreeMap<String, u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CardUse {
    /// The turns on which the hand had at least one.
    pub held: u64,
    pub played: u64,
}

impl BotResults {
    pub fn plus(mut self, other: Self) -> Self {
        self.runs += other.runs;
        self.won += other.won;
        self.halls_played += other.halls_played;
        self.halls_cleared += other.halls_cleared;
        self.halls_unproved += other.halls_unproved;
        self.turns += other.turns;
        self.passes += other.passes;
        self.closing_passes += other.closing_passes;
        self.turns_with_a_gain += other.turns_with_a_gain;
        self.treasures += other.treasures;
        self.gold += other.gold;
        self.score += other.score;
        self.halls.resize(self.halls.len().max(other.halls.len()), HallResults::default());
        for (sum, hall) in self.halls.iter_mut().zip(&other.halls) {
            sum.add(hall);
        }
        for (name, hall) in other.halls_by_name {
            self.halls_by_name.entry(name).or_default().add(&hall);
        }
        for (name, CardUse { held, played }) in other.cards {
            let sum = self.cards.entry(name).or_default();
            sum.held += held;
            sum.played += played;
        }
        for (name, runs) in other.gained {
            *self.gained.entry(name).or_default() += runs;
        }
        self
    }

    /// Returns the share of what one run gained that another gained too, over all pairs of runs.
    pub fn overlap(&self) -> f64 {
        let shared: u64 = self.gained.values().map(|runs| runs * (runs - 1)).sum();
        shared as f64 / (self.gained.values().sum::<u64>() * self.runs.saturating_sub(1)).max(1) as f64
    }
}

impl HallResults {
    fn of(record: &HallRecord, health_at_the_start: i32) -> Self {
        let mut killers = BTreeMap::new();
        for killer in &record.killers {
            *killers.entry(killer.clone()).or_default() += 1;
        }
        Self {
            cleared: record.is_won.into(),
            lost: (!record.is_won).into(),
            turns: record.turns.into(),
            health: record.health.into(),
            health_lost: (health_at_the_start - record.health).into(),
            killers,
        }
    }

    fn add(&mut self, other: &Self) {
        self.cleared += other.cleared;
        self.lost += other.lost;
        self.turns += other.turns;
        self.health += other.health;
        self.health_lost += other.health_lost;
        for (killer, count) in &other.killers {
            *self.killers.entry(killer.clone()).or_default() += count;
        }
    }
}

/// Takes down one run as it is played.
#[derive(Default)]
pub(super) struct RunWatcher {
    results: BotResults,
    /// For each hall so far, the party's health as it came in.
    healths: Vec<i32>,
    /// The passes since the last card of the present hall.
    passes_in_a_row: u64,
}

impl RunWatcher {
    /// The run is as it stands before the turn, and the first of its outlooks is that of passing.
    pub fn note_turn(&mut self, run: &Run, play: Play, outlooks: &[(Play, Outlook)]) {
        let results = &mut self.results;
        if run.hall.plays.is_empty() {
            self.healths.push(run.party.health());
            results.halls_unproved += u64::from(!run.is_vetted);
            results.closing_passes += std::mem::take(&mut self.passes_in_a_row);
        }
        self.passes_in_a_row = if play.is_none() { self.passes_in_a_row + 1 } else { 0 };
        results.turns += 1;
        results.passes += u64::from(play.is_none());
        results.turns_with_a_gain +=
            u64::from(outlooks.iter().any(|(_, outlook)| outlook.gains_on(outlooks[0].1)));
        let mut hand = run.hall.hand();
        hand.sort();
        hand.dedup();
        for card in hand {
            let sum = results.cards.entry(run.pieces()[card].name.in_commands().into()).or_default();
            sum.held += 1;
            sum.played += u64::from(play.is_some_and(|played| played.hazard == card));
        }
    }

    pub fn note_gains(&mut self, offer: &Offer, pieces: &Catalogue) {
        for &reward in &offer.rewards {
            let name = match reward {
                Reward::Card(card) => &pieces[card].name,
                Reward::Relic(relic) => &pieces[relic].name,
                _ => continue,
            };
            self.results.gained.insert(name.in_commands().into(), 1);
        }
    }

    /// The run must be over.
    pub fn results_of(self, run: &Run) -> BotResults {
        let mut results = self.results;
        results.runs = 1;
        results.score = run.score().into();
        results.won = run.is_won().into();
        results.closing_passes += self.passes_in_a_row;
        for (record, health) in run.records.iter().zip(self.healths) {
            let hall = HallResults::of(record, health);
            results.halls_played += 1;
            results.halls_cleared += hall.cleared;
            results.treasures += u64::from(record.treasures);
            results.gold += u64::from(record.gold);
            results.halls_by_name.entry(record.name.clone()).or_default().add(&hall);
            results.halls.push(hall);
        }
        results
    }
}
