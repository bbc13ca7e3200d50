//! The `Saucer(…)` format: a raid of saucers, wave by wave. What it leaves out is as in the original.

use std::{num::NonZeroU8, ops::RangeInclusive};

use strum::VariantArray;

use super::{
    limits,
    node::{Node, Reading, RonRecord},
    problem::Problems,
    schema,
};
use crate::{
    grid::{Area, Cell},
    pieces::craft::{self, FIELD, SAUCER_ROWS, SHIP_ROWS},
};

pub const SHIP_COLUMNS: RangeInclusive<i32> = 1..=60;
/// Saucers enter in these columns, of which the first is just out of sight.
pub const ENTRY_COLUMNS: RangeInclusive<i32> = 82..=1_000;

/// A valid Saucer Shoot level. Times are in ticks.
#[derive(Clone, Debug, PartialEq)]
pub struct Raid {
    pub name: String,
    pub story: Option<String>,
    pub ships: [Cell; 2],
    pub stars: Vec<Cell>,
    pub waves: Vec<Wave>,
    /// No saucer enters while this many are about.
    pub most: usize,
    pub reload: u16,
    pub nukes: u8,
    pub mortal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wave {
    pub count: usize,
    pub after: u32,
    /// It comes again at this interval, unless that is 0.
    pub every: u32,
    pub entry: Area,
    /// The number of ticks that a saucer takes to fly one column.
    pub pace: NonZeroU8,
    /// The number of rows that a saucer sways up and down.
    pub sway: u8,
    pub replaced: bool,
    pub escapes: Escape,
}

/// What becomes of a saucer that gets past the ships.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Escape {
    Multiply,
    Return,
    Leave,
}

impl Default for Raid {
    fn default() -> Self {
        Self {
            name: String::new(),
            story: None,
            ships: [Cell::new(7, 5), Cell::new(7, 19)],
            stars: scatter(16),
            waves: vec![Wave::default()],
            most: 200,
            reload: 30,
            nukes: 1,
            mortal: true,
        }
    }
}

impl Default for Wave {
    fn default() -> Self {
        Self {
            count: 16,
            after: 0,
            every: 0,
            entry: Area::between(Cell::new(83, *SAUCER_ROWS.start()), Cell::new(162, *SAUCER_ROWS.end())),
            pace: NonZeroU8::new(4).expect("it is not zero"),
            sway: 0,
            replaced: true,
            escapes: Escape::Multiply,
        }
    }
}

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
        nukes: record.optional("nukes", problems, |node| node.number(0..=9)).unwrap_or(usual.nukes),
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

/// Stars are scenery, so a level has the same ones on any seed.
fn scatter(count: usize) -> Vec<Cell> {
    let mut dice = crate::pieces::Dice::new(0);
    (0..count).map(|_| dice.cell_in(FIELD)).collect()
}
