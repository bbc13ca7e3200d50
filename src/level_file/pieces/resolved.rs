//! Pieces as they were resolved: a `define` that gives all their rules in full, and takes none from any other piece.
//!
//! A saved or shared run holds one, so that it outlasts a rebalance. It has no pictures, sounds or words for the
//! log, which come from whatever piece has the same name when it is read.

use std::collections::BTreeSet;

use super::{entries, hazard, kind, passive};
use crate::{
    level::limits,
    level_file::{LevelError, Source, node::Node, problem::Problems, schema},
    pieces::{
        Catalogue, Conduct, Consequence, Hazard, HazardDefinition, Kind, KindDefinition, Modifier, Parameter,
        Phrase, PieceId, Relic, Slot, Status, Touch, WhichHazards, Whom,
    },
};

/// This leaves room for the pieces of a level, of the built-in descent and of a pack, besides a descent's own.
const MOST_ENTRIES: usize = 4 * limits::DEFINITIONS;

/// Writes these kinds, hazards and relics, and every piece that they name in turn.
pub fn write_resolved(
    pieces: &Catalogue,
    kinds: impl IntoIterator<Item = Kind>,
    hazards: impl IntoIterator<Item = Hazard>,
    relics: impl IntoIterator<Item = Relic>,
) -> String {
    let named = kinds.into_iter().map(PieceId::Kind).chain(hazards.into_iter().map(PieceId::Hazard));
    let named = named.chain(relics.into_iter().map(PieceId::Relic)).collect();
    let (mut writer, mut written) = (PieceWriter { pieces, named }, BTreeSet::new());
    let [mut kinds, mut hazards, mut relics, mut statuses] = [const { String::new() }; 4];
    while let Some(&piece) = writer.named.difference(&written).next() {
        written.insert(piece);
        match piece {
            PieceId::Kind(kind) => kinds += &writer.kind(&pieces[kind]),
            PieceId::Hazard(hazard) => hazards += &writer.hazard(&pieces[hazard]),
            PieceId::Relic(relic) => relics += &writer.passive(piece, &pieces[relic].conduct),
            PieceId::Status(status) => statuses += &writer.passive(piece, &pieces[status].conduct),
        }
    }
    format!("(kinds: [{kinds}], hazards: [{hazards}], relics: [{relics}], statuses: [{statuses}])")
}

/// Writes every piece that has a name of its own.
pub fn write_all_resolved(pieces: &Catalogue) -> String {
    let kinds = pieces.named_kinds().map(|kind| kind.id);
    let hazards = pieces.named_hazards().map(|hazard| hazard.id);
    write_resolved(
        pieces,
        kinds,
        hazards,
        pieces.relics.iter().filter_map(|relic| pieces.relic(relic.name.written())),
    )
}

/// Writes a piece's list of behaviours as a maker would, with no quotes around names.
pub fn write_behaviours(pieces: &Catalogue, conduct: &Conduct) -> String {
    PieceWriter { pieces, named: BTreeSet::new() }.behaviours(conduct).replace('"', "")
}

/// Returns the catalogue with the rules that [`write_resolved`] wrote. Each piece that it has keeps its id.
pub fn with_resolved(looks: &Catalogue, text: &str) -> Result<Catalogue, LevelError> {
    let source = Source::new("pieces.ron", text.into());
    let mut problems = Problems::default();
    let pieces = read(looks, source.text(), &mut problems).filter(|_| problems.count() == 0);
    pieces.ok_or_else(|| problems.into_error(&source))
}

