//! The hall of a descent that is on the stage, and playing it with a party, a deck and relics of the maker's choice.

use bevy::prelude::*;

use super::{
    EditedLevel, EditorFocus, Tools,
    picks::{Chooser, Pick, PickOutcome},
    row::{InspectorRow, RowKind},
};
use crate::{
    descent::{Hall, HallRequest, Party},
    level::{
        descent::{Act, Descent, HallPlan, RunStart},
        limits,
    },
    level_file::{PathStep, schema::Choices},
    pieces::{Dice, Hazard},
    window::{
        input::{AddActions, Control, ScreenAction},
        navigation::OpenSampleHall,
        notices::Notices,
        state::has_focus,
        ui::wrap_round,
    },
};

pub(super) fn plugin(app: &mut App) {
    let is_a_descent = |edited: Query<&EditedLevel>| edited.iter().any(|edited| edited.descent.is_some());
    for focus in EditorFocus::EDITING {
        app.add_actions::<SampleAction, _>(has_focus(focus).and_then(is_a_descent));
    }
    app.add_observer(carry_out);
}

/// All is held by name, so that it outlasts edits. What no longer names anything is passed over.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Sample {
    pub hall: String,
    seed: u64,
    /// This counts the ranks above the first.
    handicap: usize,
    heroes: Vec<String>,
    /// With `None`, it is the party's first deck and each of the file's own cards.
    deck: Option<Vec<String>>,
    /// With `None`, they are all the file's own relics.
    relics: Option<Vec<String>>,
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum SampleAction {
    /// Moves along the descent's halls by this many.
    ShiftHall(i32),
    ShiftSeed(i32),
    ShiftRank(i32),
    Play,
}

impl ScreenAction for SampleAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::PreviousPaint, Self::ShiftHall(-1)),
        (Control::NextPaint, Self::ShiftHall(1)),
        (Control::NextAnswer, Self::ShiftSeed(1)),
        (Control::SetPar, Self::Play),
    ];
}

fn carry_out(
    action: On<SampleAction>,
    editor: Single<(&EditedLevel, &mut Tools)>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (edited, mut tools) = editor.into_inner();
    let Some(descent) = playable(edited) else {
        return notices.tell("It has no halls until the errors below are mended.");
    };
    let sample = &mut tools.sample;
    match *action {
        SampleAction::ShiftHall(_) if edited.is_in_a_hall() => {}
        SampleAction::ShiftHall(steps) => {
            let names: Vec<_> = halls(descent).map(|(_, plan)| &plan.name).collect();
            let now = names.iter().position(|&name| *name == sample.hall).unwrap_or(0);
            sample.hall.clone_from(names[wrap_round(now, steps, names.len())]);
        }
        SampleAction::ShiftSeed(steps) => sample.seed = sample.seed.saturating_add_signed(steps.into()),
        SampleAction::ShiftRank(steps) => {
            sample.handicap = wrap_round(sample.start(descent).rank - 1, steps, descent.highest_rank());
        }
        SampleAction::Play if let Some((hall, descent)) = sample.make(edited).zip(edited.descent.clone()) => {
            commands.trigger(OpenSampleHall { descent, hall });
        }
        SampleAction::Play => {}
    }
}

fn playable(edited: &EditedLevel) -> Option<&Descent> {
    edited.descent.as_deref().filter(|_| edited.errors.is_empty())
}

fn halls(descent: &Descent) -> impl Iterator<Item = (&Act, &HallPlan)> {
    descent.acts.iter().flat_map(|act| act.halls.iter().map(move |plan| (act, plan)))
}

impl Sample {
    /// Returns `None` unless the level is a descent that has no errors.
    pub fn make(&self, edited: &EditedLevel) -> Option<Hall> {
        let descent = playable(edited)?;
        let ((act, plan), start, pieces) = (self.plan(edited)?, self.start(descent), &descent.pieces);
        let party = Party {
            deck: self
                .deck(edited, descent)
                .iter()
                .filter_map(|name| Some(pieces.hazard(name)?.id))
                .collect(),
            relics: self.relics(edited, descent).iter().filter_map(|name| pieces.relic(name)).collect(),
            ..Party::setting_out(descent, &start)
        };
        let request = HallRequest {
            descent,
            plan,
            look: act.look,
            exits: 2,
            rank: start.rank,
            dice: Dice::new(self.seed),
        };
        Some(request.make_for(&party).0)
    }

