//! Which pieces can turn up in a game of a level.

use std::collections::BTreeSet;

use super::Level;
use crate::pieces::{Catalogue, Conduct, Hazard, Kind, Relic, Status};

#[derive(Default)]
pub struct PossiblePieces {
    pub kinds: BTreeSet<Kind>,
    /// The kinds that an effect may summon or turn someone into. They come with their own gait and numbers.
    pub brought_on: BTreeSet<Kind>,
    pub hazards: BTreeSet<Hazard>,
    pub relics: BTreeSet<Relic>,
    pub statuses: BTreeSet<Status>,
}

impl Level {
    /// Returns the pieces that the level names, and all those that their effects name in turn.
    pub fn possible_pieces(&self) -> PossiblePieces {
        let refills = self.duel.iter().flat_map(|rules| rules.refills.iter().copied());
        let standing = self.hazards.iter().map(|placement| placement.hazard);
        let named = PossiblePieces {
            kinds: self.roles().map(|role| role.kind).collect(),
            hazards: self.cards().chain(standing).chain(refills).collect(),
            relics: self.pieces.held.iter().copied().collect(),
            ..PossiblePieces::default()
        };
        named.with_all_that_they_name(&self.pieces)
    }
}

impl PossiblePieces {
    /// Adds the pieces that the effects of these name, and so on in turn.
    pub fn with_all_that_they_name(mut self, pieces: &Catalogue) -> Self {
        let mut unread: Vec<_> = self.conducts(pieces).collect();
        while let Some(conduct) = unread.pop() {
            for effect in conduct.effects() {
                self.brought_on.extend(effect.kind());
                let kind = effect.kind().filter(|&kind| self.kinds.insert(kind));
                let hazard = effect.hazard().filter(|&hazard| self.hazards.insert(hazard));
                let status = effect.status().filter(|&status| self.statuses.insert(status));
                unread.extend(kind.map(|kind| &pieces[kind].conduct));
                unread.extend(hazard.map(|hazard| &pieces[hazard].conduct));
                unread.extend(status.map(|status| &pieces[status].conduct));
            }
        }
        self
    }

    /// Lists what they all do.
    pub fn conducts<'a>(&self, pieces: &'a Catalogue) -> impl Iterator<Item = &'a Conduct> {
        let kinds = self.kinds.iter().map(|&kind| &pieces[kind].conduct);
        let hazards = self.hazards.iter().map(|&hazard| &pieces[hazard].conduct);
        let statuses = self.statuses.iter().map(|&status| &pieces[status].conduct);
        kinds.chain(hazards).chain(statuses).chain(self.relics.iter().map(|&relic| &pieces[relic].conduct))
    }
}
