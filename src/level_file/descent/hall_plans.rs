//! The plan of one hall, from which the generator makes it.

use std::ops::RangeInclusive;

use super::{at_most, drawn_hall, floor, walker};
use crate::{
    level::{
        Scenery,
        descent::{Descent, HallDesign, HallPlan, HallRecipe, StopKind},
        limits,
    },
    level_file::{
        node::{Node, Reading, RonRecord},
        pieces::hazard_named,
        problem::{Problems, advice},
        schema,
    },
    pieces::{Catalogue, Hazard, Kind, Side, Span},
};

const USUAL_WIDTH: i32 = 12;
const USUAL_TOLL: i32 = 8;
const MOST_TOLL: i32 = 999;

/// What an act gives to each of its halls.
pub(super) struct ActDefaults {
    pub look: Scenery,
    pub monsters: Vec<Kind>,
    pub finds: Vec<Hazard>,
    pub props: Vec<Hazard>,
}

/// `listed_as` tells which of the act's lists it is in.
pub(super) fn hall<'a>(
    node: Node<'a>,
    listed_as: StopKind,
    act: &ActDefaults,
    descent: &Descent,
    problems: &mut Problems<'a>,
) -> Option<HallPlan> {
    let record = problems.note(node.record())?;
    let design = match record.get("map") {
        Some(_) => HallDesign::Drawn(drawn_hall::read(&record, listed_as, act.look, descent, problems)?),
        None => HallDesign::Generated(recipe(&record, listed_as, act, descent, problems)),
    };
    let plan = HallPlan {
        name: problems.note(record.required("name").and_then(Node::text)).unwrap_or_default(),
        story: record.optional("story", problems, Node::text).unwrap_or_default(),
        kind: listed_as,
        design,
    };
    Some(HallPlan { kind: plan.boss().map_or(listed_as, |_| StopKind::Boss), ..plan })
}

fn recipe<'a>(
    record: &RonRecord<'a>,
    listed_as: StopKind,
    act: &ActDefaults,
    descent: &Descent,
    problems: &mut Problems<'a>,
) -> HallRecipe {
    record.allow(&schema::HALL_RECIPE, problems);
    let pieces = &descent.pieces;
    let boss = record.optional("boss", problems, |node| walker(node, pieces, Side::Monsters));
    let is_a_ring = record.optional("ring", problems, Node::flag).unwrap_or(false);
    if let Some(ring) = record.get("ring").filter(|_| is_a_ring && record.get("boss").is_none()) {
        problems.add(
            ring.problem("a ring has no stairs, so there is no way out").help("give it a `boss` to defeat"),
        );
    } else if listed_as == StopKind::Boss {
        problems.note(record.required("boss"));
    }
    let floor = record.get("floor").and_then(|node| floor::read(node, problems));
    for field in
        ["width", "walls"].into_iter().filter_map(|field| record.get(field)).filter(|_| floor.is_some())
    {
        problems.add(field.problem("the `floor` settles this already").help("leave one of the two out"));
    }
    let width = record.optional("width", problems, |node| node.number(limits::HALL_WIDTHS));
    let width = floor.as_ref().map(|floor| floor.width()).or(width).unwrap_or(USUAL_WIDTH);
    let monsters = record.required("monsters").and_then(|node| node.number(0..=limits::HALL_MONSTERS));
    let among = monsters_in(record, "among", pieces, problems);
    let mut with_the_acts =
        |field, of_the_act: &[Hazard]| [of_the_act, &furniture(record, field, pieces, problems)].concat();
    let (finds, props) = (with_the_acts("finds", &act.finds), with_the_acts("props", &act.props));
    HallRecipe {
        width,
        floor,
        walls: record.optional("walls", problems, |node| node.number(0..=2)).unwrap_or(0),
        is_a_ring,
        turns: record.optional("turns", problems, |node| turns(node, width)).unwrap_or(2 * width as u32),
        monsters: problems.note(monsters).unwrap_or(0),
        among: if among.is_empty() { act.monsters.clone() } else { among },
        with: monsters_in(record, "with", pieces, problems),
        boss,
        finds,
        props,
        goals: match record.get("goals") {
            Some(_) => {
                record.each("goals", problems, |node, problems| problems.note(goal_named(node, descent)))
            }
            None if boss.is_some() => Vec::new(),
            None => (0..descent.goals.len()).collect(),
        },
        toll: record.optional("toll", problems, toll).unwrap_or(USUAL_TOLL..=MOST_TOLL),
    }
}

fn turns(node: Node, width: i32) -> Reading<u32> {
    match node.number(1..=limits::HALL_TURNS)? {
        turns if turns < width as u32 => {
            Err(node
                .problem(format!("the torches would go out before anyone had crossed its {width} columns")))
        }
        turns => Ok(turns),
    }
}

/// Reads the least, or the least and the most in round brackets.
fn toll(node: Node) -> Reading<RangeInclusive<i32>> {
    match node.arguments()[..] {
        [least, most] => {
            let least = least.number(0..=MOST_TOLL)?;
            Ok(least..=most.number(least..=MOST_TOLL)?)
        }
        _ => Ok(node.number(0..=MOST_TOLL)?..=MOST_TOLL),
    }
}

fn goal_named<'a>(node: Node<'a>, descent: &Descent) -> Reading<'a, usize> {
    descent.goals.iter().position(|goal| goal.name.matches(node.word())).ok_or_else(|| {
        let names: Vec<_> = descent.goals.iter().map(|goal| goal.name.written()).collect();
        let help = if names.is_empty() {
            "add it to the descent's `goals`".into()
        } else {
            advice(node.word(), &names)
        };
        node.problem("unknown goal").help(help)
    })
}

/// Reads a list of monsters, which may be left out.
pub(super) fn monsters_in<'a>(
    record: &RonRecord<'a>,
    field: &str,
    pieces: &Catalogue,
    problems: &mut Problems<'a>,
) -> Vec<Kind> {
    let read = |node, problems: &mut Problems<'a>| problems.note(walker(node, pieces, Side::Monsters));
    at_most(record, field, limits::FURNITURE, problems, read)
}

/// Reads a list of hazards to lay in a hall, which may be left out.
pub(super) fn furniture<'a>(
    record: &RonRecord<'a>,
    field: &str,
    pieces: &Catalogue,
    problems: &mut Problems<'a>,
) -> Vec<Hazard> {
    let read = |node: Node<'a>| match hazard_named(node, pieces)? {
        hazard if hazard.span == Span::Cell => Ok(hazard.id),
        _ => {
            Err(node.problem("this spans a whole line, and only what lies on one cell can be put in a hall"))
        }
    };
    at_most(record, field, limits::FURNITURE, problems, |node, problems| problems.note(read(node)))
}
