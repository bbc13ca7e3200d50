//! A term with its arguments, such as `Push(North)`.

use super::{hazard_named, kind_named};
use crate::{
    grid::Heading,
    level_file::{
        node::{Node, Reading},
        problem::advice,
    },
    pieces::{Arguments, Catalogue, Parameter, Phrase, Side, Slot, Status, Term, Whom},
};

const GROUPS: [(&str, Whom); 4] = [
    ("Heroes", Whom::Side(Side::Heroes)),
    ("Monsters", Whom::Side(Side::Monsters)),
    ("Anyone", Whom::Anyone),
    ("Boss", Whom::Boss),
];

pub(super) fn name_of(node: Node<'_>) -> &str {
    if node.tag().is_empty() { node.word() } else { node.tag() }
}

pub(super) fn a_holder(slot: Slot) -> &'static str {
    match slot {
        Slot::Gait(_) | Slot::Kind => "a kind",
        Slot::Hazard => "a hazard",
        Slot::Relic => "a relic",
        Slot::Status => "a status",
    }
}

/// Reads one of these terms. `what` says which kind they are, as in "trigger".
pub(super) fn read<'a>(
    node: Node<'a>,
    what: &str,
    terms: &[&'static Term],
    slot: Slot,
    pieces: &Catalogue,
) -> Reading<'a, Phrase> {
    let offered: Vec<_> =
        terms.iter().filter(|term| term.holders.contains(&slot)).map(|term| term.name).collect();
    let Some(place) = terms.iter().position(|term| term.name.eq_ignore_ascii_case(name_of(node))) else {
        return Err(node.problem(format!("unknown {what}")).help(advice(name_of(node), &offered)));
    };
    let term = terms[place];
    if !term.holders.contains(&slot) {
        let cause = format!("the {what} `{}` cannot apply to {}", term.name, a_holder(slot));
        return Err(node.problem(cause).help(format!("choose from {}", offered.join(", "))));
    }
    Ok(Phrase { term, place, arguments: arguments_of(node, term.name, term.parameters, slot, pieces)? })
}

pub(super) fn arguments_of<'a>(
    node: Node<'a>,
    name: &str,
    parameters: &[Parameter],
    slot: Slot,
    pieces: &Catalogue,
) -> Reading<'a, Arguments> {
    let (written, mut arguments) = (node.arguments(), Arguments::default());
    if written.is_empty() && parameters == [Parameter::WhomOrItself] {
        if Slot::ACTORS.contains(&slot) {
            return Ok(arguments);
        }
        let cause = format!("`{name}` by itself cannot apply to {}", a_holder(slot));
        return Err(node.problem(cause).help(format!("say whom it waits for, as in {name}(Monsters)")));
    }
    if written.len() != parameters.len() {
        let words: Vec<_> = parameters.iter().map(in_words).collect();
        let wanted = if words.is_empty() { "nothing".into() } else { words.join(" and ") };
        return Err(node.problem(format!("`{name}` takes {wanted} in brackets")));
    }
    for (parameter, node) in parameters.iter().zip(written) {
        match parameter {
            Parameter::Hazard => arguments.hazard = hazard_named(node, pieces)?.id,
            Parameter::Kind => arguments.kind = kind_named(node, pieces)?.id,
            Parameter::Status => arguments.status = status(node, pieces)?,
            Parameter::Heading => arguments.heading = node.name("direction", &Heading::ALL)?,
            Parameter::Number(range) => arguments.number = node.number(range.clone())?,
            Parameter::Whom | Parameter::WhomOrItself => arguments.whom = whom(node, pieces)?,
        }
    }
    Ok(arguments)
}

fn in_words(parameter: &Parameter) -> &'static str {
    match parameter {
        Parameter::Hazard => "a hazard",
        Parameter::Kind => "a kind",
        Parameter::Status => "a status",
        Parameter::Heading => "a direction",
        Parameter::Number(_) => "a number",
        Parameter::Whom | Parameter::WhomOrItself => "Heroes, Monsters, Anyone, Boss or a kind",
    }
}

/// Reads a word such as `Heroes`, which means a group even if a kind has that name.
pub(super) fn group(node: Node) -> Option<Whom> {
    GROUPS.iter().find(|(name, _)| name.eq_ignore_ascii_case(node.word())).map(|&(_, whom)| whom)
}

pub(super) fn whom<'a>(node: Node<'a>, pieces: &Catalogue) -> Reading<'a, Whom> {
    group(node).or(pieces.kind(node.word()).map(|kind| Whom::Kind(kind.id))).ok_or_else(|| {
        let kinds = pieces.named_kinds().map(|kind| kind.name.written());
        let names: Vec<_> = GROUPS.iter().map(|&(name, _)| name).chain(kinds).collect();
        node.problem("unknown target").help(advice(node.word(), &names))
    })
}

pub(super) fn status<'a>(node: Node<'a>, pieces: &Catalogue) -> Reading<'a, Status> {
    pieces
        .status(node.word())
        .ok_or_else(|| super::passive::unknown(node, "status", "statuses", &pieces.statuses))
}
