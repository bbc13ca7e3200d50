//! The edits that change many entries of a level's lists at once.
//!
//! Each works from the end of the text back, so that no change moves a place that is still to be used.

use std::{cmp::Reverse, ops::Range};

use super::Relocation;
use crate::{
    grid::Area,
    level_file::{
        Outline, PathStep, brackets,
        node::{Node, is_named},
        pieces::names_in_behaviours,
        tokens::{Token, tokens},
    },
    pieces::PieceName,
};

/// The fields outside `define` whose values name pieces.
const NAMING_FIELDS: [&str; 21] = [
    "kind", "kinds", "hand", "defeat", "refills", "relics", "heroes", "deck", "cards", "rules", "grief",
    "twists", "upgrades", "monsters", "among", "with", "boss", "finds", "props", "rule", "picture",
];
/// These list rewards, in which only what is in brackets may name a piece.
const REWARDING_FIELDS: [&str; 3] = ["rewards", "prizes", "gives"];

pub(super) fn relocate(text: &mut String, root: &Outline, relocations: &[Relocation]) {
    let with_its_entry = |&Relocation { list, nth, area }: &Relocation| {
        Some((root.find(&[PathStep::Field(list), PathStep::Entry(nth)])?, area))
    };
    let mut entries: Vec<_> = relocations.iter().filter_map(with_its_entry).collect();
    entries.sort_by_key(|(entry, _)| Reverse(entry.start));
    entries.dedup_by_key(|(entry, _)| entry.start);
    for (entry, area) in entries {
        let Some(Area { min, max }) = area else {
            brackets::remove(text, entry);
            continue;
        };
        let corner = |(name, cell)| Some((entry.find(&[PathStep::Field(name)])?.value.clone(), cell));
        let mut corners: Vec<_> = [("at", min), ("to", max)].into_iter().filter_map(corner).collect();
        corners.sort_by_key(|(place, _)| Reverse(place.start));
        for (place, cell) in corners {
            text.replace_range(place, &cell.to_string());
        }
    }
}

pub(super) fn rename_piece(text: &mut String, root: &Outline, old: &str, new: &str) {
    let old = PieceName::new(old);
    let mut values = Vec::new();
    for field in root.entries() {
        find_naming_values(text, field, is_named(field.name(), "define"), &mut values);
    }
    // In `(name: "Borc", like: Borc)`, `like` means the piece that this one overrides, which is not being renamed.
    let lists = root.find(&[PathStep::Field("define")]).map_or(&[][..], Outline::entries);
    for definition in lists.iter().flat_map(Outline::entries) {
        let field = |name| Some(definition.find(&[PathStep::Field(name)])?.value.clone());
        if field("name").is_some_and(|name| old.matches(text[name].trim_matches('"'))) {
            values.retain(|value| Some(value) != field("like").as_ref());
        }
    }
    let mut mentions = Vec::new();
    for value in values {
        for (token, span) in tokens(&text[value.clone()]) {
            let quote = usize::from(token == Token::Quoted && span.len() > 1);
            let place = value.start + span.start + quote..value.start + span.end - quote;
            if text.get(place.clone()).is_some_and(|word| old.matches(word)) {
                mentions.push(place);
            }
        }
    }
    for place in mentions.into_iter().rev() {
        text.replace_range(place, new);
    }
}

/// Within `define`, `kinds` and `relics` hold whole definitions, and not only names.
fn find_naming_values(text: &str, value: &Outline, is_in_define: bool, found: &mut Vec<Range<usize>>) {
    let is = |name| is_named(value.name(), name);
    let names_pieces =
        if is_in_define { is("name") || is("like") } else { NAMING_FIELDS.into_iter().any(is) };
    if names_pieces {
        find_names(text, value, found);
    } else if REWARDING_FIELDS.into_iter().any(is) {
        found.extend(value.entries().iter().flat_map(Outline::entries).map(|named| named.value.clone()));
    } else if is("behaviours") {
        let names = names_in_behaviours(Node::of_valid(&text[value.value.clone()]));
        found.extend(names.into_iter().map(|name| name.place_in(text)));
    } else {
        for inner in value.entries() {
            find_naming_values(text, inner, is_in_define, found);
        }
    }
}

/// An entry of `heroes` may have fields, of which only some name pieces.
fn find_names(text: &str, value: &Outline, found: &mut Vec<Range<usize>>) {
    if value.inside.is_none() {
        found.push(value.value.clone());
    }
    for inner in value.entries() {
        if inner.name().is_empty() {
            find_names(text, inner, found);
        } else {
            find_naming_values(text, inner, false, found);
        }
    }
}
