//! The things that a level lists with a place: actors, spawners and hazards, or ships and stars.

use super::{paints::Paint, tools::Selection};
use crate::{
    grid::{Area, Cell},
    level::{AnyLevel, Raid},
    level_file::{Outline, PathStep, Source},
    pieces::{Catalogue, craft},
    saucer::Seat,
};

/// An entry of one of the level's lists, as it shows on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mark {
    pub list: &'static str,
    pub nth: usize,
    pub paint: Paint,
    pub area: Area,
}

/// Finds all the marks, from back to front.
///
/// A board's are read from its text, so that one in a wall can still be seen and moved.
pub(super) fn find(
    source: &Source,
    outline: Option<&Outline>,
    level: Option<&AnyLevel>,
    pieces: &Catalogue,
) -> Vec<Mark> {
    if let Some(AnyLevel::Saucer(raid)) = level {
        return marks_of_a_raid(raid);
    }
    let mut marks = Vec::new();
    for list in ["spawners", "hazards", "entrances", "cast"] {
        let entries = outline
            .and_then(|outline| outline.find(&[PathStep::Field(list)]))
            .map_or(&[][..], Outline::entries);
        marks.extend(
            entries.iter().enumerate().filter_map(|(nth, entry)| read_mark(source, pieces, list, nth, entry)),
        );
    }
    marks
}

fn marks_of_a_raid(raid: &Raid) -> Vec<Mark> {
    let star =
        |(nth, cell): (usize, &Cell)| Mark { list: "stars", nth, paint: Paint::Star, area: cell.around(0) };
    let ship = |seat: Seat| {
        let nth = seat as usize;
        Mark { list: "ships", nth, paint: Paint::Ship(seat), area: craft::ship(raid.ships[nth]) }
    };
    raid.stars.iter().enumerate().map(star).chain(Seat::BOTH.map(ship)).collect()
}

/// Returns nothing for an entry whose place cannot be read.
fn read_mark(
    source: &Source,
    pieces: &Catalogue,
    list: &'static str,
    nth: usize,
    entry: &Outline,
) -> Option<Mark> {
    let field = |name| entry.find(&[PathStep::Field(name)]);
    let written_kind = field("kind").map_or("", |kind| kind.text(source).trim_matches('"'));
    let paint = match list {
        "spawners" => Paint::Spawner,
        "hazards" => pieces.hazard(written_kind).map_or(Paint::Unknown, |hazard| Paint::Hazard(hazard.id)),
        _ => pieces.kind(written_kind).map_or(Paint::Unknown, |kind| Paint::Actor(kind.id)),
    };
    let at = field("at")?.cell(source)?;
    let to = field("to").and_then(|to| to.cell(source)).unwrap_or(at);
    Some(Mark { list, nth, paint, area: Area::between(at, to) })
}

impl Mark {
    pub fn selection(self) -> Selection {
        Selection::Entry(self.list, self.nth)
    }
}
