//! Choosing between two halls: a reward, a ware, an answer to an event, a card to work on, or an exit.

use bevy::prelude::*;

use super::{
    DescentMode,
    playing::{self, Playing, ShowPlaying},
};
use crate::{
    descent::{Decision, Run, RunStage},
    grid::Heading,
    window::{
        input::{AddActions, Control, ScreenAction},
        notices::Notices,
        saves::RunKeeper,
        sound::Cue,
        state::has_focus,
        ui::wrap_round,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<ChoiceAction, _>(has_focus(DescentMode::Choosing)).add_observer(carry_out);
}

/// Where the player has got to in making one choice. It begins anew whenever the run moves on.
#[derive(Component, Clone, Copy, Default)]
pub(super) struct Choosing {
    /// The place of an offer that the player has picked, and must now choose a card for.
    pub offer: Option<usize>,
    /// A place in [`Self::entries`].
    pub highlight: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ChoiceEntry {
    /// It is listed even if the party cannot take it.
    Offer(usize),
    Decision(Decision),
    /// Leads from the cards back to the offers.
    Back,
}

impl Choosing {
    pub fn entries(self, run: &Run) -> Vec<ChoiceEntry> {
        let decisions = |list: Vec<Decision>| list.into_iter().map(ChoiceEntry::Decision);
        match (run.stage(), self.offer) {
            (RunStage::Choosing { .. }, Some(offer)) => {
                decisions(run.ways_to_take(offer)).chain([ChoiceEntry::Back]).collect()
            }
            (RunStage::Choosing { offers, .. }, None) => (0..offers.len())
                .map(ChoiceEntry::Offer)
                .chain([ChoiceEntry::Decision(Decision::Skip)])
                .collect(),
            (RunStage::AtAFork, _) => decisions(run.decisions()).collect(),
            (RunStage::InAHall | RunStage::Won | RunStage::Lost, _) => Vec::new(),
        }
    }
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum ChoiceAction {
    Move(i32),
    Highlight(usize),
    /// Takes the highlighted entry.
    Take,
    /// Takes the entry at this place.
    TakeAt(usize),
    Back,
}

impl ScreenAction for ChoiceAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Arrow(Heading::West), Self::Move(-1)),
        (Control::Arrow(Heading::North), Self::Move(-1)),
        (Control::Arrow(Heading::East), Self::Move(1)),
        (Control::Arrow(Heading::South), Self::Move(1)),
        (Control::Card(0), Self::Highlight(0)),
        (Control::Card(1), Self::Highlight(1)),
        (Control::Card(2), Self::Highlight(2)),
        (Control::Confirm, Self::Take),
        (Control::Back, Self::Back),
    ];
}

fn carry_out(
    action: On<ChoiceAction>,
    screen: Single<(&Playing, &mut Choosing)>,
    mut runs: RunKeeper,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (Playing::Run(kept), mut choosing) = screen.into_inner() else { return };
    let (run, entries) = (&kept.run, choosing.entries(&kept.run));
    let entry = match *action {
        ChoiceAction::Move(steps) => {
            return choosing.highlight = wrap_round(choosing.highlight, steps, entries.len());
        }
        ChoiceAction::Highlight(place) => {
            return choosing.highlight = place.min(entries.len().saturating_sub(1));
        }
        ChoiceAction::Take => entries.get(choosing.highlight),
        ChoiceAction::TakeAt(place) => entries.get(place),
        ChoiceAction::Back if choosing.offer.is_some() => Some(&ChoiceEntry::Back),
        ChoiceAction::Back => return commands.set_state(DescentMode::Gate),
    };
    let decision = match entry {
        None => return,
        Some(ChoiceEntry::Back) => {
            return *choosing = Choosing { offer: None, highlight: choosing.offer.unwrap_or(0) };
        }
        Some(&ChoiceEntry::Decision(decision)) => decision,
        Some(&ChoiceEntry::Offer(offer)) => match run.ways_to_take(offer)[..] {
            [] => {
                return notices
                    .tell(run.offers()[offer].obstacle(&run.descent, &run.party).unwrap_or_default());
            }
            [decision @ Decision::Take { change: None, .. }] => decision,
            _ => return *choosing = Choosing { offer: Some(offer), highlight: 0 },
        },
    };
    let mut kept = kept.clone();
    if playing::decide(decision, &mut kept, &mut runs) {
        commands.trigger(if matches!(decision, Decision::Take { .. }) { Cue::Pickup } else { Cue::Tick });
        commands.trigger(ShowPlaying(Playing::Run(kept)));
    }
}
