//! What the book says of a piece: its rule, and the player's record with it.

use std::collections::BTreeSet;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{OpenedDescent, playing::Playing};
use crate::{
    descent::{Ledger, PieceRecord, Run},
    level::descent::Descent,
    pieces::{Catalogue, Hazard, PieceId, Side},
    window::{
        art::Ink,
        hud::card_words,
        platform::Stored,
        saves::{KeptRuns, RunEnd, RunHistory},
    },
};

#[derive(SystemParam)]
pub(super) struct BookEntries<'w, 's> {
    screen: Single<'w, 's, (&'static OpenedDescent, Option<&'static Playing>)>,
    history: Res<'w, Stored<RunHistory>>,
    kept: Res<'w, Stored<KeptRuns>>,
}

impl BookEntries<'_, '_> {
    /// A run keeps the rules that it began under.
    pub fn descent(&self) -> &Descent {
        self.screen.1.and_then(Playing::run).map_or(&self.screen.0.descent, |run| &run.descent)
    }

    /// The pieces have the numbers that the relics of the hall on show give them.
    pub fn pieces(&self) -> &Catalogue {
        self.screen.1.map_or(&self.descent().pieces, |playing| &playing.hall().level.pieces)
    }

    /// Lists the ledger of each run that has ended, with whether it was won.
    fn past_runs(&self) -> impl Iterator<Item = (&Ledger, bool)> {
        let runs = self.history.runs_of(&self.screen.0.id);
        runs.filter_map(|past| Some((&past.summary.as_ref()?.ledger, past.end == RunEnd::Won)))
    }

    fn present_run(&self) -> Option<Ledger> {
        let saved = || self.kept.last_played_in(&self.screen.0.id);
        self.screen.1.and_then(Playing::run).or_else(saved).filter(|run| !run.is_over()).map(Run::ledger)
    }

    /// Lists the heroes, the monsters, the hazards, the relics and the statuses that have been met, each by name. The
    /// first party and its cards are always among them.
    pub fn met(&self) -> Vec<PieceId> {
        let (descent, pieces, present) = (self.descent(), self.pieces(), self.present_run());
        let ledgers = self.past_runs().map(|(ledger, _)| ledger).chain(&present);
        let names: BTreeSet<_> = ledgers.flat_map(|ledger| ledger.pieces.keys()).collect();
        let first_party = &descent.heroes[..descent.party_size];
        let first_cards = descent.deck.iter().chain(first_party.iter().flat_map(|hero| &hero.cards));
        let mut met: Vec<_> = names.into_iter().filter_map(|name| pieces.piece(name)).collect();
        met.extend(
            first_party
                .iter()
                .map(|hero| PieceId::Kind(hero.kind))
                .chain(first_cards.copied().map(PieceId::Hazard)),
        );
        met.sort_by_key(|&piece| (BookChapter::of(piece, pieces), pieces.name_of(piece).shown()));
        met.dedup();
        met
    }

    /// Returns a piece's whole entry, with what matters most first.
    pub fn on(&self, piece: PieceId) -> Vec<(String, Ink)> {
        vec![
            (rule_of(piece, self.descent(), self.pieces()), Ink::BONE),
            (self.record_with(piece), Ink::BRASS),
        ]
    }

    /// Lists a card and its upgrades, or a hero's own cards.
    pub fn cards_of(&self, piece: PieceId) -> Vec<Hazard> {
        let Descent { heroes, upgrades, .. } = self.descent();
        match piece {
            PieceId::Kind(kind) => {
                heroes.iter().filter(|hero| hero.kind == kind).flat_map(|hero| hero.cards.clone()).collect()
            }
            PieceId::Hazard(hazard) => {
                let better = upgrades.iter().filter(|&&(from, _)| from == hazard).map(|&(_, to)| to);
                [hazard].into_iter().chain(better).collect()
            }
            PieceId::Relic(_) | PieceId::Status(_) => Vec::new(),
        }
    }

