//! The entries of `cast`, `entrances` and `spawners`. Each is read as far as it can be without a sound map.

use super::{
    node::{Node, Reading, RonRecord},
    open_cells::OpenCells,
    pieces::{Overrides, kind_named},
    problem::Problems,
    schema,
};
use crate::{
    grid::{Area, Heading},
    level::{Entrance, Role, Spawner, limits},
    pieces::{Catalogue, KindDefinition, Side, Tile},
};

pub(super) fn role<'a>(
    node: Node<'a>,
    pieces: &Catalogue,
    map: Option<&OpenCells>,
    problems: &mut Problems<'a>,
) -> Option<Role> {
    let record = problems.note(node.record())?;
    record.allow(&schema::ROLE, problems);
    role_in(&record, pieces, map, problems)
}

pub(super) fn entrance<'a>(
    node: Node<'a>,
    pieces: &Catalogue,
    map: Option<&OpenCells>,
    problems: &mut Problems<'a>,
) -> Option<Entrance> {
    let record = problems.note(node.record())?;
    record.allow(&schema::ENTRANCE, problems);
    let turn = problems.note(record.required("turn").and_then(|node| node.number(1..=limits::NUMBER)));
    let role = role_in(&record, pieces, map, problems)?;
    if role.side == Side::Heroes {
        problems.add(node.problem("only a monster can have an entrance").help("put a hero in `cast`"));
        return None;
    }
    Some(Entrance { turn: turn?, role })
}

fn role_in<'a>(
    record: &RonRecord<'a>,
    pieces: &Catalogue,
    map: Option<&OpenCells>,
    problems: &mut Problems<'a>,
) -> Option<Role> {
    let kind = problems.note(record.required("kind").and_then(|node| kind_named(node, pieces)));
    let area = problems.note(starting_area(record, map, kind.as_slice()));
    let overrides = Overrides::read(record, problems);
    let kind = kind?;
    let stats = problems.note(overrides.stats_for(kind))?;
    Some(Role { kind: kind.id, side: kind.side, stats, area: area?, heading: Heading::East, wounds: 0 })
}

pub(super) fn spawner<'a>(
    node: Node<'a>,
    pieces: &Catalogue,
    map: Option<&OpenCells>,
    problems: &mut Problems<'a>,
) -> Option<Spawner> {
    let record = problems.note(node.record())?;
    record.allow(&schema::SPAWNER, problems);
    let overrides = Overrides::read(&record, problems);
    let spawnable = |node: Node<'a>| {
        let kind = kind_named(node, pieces)?;
        match overrides.stats_for(kind)? {
            stats if stats.explores() => {
                Err(node.problem("an Explorer cannot be spawned").help("put it in `cast`"))
            }
            stats => Ok((kind, stats)),
        }
    };
    let before = problems.count();
    let entries = record.each("kinds", problems, |node, problems| problems.note(spawnable(node)));
    if entries.is_empty() && problems.count() == before {
        problems.add(node.problem("a spawner needs `kinds`, with at least one kind in it"));
    }
    let chance = problems.note(record.required("chance").and_then(|node| node.number(0.0..=1.0)));
    let kinds: Vec<_> = entries.iter().map(|&(kind, _)| kind).collect();
    let area = problems.note(starting_area(&record, map, &kinds))?;
    let role = |(kind, stats): (&KindDefinition, _)| Role {
        kind: kind.id,
        side: kind.side,
        stats,
        area,
        heading: Heading::East,
        wounds: 0,
    };
    Some(Spawner::new(entries.into_iter().map(role).collect(), chance?))
}

/// The rectangle from `at` to `to`, in which each of `kinds` must find an open cell.
fn starting_area<'a>(
    record: &RonRecord<'a>,
    map: Option<&OpenCells>,
    kinds: &[&KindDefinition],
) -> Reading<'a, Area> {
    let at = record.required("at")?;
    let to = record.get("to").unwrap_or(at);
    let area = Area::between(at.cell()?, to.cell()?);
    let Some(open @ OpenCells { map, .. }) = map else { return Ok(area) };
    for corner in [at, to] {
        let cell = corner.cell()?;
        if !map.area().contains(cell) {
            let help = format!("cells are (x, y), from (0, 0) to {}", map.area().max);
            return Err(corner.problem(format!("{cell} is {}", Tile::OffMap.whereabouts())).help(help));
        }
    }
    for side in [Side::Heroes, Side::Monsters] {
        let Some(KindDefinition { name, .. }) = kinds.iter().find(|kind| kind.side == side) else { continue };
        let name = name.written();
        if !open.any_in(area, side) {
            let Area { min, max } = area;
            return Err(at.problem(if min == max {
                format!("{name} cannot start at {min}: that is {}", map[min].whereabouts())
            } else {
                format!("{name} has no open cell from {min} to {max}")
            }));
        }
    }
    Ok(area)
}
