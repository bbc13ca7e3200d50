//! `hollow descent --content`

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    cli::output,
    level::descent::Descent,
    pieces::{Kind, PieceName},
};

pub(super) fn print(descent: &Descent, as_json: bool) -> anyhow::Result<()> {
    let pieces = &descent.pieces;
    let of_kinds = |kinds: Vec<Kind>| names(kinds.into_iter().map(|kind| &pieces[kind].name));
    let halls = descent.acts.iter().flat_map(|act| &act.halls);
    let of_goals = descent.goals.iter().flat_map(|goal| &goal.with);
    let monsters = halls.flat_map(|hall| hall.monsters()).chain(of_goals.copied());
    let lists = [
        ("heroes", of_kinds(descent.heroes.iter().map(|hero| hero.kind).collect())),
        ("cards", names(descent.different_cards().into_iter().map(|card| &pieces[card].name))),
        ("relics", names(descent.relics.iter().map(|&relic| &pieces[relic].name))),
        ("monsters", of_kinds(monsters.collect())),
        ("bosses", of_kinds(descent.bosses().collect())),
        ("builds", names(descent.builds.iter().map(|build| &build.name))),
    ];
    if as_json {
        return output::print_json(&BTreeMap::from(lists));
    }
    output::print(
        &lists.map(|(title, names)| format!("{} {title}: {}\n", names.len(), names.join(", "))).concat(),
    )
}

/// Lists each name once, as the command line has it.
fn names<'a>(all: impl Iterator<Item = &'a PieceName>) -> Vec<&'a str> {
    let mut seen = BTreeSet::new();
    all.map(PieceName::in_commands).filter(|&name| seen.insert(name)).collect()
}
