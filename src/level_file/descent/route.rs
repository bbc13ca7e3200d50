//! An act's `route`: its rows of stops, each of which must be there to make and have a way to it.

use strum::VariantArray;

use super::some_of;
use crate::{
    level::{
        descent::{Act, Descent, StopKind, StopPlan},
        limits,
    },
    level_file::{
        node::{Node, Reading, RonRecord},
        problem::{Problems, advice},
    },
};

/// Gives the act its route, and returns the place of each row in the file.
pub(super) fn read<'a>(
    record: &RonRecord<'a>,
    act: &mut Act,
    descent: &Descent,
    problems: &mut Problems<'a>,
) -> Vec<Node<'a>> {
    let rows = some_of(record, "route", limits::HALLS, problems, |row, problems| {
        let entries =
            if row.is_list() { problems.note(row.list_of_at_most(limits::LANES))? } else { vec![row] };
        if entries.is_empty() {
            problems.add(row.problem("a row of the route needs at least one stop"));
        }
        let stops = entries.into_iter().filter_map(|node| Some((problems.note(stop(node, act))?, node)));
        Some((stops.collect::<Vec<_>>(), row))
    });
    act.route = rows.iter().map(|(stops, _)| stops.iter().map(|&(stop, _)| stop).collect()).collect();
    for &(stop, node) in rows.iter().flat_map(|(stops, _)| stops) {
        if let StopPlan::Any(kind) = stop {
            problems.note(check_that_there_is_one(kind, node, act, descent));
        }
    }
    rows.into_iter().map(|(_, row)| row).collect()
}

/// Gives an act that has no `route` one: each of its first `count` halls in turn, and then one of its `bosses`.
pub(super) fn in_order<'a>(
    act: &mut Act,
    halls: &[Node<'a>],
    count: usize,
    problems: &mut Problems<'a>,
) -> Vec<Node<'a>> {
    act.route = (0..count).map(|place| vec![StopPlan::Named(place)]).collect();
    let mut rows = halls[..count].to_vec();
    if let Some(&lair) = act.halls_to_draw(StopKind::Lair).first() {
        problems.add(
            halls[lair]
                .problem("no route leads to this lair")
                .help("give the act a `route` that has a `Lair`"),
        );
    }
    if let Some(&boss) = act.halls_to_draw(StopKind::Boss).first() {
        act.route.push(vec![StopPlan::Any(StopKind::Boss)]);
        rows.push(halls[boss]);
    }
    rows
}

/// A name in quotes is a hall's, and a bare word is a kind of stop.
fn stop<'a>(node: Node<'a>, act: &Act) -> Reading<'a, StopPlan> {
    let Ok(name) = node.text() else { return node.name("stop", StopKind::VARIANTS).map(StopPlan::Any) };
    let names: Vec<_> = act.halls.iter().map(|hall| hall.name.as_str()).collect();
    match names.iter().position(|own| own.eq_ignore_ascii_case(&name)) {
        Some(place) => Ok(StopPlan::Named(place)),
        None => node
            .name("stop", StopKind::VARIANTS)
            .map(StopPlan::Any)
            .map_err(|_| node.problem("this act has no hall of that name").help(advice(&name, &names))),
    }
}

fn check_that_there_is_one<'a>(
    kind: StopKind,
    node: Node<'a>,
    act: &Act,
    descent: &Descent,
) -> Reading<'a, ()> {
    let is_drawn = !act.halls_to_draw(kind).is_empty();
    let (has_one, remedy) = match kind {
        StopKind::Hall => (is_drawn, "add one to the act's `halls` that the route does not name"),
        StopKind::Lair => (is_drawn, "add one to the act's `lairs` that the route does not name"),
        StopKind::Boss => (is_drawn, "add one to the act's `bosses` that the route does not name"),
        StopKind::Shop => (descent.shop.is_some(), "give the descent a `shop`"),
        StopKind::Camp => (descent.camp.is_some(), "give the descent a `camp`"),
        StopKind::Event => (!descent.events.is_empty(), "give the descent some `events`"),
    };
    if has_one { Ok(()) } else { Err(node.problem(format!("there is no {kind:?} to stop at")).help(remedy)) }
}

/// Checks how the rows of all the acts join up.
pub(super) fn check_the_way_down<'a>(acts: &[(Act, Vec<Node<'a>>)], problems: &mut Problems<'a>) {
    let rows = acts.iter().flat_map(|(act, places)| act.route.iter().zip(places).map(move |row| (act, row)));
    let rows: Vec<_> = rows
        .map(|(act, (stops, &place))| {
            (stops.len(), stops.iter().all(|&stop| act.kind_of(stop).is_a_hall()), place)
        })
        .collect();
    if let Some(&(.., place)) = rows.first().filter(|&&(count, are_halls, _)| count > 1 || !are_halls) {
        problems.add(
            place.problem("a run must begin in one hall").help("put a row with just a `Hall` before this"),
        );
    }
    if let Some(&(.., place)) = rows.last().filter(|&&(_, are_halls, _)| !are_halls) {
        problems.add(place.problem("a run must end in a hall").help("put a `Hall` or a `Boss` after this"));
    }
    for pair in rows.windows(2).filter(|pair| pair[1].0 > 2 * pair[0].0) {
        let help = "a stop has at most two exits, so put a row of two stops before this one";
        problems.add(pair[1].2.problem("no exit leads to the last of these stops").help(help));
    }
}
