//! What the player chooses among after a hall, and at a shop, a camp or an event.

use std::mem::discriminant;

use super::{DeckChange, Party, Reward};
use crate::{
    level::descent::{Descent, Encounter, OfferPlan, RewardKind},
    pieces::{Catalogue, Dice},
};

/// This many are offered after a hall.
const AFTER_A_HALL: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// What taking it means in the story.
    pub words: Option<String>,
    pub price: u32,
    /// Whoever takes it gets all of these.
    pub rewards: Vec<Reward>,
}

impl Offer {
    /// Says why the party cannot take it, if it cannot.
    pub fn obstacle(&self, descent: &Descent, party: &Party) -> Option<&'static str> {
        let only_heals = self.rewards.iter().all(|reward| matches!(reward, Reward::Rest(_)));
        if only_heals && party.living().all(|hero| hero.wounds() == 0) {
            Some("No one is wounded.")
        } else if self.price > party.gold {
            Some("You have too little gold.")
        } else {
            self.rewards.iter().find_map(|reward| reward.obstacle(descent, party))
        }
    }

    /// Lists what the player must choose among in taking it, which for most offers is nothing.
    pub fn deck_changes(&self, descent: &Descent, party: &Party) -> Vec<DeckChange> {
        self.rewards.iter().flat_map(|reward| reward.deck_changes(descent, party)).collect()
    }

    /// Says all that it does.
    pub fn explain(&self, pieces: &Catalogue) -> String {
        let sentence = |alike: &[Reward]| match alike.len() {
            1 => alike[0].words(pieces),
            times => format!("{} ({times} times).", alike[0].words(pieces).trim_end_matches('.')),
        };
        self.rewards.chunk_by(PartialEq::eq).map(sentence).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn give_to(&self, party: &mut Party, change: Option<DeckChange>) {
        party.gold -= self.price;
        change.into_iter().for_each(|change| change.make(&mut party.deck));
        self.rewards.iter().for_each(|reward| reward.give_to(party));
    }
}

/// Draws up to three different rewards, each of which the party can take. Only cards and relics come more than once.
pub(super) fn after_a_hall(
    kinds: &[RewardKind],
    descent: &Descent,
    party: &Party,
    dice: &mut Dice,
) -> Vec<Offer> {
    let mut kinds = kinds.to_vec();
    dice.shuffle(&mut kinds);
    let free = |reward| Offer { words: None, price: 0, rewards: vec![reward] };
    let mut drawn = Vec::new();
    for kind in kinds {
        let Some(reward) = Reward::draw(kind, descent, party, &drawn, dice) else { continue };
        let is_a_repeat = |other: &Reward| match reward {
            Reward::Card(_) | Reward::Relic(_) => *other == reward,
            _ => discriminant(other) == discriminant(&reward),
        };
        if !drawn.iter().any(is_a_repeat) && free(reward).obstacle(descent, party).is_none() {
            drawn.push(reward);
        }
        if drawn.len() == AFTER_A_HALL {
            break;
        }
    }
    drawn.into_iter().map(free).collect()
}

/// Draws what a shop, a camp or an event offers. An offer for which there is no card, relic or hero is left out.
pub(super) fn at_an_encounter(
    encounter: &Encounter,
    descent: &Descent,
    party: &Party,
    dice: &mut Dice,
) -> Vec<Offer> {
    let mut drawn = Vec::new();
    let offer = |OfferPlan { words, price, gives }: &OfferPlan| {
        let mut own_dice = dice.split();
        let reward = |&kind: &RewardKind| {
            let reward = Reward::draw(kind, descent, party, &drawn, &mut own_dice)?;
            drawn.extend(matches!(reward, Reward::Card(_) | Reward::Relic(_)).then_some(reward));
            Some(reward)
        };
        Some(Offer {
            words: words.clone(),
            price: *price,
            rewards: gives.iter().map(reward).collect::<Option<_>>()?,
        })
    };
    encounter.offers.iter().filter_map(offer).collect()
}
