//! What relics and statuses add to an actor's numbers. What relics add to a hazard's is in its definition.

use super::{Arms, Who};
use crate::pieces::{ActorNumber, Catalogue, Modifier, Status, Whom};

impl Arms {
    pub(super) fn under_relics(mut self, who: Who, pieces: &Catalogue) -> Self {
        for &modifier in pieces.held.iter().flat_map(|&relic| &pieces[relic].conduct.modifiers) {
            if let Modifier::Actors { number, whom, by } = modifier
                && who.is_among(whom)
            {
                self.add(number, by);
            }
        }
        self
    }

    /// Adds what a status gives or, with a sign of -1, takes that away again.
    pub(super) fn add_status(&mut self, status: Status, sign: i32, pieces: &Catalogue) {
        for &modifier in &pieces[status].conduct.modifiers {
            if let Modifier::Actors { number, whom: Whom::Itself, by } = modifier {
                self.add(number, sign * by);
            }
        }
    }

    fn add(&mut self, number: ActorNumber, by: i32) {
        match number {
            ActorNumber::Strength => self.strength += by,
            ActorNumber::Armour => self.armour += by,
            ActorNumber::Ward => self.ward += by,
        }
    }
}
