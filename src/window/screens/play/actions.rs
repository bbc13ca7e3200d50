//! What the player can do on any board: aim, place a hazard, lift it again, go back in time, and leave.

use bevy::prelude::*;

use super::{
    hunt::HuntAction,
    part::{Driver, HuntState, borrow_a_hand, is_racing, is_the_players_game},
};
use crate::{
    board::{Order, Outcome, Placer, Progress},
    grid::Heading,
    level::fresh_seed,
    pieces::Action,
    window::{
        camera::StagePointer,
        hud::{ClockAction, HandAction},
        input::{AddActions, Control, ScreenAction},
        navigation::{HasNextLevel, OpenNextLevel, after_asking, go_home},
        playback::{self, Playback},
        session::{Aim, BoardChanged, ExplorerPlans, Liftable, take_up},
        state::{Screen, has_focus},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<PlayAction, _>(has_focus(Screen::Play));
    let has_a_hand = |playback: Option<Res<Playback>>, hunt: Res<HuntState>| {
        playback.is_some_and(|playback| hunt.may_hold_a_card(&playback))
    };
    app.add_actions::<HandAction, _>(has_focus(Screen::Play).and_then(has_a_hand));
    // A running clock would only burn a racer's moves.
    app.add_actions::<ClockAction, _>(has_focus(Screen::Play).and_then(not(is_racing)));
    app.add_actions::<WaitAMove, _>(has_focus(Screen::Play).and_then(is_racing));
    app.add_observer(|_: On<WaitAMove>, mut commands: Commands| commands.trigger(ClockAction::Step));
    app.add_observer(carry_out);
    app.add_observer(follow_the_pointer.run_if(in_state(Screen::Play)));
    app.add_observer(replace_a_spent_card.run_if(in_state(Screen::Play).and_then(is_the_players_game)));
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum PlayAction {
    /// Moves the cursor, or walks the explorer if the player leads it with an empty hand.
    Move(Heading),
    /// Places or lifts a hazard at the cursor, or walks the explorer toward it.
    UseCursor,
    /// Goes on to the next level after a win, blasts if the player leads the explorer, or else uses the
    /// cursor.
    Confirm,
    /// Lifts the hazard at the cursor, or else puts back the one in hand.
    PutBack,
    Rewind,
    Restart,
    RestartWithNewDice,
    /// Adds some hazards to the hand, in a level that deals none.
    Borrow,
    Leave,
}

impl ScreenAction for PlayAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Arrow(Heading::North), Self::Move(Heading::North)),
        (Control::Arrow(Heading::East), Self::Move(Heading::East)),
        (Control::Arrow(Heading::South), Self::Move(Heading::South)),
        (Control::Arrow(Heading::West), Self::Move(Heading::West)),
        (Control::Confirm, Self::Confirm),
        (Control::PutBack, Self::PutBack),
        (Control::Rewind, Self::Rewind),
        (Control::Restart, Self::Restart),
        (Control::NewDice, Self::RestartWithNewDice),
        (Control::Borrow, Self::Borrow),
        (Control::Back, Self::Leave),
    ];
}

/// A racer stands still for one move.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) struct WaitAMove;

impl ScreenAction for WaitAMove {
    const CONTROLS: &[(Control, Self)] = &[(Control::Step, Self)];
}

fn follow_the_pointer(pointer: On<StagePointer>, mut aim: Single<&mut Aim>, mut commands: Commands) {
    match *pointer {
        StagePointer::Moved(cell) => aim.point_at(cell),
        StagePointer::Pressed => commands.trigger(PlayAction::UseCursor),
        StagePointer::RightClicked => commands.trigger(PlayAction::PutBack),
        StagePointer::Released => {}
    }
}

fn carry_out(
    action: On<PlayAction>,
    (playback, hunt, progress): (Res<Playback>, Res<HuntState>, Res<Progress>),
    placer: Placer,
    next_level: Option<Res<HasNextLevel>>,
    (plans, liftable): (Res<ExplorerPlans>, Res<Liftable>),
    mut aim: Single<&mut Aim>,
    mut commands: Commands,
) {
    use PlayAction::*;
    // With an empty hand the arrows have nothing to aim, and a gamepad has no other way to walk.
    let is_walking = matches!(hunt.driver, Driver::Player) && aim.hazard.is_none();
    match *action {
        Move(way) if is_walking => commands.trigger(HuntAction::Head(way)),
        Move(way) => aim.step(way, playback.level.map.area()),
        Confirm if progress.outcome == Some(Outcome::Won) => {
            if next_level.is_some() {
                commands.trigger(OpenNextLevel);
            }
        }
        UseCursor | Confirm | PutBack if let Some(placed) = aim.to_lift(&liftable, &placer) => {
            commands.queue(playback.clone().lifted(placed));
            commands.queue(move |world: &mut World| take_up(world, Some(placed.hazard)));
        }
        Confirm if is_walking && !hunt.is_contested() => commands.trigger(HuntAction::Act(Action::Blast)),
        UseCursor
            if is_walking
                && let Some(way) = plans.first.as_ref().and_then(|plan| aim.way_for(plan.walker)) =>
        {
            commands.trigger(HuntAction::Head(way));
        }
        UseCursor | Confirm => {
            let Some(placement) = aim.placement(&playback.level) else { return };
            commands.queue(move |world: &mut World| {
                // The tip beside the cursor already says why a cell is refused.
                let _ = playback::give_order(world, Order::Place(placement));
            });
        }
        PutBack => aim.hazard = None,
        Rewind => commands.queue(playback.clone().rewound()),
        Restart => commands.queue(after_asking("Start again", playback.clone().restarted(playback.seed))),
        RestartWithNewDice if playback.level.seed.is_none() => {
            commands.queue(after_asking("Start again", playback.clone().restarted(fresh_seed())))
        }
        Borrow if hunt.may_borrow(&playback) => commands.queue(borrow_a_hand),
        RestartWithNewDice | Borrow => {}
        Leave => commands.queue(go_home),
    }
}

/// A card that can no longer be played gives way to the next that can. Someone who plays a hunt's first turn without
/// choosing a part is watching, and gets their first card then.
fn replace_a_spent_card(
    _: On<BoardChanged>,
    playback: Res<Playback>,
    hunt: Res<HuntState>,
    placer: Placer,
    mut aim: Single<&mut Aim>,
    progress: Res<Progress>,
) {
    let has_begun_to_watch =
        progress.turn == 1 && aim.hazard.is_none() && hunt.awaits_a_role(&playback.clone().at_turn(0));
    if has_begun_to_watch || aim.hazard.is_some_and(|held| placer.allows(held).is_err()) {
        aim.draw_a_card(&playback.level, &placer);
    }
}
