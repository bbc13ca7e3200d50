//! The `Saucer(…)` format: a raid of saucers, wave by wave. What it leaves out is as in the original.

use std::{num::NonZeroU8, ops::RangeInclusive};

use strum::VariantArray;

use super::{
    node::{Node, Reading, RonRecord},
    problem::Problems,
    schema,
};
use crate::{
    grid::{Area, Cell},
    level::{
        limits,
        raid::{ENTRY_COLUMNS, Escape, Loot, MOST_NUKES, Raid, SHIP_COLUMNS, Shield, Wave, scatter},
    },
    pieces::craft::{self, FIELD, SAUCER_ROWS, SHIP_ROWS},
};

pub(super) fn read<'a>(record: &RonRecord<'a>, file_name: String, problems: &mut Problems<'a>) -> Raid {
    record.allow(&schema::RAID, problems);
    let usual = Raid::default();
    let star = |node: Node<'a>| within(node, FIELD.min.x..=FIELD.max.x, FIELD.min.y..=FIELD.max.y);
    Raid {
        name: record.optional("name", problems, Node::text).unwrap_or(file_name),
        story: record.optional("story", problems, Node::text),
        ships: record.optional("ships", problems, ships).unwrap_or(usual.ships),
        stars: match record.get("stars") {
            Some(node) if node.is_list() => record.each("stars", problems, |node, all| all.note(star(node))),
            _ => record
                .optional("stars", problems, |node| node.number(0..=limits::LIST))
                .map_or(usual.stars, scatter),
        },
        waves: match record.get("waves") {
            Some(_) => record.each("waves", problems, wave),
            None => usual.waves,
        },
        most: record.optional("most", problems, |node| node.number(1..=limits::ACTORS)).unwrap_or(usual.most),
        reload: record.optional("reload", problems, |node| node.number(1..=9_000)).unwrap_or(usual.reload),
        nukes: record.optional("nukes", problems, |node| node.number(0..=MOST_NUKES)).unwrap_or(usual.nukes),
        hearts: record.optional("hearts", problems, |node| node.number(1..=5)).unwrap_or(usual.hearts),
        mortal: record.optional("mortal", problems, Node::flag).unwrap_or(usual.mortal),
    }
}

fn ships(node: Node) -> Reading<[Cell; 2]> {
    let [first, second] = node.list()?[..] else {
        return Err(node.problem("there are always two ships").help("as in [(7, 5), (7, 19)]"));
    };
    let cells = [within(first, SHIP_COLUMNS, SHIP_ROWS)?, within(second, SHIP_COLUMNS, SHIP_ROWS)?];
    if craft::ship(cells[0]).overlaps(craft::ship(cells[1])) {
        return Err(second.problem("the ships overlap").help("a ship is 4 columns wide and 3 rows high"));
    }
    Ok(cells)
}

fn wave<'a>(node: Node<'a>, problems: &mut Problems<'a>) -> Option<Wave> {
    let record = problems.note(node.record())?;
    let usual = Wave::default();
    record.allow(&schema::WAVE, problems);
    let [at, to] = ["at", "to"]
        .map(|name| record.optional(name, problems, |node| within(node, ENTRY_COLUMNS, SAUCER_ROWS)));
    let [after, every] = ["after", "every"]
        .map(|name| record.optional(name, problems, |node| node.number(0..=limits::NUMBER)));
    let pace = record.optional("pace", problems, |node| node.number(1..=60));
    let escapes = record.optional("escapes", problems, |node| node.name("way to escape", Escape::VARIANTS));
    Some(Wave {
        count: record
            .optional("count", problems, |node| node.number(1..=limits::ACTORS))
            .unwrap_or(usual.count),
        after: after.unwrap_or(usual.after),
        every: every.unwrap_or(usual.every),
        entry: Area::between(at.unwrap_or(usual.entry.min), to.or(at).unwrap_or(usual.entry.max)),
        pace: pace.and_then(NonZeroU8::new).unwrap_or(usual.pace),
        sway: record.optional("sway", problems, |node| node.number(0..=11)).unwrap_or(usual.sway),
        replaced: record.optional("replaced", problems, Node::flag).unwrap_or(usual.replaced),
        escapes: escapes.unwrap_or(usual.escapes),
        health: record.optional("health", problems, |node| node.number(1..=250)).unwrap_or(usual.health),
        shield: record
            .optional("shield", problems, |node| node.name("shield", Shield::VARIANTS))
            .unwrap_or(usual.shield),
        shoots: record.optional("shoots", problems, |node| node.number(0..=9_000)).unwrap_or(usual.shoots),
        dives: record.optional("dives", problems, Node::flag).unwrap_or(usual.dives),
        holds: record.optional("holds", problems, |node| node.number(20..=76)),
        drops: record.optional("drops", problems, |node| node.name("pick-up", Loot::VARIANTS)),
        is_boss: record.optional("boss", problems, Node::flag).unwrap_or(usual.is_boss),
    })
}

fn within(node: Node, columns: RangeInclusive<i32>, rows: RangeInclusive<i32>) -> Reading<Cell> {
    let cell = node.cell()?;
    let allowed =
        Area::between(Cell::new(*columns.start(), *rows.start()), Cell::new(*columns.end(), *rows.end()));
    let help = format!("it may be from {} to {}", allowed.min, allowed.max);
    allowed
        .contains(cell)
        .then_some(cell)
        .ok_or_else(|| node.problem(format!("{cell} is out of range")).help(help))
}
