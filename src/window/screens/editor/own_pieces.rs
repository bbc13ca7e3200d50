//! The level's own pieces: finding their definitions, adding one, and renaming one.

use super::{EditedLevel, paints::Paint, tools::Selection};
use crate::{
    level::limits,
    level_file::{Edit, Outline, PathStep, THE_DESCENT, schema::PIECE_LISTS, write_behaviours},
    pieces::{PieceId, PieceName},
};

/// A behaviour would take each of these for the group, and not for a piece of that name.
const GROUPS: [&str; 7] = ["Heroes", "Monsters", "Anyone", "Boss", "Fires", "Hazards", THE_DESCENT];

/// A sort of piece that can be added.
#[derive(PartialEq)]
pub(super) struct NewPiece {
    pub label: &'static str,
    pub help: &'static str,
    /// Its list in `define`.
    list: &'static str,
    stem: &'static str,
    /// What its definition has after its name.
    fields: &'static str,
    /// The list outside `define` that it is added to, if there is one.
    listed_in: Option<&'static str>,
}

const fn sort(
    label: &'static str,
    help: &'static str,
    list: &'static str,
    stem: &'static str,
    fields: &'static str,
) -> NewPiece {
    NewPiece { label, help, list, stem, fields, listed_in: None }
}

const KIND: NewPiece =
    sort("New monster or hero", "With its own numbers and picture.", "kinds", "Monster", ", like: Borc");
const HAZARD: NewPiece =
    sort("New hazard", "With its own shape and picture.", "hazards", "Hazard", ", like: Fireball");
const RELIC: NewPiece = sort("New relic", "A rule that holds for a whole game.", "relics", "Charm", "");
const HELD_RELIC: NewPiece = NewPiece { listed_in: Some("relics"), ..RELIC };
const STATUS: NewPiece =
    sort("New status", "A rule that lies on one walker for some turns.", "statuses", "Mood", "");
const CARD: NewPiece = NewPiece { label: "New card", stem: "Spell", listed_in: Some("cards"), ..HAZARD };
const HERO: NewPiece =
    NewPiece { label: "New hero", stem: "Hero", fields: ", like: Timmy", listed_in: Some("heroes"), ..KIND };
const MONSTER: NewPiece = NewPiece {
    label: "New monster",
    help: "Then add it to an act's monsters, or make it a hall's boss.",
    ..KIND
};

pub(super) fn sorts_to_add(edited: &EditedLevel) -> &'static [NewPiece] {
    if edited.descent.is_some() {
        &[CARD, HELD_RELIC, HERO, MONSTER, STATUS]
    } else if edited.pack.is_some() {
        &[KIND, HAZARD, RELIC, STATUS]
    } else {
        &[KIND, HAZARD, HELD_RELIC, STATUS]
    }
}

/// Lists each piece that the level defines, with its name.
pub(super) fn all(edited: &EditedLevel) -> Vec<(Selection, String)> {
    let pieces_in = |list| (0..entries(edited, list).len()).map(move |nth| Selection::Piece(list, nth));
    PIECE_LISTS.into_iter().flat_map(pieces_in).map(|piece| (piece, name_of(edited, piece))).collect()
}

fn entries<'a>(edited: &'a EditedLevel, list: &'static str) -> &'a [Outline] {
    edited.find(&[PathStep::Field("define"), PathStep::Field(list)]).map_or(&[], Outline::entries)
}

pub(super) fn name_of(edited: &EditedLevel, piece: Selection) -> String {
    let name = piece.path().and_then(|path| edited.find(&path)?.find(&[PathStep::Field("name")]));
    name.map_or("", |name| name.text(edited.source())).trim_matches('"').into()
}

/// Returns `None` unless it is a piece whose definition can be made out.
pub(super) fn id_of(edited: &EditedLevel, piece: Selection) -> Option<PieceId> {
    let (name, pieces) = (name_of(edited, piece), edited.pieces());
    Some(match piece {
        Selection::Piece("kinds", _) => PieceId::Kind(pieces.kind(&name)?.id),
        Selection::Piece("hazards", _) => PieceId::Hazard(pieces.hazard(&name)?.id),
        Selection::Piece("relics", _) => PieceId::Relic(pieces.relic(&name)?),
        Selection::Piece(..) => PieceId::Status(pieces.status(&name)?),
        Selection::Cells(_) | Selection::Entry(..) => return None,
    })
}

/// Returns the paint that puts this piece on the map, if there is one.
pub(super) fn paint_of(edited: &EditedLevel, piece: Selection) -> Option<Paint> {
    match id_of(edited, piece)? {
        PieceId::Kind(kind) => Some(Paint::Actor(kind)),
        PieceId::Hazard(hazard) => Some(Paint::Hazard(hazard)),
        PieceId::Relic(_) | PieceId::Status(_) => None,
    }
}

/// Adds a piece under a name that is free, and returns it.
pub(super) fn add(
    edited: &mut EditedLevel,
    &NewPiece { list, stem, fields, listed_in, .. }: &NewPiece,
) -> Option<Selection> {
    let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|nth| format!("{stem}{nth}")));
    let name = names.find(|name| !is_taken(edited, name))?;
    let piece = Selection::Piece(list, entries(edited, list).len());
    let path = vec![PathStep::Field("define"), PathStep::Field(list)];
    let entry = if listed_in == Some("heroes") { format!("(kind: {name})") } else { name.clone() };
    let listing = listed_in.map(|list| edited.adding(&[PathStep::Field(list)], entry));
    let definition = Edit::Append(path, vec![format!("(name: \"{name}\"{fields})")]);
    edited.edit(listing.into_iter().chain([definition])).then_some(piece)
}

/// Returns the edit that writes out the behaviours which a piece has from its model, so that each can be changed.
pub(super) fn writing_out_its_behaviours(edited: &EditedLevel, piece: Selection) -> Option<Edit> {
    let path = [piece.path()?, vec![PathStep::Field("behaviours")]].concat();
    let conduct = edited.pieces().conduct_of(id_of(edited, piece)?);
    let list = write_behaviours(edited.pieces(), conduct);
    (edited.find(&path).is_none() && list != "[]").then_some(Edit::Set(path, list))
}

/// Returns the edit that renames a piece wherever the level uses it. Fails with what should have been typed.
pub(super) fn renaming(edited: &EditedLevel, old: &str, typed: &str) -> Result<Edit, &'static str> {
    // A name of several words becomes one, as in LongLance.
    let new: String =
        typed.split_whitespace().map(|word| crate::board::tale::capitalised(word.into())).collect();
    if !PieceName::is_one_word(&new) || new.chars().count() > limits::PIECE_NAME {
        Err("a short word of letters and digits")
    } else if is_taken(edited, &new) && !PieceName::new(old).matches(&new) {
        Err("a name that no other piece has")
    } else if GROUPS.iter().any(|group| group.eq_ignore_ascii_case(&new)) {
        Err("a name that does not stand for a group already")
    } else {
        Ok(Edit::RenamePiece { old: old.into(), new })
    }
}

pub(super) fn is_taken(edited: &EditedLevel, name: &str) -> bool {
    edited.pieces().piece(name).is_some()
}
