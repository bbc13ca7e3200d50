//! A run's stage as it is stored, with whatever is on offer.

use serde::{Deserialize, Serialize};

use crate::{
    descent::{Offer, Reward, RunStage},
    level::limits,
    pieces::{Catalogue, Kind},
};

#[derive(Serialize, Deserialize)]
pub(super) enum StoredStage {
    InAHall,
    Choosing { offers: Vec<StoredOffer>, round: u32 },
    AtAFork,
    Won,
    Lost,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredOffer {
    words: Option<String>,
    price: u32,
    rewards: Vec<StoredReward>,
}

#[derive(Serialize, Deserialize)]
enum StoredReward {
    Card { card: String },
    Relic { relic: String },
    Upgrade,
    Removal,
    Copy,
    Rest { health: i32 },
    Wound { health: i32 },
    Training { hero: String, strength: i32 },
    Vigour { hero: String, health: i32 },
    Revival { hero: String, health: i32 },
    Gold { gold: u32 },
}

impl StoredStage {
    pub fn of(stage: &RunStage, pieces: &Catalogue) -> Self {
        let offer = |Offer { words, price, rewards }: &Offer| StoredOffer {
            words: words.clone(),
            price: *price,
            rewards: rewards.iter().map(|&reward| StoredReward::of(reward, pieces)).collect(),
        };
        match stage {
            RunStage::InAHall => Self::InAHall,
            RunStage::Choosing { offers, round } => {
                Self::Choosing { offers: offers.iter().map(offer).collect(), round: *round }
            }
            RunStage::AtAFork => Self::AtAFork,
            RunStage::Won => Self::Won,
            RunStage::Lost => Self::Lost,
        }
    }

    pub fn read(self, pieces: &Catalogue) -> Option<RunStage> {
        let offer = |StoredOffer { words, price, rewards }| {
            let rewards: Vec<_> = rewards.iter().map(|reward| reward.read(pieces)).collect::<Option<_>>()?;
            (!rewards.is_empty()).then_some(Offer { words, price, rewards })
        };
        Some(match self {
            Self::InAHall => RunStage::InAHall,
            Self::Choosing { offers, round } => RunStage::Choosing {
                offers: offers.into_iter().map(offer).collect::<Option<_>>()?,
                round: round.min(limits::NUMBER),
            },
            Self::AtAFork => RunStage::AtAFork,
            Self::Won => RunStage::Won,
            Self::Lost => RunStage::Lost,
        })
    }
}

impl StoredReward {
    fn of(reward: Reward, pieces: &Catalogue) -> Self {
        let hero = |hero: Kind| pieces[hero].name.written().to_owned();
        match reward {
            Reward::Card(card) => Self::Card { card: pieces[card].name.written().into() },
            Reward::Relic(relic) => Self::Relic { relic: pieces[relic].name.written().into() },
            Reward::Upgrade => Self::Upgrade,
            Reward::Removal => Self::Removal,
            Reward::Copy => Self::Copy,
            Reward::Rest(health) => Self::Rest { health },
            Reward::Wound(health) => Self::Wound { health },
            Reward::Training(kind, strength) => Self::Training { hero: hero(kind), strength },
            Reward::Vigour(kind, health) => Self::Vigour { hero: hero(kind), health },
            Reward::Revival(kind, health) => Self::Revival { hero: hero(kind), health },
            Reward::Gold(gold) => Self::Gold { gold },
        }
    }

    fn read(&self, pieces: &Catalogue) -> Option<Reward> {
        let kind = |name: &str| Some(pieces.kind(name)?.id);
        let amount = |&amount: &i32| (0..=limits::NUMBER as i32).contains(&amount).then_some(amount);
        Some(match self {
            Self::Card { card } => Reward::Card(pieces.hazard(card)?.id),
            Self::Relic { relic } => Reward::Relic(pieces.relic(relic)?),
            Self::Upgrade => Reward::Upgrade,
            Self::Removal => Reward::Removal,
            Self::Copy => Reward::Copy,
            Self::Rest { health } => Reward::Rest(amount(health)?),
            Self::Wound { health } => Reward::Wound(amount(health)?),
            Self::Training { hero, strength } => Reward::Training(kind(hero)?, amount(strength)?),
            Self::Vigour { hero, health } => Reward::Vigour(kind(hero)?, amount(health)?),
            Self::Revival { hero, health } => Reward::Revival(kind(hero)?, amount(health)?),
            Self::Gold { gold } => Reward::Gold((*gold).min(limits::NUMBER)),
        })
    }
}