fn read<'a>(looks: &Catalogue, text: &'a str, problems: &mut Problems<'a>) -> Option<Catalogue> {
    let record = problems.note(Node::root(text).and_then(Node::record))?;
    record.allow(&schema::DEFINE, problems);
    // These come from several `define`s, so two of different sorts may have one name.
    let [kinds, hazards, relics, statuses] = schema::PIECE_LISTS.map(|list| {
        entries::EntryReader::after(&Catalogue::default()).list(&record, list, MOST_ENTRIES, problems)
    });

    // A piece that has since been dropped looks as a new one does.
    let mut pieces = looks.clone();
    for entry in kinds.iter().filter(|entry| looks.kind(entry.name.written()).is_none()) {
        pieces.kinds.push(kind::plain(Kind(pieces.kinds.len() as u16), entry, looks));
    }
    for entry in hazards.iter().filter(|entry| looks.hazard(entry.name.written()).is_none()) {
        pieces.hazards.push(hazard::plain(Hazard(pieces.hazards.len() as u16), entry, looks));
    }
    let new_relics = relics.iter().filter(|entry| looks.relic(entry.name.written()).is_none());
    pieces.relics.extend(new_relics.map(passive::plain));
    let new_statuses = statuses.iter().filter(|entry| looks.status(entry.name.written()).is_none());
    pieces.statuses.extend(new_statuses.map(passive::plain));

    for entry in &kinds {
        let old = pieces.kind(entry.name.written())?.clone();
        let KindDefinition { side, stats, is_fireproof, ward, conduct, .. } =
            kind::read(old.id, entry, &old, &pieces, problems);
        pieces.kinds[usize::from(old.id.0)] =
            KindDefinition { side, stats, is_fireproof, ward, conduct, ..old };
    }
    for entry in &hazards {
        let old = HazardDefinition {
            shape: Vec::new(),
            lasts: None,
            ..pieces.hazard(entry.name.written())?.clone()
        };
        let new = hazard::read(old.id, entry, &old, &pieces, problems);
        let HazardDefinition { id, name, is_reserved, appearance, .. } = old;
        pieces.hazards[usize::from(id.0)] = HazardDefinition { name, is_reserved, appearance, ..new };
    }
    for entry in &relics {
        let Relic(place) = pieces.relic(entry.name.written())?;
        pieces.relics[usize::from(place)].conduct =
            passive::read(entry, Slot::Relic, &passive::plain(entry), &pieces, problems).conduct;
    }
    for entry in &statuses {
        let Status(place) = pieces.status(entry.name.written())?;
        pieces.statuses[usize::from(place)].conduct =
            passive::read(entry, Slot::Status, &passive::plain(entry), &pieces, problems).conduct;
    }
    Some(pieces)
}

struct PieceWriter<'a> {
    pieces: &'a Catalogue,
    /// The pieces whose names have been written, or were asked for.
    named: BTreeSet<PieceId>,
}

impl PieceWriter<'_> {
    fn name(&mut self, piece: PieceId) -> String {
        self.named.insert(piece);
        format!("\"{}\"", self.pieces.name_of(piece).written())
    }

    fn kind(
        &mut self,
        KindDefinition { id, side, stats, is_fireproof, ward, conduct, .. }: &KindDefinition,
    ) -> String {
        format!(
            "(name: {}, side: {side:?}, health: {}, strength: ({}, {}), armour: {}, gait: {}, \
             fireproof: {is_fireproof}, ward: {ward}, {}), ",
            self.name(PieceId::Kind(*id)),
            stats.health,
            stats.strength.start(),
            stats.strength.end(),
            stats.armour,
            stats.gait.name,
            self.conduct(conduct),
        )
    }

    fn hazard(&mut self, hazard: &HazardDefinition) -> String {
        let HazardDefinition { shape, span, delay, is_fire, is_solid, is_sudden, .. } = hazard;
        let mut fields = format!("shape: {:?}", digits(shape, |touch| touch.damage));
        if shape.iter().any(|touch| touch.pull > 0) {
            fields += &format!(", pull: {:?}", digits(shape, |touch| touch.pull));
        }
        if let Some(lasts) = hazard.lasts {
            fields += &format!(", lasts: {lasts}");
        }
        // A card's own words give its numbers.
        if let Some(card) = &hazard.words.card {
            fields += &format!(", card: {}", ron::to_string(card).expect("it is plain text"));
        }
        format!(
            "(name: {}, {fields}, spans: {span:?}, delay: {delay}, fire: {is_fire}, solid: {is_solid}, \
             sudden: {is_sudden}, {}), ",
            self.name(PieceId::Hazard(hazard.id)),
            self.conduct(&hazard.conduct),
        )
    }

    fn passive(&mut self, piece: PieceId, conduct: &Conduct) -> String {
        format!("(name: {}, {}), ", self.name(piece), self.conduct(conduct))
    }

    /// Writes the fields `behaviours` and `about`, which gives their numbers in words.
    fn conduct(&mut self, conduct: &Conduct) -> String {
        let quoted = |words| ron::to_string(words).expect("it is plain text");
        let about = conduct.about.as_ref().map(|words| format!(", about: {}", quoted(words)));
        format!("behaviours: {}{}", self.behaviours(conduct), about.unwrap_or_default())
    }

    fn behaviours(&mut self, Conduct { behaviours, reactions, modifiers, .. }: &Conduct) -> String {
        let mut entries: Vec<_> = behaviours.iter().map(|behaviour| behaviour.name.to_owned()).collect();
        for reaction in reactions {
            entries.push(match &reaction.shorthand {
                Some(shorthand) => self.phrase(shorthand),
                None => format!(
                    "When({}, {})",
                    self.phrase(&reaction.trigger),
                    self.consequences(&reaction.consequences)
                ),
            });
        }
        entries.extend(modifiers.iter().map(|&modifier| self.modifier(modifier)));
        format!("[{}]", entries.join(", "))
    }

    fn consequences(&mut self, consequences: &[Consequence]) -> String {
        let write = |consequence: &Consequence| match consequence {
            Consequence::Effect(effect) => self.phrase(effect),
            Consequence::On { target, then } => {
                format!("On({}, {})", self.phrase(target), self.consequences(then))
            }
            Consequence::If { condition, is_wanted, then } => {
                let word = if *is_wanted { "If" } else { "Unless" };
                format!("{word}({}, {})", self.phrase(condition), self.consequences(then))
            }
        };
        format!("[{}]", consequences.iter().map(write).collect::<Vec<_>>().join(", "))
    }

    fn phrase(&mut self, Phrase { term, arguments, .. }: &Phrase) -> String {
        let write = |parameter: &Parameter| match parameter {
            Parameter::Hazard => Some(self.name(PieceId::Hazard(arguments.hazard))),
            Parameter::Kind => Some(self.name(PieceId::Kind(arguments.kind))),
            Parameter::Status => Some(self.name(PieceId::Status(arguments.status))),
            Parameter::Heading => Some(format!("{:?}", arguments.heading)),
            Parameter::Number(_) => Some(arguments.number.to_string()),
            Parameter::Whom | Parameter::WhomOrItself => self.whom(arguments.whom),
        };
        let written: Vec<_> = term.parameters.iter().filter_map(write).collect();
        if written.is_empty() { term.name.into() } else { format!("{}({})", term.name, written.join(", ")) }
    }

    fn modifier(&mut self, modifier: Modifier) -> String {
        match modifier {
            Modifier::Actors { number, whom, by } => match self.whom(whom) {
                Some(whom) => format!("{number:?}({whom}, {by})"),
                None => format!("{number:?}({by})"),
            },
            Modifier::Hazards { number, which, by } => match which {
                WhichHazards::All => format!("{number:?}(Hazards, {by})"),
                WhichHazards::Fires => format!("{number:?}(Fires, {by})"),
                WhichHazards::One(hazard) => {
                    format!("{number:?}({}, {by})", self.name(PieceId::Hazard(hazard)))
                }
            },
        }
    }

    /// A piece means itself by naming no one.
    fn whom(&mut self, whom: Whom) -> Option<String> {
        match whom {
            Whom::Itself => None,
            Whom::Anyone => Some("Anyone".into()),
            Whom::Boss => Some("Boss".into()),
            Whom::Side(side) => Some(format!("{side:?}")),
            Whom::Kind(kind) => Some(self.name(PieceId::Kind(kind))),
        }
    }
}

