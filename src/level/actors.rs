//! The entries of `cast` and `spawners`. Each is read as far as it can be without a sound map.

use strum::VariantArray;

use super::{
    Role, Spawner, limits,
    node::{Node, Reading, RonRecord},
    open_cells::OpenCells,
    problem::Problems,
    schema,
};
use crate::{
    grid::{Area, Heading},
    pieces::{Gait, Kind, Side, Stats, Tile},
};

pub(super) fn role<'a>(node: Node<'a>, map: Option<&OpenCells>, problems: &mut Problems<'a>) -> Option<Role> {
    let record = problems.note(node.record())?;
    record.allow(&schema::ROLE, problems);
    let kind = problems.note(record.required("kind").and_then(|kind| kind.name("kind", Kind::VARIANTS)));
    let area = problems.note(entrance(&record, map, kind.as_slice()));

    let most = limits::NUMBER as i32;
    let health = record.optional("health", problems, |node| node.number(1..=most));
    let strength = record.optional("strength", problems, |node| node.number(0..=most));
    let armour = record.optional("armour", problems, |node| node.number(0..=most));
    let gait = record.optional("gait", problems, |node| match node.name("gait", Gait::VARIANTS)? {
        Gait::Explore if kind.map(Kind::side) == Some(Side::Monsters) => {
            Err(node.problem("only a hero can have the Explore gait"))
        }
        gait => Ok(gait),
    });

    let usual = kind?.stats();
    let stats = Stats {
        health: health.unwrap_or(usual.health),
        strength: strength.map_or(usual.strength, |strength| strength..=strength),
        armour: armour.unwrap_or(usual.armour),
        gait: gait.unwrap_or(usual.gait),
    };
    Some(Role { kind: kind?, stats, area: area?, heading: Heading::East })
}

pub(super) fn spawner<'a>(
    node: Node<'a>,
    map: Option<&OpenCells>,
    problems: &mut Problems<'a>,
) -> Option<Spawner> {
    let record = problems.note(node.record())?;
    record.allow(&schema::SPAWNER, problems);
    let before = problems.count();
    let kinds = record.each("kinds", problems, |node, problems| problems.note(spawnable(node)));
    if kinds.is_empty() && problems.count() == before {
        problems.add(node.problem("a spawner needs `kinds`, with at least one kind in it"));
    }
    let chance = problems.note(record.required("chance").and_then(|node| node.number(0.0..=1.0)));
    let area = problems.note(entrance(&record, map, &kinds));
    let lists_a_hero = kinds.iter().any(|kind| kind.side() == Side::Heroes);
    Some(Spawner { kinds, chance: chance?, area: area?, lists_a_hero })
}

fn spawnable(node: Node) -> Reading<Kind> {
    match node.name("kind", Kind::VARIANTS)? {
        Kind::Explorer => Err(node.problem("an Explorer cannot be spawned").help("put it in `cast`")),
        kind => Ok(kind),
    }
}

/// The rectangle from `at` to `to`, in which each of `kinds` must find an open cell.
fn entrance<'a>(record: &RonRecord<'a>, map: Option<&OpenCells>, kinds: &[Kind]) -> Reading<'a, Area> {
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
        let Some(kind) = kinds.iter().find(|kind| kind.side() == side) else { continue };
        if !open.any_in(area, side) {
            let Area { min, max } = area;
            return Err(at.problem(if min == max {
                format!("{kind:?} cannot start at {min}: that is {}", map[min].whereabouts())
            } else {
                format!("{kind:?} has no open cell from {min} to {max}")
            }));
        }
    }
    Ok(area)
}
