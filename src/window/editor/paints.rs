//! What can be put on a level, and the edits that put it there.

use super::Desk;
use crate::{
    grid::{Area, Cell, Heading},
    level::{AnyLevel, Edit, PathStep},
    pieces::{Hazard, Kind, Tile},
    saucer::Seat,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    Tile(Tile),
    Explorer(Heading),
    Actor(Kind),
    Spawner,
    Hazard(Hazard),
    Ship(Seat),
    Star,
}

impl Paint {
    /// Those that this level's format has.
    pub fn all(desk: &Desk) -> Vec<Self> {
        if desk.is_raid() {
            return vec![Self::Ship(Seat::First), Self::Ship(Seat::Second), Self::Star];
        }
        let is_ron = desk.document.source().is_ron();
        let tiles =
            Tile::WRITTEN.into_iter().filter(|tile| is_ron || !matches!(tile, Tile::WetFloor | Tile::Cave));
        let actors = Kind::ALL.into_iter().filter(|&kind| kind != Kind::Explorer).map(Self::Actor);
        let listed = actors.chain([Self::Spawner]).chain(Hazard::ALL.map(Self::Hazard));
        tiles
            .map(Self::Tile)
            .chain(Heading::ALL.map(Self::Explorer))
            .chain(listed.filter(|_| is_ron))
            .collect()
    }

    pub(super) fn symbol(self) -> Option<char> {
        match self {
            Self::Tile(tile) => Some(tile.symbol()),
            Self::Explorer(heading) => Some(heading.symbol()),
            _ => None,
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Tile(Tile::WetFloor) => "wet floor, which takes no Fireball".into(),
            Self::Tile(tile) => tile.name().into(),
            Self::Explorer(heading) => format!("an Explorer, facing {heading:?}"),
            Self::Actor(kind) => format!("{kind:?}"),
            Self::Spawner => "a spawner of monsters".into(),
            Self::Hazard(hazard) => format!("a standing {hazard:?}"),
            Self::Ship(seat) => ["the blue ship", "the gold ship"][seat as usize].into(),
            Self::Star => "a star".into(),
        }
    }

    /// For what is not drawn on the map but listed: the edits that put one here, and its list.
    pub(super) fn listed(self, desk: &Desk, area: Area) -> Option<(Vec<Edit>, &'static str, usize)> {
        let to = if area.min == area.max { String::new() } else { format!(", to: {}", area.max) };
        let is_puzzle = matches!(&desk.level, Some(AnyLevel::Board(level)) if level.seed.is_some());
        let (list, entry) = match self {
            Self::Tile(_) | Self::Explorer(_) => return None,
            Self::Actor(kind) => {
                let gait = if is_puzzle && kind != Kind::Dragon { ", gait: Wary" } else { "" };
                ("cast", format!("(kind: {kind:?}, at: {}{to}{gait})", area.min))
            }
            Self::Spawner => {
                ("spawners", format!("(kinds: [Dorc, Borc, Porc], chance: 0.3, at: {}{to})", area.min))
            }
            Self::Hazard(hazard) => ("hazards", format!("(kind: {hazard:?}, at: {})", area.min)),
            Self::Ship(_) => ("ships", area.min.to_string()),
            Self::Star => ("stars", area.min.to_string()),
        };
        let count =
            desk.marks.iter().filter(|mark| mark.list == list).map(|mark| mark.nth + 1).max().unwrap_or(0);
        let listed = desk.outline.as_ref()?.find(&[PathStep::Field(list)]).map_or(0, |it| it.entries().len());
        let nth = if let Self::Ship(seat) = self { seat as usize } else { count.max(listed) };
        let add = Edit::Set(vec![PathStep::Field(list), PathStep::Entry(nth)], entry);
        Some((spelt_out(desk, list).into_iter().chain([add]).collect(), list, nth))
    }
}

/// A raid's list that is left to its default, or given as a number, must be written out to be edited.
pub(super) fn spelt_out(desk: &Desk, list: &'static str) -> Option<Edit> {
    let Some(AnyLevel::Saucer(raid)) = &desk.level else { return None };
    let written =
        desk.outline.as_ref()?.find(&[PathStep::Field(list)]).map(|it| it.text(desk.document.source()));
    let cells = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(", ");
    let entries = match list {
        _ if written.is_some_and(|text| text.starts_with('[')) => return None,
        "ships" => cells(&raid.ships),
        "stars" => cells(&raid.stars),
        _ => format!("(count: {})", raid.waves.first()?.count),
    };
    Some(Edit::Set(vec![PathStep::Field(list)], format!("[{entries}]")))
}