    /// A hall that is being drawn is always the sample.
    fn plan<'a>(&self, edited: &'a EditedLevel) -> Option<(&'a Act, &'a HallPlan)> {
        let drawn = edited.find(&[PathStep::Field("name")]).filter(|_| edited.is_in_a_hall());
        let wanted = drawn.and_then(|name| name.string(edited.source())).unwrap_or(self.hall.clone());
        halls(playable(edited)?).min_by_key(|(_, plan)| plan.name != wanted)
    }

    pub fn in_words(&self, edited: &EditedLevel) -> Option<String> {
        Some(format!("{}, seed {}", self.plan(edited)?.1.name, self.seed))
    }

    fn start(&self, descent: &Descent) -> RunStart {
        let rank = descent.highest_rank().min(self.handicap + 1);
        let start = RunStart { rank, heroes: self.heroes.clone(), ..self.seed.into() };
        let places = start.party_in(descent).unwrap_or_else(|_| (0..descent.party_size).collect());
        RunStart { heroes: descent.names_of(&places), ..start }
    }

    fn deck(&self, edited: &EditedLevel, descent: &Descent) -> Vec<String> {
        self.deck.clone().unwrap_or_else(|| {
            let name = |&card: &Hazard| descent.pieces[card].name.written().to_owned();
            let first = Party::setting_out(descent, &self.start(descent)).deck;
            let own = descent.cards.iter().filter(|card| !first.contains(card)).map(name);
            first.iter().map(name).chain(own.filter(|name| edited.defines(name))).collect()
        })
    }

    fn relics(&self, edited: &EditedLevel, descent: &Descent) -> Vec<String> {
        self.relics.clone().unwrap_or_else(|| {
            let names = descent.relics.iter().map(|&relic| descent.pieces[relic].name.written().to_owned());
            names.filter(|name| edited.defines(name)).collect()
        })
    }

    pub fn rows(&self, edited: &EditedLevel) -> Vec<InspectorRow> {
        use SampleChooser::*;
        let Some((descent, (_, plan))) = playable(edited).zip(self.plan(edited)) else { return Vec::new() };
        let start = self.start(descent);
        let choosing = |label, value: &str, help, chooser| {
            InspectorRow::new(label, value.into(), help, RowKind::Choose(Chooser::Sample(chooser)))
        };
        let adding = |label, help, chooser| {
            InspectorRow::button(label, help, RowKind::Choose(Chooser::Sample(chooser)))
        };
        let mut rows = vec![
            InspectorRow::button(
                "Play this hall",
                "Nothing of it is kept.",
                RowKind::Sample(SampleAction::Play),
            ),
            choosing("hall", &plan.name, "Any hall of any act.", Hall),
            InspectorRow::new(
                "seed",
                self.seed.to_string(),
                "Each lays the hall out anew.",
                RowKind::SampleSeed,
            ),
            InspectorRow::new("rank", start.rank.to_string(), "How hard it is.", RowKind::SampleRank),
        ];
        rows.extend(
            start
                .heroes
                .iter()
                .enumerate()
                .map(|(place, name)| choosing("hero", name, "Who goes in.", Hero(place))),
        );
        let deck = self.deck(edited, descent);
        rows.extend(
            deck.iter()
                .enumerate()
                .map(|(place, name)| choosing("card", name, "It is in the deck.", Card(place))),
        );
        rows.extend(
            (deck.len() < limits::DECK)
                .then(|| adding("+ Add a card", "To this sample's deck.", Card(deck.len()))),
        );
        let relics = self.relics(edited, descent);
        rows.extend(
            relics
                .iter()
                .enumerate()
                .map(|(place, name)| choosing("relic", name, "The party has it.", Relic(place))),
        );
        rows.push(adding("+ Add a relic", "For this sample alone.", Relic(relics.len())));
        rows
    }
}

/// Each but the first has a place in its list. One past the end adds to that list.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SampleChooser {
    Hall,
    Hero(usize),
    Card(usize),
    Relic(usize),
}

impl SampleChooser {
    pub fn picks(self, edited: &EditedLevel, sample: &Sample) -> Vec<Pick> {
        let Some(descent) = playable(edited) else { return Vec::new() };
        let (pieces, now) = (&descent.pieces, || sample.clone());
        let changing = |list: Vec<String>,
                        place: usize,
                        names: Vec<String>,
                        with: &dyn Fn(Vec<String>) -> Sample| {
            let with_only = |name: Option<&String>| {
                let rest = list.iter().skip(place + 1);
                PickOutcome::Sample(with(list.iter().take(place).chain(name).chain(rest).cloned().collect()))
            };
            let can_go = place < list.len() && !matches!(self, Self::Hero(_));
            let removal = can_go.then(|| Pick { outcome: with_only(None), ..Pick::removing(&[]) });
            removal
                .into_iter()
                .chain(names.iter().map(|name| Pick::of_a_name(name, pieces, with_only(Some(name)))))
                .collect()
        };
        match self {
            Self::Hall => {
                let pick = |(act, plan): (&Act, &HallPlan)| Pick {
                    label: plan.name.clone(),
                    about: format!("A {:?} of {}. {}", plan.kind, act.name, plan.story),
                    outcome: PickOutcome::Sample(Sample { hall: plan.name.clone(), ..now() }),
                };
                halls(descent).map(pick).collect()
            }
            Self::Hero(place) => {
                let party = sample.start(descent).heroes;
                let mut others = descent.names_of(&Vec::from_iter(0..descent.heroes.len()));
                others.retain(|name| !party.contains(name) || party.get(place) == Some(name));
                changing(party, place, others, &|heroes| Sample { heroes, ..now() })
            }
            Self::Card(place) => {
                let with = |deck| Sample { deck: Some(deck), ..now() };
                changing(sample.deck(edited, descent), place, Choices::Hazards.names(pieces), &with)
            }
            Self::Relic(place) => {
                let with = |relics| Sample { relics: Some(relics), ..now() };
                changing(sample.relics(edited, descent), place, Choices::Relics.names(pieces), &with)
            }
        }
    }
}
