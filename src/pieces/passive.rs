//! The pieces that stand on no cell. A relic holds for a whole game, and a status for some turns on one actor.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Appearance, Conduct, Hazard, HazardDefinition, PieceName, Whom};

/// A relic, as its place in a level's [`Catalogue`](super::Catalogue).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Relic(pub u16);

/// A status, as its place in a level's [`Catalogue`](super::Catalogue).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Status(pub u16);

/// The definition of a relic or of a status.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PassiveDefinition {
    pub name: PieceName,
    pub conduct: Conduct,
    /// Its sprite may have no frames.
    pub appearance: Appearance,
}

impl PassiveDefinition {
    /// Whether the player is shown it at work. One that has no sprite acts unseen, as a rule of the game does.
    pub fn is_seen(&self) -> bool {
        !self.appearance.sprite.0.is_empty()
    }
}

/// A change to a number, for as long as a relic or a status holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Actors { number: ActorNumber, whom: Whom, by: i32 },
    Hazards { number: HazardNumber, which: WhichHazards, by: i32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum ActorNumber {
    Strength,
    Armour,
    /// This is taken off each strike of a hazard, as armour is off each blow.
    Ward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum HazardNumber {
    Damage,
    Heat,
    Lasts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhichHazards {
    All,
    Fires,
    One(Hazard),
}

impl WhichHazards {
    pub fn includes(self, hazard: &HazardDefinition) -> bool {
        self == Self::All || self == Self::One(hazard.id) || (self == Self::Fires && hazard.is_fire)
    }
}

impl HazardDefinition {
    /// A cell that took no damage still takes none, and a hazard that stayed for ever still does.
    pub(super) fn modify(&mut self, number: HazardNumber, by: i32) {
        match number {
            HazardNumber::Damage => {
                for touch in self.shape.iter_mut().filter(|touch| touch.damage > 0) {
                    touch.damage = (touch.damage + by).max(0);
                }
            }
            HazardNumber::Heat => self.shape.iter_mut().for_each(|touch| touch.pull -= by),
            HazardNumber::Lasts => {
                self.lasts = self.lasts.map(|turns| turns.saturating_add_signed(by).max(1))
            }
        }
        // Its own words gave its old numbers.
        self.words.card = None;
    }
}
