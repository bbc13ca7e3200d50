//! What is offered between two halls, and what taking it does.

use std::mem::discriminant;

use super::Hero;
use crate::{
    level::{
        descent::{Descent, RewardKind},
        limits,
    },
    pieces::{Catalogue, Dice, Hazard, Kind},
};

const OFFERS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reward {
    Card(Hazard),
    Upgrade { from: Hazard, to: Hazard },
    Removal(Hazard),
    Rest(i32),
    Training(Kind, i32),
    Vigour(Kind, i32),
}

/// Draws up to three different rewards, each of which would make a difference. Only cards come more than once.
pub(super) fn offers(descent: &Descent, party: &[Hero], deck: &[Hazard], dice: &mut Dice) -> Vec<Reward> {
    let living = || party.iter().filter(|hero| hero.is_alive());
    let mut kinds = descent.rewards.clone();
    dice.shuffle(&mut kinds);
    let mut offers: Vec<Reward> = Vec::new();
    for kind in kinds {
        let mut choices: Vec<_> = match kind {
            RewardKind::Card => descent.cards.iter().map(|&card| Reward::Card(card)).collect(),
            RewardKind::Upgrade => {
                let held = descent.upgrades.iter().filter(|(from, _)| deck.contains(from));
                held.map(|&(from, to)| Reward::Upgrade { from, to }).collect()
            }
            RewardKind::Removal if deck.len() > descent.holds => {
                deck.iter().map(|&card| Reward::Removal(card)).collect()
            }
            RewardKind::Rest(amount) if living().any(|hero| hero.wounds() > 0) => vec![Reward::Rest(amount)],
            RewardKind::Training(amount) => {
                living().map(|hero| Reward::Training(hero.kind, amount)).collect()
            }
            RewardKind::Vigour(amount) => living().map(|hero| Reward::Vigour(hero.kind, amount)).collect(),
            RewardKind::Removal | RewardKind::Rest(_) => Vec::new(),
        };
        choices.retain(|choice| match choice {
            Reward::Card(_) => !offers.contains(choice) && deck.len() < limits::LIST,
            _ => offers.iter().all(|offer| discriminant(offer) != discriminant(choice)),
        });
        if offers.len() < OFFERS && !choices.is_empty() {
            offers.push(dice.pick(&choices));
        }
    }
    offers
}

impl Reward {
    pub(super) fn give_to(self, party: &mut [Hero], deck: &mut Vec<Hazard>) {
        let most = limits::NUMBER as i32;
        let place_of = |card| deck.iter().position(|&held| held == card);
        let mut living = party.iter_mut().filter(|hero| hero.is_alive());
        match self {
            Self::Card(card) => deck.push(card),
            Self::Upgrade { from, to } if let Some(place) = place_of(from) => deck[place] = to,
            Self::Removal(card) if let Some(place) = place_of(card) => drop(deck.remove(place)),
            Self::Rest(amount) => {
                for hero in living {
                    hero.health += amount.min(hero.wounds());
                }
            }
            Self::Training(kind, amount) if let Some(hero) = living.find(|hero| hero.kind == kind) => {
                hero.strength = (hero.strength + amount).min(most);
            }
            Self::Vigour(kind, amount) if let Some(hero) = living.find(|hero| hero.kind == kind) => {
                let gain = amount.min(most - hero.full_health);
                hero.health += gain;
                hero.full_health += gain;
            }
            _ => {}
        }
    }

    /// Writes it as the command line has it, such as `take:keg`.
    pub fn spell(self, pieces: &Catalogue) -> String {
        let (verb, name) = match self {
            Self::Card(card) => ("take", &pieces[card].name),
            Self::Upgrade { from, .. } => ("upgrade", &pieces[from].name),
            Self::Removal(card) => ("remove", &pieces[card].name),
            Self::Rest(_) => return "rest".into(),
            Self::Training(hero, _) => ("train", &pieces[hero].name),
            Self::Vigour(hero, _) => ("toughen", &pieces[hero].name),
        };
        format!("{verb}:{}", name.in_commands())
    }

    /// Says what it does, in a sentence for the player.
    pub fn words(self, pieces: &Catalogue) -> String {
        match self {
            Self::Card(card) => {
                format!("Add {} {} to the deck.", pieces[card].name.article(), pieces[card].name)
            }
            Self::Upgrade { from, to } => {
                format!(
                    "One {} becomes {} {}.",
                    pieces[from].name,
                    pieces[to].name.article(),
                    pieces[to].name
                )
            }
            Self::Removal(card) => format!("Lose one {}, so that the others come sooner.", pieces[card].name),
            Self::Rest(amount) => format!("Each hero gets {amount} health back."),
            Self::Training(hero, amount) => format!("{} gains {amount} strength.", pieces[hero].name),
            Self::Vigour(hero, amount) => format!("{} gains {amount} health, for good.", pieces[hero].name),
        }
    }
}
