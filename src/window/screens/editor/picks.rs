//! The lists that a value is picked from, and what picking each entry does.

use super::{
    EditedLevel,
    behaviour_rows::WordChooser,
    pages::below,
    row::quoted,
    sample::{Sample, SampleChooser},
};
use crate::{
    level_file::{
        Edit, Inheritance, PathStep,
        schema::{Choices, ValueShape},
    },
    pieces::{Catalogue, PieceId},
    window::hud::card_words,
};

/// What a row offers. The list itself is made only when the row is chosen.
#[derive(Clone, PartialEq)]
pub(super) enum Chooser {
    /// Another name for the value at this path. With a `removal`, the value at that path may be removed instead.
    Name {
        path: Vec<PathStep>,
        choices: Choices,
        removal: Option<Vec<PathStep>>,
    },
    NewEntry {
        list: Vec<PathStep>,
        shape: &'static ValueShape,
    },
    /// What to do with a list's inherited entries. They stand at this place, or are all of a list that is left out.
    Inherited {
        list: Vec<PathStep>,
        place: Option<usize>,
    },
    Word(WordChooser),
    Sample(SampleChooser),
}

#[derive(Clone)]
pub(super) struct Pick {
    pub label: String,
    pub about: String,
    pub outcome: PickOutcome,
}

#[derive(Clone)]
pub(super) enum PickOutcome {
    Edits(Vec<Edit>),
    Sample(Sample),
    /// Another list follows, under this title.
    Ask(&'static str, Chooser),
}

impl Pick {
    pub fn editing(label: &str, about: &str, edit: Edit) -> Self {
        Self { label: label.into(), about: about.into(), outcome: PickOutcome::Edits(vec![edit]) }
    }

    pub fn removing(path: &[PathStep]) -> Self {
        Self::editing("× Remove it", "", Edit::Remove(path.into()))
    }

    /// It is labelled by a name, with the rule of the piece that has that name if any does.
    pub fn of_a_name(name: &str, pieces: &Catalogue, outcome: PickOutcome) -> Self {
        Self {
            label: name.into(),
            about: pieces.piece(name).map(|piece| rule_of(piece, pieces)).unwrap_or_default(),
            outcome,
        }
    }
}

pub(super) fn rule_of(piece: PieceId, pieces: &Catalogue) -> String {
    match (pieces.explain(pieces.conduct_of(piece)).join(" "), piece) {
        (rule, PieceId::Hazard(hazard)) if rule.is_empty() => card_words(&pieces[hazard], pieces),
        (rule, PieceId::Kind(kind)) if rule.is_empty() => pieces[kind].stats.gait.about.into(),
        (rule, _) => rule,
    }
}

/// Keeps those that have what is typed in their label or their words, with the labels that begin so first.
pub(super) fn matching<'a>(typed: &str, picks: &'a [Pick]) -> Vec<&'a Pick> {
    let wanted = typed.trim().to_lowercase();
    let has = |words: &str| words.to_lowercase().contains(&wanted);
    let mut found: Vec<_> = picks.iter().filter(|pick| has(&pick.label) || has(&pick.about)).collect();
    found.sort_by_key(|pick| (!pick.label.to_lowercase().starts_with(&wanted), !has(&pick.label)));
    found
}

impl Chooser {
    pub fn picks(&self, edited: &EditedLevel, sample: &Sample) -> Vec<Pick> {
        match self {
            Self::Name { path, choices, removal } => {
                let names = of_names(edited, choices, |name| Edit::Set(path.clone(), name.into()));
                removal.as_deref().map(Pick::removing).into_iter().chain(names).collect()
            }
            Self::NewEntry { list, shape } => new_entries(edited, list, shape),
            Self::Inherited { list, place } => on_the_inherited(edited, list, *place),
            Self::Word(chooser) => chooser.picks(edited),
            Self::Sample(chooser) => chooser.picks(edited, sample),
        }
    }
}

fn of_names(edited: &EditedLevel, choices: &Choices, edit: impl Fn(&str) -> Edit) -> Vec<Pick> {
    let pick = |name: &String| Pick::of_a_name(name, edited.pieces(), PickOutcome::Edits(vec![edit(name)]));
    choices.names(edited.pieces()).iter().map(pick).collect()
}

fn new_entries(edited: &EditedLevel, list: &[PathStep], shape: &ValueShape) -> Vec<Pick> {
    let adding = |entry: String| edited.adding(list, entry);
    match shape {
        ValueShape::OneOf(choices) => of_names(edited, choices, |name| adding(name.into())),
        ValueShape::PairOf(choices) => of_names(edited, choices, |name| adding(format!("({name}, {name})"))),
        ValueShape::ListOf(inner) if let ValueShape::OneOf(choices) = &**inner => {
            of_names(edited, choices, |name| adding(format!("[{name}]")))
        }
        ValueShape::Record { templates, .. } => {
            let has_our_acts = list == [PathStep::Field("acts")] && edited.inherited(list).is_some();
            let like_ours = Inheritance::acts().filter(|_| has_our_acts).map(|name| {
                let about = "It takes from that act whatever it does not say.";
                Pick::editing(&format!("Change {name}"), about, adding(format!("(like: {})", quoted(name))))
            });
            like_ours
                .chain(templates.iter().map(|(label, entry)| Pick::editing(label, "", adding(entry.clone()))))
                .collect()
        }
        _ => Vec::new(),
    }
}

fn on_the_inherited(edited: &EditedLevel, list: &[PathStep], place: Option<usize>) -> Vec<Pick> {
    let whole = edited.inherited(list).unwrap_or("[]");
    let entries = whole[1..whole.len() - 1].trim().trim_end_matches(',');
    let [dropped, listed] = match place.map(|place| below(list, place)) {
        Some(entry) if entries.is_empty() => [Edit::Remove(entry.clone()), Edit::Remove(entry)],
        Some(entry) => [Edit::Remove(entry.clone()), Edit::Set(entry, entries.into())],
        None => ["[]", whole].map(|text| Edit::Set(list.into(), text.into())),
    };
    vec![
        Pick::editing("List each of them", "Then each can be changed or removed by itself.", listed),
        Pick::editing("× Drop them all", "Only your own are left.", dropped),
    ]
}
