//! The things that a level lists with a place: actors, spawners and hazards, or ships and stars.

use super::Paint;
use crate::{
    grid::{Area, Cell},
    level::{AnyLevel, Edit, Outline, PathStep, Source},
    pieces::{Hazard, Kind, craft},
    saucer::Seat,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub list: &'static str,
    pub nth: usize,
    pub paint: Paint,
    pub area: Area,
}

/// They are read from the text, so that one in a wall can still be seen and moved.
pub(super) fn find(source: &Source, outline: Option<&Outline>, level: Option<&AnyLevel>) -> Vec<Mark> {
    if let Some(AnyLevel::Saucer(raid)) = level {
        let star = |(nth, cell): (usize, &Cell)| Mark {
            list: "stars",
            nth,
            paint: Paint::Star,
            area: cell.around(0),
        };
        let ship = |seat: Seat| Mark {
            list: "ships",
            nth: seat as usize,
            paint: Paint::Ship(seat),
            area: craft::ship(raid.ships[seat as usize]),
        };
        return raid.stars.iter().enumerate().map(star).chain(Seat::BOTH.map(ship)).collect();
    }
    let mark = |list, nth, entry: &Outline| {
        let field = |name| entry.find(&[PathStep::Field(name)]);
        let kind = field("kind").map_or("", |kind| kind.text(source).trim_matches('"'));
        let paint = match list {
            "cast" => {
                Paint::Actor(Kind::ALL.into_iter().find(|it| format!("{it:?}").eq_ignore_ascii_case(kind))?)
            }
            "hazards" => Paint::Hazard(kind.parse::<Hazard>().ok()?),
            _ => Paint::Spawner,
        };
        let at = field("at")?.cell(source)?;
        Some(Mark {
            list,
            nth,
            paint,
            area: Area::between(at, field("to").and_then(|to| to.cell(source)).unwrap_or(at)),
        })
    };
    let entries =
        |list| outline.and_then(|it| it.find(&[PathStep::Field(list)])).map_or(&[][..], Outline::entries);
    let marks =
        |list| entries(list).iter().enumerate().filter_map(move |(nth, entry)| mark(list, nth, entry));
    ["spawners", "hazards", "cast"].into_iter().flat_map(marks).collect()
}

impl Mark {
    pub(super) fn path(self) -> Vec<PathStep> {
        vec![PathStep::Field(self.list), PathStep::Entry(self.nth)]
    }

    pub(super) fn moved_by(self, shift: Cell) -> Vec<Edit> {
        let Area { min, max } = self.area;
        let set = |field, cell: Cell| {
            Edit::Set([self.path(), vec![PathStep::Field(field)]].concat(), (cell + shift).to_string())
        };
        match self.paint {
            Paint::Star => vec![Edit::Set(self.path(), (min + shift).to_string())],
            Paint::Ship(_) => vec![Edit::Set(self.path(), (min + Cell::new(1, 1) + shift).to_string())],
            _ if min == max => {
                vec![set("at", min), Edit::Remove([self.path(), vec![PathStep::Field("to")]].concat())]
            }
            _ => vec![set("at", min), set("to", max)],
        }
    }
}
