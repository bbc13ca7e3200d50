//! A piece's behaviours as rows, in which each trigger, target, condition and effect is picked from a list.

use super::{
    EditedLevel,
    pages::below,
    picks::{Chooser, Pick, PickOutcome},
    row::{InspectorRow, RowKind},
    rows::as_typed,
};
use crate::{
    level_file::{
        Edit, Outline, PathStep,
        schema::vocabulary::{Word, WordPlace, focus_under, words},
    },
    pieces::{Focus, Slot},
};

const WHAT_HAPPENS: &str = "What happens then?";
const TO_WHOM: &str = "To whom, or where?";

pub(super) fn rows(edited: &EditedLevel, list: &[PathStep], slot: Slot) -> Vec<InspectorRow> {
    let mut lister = BehaviourLister { edited, slot, rows: Vec::new() };
    for (place, behaviour) in edited.find(list).map_or(&[][..], Outline::entries).iter().enumerate() {
        let path = below(list, place);
        match behaviour.entries() {
            [trigger, _] if behaviour.word(edited.source()).eq_ignore_ascii_case("When") => {
                lister.word("When", &below(&path, 0), lister.chooser(WordPlace::Trigger, None, Some(&path)));
                lister.consequences(&below(&path, 1), focus_under(trigger.word(edited.source()), slot), 1);
            }
            _ => lister.word("It has", &path, lister.chooser(WordPlace::Behaviour, None, Some(&path))),
        }
    }
    lister.add_button("+ Add a behaviour", list, lister.chooser(WordPlace::Behaviour, None, None));
    lister.rows
}

struct BehaviourLister<'a> {
    edited: &'a EditedLevel,
    slot: Slot,
    rows: Vec<InspectorRow>,
}

impl BehaviourLister<'_> {
    fn chooser(&self, place: WordPlace, focus: Option<Focus>, removal: Option<&[PathStep]>) -> WordChooser {
        let (path, before, after) = Default::default();
        let removal = removal.map(Vec::from);
        WordChooser {
            place,
            slot: self.slot,
            focus,
            path,
            is_added: false,
            removal,
            before,
            after,
            sequel: Sequel::Nothing,
        }
    }

    /// Adds a row for a word, and one for each of its arguments.
    fn word(&mut self, label: &str, path: &[PathStep], chooser: WordChooser) {
        let (edited, indent) = (self.edited, &label[..label.len() - label.trim_start().len()]);
        let Some(written) = edited.find(path) else { return };
        let name = written.word(edited.source());
        let known = words(chooser.place, self.slot, edited.pieces())
            .into_iter()
            .find(|word| word.name.eq_ignore_ascii_case(name));
        let kind = RowKind::Choose(Chooser::Word(WordChooser { path: path.into(), ..chooser }));
        self.rows.push(InspectorRow::new(
            label,
            name.into(),
            "Choose it to change it, or to remove it.",
            kind,
        ));
        let arguments = known.into_iter().flat_map(|word| word.arguments).zip(written.entries());
        for (place, ((label, shape), argument)) in arguments.enumerate() {
            let (label, kind) = (format!("{indent} {label}"), RowKind::Value(below(path, place), shape));
            self.rows.push(InspectorRow::new(
                &label,
                as_typed(argument, edited),
                "This belongs to the row above.",
                kind,
            ));
        }
    }

    /// Adds the rows for one effect or for a list of them. The last of a list cannot be removed.
    fn consequences(&mut self, path: &[PathStep], focus: Option<Focus>, depth: usize) {
        let (source, indent) = (self.edited.source(), " ".repeat(depth));
        let Some(written) = self.edited.find(path) else { return };
        let all: Vec<_> = if written.is_a_list(source) {
            written.entries().iter().enumerate().map(|(place, entry)| (below(path, place), entry)).collect()
        } else {
            vec![(path.into(), written)]
        };
        for (own, consequence) in &all {
            let removal = Some(own.as_slice()).filter(|_| all.len() > 1);
            let name = consequence.word(source);
            let (place, inner_focus) = match (name.to_lowercase().as_str(), consequence.entries()) {
                ("on", [target, _]) => (WordPlace::Target, focus_under(target.word(source), self.slot)),
                ("if" | "unless", [_, _]) => (WordPlace::Condition, focus),
                _ => {
                    self.word(&format!("{indent}Do"), own, self.chooser(WordPlace::Effect, focus, removal));
                    continue;
                }
            };
            self.word(&format!("{indent}{name}"), &below(own, 0), self.chooser(place, focus, removal));
            self.consequences(&below(own, 1), inner_focus, depth + 1);
        }
        let label = if depth > 1 { "+ And to the same" } else { "+ Add an effect" };
        self.add_button(label, path, self.chooser(WordPlace::Effect, focus, None));
    }

    fn add_button(&mut self, label: &str, list: &[PathStep], chooser: WordChooser) {
        let kind =
            RowKind::Choose(Chooser::Word(WordChooser { path: list.into(), is_added: true, ..chooser }));
        self.rows.push(InspectorRow::button(label, "Shows all that there is to choose from.", kind));
    }
}

