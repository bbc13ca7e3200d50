//! A reward as it is stored.

use serde::{Deserialize, Serialize};

use crate::{
    descent::Reward,
    level::limits,
    pieces::{Catalogue, Hazard, Kind},
};

#[derive(Serialize, Deserialize)]
pub(super) enum StoredReward {
    Card { card: String },
    Upgrade { from: String, to: String },
    Removal { card: String },
    Rest { health: i32 },
    Training { hero: String, strength: i32 },
    Vigour { hero: String, health: i32 },
}

impl StoredReward {
    pub fn of(reward: Reward, pieces: &Catalogue) -> Self {
        let card = |card: Hazard| pieces[card].name.written().to_owned();
        let hero = |hero: Kind| pieces[hero].name.written().to_owned();
        match reward {
            Reward::Card(new) => Self::Card { card: card(new) },
            Reward::Upgrade { from, to } => Self::Upgrade { from: card(from), to: card(to) },
            Reward::Removal(old) => Self::Removal { card: card(old) },
            Reward::Rest(health) => Self::Rest { health },
            Reward::Training(kind, strength) => Self::Training { hero: hero(kind), strength },
            Reward::Vigour(kind, health) => Self::Vigour { hero: hero(kind), health },
        }
    }

    pub fn read(&self, pieces: &Catalogue) -> Option<Reward> {
        let hazard = |name: &str| Some(pieces.hazard(name)?.id);
        let kind = |name: &str| Some(pieces.kind(name)?.id);
        let amount = |&amount: &i32| (0..=limits::NUMBER as i32).contains(&amount).then_some(amount);
        Some(match self {
            Self::Card { card } => Reward::Card(hazard(card)?),
            Self::Upgrade { from, to } => Reward::Upgrade { from: hazard(from)?, to: hazard(to)? },
            Self::Removal { card } => Reward::Removal(hazard(card)?),
            Self::Rest { health } => Reward::Rest(amount(health)?),
            Self::Training { hero, strength } => Reward::Training(kind(hero)?, amount(strength)?),
            Self::Vigour { hero, health } => Reward::Vigour(kind(hero)?, amount(health)?),
        })
    }
}