/// Draws one number of each of a shape's cells, with the hazard's own cell in the middle.
fn digits(shape: &[Touch], number: fn(&Touch) -> i32) -> Vec<String> {
    let (across, down) =
        shape.iter().fold((0, 0), |(x, y), touch| (touch.cell.x.abs().max(x), touch.cell.y.abs().max(y)));
    let digit = |x, y| {
        let touch = shape.iter().find(|touch| (touch.cell.x, touch.cell.y) == (x, y));
        touch.map_or(" ".into(), |touch| number(touch).to_string())
    };
    (-down..=down).map(|y| (-across..=across).map(|x| digit(x, y)).collect()).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        board::tests::{any_level, any_level_with_triggers},
        level_file::built_in_descent,
    };

    #[test]
    fn the_descents_pieces_read_back_as_they_were() {
        let pieces = &*built_in_descent().pieces;
        assert!(with_resolved(pieces, &write_all_resolved(pieces)).unwrap() == *pieces);
    }

    #[test]
    fn pieces_that_have_since_been_dropped_keep_their_rules() {
        let written = write_all_resolved(&built_in_descent().pieces);
        assert_eq!(write_all_resolved(&with_resolved(&Catalogue::default(), &written).unwrap()), written);
    }

    proptest! {
        #![proptest_config(crate::seeded(64))]

        #[test]
        fn a_piece_takes_none_of_its_rules_from_the_one_that_lends_it_its_looks(
            level in prop_oneof![any_level(), any_level_with_triggers()].prop_filter("no relic has changed a shape", |level| {
                level.pieces.hazards.iter().flat_map(|hazard| &hazard.shape).all(|touch| touch.pull >= 0 && touch.damage < 10)
            }),
            other in prop_oneof![any_level(), any_level_with_triggers()],
        ) {
            let (own, read) = (&level.pieces, with_resolved(&other.pieces, &write_all_resolved(&level.pieces)).unwrap());
            for (own, read) in own.kinds.iter().zip(&read.kinds) {
                let rules = |kind: &KindDefinition| (kind.side, kind.stats.clone(), kind.is_fireproof, kind.conduct.clone());
                prop_assert_eq!(rules(own), rules(read));
            }
            for (own, read) in own.hazards.iter().zip(&read.hazards) {
                let HazardDefinition { words, appearance, cover, .. } = own.clone();
                prop_assert_eq!(own, &HazardDefinition { words, appearance, cover, ..read.clone() });
            }
        }
    }
}
