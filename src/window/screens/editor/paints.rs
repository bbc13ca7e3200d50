//! What can be put on a level, and the edits that put it there.

use super::{EditedLevel, tools::Selection};
use crate::{
    grid::{Area, Heading},
    level::{AnyLevel, descent::DrawnHall},
    level_file::{Edit, PathStep},
    pieces::{Catalogue, Decider, Edition, Hazard, Kind, Slot, Tile},
    saucer::Seat,
    window::art::{hazard_sprite, item_sprite, kind_sprite, ship_sprite, turned_sprite},
};

/// Tiles and explorers are drawn on the map. The others are entries of the level's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Paint {
    Tile(Tile),
    /// This is the gold of a level where trees give rafts.
    Treasure,
    Explorer(Heading),
    Actor(Kind),
    Spawner,
    /// A monster comes on here, on a later turn.
    Entrance,
    Hazard(Hazard),
    Ship(Seat),
    Star,
    /// This is not offered. It stands for an entry whose kind is misspelt or no longer defined.
    Unknown,
}

impl Paint {
    /// All the paints that this level's format has.
    pub fn all(edited: &EditedLevel) -> Vec<Self> {
        if edited.is_a_raid() {
            return vec![Self::Ship(Seat::First), Self::Ship(Seat::Second), Self::Star];
        }
        let is_ron = edited.source().is_ron();
        let tiles =
            Tile::WRITTEN.into_iter().filter(|tile| is_ron || !matches!(tile, Tile::WetFloor | Tile::Cave));
        let mut paints: Vec<_> =
            tiles.map(Self::Tile).chain([Self::Treasure]).chain(Heading::ALL.map(Self::Explorer)).collect();
        if is_ron {
            let kinds =
                edited.pieces().named_kinds().filter(|kind| !(kind.is_reserved && kind.stats.explores()));
            paints.extend(kinds.map(|kind| Self::Actor(kind.id)));
            paints.extend([Self::Spawner, Self::Entrance]);
            paints.extend(edited.pieces().named_hazards().map(|hazard| Self::Hazard(hazard.id)));
        }
        paints.retain(|paint| !edited.is_in_a_hall() || paint.may_be_in_a_hall());
        paints
    }

    fn may_be_in_a_hall(self) -> bool {
        match self {
            Self::Tile(tile) => DrawnHall::TILES.contains(&tile),
            other => matches!(other, Self::Actor(_) | Self::Entrance | Self::Hazard(_)),
        }
    }

    /// Its character on the map, if it is drawn there.
    pub fn symbol(self) -> Option<char> {
        match self {
            Self::Tile(tile) => Some(tile.symbol()),
            Self::Treasure => Some(Edition::TREASURE),
            Self::Explorer(heading) => Some(heading.symbol()),
            _ => None,
        }
    }

    pub fn name(self, pieces: &Catalogue) -> String {
        match self {
            Self::Tile(Tile::WetFloor) => "wet floor, which takes no fire".into(),
            Self::Treasure => "the gold, where trees give rafts".into(),
            Self::Tile(tile) => tile.name().into(),
            Self::Explorer(heading) => format!("an Explorer, facing {heading:?}"),
            Self::Actor(kind) => pieces[kind].name.written().into(),
            Self::Spawner => "a spawner of monsters".into(),
            Self::Entrance => "an entrance, where a monster comes on a later turn".into(),
            Self::Hazard(hazard) => format!("a standing {}", pieces[hazard].name.written()),
            Self::Ship(Seat::First) => "the blue ship".into(),
            Self::Ship(Seat::Second) => "the gold ship".into(),
            Self::Star => "a star".into(),
            Self::Unknown => "an unknown piece".into(),
        }
    }

    pub fn sprite(self, pieces: &Catalogue) -> String {
        let name = match self {
            Self::Tile(Tile::Floor | Tile::OffMap) => "floor",
            Self::Tile(Tile::WetFloor) => "wet_floor",
            Self::Tile(Tile::Wall) => "masonry_top",
            Self::Tile(Tile::Tree) => "tree",
            Self::Tile(Tile::Door) => "door",
            Self::Tile(Tile::Water) => "ripple",
            Self::Tile(Tile::Boat) => "boat",
            Self::Tile(Tile::SteppingStone) => "stepping_stone",
            Self::Treasure => "treasure",
            Self::Tile(Tile::Cave) => "cave_small",
            Self::Tile(Tile::Item(item)) => item_sprite(item),
            Self::Explorer(heading) => {
                return turned_sprite(pieces.kind("Explorer").expect("it is built in"), heading);
            }
            Self::Actor(kind) => return kind_sprite(&pieces[kind]),
            Self::Spawner => "spawner",
            Self::Entrance => "hatch",
            Self::Hazard(hazard) => return hazard_sprite(&pieces[hazard]),
            Self::Ship(seat) => ship_sprite(seat),
            Self::Star => "star",
            Self::Unknown => "forecast_death",
        };
        name.into()
    }

    /// Adds one of these over the area, if it belongs in a list. Returns the new entry.
    pub fn add_entry(self, edited: &mut EditedLevel, area: Area) -> Option<Selection> {
        let at = area.min;
        let to = if area.min == area.max { String::new() } else { format!(", to: {}", area.max) };
        let is_a_puzzle = matches!(&edited.level, Some(AnyLevel::Board(level)) if level.seed.is_some());
        let (list, entry) = match self {
            Self::Tile(_) | Self::Treasure | Self::Explorer(_) | Self::Unknown => return None,
            Self::Actor(kind) => {
                let kind = &edited.pieces()[kind];
                let gait = if is_a_puzzle && kind.stats.gait.slot == Slot::Gait(Decider::Dice) {
                    ", gait: Wary"
                } else {
                    ""
                };
                ("cast", format!("(kind: {}, at: {at}{to}{gait})", kind.name.written()))
            }
            Self::Spawner => ("spawners", format!("(kinds: [Dorc, Borc, Porc], chance: 0.3, at: {at}{to})")),
            Self::Entrance => {
                let gait = if is_a_puzzle { ", gait: Wary" } else { "" };
                ("entrances", format!("(kind: Borc, at: {at}, turn: 3{gait})"))
            }
            Self::Hazard(hazard) => {
                ("hazards", format!("(kind: {}, at: {at})", edited.pieces()[hazard].name.written()))
            }
            Self::Ship(_) => ("ships", at.to_string()),
            Self::Star => ("stars", at.to_string()),
        };
        let nth = if let Self::Ship(seat) = self { seat as usize } else { edited.length_of(list) };
        let add = Edit::Set(vec![PathStep::Field(list), PathStep::Entry(nth)], entry);
        edited.edit(edited.written_out(list).into_iter().chain([add]));
        Some(Selection::Entry(list, nth))
    }
}
