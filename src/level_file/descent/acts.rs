//! A descent's acts.

use strum::VariantArray;

use super::{
    at_most,
    hall_plans::{ActDefaults, furniture, hall},
    model, music, required_entries, route, some_of, walker,
};
use crate::{
    level::{
        Scenery,
        descent::{Act, Descent, StopKind},
        limits,
    },
    level_file::{
        node::{Node, RonRecord},
        problem::Problems,
        schema,
    },
    pieces::Side,
};

/// Reads `acts`. All else of the descent has been read.
pub(super) fn read<'a>(record: &RonRecord<'a>, descent: &Descent, problems: &mut Problems<'a>) -> Vec<Act> {
    let before = problems.count();
    let entries = problems.note(required_entries(record, "acts", limits::ACTS)).unwrap_or_default();
    let acts = model::acts(entries, record, problems);
    let acts: Vec<_> = acts.iter().map(|record| act(record, descent, problems)).collect();
    // A stop that could not be read would be missed.
    if problems.count() == before {
        route::check_the_way_down(&acts, problems);
    }
    acts.into_iter().map(|(act, _)| act).collect()
}

/// Returns the act, and the place in the file of each row of its route.
fn act<'a>(record: &RonRecord<'a>, descent: &Descent, problems: &mut Problems<'a>) -> (Act, Vec<Node<'a>>) {
    record.allow(&schema::ACT, problems);
    let (pieces, before) = (&descent.pieces, problems.count());
    let [finds, props] = ["finds", "props"].map(|field| furniture(record, field, pieces, problems));
    let monsters = some_of(record, "monsters", limits::LIST, problems, |node, problems| {
        problems.note(walker(node, pieces, Side::Monsters))
    });
    let look = record.optional("look", problems, |node| node.name("look", Scenery::VARIANTS));
    let look = look.unwrap_or(Scenery::Cavern);
    let defaults = ActDefaults { look, monsters, finds, props };
    let plan = |kind, node, problems: &mut Problems<'a>| {
        Some((hall(node, kind, &defaults, descent, problems)?, node))
    };
    let mut halls = some_of(record, "halls", limits::HALLS, problems, |node, problems| {
        plan(StopKind::Hall, node, problems)
    });
    let in_order = halls.len();
    for (field, kind) in [("lairs", StopKind::Lair), ("bosses", StopKind::Boss)] {
        halls.extend(at_most(record, field, limits::HALLS, problems, |node, problems| {
            plan(kind, node, problems)
        }));
    }
    let (halls, places): (Vec<_>, Vec<_>) = halls.into_iter().unzip();
    let mut act = Act {
        name: problems.note(record.required("name").and_then(Node::text)).unwrap_or_default(),
        look,
        music: record.get("music").and_then(|node| music::tune(node, problems)),
        halls,
        route: Vec::new(),
    };
    let rows = match record.get("route") {
        _ if problems.count() > before => Vec::new(),
        Some(_) => route::read(record, &mut act, descent, problems),
        None => route::in_order(&mut act, &places, in_order, problems),
    };
    (act, rows)
}
