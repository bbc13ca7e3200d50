//! What is carried from stop to stop.

use crate::{
    level::descent::Descent,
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
    /// Returns the party as it sets out at this rank.
    pub fn new(descent: &Descent, rank: usize) -> Self {
        let frailty = descent.handicap(rank).frailty;
        let heroes = descent.heroes.iter().map(|&kind| Hero::new(&descent.pieces[kind], frailty)).collect();
        Self { heroes, deck: descent.deck.clone(), relics: Vec::new(), gold: 0 }
    }

    pub fn living(&self) -> impl Iterator<Item = &Hero> {
        self.heroes.iter().filter(|hero| hero.is_alive())
    }

    /// Lists its own relics, and those of the descent's that grief brings.
    pub fn relics_in_force(&self, descent: &Descent) -> Vec<Relic> {
        let is_grieving = self.heroes.iter().any(|hero| !hero.is_alive());
        self.relics.iter().chain(descent.grief.iter().filter(|_| is_grieving)).copied().collect()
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
