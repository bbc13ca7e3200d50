//! A definition's `behaviours`, such as `[Rolls, Kindles(Blast), When(Dies, Summon(Blob))]`.

use std::fmt::Debug;

use strum::VariantArray;

use super::{
    hazard_named,
    phrases::{self, name_of},
    reactions,
};
use crate::{
    board::{behaviours, shorthands},
    level::limits,
    level_file::{
        node::{Node, Reading, RonRecord},
        problem::{Problems, advice},
    },
    pieces::{ActorNumber, Catalogue, Conduct, HazardNumber, Modifier, Slot, WhichHazards, Whom},
};

/// A modifier may add this much, or take as much away.
const MOST_MODIFIED: i32 = 99;

/// Reads `behaviours` and `about`. The model's words are for the model's behaviours, and are inherited only with them.
pub(super) fn read<'a>(
    record: &RonRecord<'a>,
    slot: Slot,
    model: &Conduct,
    pieces: &Catalogue,
    problems: &mut Problems<'a>,
) -> Conduct {
    let listed = record.optional("behaviours", problems, |node| node.list_of_at_most(limits::BEHAVIOURS));
    let mut conduct = if listed.is_some() { Conduct::default() } else { model.clone() };
    for node in listed.into_iter().flatten() {
        problems.note(add(node, slot, pieces, &mut conduct));
    }
    conduct.reactions.sort_by_key(|reaction| reaction.shorthand.map(|shorthand| shorthand.place));
    conduct.about =
        record.optional("about", problems, |node| node.text_of_at_most(limits::ABOUT)).or(conduct.about);
    conduct
}

fn add<'a>(node: Node<'a>, slot: Slot, pieces: &Catalogue, conduct: &mut Conduct) -> Reading<'a, ()> {
    let is_named = |name: &str| name.eq_ignore_ascii_case(name_of(node));
    let given_twice = |name| Err(node.problem(format!("`{name}` is given twice")));
    let behaviours = || behaviours::ALL.iter().copied().filter(|behaviour| behaviour.slot == slot);
    let words: Vec<_> = shorthands::ALL.iter().map(|shorthand| &shorthand.term).collect();
    let own_words = || words.iter().filter(|term| term.holders.contains(&slot)).map(|term| term.name);
    if is_named("When") {
        conduct.reactions.push(reactions::read(node, slot, pieces)?);
    } else if let Some(behaviour) = behaviours().find(|behaviour| is_named(behaviour.name)) {
        if conduct.behaviours.contains(&behaviour) {
            return given_twice(behaviour.name);
        }
        phrases::arguments_of(node, behaviour.name, &[], slot, pieces)?;
        conduct.behaviours.push(behaviour);
    } else if own_words().any(is_named) {
        let phrase = phrases::read(node, "behaviour", &words, slot, pieces)?;
        if conduct
            .reactions
            .iter()
            .any(|other| other.shorthand.is_some_and(|other| other.term == phrase.term))
        {
            return given_twice(phrase.term.name);
        }
        conduct.reactions.push(shorthands::expand(phrase));
    } else if modifier_names(slot).iter().any(|name| is_named(name)) {
        conduct.modifiers.push(modifier(node, slot, pieces)?);
    } else {
        let words = behaviours().map(|behaviour| behaviour.name).chain(own_words()).chain(["When"]);
        let names: Vec<_> = words.map(String::from).chain(modifier_names(slot)).collect();
        let cause = format!("unknown behaviour for {}", phrases::a_holder(slot));
        return Err(node.problem(cause).help(advice(name_of(node), &names)));
    }
    Ok(())
}

fn modifier_names(slot: Slot) -> Vec<String> {
    let of_actors = ActorNumber::VARIANTS.iter().map(|number| format!("{number:?}"));
    let of_hazards = HazardNumber::VARIANTS.iter().map(|number| format!("{number:?}"));
    match slot {
        Slot::Relic => of_actors.chain(of_hazards).collect(),
        Slot::Status => of_actors.collect(),
        _ => Vec::new(),
    }
}

/// Finds which of these numbers a modifier changes.
pub(super) fn modified<T: VariantArray + Copy + Debug>(modifier: Node) -> Option<T> {
    T::VARIANTS.iter().copied().find(|number| format!("{number:?}").eq_ignore_ascii_case(name_of(modifier)))
}

/// Reads a word such as `Fires`, which means a group even if a hazard has that name.
pub(super) fn hazard_group(node: Node) -> Option<WhichHazards> {
    match node.word().to_lowercase().as_str() {
        "hazards" => Some(WhichHazards::All),
        "fires" => Some(WhichHazards::Fires),
        _ => None,
    }
}

/// A status changes its own actor, as in `Armour(2)`. A relic says whom or what it changes, as in `Armour(Heroes, 2)`.
fn modifier<'a>(node: Node<'a>, slot: Slot, pieces: &Catalogue) -> Reading<'a, Modifier> {
    let (of_actors, of_hazards) = (modified::<ActorNumber>(node), modified::<HazardNumber>(node));
    let amount = |node: Node<'a>| node.number(-MOST_MODIFIED..=MOST_MODIFIED);
    match (slot, of_actors, of_hazards, &node.arguments()[..]) {
        (Slot::Status, Some(number), _, &[by]) => {
            Ok(Modifier::Actors { number, whom: Whom::Itself, by: amount(by)? })
        }
        (Slot::Relic, Some(number), _, &[whom, by]) => {
            Ok(Modifier::Actors { number, whom: phrases::whom(whom, pieces)?, by: amount(by)? })
        }
        (Slot::Relic, _, Some(number), &[which, by]) => {
            let which = match hazard_group(which) {
                Some(group) => group,
                None => WhichHazards::One(hazard_named(which, pieces)?.id),
            };
            Ok(Modifier::Hazards { number, which, by: amount(by)? })
        }
        _ => {
            let wanted = match (slot, of_actors) {
                (Slot::Status, _) => "a number",
                (_, Some(_)) => "whom it changes and a number",
                (_, None) => "a hazard, Fires or Hazards, and a number",
            };
            Err(node.problem(format!("`{}` takes {wanted} in brackets", name_of(node))))
        }
    }
}
