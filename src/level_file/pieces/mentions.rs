//! Which words in a definition's `behaviours` are the names of pieces.
//!
//! A piece may be called `Push` or `North`, so only a word's place tells a name from a keyword. The level may have
//! mistakes, so nothing here is checked.

use super::{
    conduct::{hazard_group, modified},
    phrases::{group, name_of},
};
use crate::{
    board::{conditions, effects, shorthands, targets, triggers},
    level_file::node::Node,
    pieces::{ActorNumber, HazardNumber, Parameter, Term},
};

/// Lists the values that stand where a piece's name is expected, in the order in which they are written.
pub(in crate::level_file) fn names_in_behaviours(list: Node<'_>) -> Vec<Node<'_>> {
    list.list().unwrap_or_default().into_iter().flat_map(in_behaviour).collect()
}

fn in_behaviour(node: Node<'_>) -> Vec<Node<'_>> {
    match node.arguments()[..] {
        [trigger, then] if name_of(node).eq_ignore_ascii_case("When") => {
            [in_phrase(trigger, triggers::ALL.iter().map(|trigger| &trigger.term)), in_consequences(then)]
                .concat()
        }
        [whom, _] if modified::<ActorNumber>(node).is_some() && group(whom).is_none() => vec![whom],
        [which, _] if modified::<HazardNumber>(node).is_some() && hazard_group(which).is_none() => {
            vec![which]
        }
        _ => in_phrase(node, shorthands::ALL.iter().map(|shorthand| &shorthand.term)),
    }
}

fn in_consequences(node: Node<'_>) -> Vec<Node<'_>> {
    if let Ok(list) = node.list() {
        return list.into_iter().flat_map(in_consequences).collect();
    }
    match (name_of(node).to_lowercase().as_str(), &node.arguments()[..]) {
        ("on", &[target, then]) => {
            [in_phrase(target, targets::ALL.iter().map(|target| &target.term)), in_consequences(then)]
                .concat()
        }
        ("if" | "unless", &[condition, then]) => {
            let terms = conditions::ALL.iter().map(|condition| &condition.term);
            [in_phrase(condition, terms), in_consequences(then)].concat()
        }
        _ => in_phrase(node, effects::ALL.iter().map(|effect| &effect.term)),
    }
}

fn in_phrase(node: Node<'_>, mut terms: impl Iterator<Item = &'static Term>) -> Vec<Node<'_>> {
    let Some(term) = terms.find(|term| term.name.eq_ignore_ascii_case(name_of(node))) else {
        return Vec::new();
    };
    let name = |(parameter, argument)| is_a_name(parameter, argument).then_some(argument);
    term.parameters.iter().zip(node.arguments()).filter_map(name).collect()
}

fn is_a_name(parameter: &Parameter, argument: Node) -> bool {
    match parameter {
        Parameter::Hazard | Parameter::Kind | Parameter::Status => true,
        Parameter::Whom | Parameter::WhomOrItself => group(argument).is_none(),
        Parameter::Heading | Parameter::Number(_) => false,
    }
}
