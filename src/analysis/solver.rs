//! The fewest hazards that win, found by playing every way of placing none, then one, then two.
//!
//! The hazards of one turn are tried in every order that could matter, and games that begin alike share a snapshot.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};

use super::Effort;
use crate::{
    board::{Game, Order, Outcome, Snapshot, Timed, give},
    level::{Level, Placing},
    pieces::{Conduct, Hazard, Map, Placement, Tile},
};

/// `hollow solve` spends this much effort unless told otherwise, which is some tens of seconds.
pub const USUAL_EFFORT: u64 = 20_000_000;

/// The placements that win a puzzle.
pub type Answer = Vec<Timed>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    /// The answers all have one length, which is the par. Each is listed once, in an order in which it wins.
    pub answers: Vec<Answer>,
    /// Whether the search ran to its end, or to as many answers as were wanted.
    pub complete: bool,
}

impl Solution {
    pub fn par(&self) -> Option<usize> {
        self.answers.first().map(Vec::len)
    }

    /// Whether it is proved that fewer hazards cannot win or, if there is no answer, that no number can.
    pub fn is_proved(&self) -> bool {
        self.complete || !self.answers.is_empty()
    }
}

pub fn solve(level: &Arc<Level>, seed: u64, wanted: usize, effort: &mut Effort) -> Solution {
    let mut game = Game::without_news(level, seed);
    for hazards in 0..=level.hand.len() {
        let solution = wins_with(&mut game, level, seed, hazards, wanted, effort);
        if !solution.answers.is_empty() || !solution.complete {
            return solution;
        }
    }
    Solution { answers: Vec::new(), complete: true }
}

/// Finds up to `wanted` of the ways to win with exactly that many hazards. `game` is only a place to play.
pub(super) fn wins_with(
    game: &mut Game,
    level: &Arc<Level>,
    seed: u64,
    hazards: usize,
    wanted: usize,
    effort: &mut Effort,
) -> Solution {
    // An explorer may yet clear an obstacle, so on its map the rules judge each cell afresh.
    let open = Map::over(level.map.area(), Tile::Floor);
    let map = if level.has_explorer() { &open } else { &level.map };
    let dealt = BTreeSet::from_iter(&level.hand);
    if effort.pay((3 * dealt.len() * map.cell_count()) as u64).is_none() {
        return Solution { answers: Vec::new(), complete: false };
    }
    let (ordered, unordered): (Vec<_>, Vec<_>) =
        dealt.into_iter().copied().partition(|&card| order_matters(card, level));
    let sites_of = |cards: Vec<Hazard>| cards.into_iter().flat_map(|card| level.pieces[card].sites(map));
    let mut sites: Vec<_> = sites_of(unordered).collect();
    let first_ordered = sites.len();
    sites.extend(sites_of(ordered));
    game.restart(level, seed);
    let mut search = PlacementSearch {
        game,
        sites: &sites,
        first_ordered,
        placing: level.placing,
        effort,
        wanted,
        placed: Vec::new(),
        answers: Vec::new(),
        found: BTreeSet::new(),
    };
    let finished = search.place(hazards, 0).is_some();
    Solution { complete: finished || search.answers.len() == wanted, answers: search.answers }
}

/// Hazards act oldest first, so the order of two cards can matter only if they share a behaviour, or both react.
pub fn order_matters(card: Hazard, level: &Level) -> bool {
    let own = &level.pieces[card].conduct;
    let is_a_rival = |other: &Conduct| {
        own.behaviours.iter().any(|behaviour| other.behaviours.contains(behaviour))
            || !(own.reactions.is_empty() || other.reactions.is_empty())
    };
    level.hand.iter().filter(|&&other| is_a_rival(&level.pieces[other].conduct)).count() > 1
}

struct PlacementSearch<'a> {
    game: &'a mut Game,
    sites: &'a [Placement],
    /// The sites before this place are tried only in the order of the list, and the others in any order.
    first_ordered: usize,
    placing: Placing,
    effort: &'a mut Effort,
    wanted: usize,
    placed: Answer,
    answers: Vec<Answer>,
    /// The answers so far, each sorted, so that another order of one is not listed again.
    found: BTreeSet<BTreeSet<Timed>>,
}

impl PlacementSearch<'_> {
    /// Tries `left` more hazards, beginning at `first_site` for this turn. Returns `None` when the search
    /// must stop.
    fn place(&mut self, left: usize, mut first_site: usize) -> Option<()> {
        if left == 0 {
            let has_won = self.effort.finish(self.game)? == Outcome::Won;
            if has_won && self.found.insert(self.placed.iter().copied().collect()) {
                self.answers.push(self.placed.clone());
            }
            return (self.answers.len() < self.wanted).then_some(());
        }
        while self.game.outcome().is_none() {
            let before = Snapshot::take(self.game);
            let turn = self.game.turn() + 1;
            self.effort.pay(before.weight())?;
            for (nth, &placement) in self.sites.iter().enumerate().skip(first_site) {
                if give(self.game, Order::Place(placement)).is_ok() {
                    self.placed.push(Timed { placement, turn });
                    self.place(left - 1, self.first_ordered.min(nth + 1))?;
                    self.placed.pop();
                    self.game.resume(&before);
                }
                self.effort.pay_for(self.game)?;
            }
            if self.placing == Placing::Before {
                break;
            }
            self.game.step();
            self.effort.pay_for(self.game)?;
            first_site = 0;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests;
