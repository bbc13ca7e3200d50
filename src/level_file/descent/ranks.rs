//! One of a descent's `ranks`.

use super::{cards_in, hall_plans::monsters_in, relics_in};
use crate::{
    level::descent::Rank,
    level_file::{node::Node, problem::Problems, schema},
    pieces::Catalogue,
};

/// A rank may add this many cards to the deck.
const MOST_CARDS: usize = 3;

pub(super) fn rank<'a>(node: Node<'a>, pieces: &Catalogue, problems: &mut Problems<'a>) -> Option<Rank> {
    let record = problems.note(node.record())?;
    record.allow(&schema::RANK, problems);
    let [monsters, strength, health, frailty] = ["monsters", "strength", "health", "frailty"]
        .map(|field| record.optional(field, problems, |node| node.number(0..=9)).unwrap_or(0));
    Some(Rank {
        monsters: monsters as usize,
        strength,
        health,
        frailty,
        prices: record.optional("prices", problems, |node| node.number(0..=200)).unwrap_or(0),
        rules: relics_in(&record, "rules", pieces, problems),
        cards: cards_in(&record, MOST_CARDS, pieces, problems),
        with: monsters_in(&record, "with", pieces, problems),
        words: problems.note(record.required("words").and_then(Node::text))?,
    })
}
