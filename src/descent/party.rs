//! What is carried from stop to stop.

use crate::{
    level::descent::{Descent, RunStart},
    pieces::{Hazard, Kind, KindDefinition, Relic},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Party {
    /// The fallen are among them.
    pub heroes: Vec<Hero>,
    pub deck: Vec<Hazard>,
    pub relics: Vec<Relic>,
    pub gold: u32,
}

impl Party {
    /// The rank and the heroes must be the descent's.
    pub fn setting_out(descent: &Descent, start: &RunStart) -> Self {
        let places = start.party_in(descent).expect("the start has been checked");
        let (plans, handicap) =
            (places.iter().map(|&place| &descent.heroes[place]), descent.handicap(start.rank));
        let own_cards = plans.clone().flat_map(|plan| &plan.cards);
        Self {
            heroes: plans.map(|plan| Hero::new(&descent.pieces[plan.kind], handicap.frailty)).collect(),
            deck: descent.deck.iter().chain(own_cards).chain(&handicap.cards).copied().collect(),
            relics: start.twist(descent).into_iter().collect(),
            gold: 0,
        }
    }

    /// Returns the party of a new player.
    pub fn first(descent: &Descent) -> Self {
        Self::setting_out(descent, &RunStart::from(0))
    }

    pub fn living(&self) -> impl Iterator<Item = &Hero> {
        self.heroes.iter().filter(|hero| hero.is_alive())
    }

    /// Lists its own relics, and then those that this rank and its grief bring.
    pub fn relics_in_force(&self, descent: &Descent, rank: usize) -> Vec<Relic> {
        let is_grieving = self.heroes.iter().any(|hero| !hero.is_alive());
        let grief = descent.grief.iter().filter(|_| is_grieving);
        self.relics.iter().chain(&descent.handicap(rank).rules).chain(grief).copied().collect()
    }

    pub fn health(&self) -> i32 {
        self.heroes.iter().map(|hero| hero.health).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hero {
    pub kind: Kind,
    /// It is 0 once the hero has fallen.
    pub health: i32,
    pub full_health: i32,
    pub strength: i32,
}

impl Hero {
    /// Makes a hero who sets out with this much less health than its kind has.
    fn new(kind: &KindDefinition, frailty: i32) -> Self {
        let health = (kind.stats.health - frailty).max(1);
        Self { kind: kind.id, health, full_health: health, strength: *kind.stats.strength.end() }
    }

    pub fn is_alive(self) -> bool {
        self.health > 0
    }

    pub fn wounds(self) -> i32 {
        self.full_health - self.health
    }
}
