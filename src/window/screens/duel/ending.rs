//! After a match: its verdict, watching it again, finishing it against a bot, and asking for a rematch.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::DuelMode;
use crate::{
    board::{CurrentLevel, Progress, sighting::DuelSeat, tale},
    net::{
        duel::{self, DuelOutcome, DuelSetup, MatchRecord},
        link::Link,
        matches::{Match, Seating, ask_for_rematch},
    },
    window::{
        art::{
            Ink,
            lettering::{DEFEAT, VICTORY},
        },
        hud::{BoardLayout, ClockAction, VerdictFrame, add_title, on_a_rematch, verdict_frame},
        input::{AddActions, Control, ScreenAction},
        notices::Notices,
        playback::Playback,
        state::has_focus,
        ui::{AddPanels, Canvas, Containers, Mood, button_row, key_button, text},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<EndingAction, _>(has_focus(DuelMode::Ended)).add_observer(after_the_match);
    app.add_actions::<ReplayAction, _>(has_focus(DuelMode::Replay)).add_observer(during_the_replay);
    app.add_actions::<ClockAction, _>(has_focus(DuelMode::Replay));
    for mode in [DuelMode::Ended, DuelMode::Replay] {
        app.add_panels(mode, verdict.run_if(resource_exists::<DuelSetup>));
    }
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
enum EndingAction {
    /// Finishes a match that the other player left, or else watches the match again.
    GoOn,
    Rematch(Seating),
}

impl ScreenAction for EndingAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Confirm, Self::GoOn),
        (Control::Restart, Self::Rematch(Seating::Swapped)),
        (Control::NewDice, Self::Rematch(Seating::Same)),
    ];
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum ReplayAction {
    StepBack,
    Restart,
    Rematch(Seating),
}

impl ScreenAction for ReplayAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Rewind, Self::StepBack),
        (Control::Restart, Self::Restart),
        (Control::TakeOver, Self::Rematch(Seating::Swapped)),
        (Control::NewDice, Self::Rematch(Seating::Same)),
    ];
}

fn after_the_match(action: On<EndingAction>, mut commands: Commands) {
    match *action {
        EndingAction::GoOn => commands.queue(|world: &mut World| {
            if let Err(error) = go_on(world) {
                world.resource_mut::<Notices>().tell(format!("The host's arena is not valid: {error}"));
            }
        }),
        EndingAction::Rematch(seating) => {
            commands.queue(move |world: &mut World| ask_for_rematch(world, seating))
        }
    }
}

fn go_on(world: &mut World) -> anyhow::Result<()> {
    if world.resource::<DuelSetup>().was_deserted() {
        return duel::finish_against_a_bot(world);
    }
    if let Some(record) = world.get_resource::<MatchRecord>() {
        Playback::replay(record.on(record.level()?), record.turns).start(world);
        world.resource_mut::<NextState<DuelMode>>().set(DuelMode::Replay);
    }
    Ok(())
}

fn during_the_replay(action: On<ReplayAction>, progress: Res<Progress>, mut commands: Commands) {
    match *action {
        ReplayAction::StepBack => commands.trigger(ClockAction::Seek(progress.turn.saturating_sub(1))),
        ReplayAction::Restart => commands.trigger(ClockAction::Seek(0)),
        ReplayAction::Rematch(seating) => {
            commands.queue(move |world: &mut World| ask_for_rematch(world, seating))
        }
    }
}

/// How the duel stands between its matches.
#[derive(SystemParam)]
struct Standing<'w> {
    setup: Res<'w, DuelSetup>,
    current: Res<'w, Match>,
    record: Option<Res<'w, MatchRecord>>,
    link: Res<'w, Link>,
}

fn verdict(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    mode: Res<State<DuelMode>>,
    Standing { setup, current, record, link }: Standing,
    level: Res<CurrentLevel>,
    progress: Res<Progress>,
) {
    let Some(result) = setup.result else { return };
    let VerdictFrame { mut headline, mut words, mut left, right } = verdict_frame(&mut canvas, &layout);
    match (result.outcome, setup.seat) {
        (DuelOutcome::HeroWon, DuelSeat::Hero) | (DuelOutcome::KeeperWon, DuelSeat::Keeper) => {
            add_title(&mut headline, VICTORY)
        }
        (DuelOutcome::HeroWon | DuelOutcome::KeeperWon, _) => add_title(&mut headline, DEFEAT),
        (DuelOutcome::Stopped | DuelOutcome::PeerLeft, _) => {
            headline.middle().add(text("Broken off", Ink::GOLD).large());
        }
    }

    let sentence = match (on_a_rematch(&current, &link), progress.outcome) {
        (Some(words), _) => words.into(),
        (None, Some(outcome)) => tale::verdict(outcome, &progress, &level),
        (None, None) if *mode == DuelMode::Replay => "This is how it came about.".into(),
        (None, None) => String::new(),
    };
    words.add(text(sentence, Ink::SILVER).rows(2));

    let mut buttons = left.inside(left.max_rect().union(right.max_rect()));
    if setup.was_deserted() && record.is_some() {
        return button_row(
            &mut buttons,
            0.0,
            [key_button("Finish against a bot", EndingAction::GoOn).mood(Mood::Lit)],
        );
    }
    let rematches = [("Again", Seating::Same), ("Swap", Seating::Swapped)];
    let if_present = Mood::enabled_if(current.is_the_rival_present(&link));
    if *mode == DuelMode::Replay {
        let button = |(label, seating)| key_button(label, ReplayAction::Rematch(seating)).mood(if_present);
        return button_row(&mut buttons, 2.0, rematches.map(button));
    }
    let watch = key_button("Watch", EndingAction::GoOn).mood(Mood::enabled_if(record.is_some()));
    let button = |(label, seating)| key_button(label, EndingAction::Rematch(seating)).mood(if_present);
    button_row(&mut buttons, 2.0, [watch].into_iter().chain(rematches.map(button)));
}
