//! A whole run: where it stands on its route, and what the player may decide next.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    DeckChange, Hall, HallRecord, HallRequest, Offer, Party, Place, Play, PlayedTurn, Route, Stop,
    hall::stairs_of, offers, stairs_taken, stored::StoredRun,
};
use crate::{
    board::Refusal,
    grid::Area,
    level::{
        descent::{Act, Descent, RunStart, StopKind},
        limits,
    },
    level_file::PlayedHall,
    pieces::{Catalogue, Dice, Kind, Relic},
};

/// These keep the dice of a run's parts apart.
const FOR_A_HALL: u64 = 1;
const FOR_OFFERS: u64 = 2;
const FOR_THE_ROUTE: u64 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "StoredRun", try_from = "StoredRun")]
pub struct Run {
    pub descent: Arc<Descent>,
    pub start: RunStart,
    /// While a hall is being played, this is as it was when it came into that hall.
    pub party: Party,
    pub route: Route,
    /// The lane that was taken at each depth, down to the present stop.
    pub path: Vec<usize>,
    /// The hall that is being played, or else the last one that was.
    pub hall: Hall,
    pub(super) stage: RunStage,
    /// Whether doing nothing in that hall costs what its plan asks.
    pub is_vetted: bool,
    /// There is one for each hall that has ended.
    pub records: Vec<HallRecord>,
    /// The halls that have ended, so that the run can be shared.
    pub played: Vec<PlayedHall>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RunStage {
    InAHall,
    Choosing {
        offers: Vec<Offer>,
        /// The choices that have been made since the hall was won. It is 0 at any other stop.
        round: u32,
    },
    /// The stop has two exits, and no stairs have settled which is taken.
    AtAFork,
    Won,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    Play(Play),
    Take {
        /// The offer's place in the list.
        offer: usize,
        change: Option<DeckChange>,
    },
    /// Takes nothing, or nothing more.
    Skip,
    /// Takes this exit, counted from 0.
    Go(usize),
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadDecision {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("{0}")]
    Misspelt(String),
    #[error("that is not one of the choices on offer")]
    NotOffered,
}

impl RunStart {
    fn dice_at(&self, place: Place, purpose: u64, round: u32) -> Dice {
        Dice::for_purpose(self.seed, &[purpose, place.depth as u64, place.lane as u64, round.into()])
    }

    pub(super) fn route(&self, descent: &Descent) -> Route {
        Route::draw(descent, &mut self.dice_at(Place::default(), FOR_THE_ROUTE, 0))
    }

    /// Returns all that the hall at this place is made from, unless the stop there is no hall.
    fn request<'a>(&self, descent: &'a Descent, route: &Route, place: Place) -> Option<HallRequest<'a>> {
        let stop = route.stop_at(place);
        Some(HallRequest {
            descent,
            plan: stop.hall(descent)?,
            look: descent.acts[stop.act].look,
            exits: route.exits(place).len(),
            rank: self.rank,
            dice: self.dice_at(place, FOR_A_HALL, 0),
        })
    }
}

impl Run {
    /// The rank and the heroes must be [the descent's](RunStart::party_in).
    pub fn begin(descent: Arc<Descent>, start: RunStart) -> Self {
        let (party, route) = (Party::setting_out(&descent, &start), start.route(&descent));
        let request = start.request(&descent, &route, Place::default()).expect("a route begins with a hall");
        let (hall, is_vetted) = request.make_for(&party);
        let (records, played) = Default::default();
        Self {
            descent,
            start,
            party,
            route,
            path: vec![0],
            hall,
            stage: RunStage::InAHall,
            is_vetted,
            records,
            played,
        }
    }

    pub fn pieces(&self) -> &Catalogue {
        &self.descent.pieces
    }

    pub fn stage(&self) -> &RunStage {
        &self.stage
    }

    pub fn is_in_a_hall(&self) -> bool {
        self.stage == RunStage::InAHall
    }