/// Offers the words for one place. A new rule takes several picks, and is written only once it is whole.
#[derive(Clone, PartialEq)]
pub(super) struct WordChooser {
    place: WordPlace,
    slot: Slot,
    /// What there is to work on at this place.
    focus: Option<Focus>,
    path: Vec<PathStep>,
    /// Whether it joins what is at the path, rather than replaces that.
    is_added: bool,
    removal: Option<Vec<PathStep>>,
    /// What earlier picks have settled on each side of this word.
    before: String,
    after: String,
    sequel: Sequel,
}

/// What is still needed once a trigger, a target or a condition has been picked.
#[derive(Clone, Copy, PartialEq)]
enum Sequel {
    Nothing,
    AnEffect,
    /// The effect is picked already, and the target must give it this to work on.
    Serving(Option<Focus>),
}

impl WordChooser {
    pub fn picks(&self, edited: &EditedLevel) -> Vec<Pick> {
        let mut picks: Vec<_> = self.removal.as_deref().map(Pick::removing).into_iter().collect();
        if self.place == WordPlace::Behaviour {
            let triggers = self.within("When(", ")", WordPlace::Trigger, Sequel::AnEffect).picks(edited);
            picks.extend(
                triggers.into_iter().map(|pick| Pick { label: format!("When {}", pick.label), ..pick }),
            );
        }
        picks.extend(
            words(self.place, self.slot, edited.pieces()).iter().filter_map(|word| self.pick(word, edited)),
        );
        if self.place == WordPlace::Effect {
            let asking = |label: &str, about: &str, title, place| {
                let next = self.within(&format!("{label}("), ")", place, Sequel::AnEffect);
                Pick {
                    label: format!("{label}..."),
                    about: about.into(),
                    outcome: PickOutcome::Ask(title, Chooser::Word(next)),
                }
            };
            picks.push(asking(
                "On",
                "An effect on someone else, or on another cell.",
                TO_WHOM,
                WordPlace::Target,
            ));
            if self.focus.is_some() {
                picks.push(asking(
                    "If",
                    "An effect that follows only if something holds.",
                    "If what?",
                    WordPlace::Condition,
                ));
                picks.push(asking(
                    "Unless",
                    "One that follows only if it does not.",
                    "Unless what?",
                    WordPlace::Condition,
                ));
            }
        }
        picks
    }

    /// Returns the chooser for a word that stands between these two, where this one's word would.
    fn within(&self, before: &str, after: &str, place: WordPlace, sequel: Sequel) -> Self {
        let (before, after) = (format!("{}{before}", self.before), format!("{after}{}", self.after));
        Self { place, before, after, sequel, removal: None, ..self.clone() }
    }

    /// Returns `None` for a word that cannot stand here.
    fn pick(&self, word: &Word, edited: &EditedLevel) -> Option<Pick> {
        let written = word.written()?;
        let lacks_a_subject = self.place != WordPlace::Trigger && word.focus > self.focus;
        let gives =
            if self.place == WordPlace::Condition { self.focus } else { focus_under(&word.name, self.slot) };
        let outcome = match self.sequel {
            _ if lacks_a_subject && self.place == WordPlace::Effect => {
                let next = self.within(
                    "On(",
                    &format!(", {written})"),
                    WordPlace::Target,
                    Sequel::Serving(word.focus),
                );
                PickOutcome::Ask(TO_WHOM, Chooser::Word(next))
            }
            _ if lacks_a_subject => return None,
            Sequel::Serving(needed) if needed > gives => return None,
            Sequel::AnEffect => {
                let next = self.within(&format!("{written}, "), "", WordPlace::Effect, Sequel::Nothing);
                PickOutcome::Ask(WHAT_HAPPENS, Chooser::Word(Self { focus: gives, ..next }))
            }
            Sequel::Nothing | Sequel::Serving(_) => PickOutcome::Edits(vec![self.writing(&written, edited)]),
        };
        Some(Pick { label: written, about: word.about.clone(), outcome })
    }

    fn writing(&self, word: &str, edited: &EditedLevel) -> Edit {
        let (path, whole) = (self.path.clone(), format!("{}{word}{}", self.before, self.after));
        match edited.find(&path) {
            _ if !self.is_added => Edit::Set(path, whole),
            Some(only) if !only.is_a_list(edited.source()) => {
                Edit::Set(path, format!("[{}, {whole}]", only.text(edited.source())))
            }
            _ => Edit::Append(path, vec![whole]),
        }
    }
}
