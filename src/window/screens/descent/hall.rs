//! What the player can do in a hall: try a card, move it, take it back, and end the turn.
//!
//! The run has the true board, and is what is saved. The window plays each turn again on its own board, for the
//! news that its sprites and its log need. A card that is being tried lies only on the window's.

use bevy::prelude::*;

use super::{
    DescentMode, OpenedDescent,
    cheers::TurnPlayed,
    playing::{self, Playing},
};
use crate::{
    board::{Order, Placer, Progress},
    descent::{Decision, Play, Run},
    grid::Heading,
    pieces::{Hazard, Placement},
    window::{
        camera::StagePointer,
        input::{AddActions, Control, ScreenAction},
        notices::Notices,
        saves::RunKeeper,
        session::{self, Aim, Session},
        state::has_focus,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<HallAction, _>(has_focus(DescentMode::Hall));
    app.add_observer(carry_out).add_observer(follow_the_pointer.run_if(in_state(DescentMode::Hall)));
}

/// What the player has chosen so far on this turn.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub(super) struct CardChoice {
    /// The place in the hand of the card that is held, or that is being tried.
    pub slot: Option<usize>,
    /// Where that card has been put down.
    pub tried: Option<Placement>,
}

impl CardChoice {
    /// Returns what ending the turn would play, which is always what the forecast shows.
    pub fn play(self, aim: Aim, session: &Session, placer: &Placer) -> Play {
        self.tried.or(aim.placement(&session.level).filter(|&held| placer.check(held).is_ok()))
    }
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum HallAction {
    Pick(usize),
    PickNext,
    Move(Heading),
    /// Puts the card down at the cursor, or picks it up again from there.
    UseCursor,
    TakeBack,
    /// Once the hall is over, this leads on to whatever follows it.
    EndTurn,
    Leave,
}

impl ScreenAction for HallAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Card(0), Self::Pick(0)),
        (Control::Card(1), Self::Pick(1)),
        (Control::Card(2), Self::Pick(2)),
        (Control::NextCard, Self::PickNext),
        (Control::Arrow(Heading::North), Self::Move(Heading::North)),
        (Control::Arrow(Heading::East), Self::Move(Heading::East)),
        (Control::Arrow(Heading::South), Self::Move(Heading::South)),
        (Control::Arrow(Heading::West), Self::Move(Heading::West)),
        (Control::Confirm, Self::UseCursor),
        (Control::Rewind, Self::TakeBack),
        (Control::PutBack, Self::TakeBack),
        (Control::PlayPause, Self::EndTurn),
        (Control::Back, Self::Leave),
    ];
}

fn follow_the_pointer(pointer: On<StagePointer>, mut aim: Single<&mut Aim>, mut commands: Commands) {
    match *pointer {
        StagePointer::Moved(cell) => aim.point_at(cell),
        StagePointer::Pressed => commands.trigger(HallAction::UseCursor),
        StagePointer::RightClicked => commands.trigger(HallAction::TakeBack),
        StagePointer::Released => {}
    }
}