    pub fn is_won(&self) -> bool {
        self.stage == RunStage::Won
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, RunStage::Won | RunStage::Lost)
    }

    pub fn place(&self) -> Place {
        let depth = self.path.len() - 1;
        Place { depth, lane: self.path[depth] }
    }

    pub fn stop(&self) -> Stop {
        self.route.stop_at(self.place())
    }

    pub fn act(&self) -> &Act {
        &self.descent.acts[self.stop().act]
    }

    /// Lists the stops that the present one leads to, from the upper.
    pub fn exits(&self) -> Vec<Stop> {
        self.route.exits(self.place()).into_iter().map(|place| self.route.stop_at(place)).collect()
    }

    /// Lists the flights of stairs that lead to those, in the same order. A hall that has too few leaves the choice
    /// until after its rewards, and then there are none.
    pub fn stairs_to_the_exits(&self) -> Vec<Area> {
        let flights = stairs_of(&self.hall.level.map);
        if self.stop().kind.is_a_hall() && flights.len() >= self.exits().len() { flights } else { Vec::new() }
    }

    /// Returns the boss that the present act ends with, unless it has none or the player may choose among several.
    pub fn boss_ahead(&self) -> Option<Kind> {
        let last = self.route.depths_of(self.stop().act).last()?;
        let [stop] = self.route.0[last][..] else { return None };
        stop.hall(&self.descent)?.boss()
    }

    /// Returns all that the present stop's hall is made from, if it is a hall.
    pub fn hall_request(&self) -> Option<HallRequest<'_>> {
        self.start.request(&self.descent, &self.route, self.place())
    }

    /// Counts the halls that have been entered.
    pub fn halls_entered(&self) -> usize {
        self.records.len() + usize::from(self.is_in_a_hall())
    }

    /// Counts the monsters that have died, those of a hall that is under way included.
    pub fn kills(&self) -> usize {
        let so_far = if self.is_in_a_hall() { self.hall.kills() } else { 0 };
        so_far + self.records.iter().map(|record| record.kills).sum::<usize>()
    }

    /// Counts the party's gold, with what it has won in a hall that is under way.
    pub fn gold(&self) -> u32 {
        self.party.gold + if self.is_in_a_hall() { self.hall.gold() } else { 0 }
    }

    /// Lists the party's own relics, and then those that its rank and its grief bring.
    pub fn relics_in_force(&self) -> Vec<Relic> {
        self.party.relics_in_force(&self.descent, self.start.rank)
    }

    pub fn offers(&self) -> &[Offer] {
        if let RunStage::Choosing { offers, .. } = &self.stage { offers } else { &[] }
    }

    /// A hall earns one reward, and one more for each treasure that was taken in it. Any prize comes after those.
    pub fn rewards_earned(&self) -> u32 {
        1 + self.hall.progress().treasures
    }

    /// Lists all that the player may decide now.
    pub fn decisions(&self) -> Vec<Decision> {
        match &self.stage {
            RunStage::InAHall => self.hall.open_plays().into_iter().map(Decision::Play).collect(),
            RunStage::Choosing { offers, .. } => {
                (0..offers.len()).flat_map(|offer| self.ways_to_take(offer)).chain([Decision::Skip]).collect()
            }
            RunStage::AtAFork => (0..self.exits().len()).map(Decision::Go).collect(),
            RunStage::Won | RunStage::Lost => Vec::new(),
        }
    }

    /// Lists one decision for each card that an offer could work on, one if it needs none, and none if it cannot be had.
    pub fn ways_to_take(&self, offer: usize) -> Vec<Decision> {
        let own = &self.offers()[offer];
        match own.deck_changes(&self.descent, &self.party)[..] {
            _ if own.obstacle(&self.descent, &self.party).is_some() => Vec::new(),
            [] => vec![Decision::Take { offer, change: None }],
            ref changes => {
                changes.iter().map(|&change| Decision::Take { offer, change: Some(change) }).collect()
            }
        }
    }

    /// Carries a decision out, and goes on until the next is due. So heroes who have nothing left to do walk out.
    pub fn decide(&mut self, decision: Decision) -> Result<(), BadDecision> {
        match decision {
            Decision::Play(play) => {
                self.play(play)?;
                while self.is_in_a_hall() && self.hall.is_settled() {
                    self.play(None)?;
                }
            }
            _ if self.is_in_a_hall() || !self.decisions().contains(&decision) => {
                return Err(BadDecision::NotOffered);
            }
            Decision::Take { offer, change } => self.take(offer, change),
            Decision::Skip => self.end_the_round(),
            Decision::Go(exit) => self.go_down(exit),
        }
        self.move_past_an_empty_choice();
        Ok(())
    }

    /// Plays one turn of the present hall. If that ends it, the run is left at the hall's rewards, even if there are none.
    pub fn play(&mut self, play: Play) -> Result<PlayedTurn, Refusal> {
        let turn = self.hall.play(play)?;
        if self.hall.progress().outcome.is_some() {
            self.leave_the_hall();
            self.offer_rewards(0);
        }
        Ok(turn)
    }

    /// Skips on for as long as there is nothing on offer, which no one need be asked about.
    fn move_past_an_empty_choice(&mut self) {
        while matches!(&self.stage, RunStage::Choosing { offers, .. } if offers.is_empty()) {
            self.end_the_round();
        }
    }

    /// A shop stays open for as long as it has anything left.
    fn take(&mut self, offer: usize, change: Option<DeckChange>) {
        let is_a_shop = self.stop().kind == StopKind::Shop;
        let RunStage::Choosing { offers, .. } = &mut self.stage else { return };
        offers.remove(offer).give_to(&mut self.party, change);
        if !is_a_shop {
            self.end_the_round();
        }
    }

    fn end_the_round(&mut self) {
        let RunStage::Choosing { round, .. } = self.stage else { return };
        let rounds = match self.stop().kind {
            StopKind::Hall => self.rewards_earned(),
            StopKind::Lair | StopKind::Boss => self.rewards_earned() + 1,
            StopKind::Shop | StopKind::Camp | StopKind::Event => 1,
        };
        let stairs = stairs_taken(self.hall.progress(), &self.hall.level)
            .filter(|_| !self.stairs_to_the_exits().is_empty());
        match (self.exits().len(), stairs) {
            _ if round + 1 < rounds => self.offer_rewards(round + 1),
            (1, _) => self.go_down(0),
            (exits, Some(stairs)) => self.go_down(stairs.min(exits - 1)),
            (_, None) => self.stage = RunStage::AtAFork,
        }
    }

    /// Goes on from a hall that has ended, to this round of its rewards or else to the run's end.
    pub(super) fn offer_rewards(&mut self, round: u32) {
        let kinds = if round < self.rewards_earned() { &self.descent.rewards } else { &self.descent.prizes };
        self.stage = if !self.hall.is_won() {
            RunStage::Lost
        } else if self.exits().is_empty() {
            RunStage::Won
        } else {
            let dice = &mut self.start.dice_at(self.place(), FOR_OFFERS, round);
            RunStage::Choosing {
                offers: offers::after_a_hall(kinds, &self.descent, &self.party, dice),
                round,
            }
        };
    }

    fn go_down(&mut self, exit: usize) {
        self.path.push(self.route.exits(self.place())[exit].lane);
        if let Some(request) = self.hall_request() {
            (self.hall, self.is_vetted) = request.make_for(&self.party);
            self.stage = RunStage::InAHall;
        } else if let Some(encounter) = self.stop().encounter(&self.descent) {
            let dice = &mut self.start.dice_at(self.place(), FOR_OFFERS, 0);
            let mut offers = offers::at_an_encounter(encounter, &self.descent, &self.party, dice);
            let percent = 100 + self.descent.handicap(self.start.rank).prices;
            offers.iter_mut().for_each(|offer| offer.price = offer.price * percent / 100);
            self.stage = RunStage::Choosing { offers, round: 0 };
        }
    }

    pub(super) fn leave_the_hall(&mut self) {
        let hall = &self.hall;
        for (hero, health) in self.party.heroes.iter_mut().filter(|hero| hero.is_alive()).zip(hall.healths())
        {
            hero.health = health.min(hero.full_health);
        }
        self.party.gold = (self.party.gold + hall.gold()).min(limits::NUMBER);
        self.played.push(hall.as_played());
        self.records.push(HallRecord::of(hall, self.party.health()));
    }
}
