//! What a descent may offer between its halls.

use crate::pieces::{Hazard, PieceId, Relic};

/// A stop at which no one fights: a shop, a camp or an event.
#[derive(Clone, Debug, PartialEq)]
pub struct Encounter {
    pub name: String,
    pub story: String,
    /// The piece whose sprite is shown beside the story.
    pub picture: Option<PieceId>,
    pub offers: Vec<OfferPlan>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OfferPlan {
    /// What taking it means in the story.
    pub words: Option<String>,
    pub price: u32,
    /// Whoever takes it gets all of these, the good and the bad.
    pub gives: Vec<RewardKind>,
}

/// A reward before the seed has settled which card, relic or hero it is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RewardKind {
    /// With `None`, it is any of the descent's cards.
    Card(Option<Hazard>),
    /// With `None`, it is any of the descent's relics.
    Relic(Option<Relic>),
    Upgrade,
    Removal,
    Copy,
    /// Every living hero gets this much health back.
    Rest(i32),
    /// Every living hero loses this much.
    Wound(i32),
    /// One hero gains this much strength.
    Training(i32),
    /// One hero's health, and the most that it can be, rise by this much.
    Vigour(i32),
    /// A fallen hero comes back with this much health.
    Revival(i32),
    Gold(u32),
}

impl RewardKind {
    /// Whether the player must choose a card of the deck for it.
    pub fn needs_a_card(self) -> bool {
        matches!(self, Self::Upgrade | Self::Removal | Self::Copy)
    }
}
