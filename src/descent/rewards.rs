//! One thing that an offer gives or takes, and what that does to the party.

use super::{Hero, Party};
use crate::{
    level::{
        descent::{Descent, RewardKind},
        limits,
    },
    pieces::{Catalogue, Dice, Hazard, Kind, Relic},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reward {
    Card(Hazard),
    Relic(Relic),
    /// For each of these three, the player chooses a [`DeckChange`].
    Upgrade,
    Removal,
    Copy,
    Rest(i32),
    Wound(i32),
    Training(Kind, i32),
    Vigour(Kind, i32),
    Revival(Kind, i32),
    Gold(u32),
}

/// What is done to the card that the player has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DeckChange {
    Upgrade { from: Hazard, to: Hazard },
    Removal(Hazard),
    Copy(Hazard),
}

impl Reward {
    /// Settles which card, relic or hero it is for, leaving out any reward that is `taken`. The dice are used alike
    /// whatever the party has, so that only a relic which it already holds makes way for another.
    pub(super) fn draw(
        kind: RewardKind,
        descent: &Descent,
        party: &Party,
        taken: &[Self],
        dice: &mut Dice,
    ) -> Option<Self> {
        let heroes = |is_alive| {
            party.heroes.iter().filter(move |hero| hero.is_alive() == is_alive).map(|hero| hero.kind)
        };
        let mut choices: Vec<_> = match kind {
            RewardKind::Card(Some(card)) => return Some(Self::Card(card)),
            RewardKind::Relic(Some(relic)) => return Some(Self::Relic(relic)),
            RewardKind::Upgrade => return Some(Self::Upgrade),
            RewardKind::Removal => return Some(Self::Removal),
            RewardKind::Copy => return Some(Self::Copy),
            RewardKind::Rest(amount) => return Some(Self::Rest(amount)),
            RewardKind::Wound(amount) => return Some(Self::Wound(amount)),
            RewardKind::Gold(amount) => return Some(Self::Gold(amount)),
            RewardKind::Card(None) => descent.cards.iter().copied().map(Self::Card).collect(),
            RewardKind::Relic(None) => descent.relics.iter().copied().map(Self::Relic).collect(),
            RewardKind::Training(amount) => heroes(true).map(|hero| Self::Training(hero, amount)).collect(),
            RewardKind::Vigour(amount) => heroes(true).map(|hero| Self::Vigour(hero, amount)).collect(),
            RewardKind::Revival(amount) => heroes(false).map(|hero| Self::Revival(hero, amount)).collect(),
        };
        dice.split().shuffle(&mut choices);
        choices
            .into_iter()
            .find(|choice| !taken.contains(choice) && choice.obstacle(descent, party).is_none())
    }

    /// Says why the party cannot have this, if it cannot.
    pub fn obstacle(self, descent: &Descent, party: &Party) -> Option<&'static str> {
        match self {
            Self::Card(_) | Self::Copy if party.deck.len() >= limits::LIST => Some("The deck is full."),
            Self::Relic(relic) if party.relics.contains(&relic) => Some("You have it already."),
            Self::Upgrade if self.deck_changes(descent, party).is_empty() => Some("No card can be bettered."),
            Self::Removal if party.deck.len() <= descent.holds => Some("The deck is too thin."),
            Self::Wound(amount) if party.living().any(|hero| hero.health <= amount) => {
                Some("That would kill a hero.")
            }
            _ => None,
        }
    }

    /// Lists what the player may choose among for it. That is nothing, unless it works on a card of the deck.
    pub fn deck_changes(self, descent: &Descent, party: &Party) -> Vec<DeckChange> {
        let mut cards = party.deck.clone();
        cards.sort();
        cards.dedup();
        match self {
            Self::Upgrade => {
                let held = descent.upgrades.iter().filter(|(from, _)| cards.contains(from));
                held.map(|&(from, to)| DeckChange::Upgrade { from, to }).collect()
            }
            Self::Removal => cards.into_iter().map(DeckChange::Removal).collect(),
            Self::Copy => cards.into_iter().map(DeckChange::Copy).collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn give_to(self, party: &mut Party) {
        match self {
            Self::Card(card) => party.deck.push(card),
            Self::Relic(relic) if !party.relics.contains(&relic) => party.relics.push(relic),
            Self::Gold(amount) => party.gold = (party.gold + amount).min(limits::NUMBER),
            _ => party.heroes.iter_mut().for_each(|hero| self.give_to_a_hero(hero)),
        }
    }

    fn give_to_a_hero(self, hero: &mut Hero) {
        let most = limits::NUMBER as i32;
        match self {
            Self::Rest(amount) if hero.is_alive() => hero.health += amount.min(hero.wounds()),
            Self::Wound(amount) if hero.is_alive() => hero.health = (hero.health - amount).max(1),
            Self::Training(kind, amount) if kind == hero.kind => {
                hero.strength = (hero.strength + amount).min(most)
            }
            Self::Vigour(kind, amount) if kind == hero.kind && hero.is_alive() => {
                let gain = amount.min(most - hero.full_health);
                hero.health += gain;
                hero.full_health += gain;
            }
            Self::Revival(kind, amount) if kind == hero.kind => hero.health = amount.min(hero.full_health),
            _ => {}
        }
    }

    /// Says what it does, in a sentence for the player.
    pub fn words(self, pieces: &Catalogue) -> String {
        match self {
            Self::Card(card) => {
                format!("Add {} {} card to the deck.", pieces[card].name.article(), pieces[card].name)
            }
            Self::Relic(relic) => {
                format!("{}: {}", pieces[relic].name, pieces.explain(&pieces[relic].conduct).join(" "))
            }
            Self::Upgrade => "Upgrade a card of your choice.".into(),
            Self::Removal => "Lose a card of your choice, so that the others come sooner.".into(),
            Self::Copy => "Copy a card of your choice.".into(),
            Self::Rest(amount) => format!("Each hero gets {amount} health back."),
            Self::Wound(amount) => format!("Each hero loses {amount} health."),
            Self::Training(hero, amount) => format!("{} gains {amount} strength.", pieces[hero].name),
            Self::Vigour(hero, amount) => format!("{} gains {amount} health, for good.", pieces[hero].name),
            Self::Revival(hero, amount) => format!("{} comes back, with {amount} health.", pieces[hero].name),
            Self::Gold(amount) => format!("Gain {amount} gold."),
        }
    }
}

impl DeckChange {
    /// Returns the card of the deck that it works on.
    pub fn card(self) -> Hazard {
        match self {
            Self::Upgrade { from: card, .. } | Self::Removal(card) | Self::Copy(card) => card,
        }
    }

    pub(super) fn make(self, deck: &mut Vec<Hazard>) {
        let Some(place) = deck.iter().position(|&held| held == self.card()) else { return };
        match self {
            Self::Upgrade { to, .. } => deck[place] = to,
            Self::Removal(_) => drop(deck.remove(place)),
            Self::Copy(card) => deck.push(card),
        }
    }
}
