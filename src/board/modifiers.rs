//! What relics and statuses add to an actor's numbers. What relics add to a hazard's is in its definition.

use super::{Arms, Cause, Hit, News, Who};
use crate::pieces::{ActorNumber, Catalogue, HazardNumber, Modifier, Relic, Status, Whom};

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

impl News {
    /// Lists the relics that have had a hand in this, by a reaction or by a number that they change.
    pub fn relics_at_work(self, pieces: &Catalogue) -> impl Iterator<Item = Relic> {
        pieces.held.iter().copied().filter(move |&held| match self {
            Self::RelicActed { relic, .. } => relic == held,
            _ => pieces[held].conduct.modifiers.iter().any(|&modifier| self.depends_on(modifier, pieces)),
        })
    }

    fn depends_on(self, modifier: Modifier, pieces: &Catalogue) -> bool {
        match (modifier, self) {
            (Modifier::Actors { number, whom, .. }, Self::Hit(Hit { target, by, damage: 1.., .. })) => {
                match (number, by) {
                    (ActorNumber::Strength, Cause::Blow(attacker)) => attacker.is_among(whom),
                    (ActorNumber::Armour, Cause::Blow(_)) | (ActorNumber::Ward, Cause::Hazard(_)) => {
                        target.is_among(whom)
                    }
                    _ => false,
                }
            }
            (
                Modifier::Hazards { number: HazardNumber::Damage, which, .. },
                Self::Hit(Hit { by: Cause::Hazard(hazard), damage: 1.., .. }),
            ) => which.includes(&pieces[hazard]),
            (
                Modifier::Hazards { number: HazardNumber::Heat | HazardNumber::Lasts, which, .. },
                Self::Placed(placement),
            ) => which.includes(&pieces[placement.hazard]),
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn a_relic_is_at_work_only_when_it_changes_something() {
        let level = Level::of(
            r#"map: ["     E"], cast: [(kind: Timmy, at: (0, 0))], hazards: [(kind: Ember, at: (2, 0))],
               relics: [Bellows, Helm, Herb], define: (relics: [
                   (name: Bellows, behaviours: [Damage(Fires, 1)]), (name: Helm, behaviours: [Armour(Heroes, 1)]),
                   (name: Herb, behaviours: [When(Every(1), On(Everyone(Heroes), Heal(9)))]),
               ])"#,
        );
        let mut game = Game::new(&level, 0);
        let at_work = [(); 4].map(|()| {
            let relics = step(&mut game).into_iter().flat_map(|news| news.relics_at_work(&level.pieces));
            relics.map(|relic| level.pieces[relic].name.written()).collect::<String>()
        });
        assert_eq!(at_work, ["", "Bellows", "Herb", ""]);
    }
}
