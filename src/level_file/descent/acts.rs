//! A descent's acts, and the plans for their halls.

use strum::VariantArray;

use super::{at_most, music, some_of, walker};
use crate::{
    level::{
        Scenery,
        descent::{Act, HallPlan},
        limits,
    },
    level_file::{
        node::{Node, Reading},
        pieces::hazard_named,
        problem::Problems,
    },
    pieces::{Catalogue, Hazard, Side, Span},
};

pub(super) fn act<'a>(node: Node<'a>, pieces: &Catalogue, problems: &mut Problems<'a>) -> Option<Act> {
    let record = problems.note(node.record())?;
    record.allow(&["name", "look", "monsters", "finds", "props", "music", "halls"], problems);
    let [finds, props] = ["finds", "props"].map(|field| {
        at_most(&record, field, limits::FURNITURE, problems, |node, problems| {
            problems.note(furniture(node, pieces))
        })
    });
    let look = record.optional("look", problems, |node| node.name("look", Scenery::VARIANTS));
    Some(Act {
        name: problems.note(record.required("name").and_then(Node::text)).unwrap_or_default(),
        look: look.unwrap_or(Scenery::Cavern),
        monsters: some_of(&record, "monsters", limits::LIST, problems, |node, problems| {
            problems.note(walker(node, pieces, Side::Monsters))
        }),
        finds,
        props,
        music: record.get("music").and_then(|node| music::tune(node, problems)),
        halls: some_of(&record, "halls", limits::HALLS, problems, |node, problems| {
            hall(node, pieces, problems)
        }),
    })
}

fn furniture<'a>(node: Node<'a>, pieces: &Catalogue) -> Reading<'a, Hazard> {
    match hazard_named(node, pieces)? {
        hazard if hazard.span == Span::Cell => Ok(hazard.id),
        _ => {
            Err(node.problem("this spans a whole line, and only what lies on one cell can be put in a hall"))
        }
    }
}

fn hall<'a>(node: Node<'a>, pieces: &Catalogue, problems: &mut Problems<'a>) -> Option<HallPlan> {
    let record = problems.note(node.record())?;
    record.allow(&["name", "story", "width", "walls", "monsters", "with", "boss", "toll"], problems);
    let monster = |node| walker(node, pieces, Side::Monsters);
    let monsters = record.required("monsters").and_then(|node| node.number(0..=limits::HALL_MONSTERS));
    Some(HallPlan {
        name: problems.note(record.required("name").and_then(Node::text)).unwrap_or_default(),
        story: record.optional("story", problems, Node::text).unwrap_or_default(),
        width: record.optional("width", problems, |node| node.number(limits::HALL_WIDTHS)).unwrap_or(12),
        walls: record.optional("walls", problems, |node| node.number(0..=2)).unwrap_or(0),
        monsters: problems.note(monsters).unwrap_or(0),
        with: at_most(&record, "with", limits::FURNITURE, problems, |node, problems| {
            problems.note(monster(node))
        }),
        boss: record.optional("boss", problems, monster),
        toll: record.optional("toll", problems, |node| node.number(0..=999)).unwrap_or(8),
    })
}
