//! The name of the sprite that stands for each piece.

use bevy::prelude::*;

use super::{Ink, Picture};
use crate::{
    grid::{Cell, Grid, Heading},
    level::raid::Wave,
    pieces::{Catalogue, HazardDefinition, Item, KindDefinition, PassiveDefinition, PieceId, PixelArt},
    saucer::Seat,
};

pub fn kind_sprite(kind: &KindDefinition) -> String {
    format!("{}'s figure", kind.name.written())
}

/// The sprite of an explorer that faces this way. For west, it is to be mirrored.
pub fn turned_sprite(kind: &KindDefinition, heading: Heading) -> String {
    match heading {
        Heading::North if !kind.back.0.is_empty() => format!("{}'s back", kind.name.written()),
        Heading::South if !kind.front.0.is_empty() => format!("{}'s front", kind.name.written()),
        _ => kind_sprite(kind),
    }
}

pub fn hazard_sprite(hazard: &HazardDefinition) -> String {
    format!("{}'s sprite", hazard.name.written())
}

/// A relic that has no sprite of its own is shown as a star.
pub fn relic_sprite(relic: &PassiveDefinition) -> String {
    if relic.is_seen() { format!("{}'s emblem", relic.name.written()) } else { "prize".into() }
}

pub fn piece_sprite(piece: PieceId, pieces: &Catalogue) -> String {
    match piece {
        PieceId::Kind(kind) => kind_sprite(&pieces[kind]),
        PieceId::Hazard(hazard) => hazard_sprite(&pieces[hazard]),
        PieceId::Relic(relic) => relic_sprite(&pieces[relic]),
        PieceId::Status(status) => relic_sprite(&pieces[status]),
    }
}

pub fn cover_sprite(hazard: &HazardDefinition) -> Option<String> {
    (!hazard.cover.0.is_empty()).then(|| format!("{}'s cover", hazard.name.written()))
}

/// Lists every picture of a catalogue's pieces, under the names above.
pub(super) fn pictures_of(pieces: &Catalogue) -> impl Iterator<Item = (String, Vec<Picture>)> {
    let kinds = pieces.kinds.iter().flat_map(|kind| {
        let turned = [(Heading::North, &kind.back), (Heading::South, &kind.front)];
        let turned = turned.map(|(heading, art)| (turned_sprite(kind, heading), art));
        turned.into_iter().chain([(kind_sprite(kind), &kind.appearance.sprite)])
    });
    let hazards = pieces.hazards.iter().flat_map(|hazard| {
        let cover = cover_sprite(hazard).map(|name| (name, &hazard.cover));
        cover.into_iter().chain([(hazard_sprite(hazard), &hazard.appearance.sprite)])
    });
    let passives = pieces.relics.iter().chain(&pieces.statuses);
    let passives = passives.map(|passive| (relic_sprite(passive), &passive.appearance.sprite));
    let drawn = kinds.chain(hazards).chain(passives).filter(|(_, PixelArt(frames))| !frames.is_empty());
    drawn.map(|(name, PixelArt(frames))| (name, frames.iter().map(picture).collect()))
}

fn picture(frame: &Grid<Option<u8>>) -> Picture {
    let size = IVec2::new(frame.width(), frame.height());
    Picture::paint(size, |IVec2 { x, y }| Some(Ink(frame[Cell::new(x, y)]?).rgb()))
}

pub fn item_sprite(item: Item) -> &'static str {
    match item {
        Item::Axe => "axe",
        Item::Key => "key",
        Item::Dynamite => "dynamite",
        Item::Gold => "gold",
        Item::Stone => "stone",
    }
}

pub fn ship_sprite(seat: Seat) -> &'static str {
    ["kestrel", "beetle"][seat as usize]
}

/// A saucer's look tells what it does.
pub fn saucer_sprite(wave: &Wave) -> &'static str {
    match *wave {
        Wave { is_boss: true, .. } => "mothership",
        Wave { shoots: 1.., .. } => "gunship",
        Wave { sway: 1.., .. } => "jelly",
        Wave { pace, dives, .. } if dives || pace.get() <= 2 => "dart",
        _ => "saucer",
    }
}
