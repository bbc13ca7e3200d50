//! A definition's `behaviours`, such as `[Rolls, Kindles(Blast)]`.

use super::hazard_named;
use crate::{
    board::behaviours,
    level_file::{
        node::{Node, Reading, RonRecord},
        problem::{Problems, advice},
    },
    pieces::{Ability, Arguments, Catalogue, Parameter, Slot},
};

/// Returns `None` if the record has no `behaviours`.
pub(super) fn read<'a>(
    record: &RonRecord<'a>,
    slot: Slot,
    pieces: &Catalogue,
    problems: &mut Problems<'a>,
) -> Option<Vec<Ability>> {
    let mut abilities: Vec<Ability> = Vec::new();
    for node in record.optional("behaviours", problems, Node::list)? {
        match problems.note(ability(node, slot, pieces)) {
            Some(ability) if abilities.iter().any(|other| other.behaviour == ability.behaviour) => {
                problems.add(node.problem(format!("`{}` is given twice", ability.behaviour.name)));
            }
            ability => abilities.extend(ability),
        }
    }
    Some(abilities)
}

fn ability<'a>(node: Node<'a>, slot: Slot, pieces: &Catalogue) -> Reading<'a, Ability> {
    let name = if node.tag().is_empty() { node.word() } else { node.tag() };
    let offered = || behaviours::ALL.iter().copied().filter(|behaviour| behaviour.slot == slot);
    let Some(behaviour) = offered().find(|behaviour| behaviour.name.eq_ignore_ascii_case(name)) else {
        let names: Vec<_> = offered().map(|behaviour| behaviour.name).collect();
        let whose = if slot == Slot::Kind { "kind" } else { "hazard" };
        return Err(node.problem(format!("unknown behaviour for a {whose}")).help(advice(name, &names)));
    };
    let written = node.arguments();
    if written.len() != behaviour.parameters.len() {
        let word =
            |parameter: &Parameter| if let Parameter::Hazard = parameter { "a hazard" } else { "a number" };
        let words: Vec<_> = behaviour.parameters.iter().map(word).collect();
        let wanted = if words.is_empty() { "nothing".into() } else { words.join(" and ") };
        return Err(node.problem(format!("`{}` takes {wanted} in brackets", behaviour.name)));
    }
    let mut arguments = Arguments::default();
    for (parameter, node) in behaviour.parameters.iter().zip(written) {
        match parameter {
            Parameter::Hazard => arguments.hazard = hazard_named(node, pieces)?.id,
            Parameter::Number(range) => arguments.number = node.number(range.clone())?,
        }
    }
    Ok(Ability { behaviour, arguments })
}