fn carry_out(
    action: On<HallAction>,
    screen: Single<(&Playing, &CardChoice)>,
    session: Res<Session>,
    progress: Res<Progress>,
    mut aim: Single<&mut Aim>,
    mut commands: Commands,
) {
    let (playing, &CardChoice { slot, tried }) = *screen;
    let hand = playing.hall().hand();
    let in_hand = |slot| (slot < hand.len()).then_some(slot);
    match *action {
        // A run that is over is no longer saved, so its ending is told now or never.
        HallAction::Leave if playing.run().is_some_and(Run::is_over) => {
            commands.set_state(DescentMode::Ending)
        }
        HallAction::Leave => commands.set_state(DescentMode::Gate),
        HallAction::Move(way) => aim.step(way, session.level.map.area().grown(-1)),
        HallAction::EndTurn if progress.outcome.is_some() => match playing {
            Playing::Lesson(_) => commands.set_state(DescentMode::Gate),
            Playing::Run(_) => commands.run_system_cached_with(playing::show, playing.clone()),
        },
        _ if progress.outcome.is_some() => {}
        HallAction::Pick(place) => {
            let is_put_back = slot == Some(place) && tried.is_none();
            commands.run_system_cached_with(hold, if is_put_back { None } else { in_hand(place).or(slot) });
        }
        HallAction::PickNext => {
            commands.run_system_cached_with(hold, in_hand(slot.map_or(0, |slot| slot + 1)))
        }
        HallAction::TakeBack => commands.run_system_cached_with(hold, None),
        HallAction::UseCursor if let (Some(slot), Some(cell)) = (slot, aim.cell) => {
            let placement = session.level.pieces[hand[slot]].at(cell);
            commands.run_system_cached_with(hold, Some(slot));
            if tried != Some(placement) {
                commands.queue(move |world: &mut World| try_out(world, placement));
            }
        }
        HallAction::UseCursor => {}
        HallAction::EndTurn => commands.run_system_cached(end_the_turn),
    }
}

/// Takes up the card at this place in the hand, or none. A card that was being tried comes off the board.
fn hold(
    In(slot): In<Option<usize>>,
    screen: Single<(&Playing, &mut CardChoice)>,
    session: Res<Session>,
    mut commands: Commands,
) {
    let (playing, mut choice) = screen.into_inner();
    if let Some(tried) = choice.tried {
        commands.queue(session.clone().lifted(tried));
    }
    *choice = CardChoice { slot, tried: None };
    let hand = playing.hall().hand();
    // This must follow the lifting, which starts the session again and so takes up its first card.
    commands.run_system_cached_with(set_the_aim, slot.map(|slot| hand[slot]));
}

fn set_the_aim(In(card): In<Option<Hazard>>, mut aim: Single<&mut Aim>) {
    aim.hazard = card;
}

/// If the rules refuse the cell, the card stays in hand and the tip says why.
fn try_out(world: &mut World, placement: Placement) {
    if session::give_order(world, Order::Place(placement)).is_ok() {
        let mut commands = world.commands();
        commands.run_system_cached_with(set_the_aim, None);
        let note = |In(tried), mut choice: Single<&mut CardChoice>| choice.tried = tried;
        commands.run_system_cached_with(note, Some(placement));
    }
}

fn end_the_turn(
    screen: Single<(&OpenedDescent, &mut Playing, &mut CardChoice)>,
    session: Res<Session>,
    placer: Placer,
    mut aim: Single<&mut Aim>,
    mut runs: RunKeeper,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (opened, mut playing, mut choice) = screen.into_inner();
    let play = choice.play(**aim, &session, &placer);
    if choice.slot.is_some() && play.is_none() {
        return notices.tell("You are holding a card. Put it where it can go, or put it back to pass.");
    }
    if let Some(step) = playing.lesson_step(opened).filter(|step| step.play != play) {
        return notices.tell(match step.play {
            Some(wanted) => {
                format!("First put the {} on the marked cell.", session.level.pieces[wanted.hazard].name)
            }
            None => "Keep your cards for now: take this one back.".into(),
        });
    }
    let checked = "the window's board has the same rules";
    match &mut *playing {
        Playing::Lesson(hall) => hall.play(play).expect(checked),
        Playing::Run(kept) => {
            let next = kept.run.just_after(Decision::Play(play)).expect(checked);
            if !runs.move_on(kept, next) {
                return;
            }
        }
    }
    let is_on_the_board = std::mem::take(&mut *choice).tried.is_some();
    aim.hazard = None;
    notices.clear();
    commands.queue(move |world: &mut World| {
        if let Some(placement) = play.filter(|_| !is_on_the_board) {
            session::give_order(world, Order::Place(placement)).expect(checked);
        }
        session::advance(world);
        world.trigger(TurnPlayed);
    });
}