    fn record_with(&self, piece: PieceId) -> String {
        let (name, present) = (self.pieces().name_of(piece).written(), self.present_run());
        let runs = self.past_runs().chain(present.iter().map(|ledger| (ledger, false)));
        let runs: Vec<_> =
            runs.filter_map(|(ledger, is_won)| Some((*ledger.pieces.get(name)?, is_won))).collect();
        let sum = runs.iter().fold(PieceRecord::default(), |sum, &(record, _)| sum.plus(record));
        let wins = runs.iter().filter(|&&(_, is_won)| is_won).count();
        let mut parts = vec![match runs.len() {
            0 => return "It has been in no run of yours yet.".into(),
            1 => format!("In 1 run, {wins} won."),
            count => format!("In {count} runs, {wins} won."),
        }];
        let (uses, deaths) = match BookChapter::of(piece, self.pieces()) {
            BookChapter::Hero => ("", "Falls"),
            BookChapter::Monster => ("", "Slain"),
            BookChapter::Hazard => ("Uses", ""),
            BookChapter::Relic => ("Turns at work", ""),
            BookChapter::Status => ("Given", ""),
        };
        let counts = [
            (uses, sum.uses),
            (deaths, sum.deaths),
            ("Monsters it killed", sum.kills),
            ("Harm to heroes", sum.harm),
            ("Heroes it killed", sum.victims),
        ];
        parts.extend(
            counts.iter().filter(|&&(_, count)| count > 0).map(|(label, count)| format!("{label}: {count}.")),
        );
        parts.join(" ")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum BookChapter {
    Hero,
    Monster,
    Hazard,
    Relic,
    Status,
}

impl BookChapter {
    fn of(piece: PieceId, pieces: &Catalogue) -> Self {
        match piece {
            PieceId::Kind(kind) if pieces[kind].side == Side::Heroes => Self::Hero,
            PieceId::Kind(_) => Self::Monster,
            PieceId::Hazard(_) => Self::Hazard,
            PieceId::Relic(_) => Self::Relic,
            PieceId::Status(_) => Self::Status,
        }
    }
}

fn rule_of(piece: PieceId, descent: &Descent, pieces: &Catalogue) -> String {
    let sentences = match piece {
        PieceId::Kind(kind) => {
            let (own, stats) = (&pieces[kind], &pieces[kind].stats);
            let numbers = format!(
                "Health {}, strength {}, armour {}.",
                stats.health,
                stats.strength.end(),
                stats.armour
            );
            let mut sentences =
                [vec![stats.gait.about.into()], pieces.explain(&own.conduct), vec![numbers]].concat();
            sentences.extend(
                (own.ward > 0).then(|| format!("Takes {} less of the damage in a hazard's cells.", own.ward)),
            );
            sentences.extend(own.is_fireproof.then(|| "No fire hurts it.".into()));
            sentences
        }
        PieceId::Hazard(hazard) => {
            let mut sentences = vec![rule_of_a_card(hazard, pieces)];
            let upgrades = descent.upgrades.iter().filter(|&&(from, _)| from == hazard);
            sentences.extend(upgrades.map(|&(_, to)| {
                format!(
                    "Upgrades to {}: {}.",
                    pieces[to].name,
                    card_words(&pieces[to], pieces).trim_end_matches('.')
                )
            }));
            sentences
        }
        PieceId::Relic(relic) => pieces.explain(&pieces[relic].conduct),
        PieceId::Status(status) => pieces.explain(&pieces[status].conduct),
    };
    sentences.join(" ")
}

pub(super) fn rule_of_a_card(card: Hazard, pieces: &Catalogue) -> String {
    let own = &pieces[card];
    let mut sentences = pieces.explain(&own.conduct);
    if sentences.is_empty() || own.shape.iter().any(|touch| touch.damage > 0) {
        sentences.insert(0, format!("{}.", card_words(own, pieces).trim_end_matches('.')));
    }
    sentences.join(" ")
}
