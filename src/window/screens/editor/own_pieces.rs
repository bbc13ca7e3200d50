//! The level's own kinds and hazards: finding their definitions, adding one, and renaming one.

use super::{EditedLevel, paints::Paint, tools::Selection};
use crate::{
    level::limits,
    level_file::{Edit, Outline, PathStep},
    pieces::PieceName,
};

/// The two lists in `define`, each with the name and the model of a new piece in it.
const NEW_PIECES: [(&str, &str, &str); 2] = [("kinds", "Monster", "Borc"), ("hazards", "Hazard", "Fireball")];

/// Lists each piece that the level defines, with its name.
pub(super) fn all(edited: &EditedLevel) -> Vec<(Selection, String)> {
    let pieces_in = |list| (0..entries(edited, list).len()).map(move |nth| Selection::Piece(list, nth));
    let pieces = NEW_PIECES.into_iter().flat_map(|(list, ..)| pieces_in(list));
    pieces.map(|piece| (piece, name_of(edited, piece))).collect()
}

fn entries<'a>(edited: &'a EditedLevel, list: &'static str) -> &'a [Outline] {
    edited.find(&[PathStep::Field("define"), PathStep::Field(list)]).map_or(&[], Outline::entries)
}

pub(super) fn name_of(edited: &EditedLevel, piece: Selection) -> String {
    let name = piece.path().and_then(|path| edited.find(&path)?.find(&[PathStep::Field("name")]));
    name.map_or("", |name| name.text(edited.source())).trim_matches('"').into()
}

/// Returns the paint that puts this piece on the map, if its definition can be made out.
pub(super) fn paint_of(edited: &EditedLevel, piece: Selection) -> Option<Paint> {
    let name = name_of(edited, piece);
    match piece {
        Selection::Piece("kinds", _) => Some(Paint::Actor(edited.pieces().kind(&name)?.id)),
        _ => Some(Paint::Hazard(edited.pieces().hazard(&name)?.id)),
    }
}

/// Adds a piece to that list, under a name that is free, and returns it.
pub(super) fn add(edited: &mut EditedLevel, list: &'static str) -> Option<Selection> {
    let (_, stem, model) = NEW_PIECES.into_iter().find(|&(own, ..)| own == list)?;
    let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|nth| format!("{stem}{nth}")));
    let name = names.find(|name| !is_taken(edited, name))?;
    let piece = Selection::Piece(list, entries(edited, list).len());
    let path = vec![PathStep::Field("define"), PathStep::Field(list)];
    edited.edit([Edit::Append(path, vec![format!("(name: \"{name}\", like: {model})")])]).then_some(piece)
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
    } else {
        Ok(Edit::RenamePiece { old: old.into(), new })
    }
}

pub(super) fn is_taken(edited: &EditedLevel, name: &str) -> bool {
    let pieces = edited.pieces();
    pieces.kind(name).is_some()
        || pieces.hazard(name).is_some()
        || pieces.relic(name).is_some()
        || pieces.status(name).is_some()
}
