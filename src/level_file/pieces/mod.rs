//! The `define` field of a level, and `assets/pieces.ron`, which has the same form.

mod appearance;
mod conduct;
mod entries;
mod hazard;
mod kind;
mod mentions;
mod passive;
mod phrases;
mod reactions;
mod replacements;
mod resolved;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

pub(super) use kind::Overrides;
pub(super) use mentions::names_in_behaviours;
pub use resolved::{with_resolved, write_all_resolved, write_behaviours, write_resolved};

use super::{
    LevelError, Source,
    node::{Node, Reading},
    problem::{Problems, advice},
    schema,
};
use crate::{
    level::limits,
    pieces::{Catalogue, Hazard, HazardDefinition, Kind, KindDefinition, Relic, Slot},
};

/// A guest reads at most this many `define`s from its host: a pack's, and a level's own.
const MOST_SOURCES: usize = 2;

pub fn built_in_pieces() -> &'static Arc<Catalogue> {
    static BUILT_IN: LazyLock<Arc<Catalogue>> = LazyLock::new(|| {
        let source = Source::new("pieces.ron", include_str!("../../../assets/pieces.ron").into());
        let pieces = with_source(&Catalogue::default(), &source).unwrap_or_else(|error| panic!("{error}"));
        Arc::new(Catalogue { sources: Vec::new(), ..pieces })
    });
    &BUILT_IN
}

/// Makes a catalogue again from its [`sources`](Catalogue::sources), which are checked as a file is.
pub fn read_pieces(sources: &[String]) -> Result<Arc<Catalogue>, LevelError> {
    let mut pieces = built_in_pieces().clone();
    for text in sources.iter().take(MOST_SOURCES) {
        pieces = Arc::new(with_source(&pieces, &Source::decode("pieces.ron", text.as_bytes())?)?);
    }
    Ok(pieces)
}

fn with_source(earlier: &Catalogue, source: &Source) -> Result<Catalogue, LevelError> {
    let mut problems = Problems::default();
    match problems.note(Node::root(source.text())).map(|node| extended(earlier, node, &mut problems)) {
        Some(pieces) if problems.count() == 0 => Ok(pieces),
        _ => Err(problems.into_error(source)),
    }
}

/// Returns the catalogue with these definitions added. One that has mistakes is added too, as far as it can
/// be read, so that each use of its name is not another error.
pub(super) fn extended<'a>(earlier: &Catalogue, define: Node<'a>, problems: &mut Problems<'a>) -> Catalogue {
    let mut pieces = earlier.clone();
    let Some(record) = problems.note(define.record()) else { return pieces };
    record.allow(&schema::DEFINE, problems);
    let mut reader = entries::EntryReader::after(earlier);
    let [kinds, hazards, relics, statuses] =
        schema::PIECE_LISTS.map(|list| reader.list(&record, list, limits::DEFINITIONS, problems));
    pieces.sources.push(define.source().into());

    // Every name is known before any definition is read, so that one may mention a later one.
    let (first_kind, first_hazard) = (earlier.kinds.len(), earlier.hazards.len());
    let ids_from = |first: usize| first as u16..;
    pieces
        .kinds
        .extend(ids_from(first_kind).zip(&kinds).map(|(id, entry)| kind::plain(Kind(id), entry, earlier)));
    let plain_hazard = |(id, entry)| hazard::plain(Hazard(id), entry, earlier);
    pieces.hazards.extend(ids_from(first_hazard).zip(&hazards).map(plain_hazard));
    pieces.relics.extend(relics.iter().map(passive::plain));
    pieces.statuses.extend(statuses.iter().map(passive::plain));

    let (first_relic, first_status) = (earlier.relics.len(), earlier.statuses.len());
    let find = |name| Ok(relic_named(name, earlier)?.0.into());
    for (nth, model) in entries::models_first(&relics, first_relic, find, problems) {
        let model = &pieces.relics[model.unwrap_or(first_relic + nth)];
        pieces.relics[first_relic + nth] = passive::read(&relics[nth], Slot::Relic, model, &pieces, problems);
    }
    let find = |name| Ok(phrases::status(name, earlier)?.0.into());
    for (nth, model) in entries::models_first(&statuses, first_status, find, problems) {
        let model = &pieces.statuses[model.unwrap_or(first_status + nth)];
        pieces.statuses[first_status + nth] =
            passive::read(&statuses[nth], Slot::Status, model, &pieces, problems);
    }
    let find = |name| Ok(kind_named(name, earlier)?.id.0.into());
    for (nth, model) in entries::models_first(&kinds, first_kind, find, problems) {
        let model = &pieces.kinds[model.unwrap_or(first_kind + nth)];
        let id = pieces.kinds[first_kind + nth].id;
        pieces.kinds[first_kind + nth] = kind::read(id, &kinds[nth], model, &pieces, problems);
    }
    let find = |name| Ok(hazard_named(name, earlier)?.id.0.into());
    for (nth, model) in entries::models_first(&hazards, first_hazard, find, problems) {
        let model = &pieces.hazards[model.unwrap_or(first_hazard + nth)];
        let id = pieces.hazards[first_hazard + nth].id;
        pieces.hazards[first_hazard + nth] = hazard::read(id, &hazards[nth], model, &pieces, problems);
    }
    replacements::follow(&mut pieces);
    pieces
}

pub(super) fn relic_named<'a>(node: Node<'a>, pieces: &Catalogue) -> Reading<'a, Relic> {
    pieces.relic(node.word()).ok_or_else(|| passive::unknown(node, "relic", "relics", &pieces.relics))
}

pub(super) fn kind_named<'a, 'p>(node: Node<'a>, pieces: &'p Catalogue) -> Reading<'a, &'p KindDefinition> {
    pieces.kind(node.word()).ok_or_else(|| {
        let names: Vec<_> = pieces.named_kinds().map(|kind| kind.name.written()).collect();
        node.problem("unknown kind").help(advice(node.word(), &names))
    })
}

pub(super) fn hazard_named<'a, 'p>(
    node: Node<'a>,
    pieces: &'p Catalogue,
) -> Reading<'a, &'p HazardDefinition> {
    pieces.hazard(node.word()).ok_or_else(|| {
        let names: Vec<_> = pieces.named_hazards().map(|hazard| hazard.name.written()).collect();
        node.problem("unknown hazard").help(advice(node.word(), &names))
    })
}
