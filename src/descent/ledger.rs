//! What each piece has done, and how often the player has done each deed, in one hall or in many.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Hall, Run};
use crate::{
    board::{Cause, Change, Fate, Hit, News},
    level::descent::Deed,
    pieces::{Catalogue, PieceName, Side},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    deeds: BTreeMap<Deed, u32>,
    /// Every piece that has been met is here, under its name as a file writes it.
    pub pieces: BTreeMap<String, PieceRecord>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PieceRecord {
    /// How often a card was played, a find was picked up, or a relic was at work in a turn.
    #[serde(skip_serializing_if = "is_zero")]
    pub uses: u32,
    /// The monsters that it has killed.
    #[serde(skip_serializing_if = "is_zero")]
    pub kills: u32,
    #[serde(skip_serializing_if = "is_zero")]
    pub deaths: u32,
    /// The damage that it has dealt to heroes.
    #[serde(skip_serializing_if = "is_zero")]
    pub harm: u32,
    /// The heroes that it has killed.
    #[serde(skip_serializing_if = "is_zero")]
    pub victims: u32,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl PieceRecord {
    pub fn plus(self, other: Self) -> Self {
        Self {
            uses: self.uses.saturating_add(other.uses),
            kills: self.kills.saturating_add(other.kills),
            deaths: self.deaths.saturating_add(other.deaths),
            harm: self.harm.saturating_add(other.harm),
            victims: self.victims.saturating_add(other.victims),
        }
    }
}

impl Ledger {
    /// Returns that of a hall so far. All that stood in it from the start has been met.
    pub(super) fn of(hall: &Hall) -> Self {
        let (mut ledger, level, progress) = (hall.story.ledger.clone(), &hall.level, hall.progress());
        let pieces = &level.pieces;
        let entered = level.entrances.iter().filter(|entrance| entrance.turn <= progress.turn);
        let kinds = level
            .cast
            .iter()
            .chain(entered.map(|entrance| &entrance.role))
            .map(|role| &pieces[role.kind].name);
        let hazards = level.hazards.iter().map(|placed| placed.hazard).chain(level.cards());
        // A relic with no picture is one of the descent's own workings, such as a goal's counter.
        let relics = pieces.held.iter().map(|&relic| &pieces[relic]).filter(|relic| relic.is_seen());
        for name in
            kinds.chain(hazards.map(|hazard| &pieces[hazard].name)).chain(relics.map(|relic| &relic.name))
        {
            ledger.note(name, PieceRecord::default());
        }
        ledger.count(Deed::CleanHalls, hall.is_won() && ledger.harm() == 0);
        ledger.count(Deed::Goals, level.side_goal.as_ref().is_some_and(|goal| progress.meets(goal)));
        ledger
    }

    pub fn deeds(&self, deed: Deed) -> u32 {
        self.deeds.get(&deed).copied().unwrap_or(0)
    }

    /// Adds up the damage that the heroes have taken.
    pub fn harm(&self) -> u32 {
        self.pieces.values().fold(0, |sum, record| sum.saturating_add(record.harm))
    }

    pub(super) fn note_a_turn(&mut self, turn: &[News], pieces: &Catalogue) {
        let none = PieceRecord::default();
        let used = PieceRecord { uses: 1, ..none };
        for &news in turn {
            match news {
                News::Placed(placement) => self.note(&pieces[placement.hazard].name, used),
                News::Unleashed(placement) => self.note(&pieces[placement.hazard].name, none),
                News::Found { who, placement } if who.side == Side::Heroes => {
                    self.note(&pieces[placement.hazard].name, used);
                    self.count(Deed::Finds, true);
                }
                News::Hit(Hit { target, by, damage, .. }) if target.side == Side::Heroes => {
                    self.note(by.name(pieces), PieceRecord { harm: damage.unsigned_abs(), ..none })
                }
                News::Befell { change: Change::Afflicted(status), .. } => {
                    self.note(&pieces[status].name, used)
                }
                News::Befell { who, change, .. } => {
                    self.note(&pieces[who.kind].name, none);
                    self.count(Deed::Brawls, change == Change::Brawled);
                }
                News::Gone { who, fate: Fate::Killed(by), .. } => {
                    let is_a_monster = who.side == Side::Monsters;
                    self.note(&pieces[who.kind].name, PieceRecord { deaths: 1, ..none });
                    self.note(
                        by.name(pieces),
                        PieceRecord { kills: is_a_monster.into(), victims: (!is_a_monster).into(), ..none },
                    );
                    let is_burnt = matches!(by, Cause::Hazard(hazard) if pieces[hazard].is_fire);
                    self.count(Deed::Burnings, is_a_monster && is_burnt);
                }
                _ => {}
            }
        }
        let at_work: BTreeSet<_> = turn.iter().flat_map(|news| news.relics_at_work(pieces)).collect();
        for relic in at_work.into_iter().map(|relic| &pieces[relic]).filter(|relic| relic.is_seen()) {
            self.note(&relic.name, used);
        }
    }

    fn note(&mut self, name: &PieceName, more: PieceRecord) {
        let record = self.pieces.entry(name.written().into()).or_default();
        *record = record.plus(more);
    }

    fn count(&mut self, deed: Deed, is_done: bool) {
        if is_done {
            self.deeds.insert(deed, self.deeds(deed).saturating_add(1));
        }
    }

    fn add(&mut self, other: &Self) {
        for (&deed, &count) in &other.deeds {
            self.deeds.insert(deed, self.deeds(deed).saturating_add(count));
        }
        for (name, &more) in &other.pieces {
            let record = self.pieces.entry(name.clone()).or_default();
            *record = record.plus(more);
        }
    }
}

impl Run {
    /// Adds up the ledgers of all its halls, that of one which is under way included.
    pub fn ledger(&self) -> Ledger {
        let mut sum = if self.is_in_a_hall() { Ledger::of(&self.hall) } else { Ledger::default() };
        self.records.iter().for_each(|record| sum.add(&record.ledger));
        sum
    }
}
