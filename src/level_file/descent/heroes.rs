//! A descent's `heroes`, and the size of its `party`.

use std::collections::BTreeSet;

use strum::VariantArray;

use super::{cards_in, some_of, walker};
use crate::{
    level::{
        descent::{Deed, HeroPlan, Unlock},
        limits,
    },
    level_file::{
        node::{Node, RonRecord},
        problem::Problems,
        schema,
    },
    pieces::{Catalogue, Side},
};

/// Returns the heroes, and how many of them make a party.
pub(super) fn read<'a>(
    record: &RonRecord<'a>,
    pieces: &Catalogue,
    problems: &mut Problems<'a>,
) -> (Vec<HeroPlan>, usize) {
    let before = problems.count();
    let heroes =
        some_of(record, "heroes", limits::HEROES, problems, |node, problems| hero(node, pieces, problems));
    let Some(list) = record.get("heroes").filter(|_| problems.count() == before) else { return (heroes, 1) };
    // The model's party may be larger than all the heroes of this descent.
    let most = if record.own("party").is_some() { limits::PARTY.min(heroes.len()) } else { limits::PARTY };
    let party = record.optional("party", problems, |node| node.number(1..=most));
    let size = party.map_or(heroes.len(), |size| size.min(heroes.len()));
    if heroes.iter().map(|hero| hero.kind).collect::<BTreeSet<_>>().len() < heroes.len() {
        problems.add(list.problem("a hero is listed twice").help("define a second kind that is `like` it"));
    } else if problems.count() > before {
        return (heroes, 1);
    } else if size > limits::PARTY {
        let cause = format!("at most {} heroes can go down together", limits::PARTY);
        problems.add(list.problem(cause).help("say how many the player picks, as in `party: 2`"));
    } else if heroes[..size].iter().any(|hero| hero.unlock.is_some()) {
        let help = format!("list {size} that need no `feat` first");
        problems.add(list.problem("a new player would have no party").help(help));
    }
    (heroes, size)
}

/// Reads a kind's name alone, or a hero in full.
fn hero<'a>(node: Node<'a>, pieces: &Catalogue, problems: &mut Problems<'a>) -> Option<HeroPlan> {
    if node.arguments().is_empty() {
        let kind = problems.note(walker(node, pieces, Side::Heroes))?;
        return Some(HeroPlan { kind, cards: Vec::new(), unlock: None });
    }
    let record = problems.note(node.record())?;
    record.allow(&schema::HERO, problems);
    let kind = problems.note(record.required("kind").and_then(|node| walker(node, pieces, Side::Heroes)));
    let cards = cards_in(&record, limits::FURNITURE, pieces, problems);
    let unlock = record.get("feat").and_then(|node| unlock(node, problems));
    Some(HeroPlan { kind: kind?, cards, unlock })
}

fn unlock<'a>(node: Node<'a>, problems: &mut Problems<'a>) -> Option<Unlock> {
    let record = problems.note(node.record())?;
    record.allow(&schema::FEAT, problems);
    let words = problems.note(record.required("words").and_then(|node| node.text_of_at_most(limits::PHRASE)));
    let deed = problems.note(record.required("deed").and_then(|node| node.name("deed", Deed::VARIANTS)));
    let needs = problems.note(record.required("needs").and_then(|node| node.number(1..=999)));
    Some(Unlock { words: words?, deed: deed?, needs: needs? })
}
