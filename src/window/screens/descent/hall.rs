//! What the player can do in a hall: try a card, move it, take it back, look ahead, and end the turn.
//!
//! The hall plays each turn, and the window is shown the result. A card that is being tried is no part of the hall.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    DescentMode, OpenedDescent,
    cheers::TurnPlayed,
    playing::{self, Playing, ShowPlaying},
    walking_out::WalkingOut,
};
use crate::{
    board::{News, Placer},
    descent::{Play, PlayedTurn, Run},
    grid::{Area, Heading},
    level::{FORESIGHT, Level},
    pieces::{Placement, Tile},
    window::{
        camera::StagePointer,
        input::{AddActions, Control, InputDevice, ScreenAction},
        navigation::go_home,
        notices::Notices,
        saves::RunKeeper,
        session::{self, Aim, Clock, Liftable, Purpose},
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
    /// The board on show is that of this many turns from now.
    pub turns_ahead: u32,
}

impl CardChoice {
    /// Returns what ending the turn would play, which is always what the forecast shows.
    pub fn play(self, aim: Aim, placer: &Placer) -> Play {
        self.tried.or(aim.placement(placer.level()).filter(|&held| placer.check(held).is_ok()))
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
    /// Shows the board as it will be after this many turns.
    LookAhead(u32),
    /// Looks one turn further ahead, or from the last turn back at the present.
    LookFurther,
    ChangeSpeed,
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
        (Control::Step, Self::LookFurther),
        (Control::Speed, Self::ChangeSpeed),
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

/// The hall, and what the player is doing with this turn.
#[derive(SystemParam)]
struct PlayersTurn<'w, 's> {
    playing: Single<'w, 's, &'static mut Playing>,
    choice: Single<'w, 's, &'static mut CardChoice>,
    opened: Single<'w, 's, &'static OpenedDescent>,
    aim: Single<'w, 's, &'static mut Aim>,
    walking_out: Query<'w, 's, &'static WalkingOut>,
    placer: Placer<'w, 's>,
    device: Res<'w, InputDevice>,
    clock: ResMut<'w, Clock>,
    runs: RunKeeper<'w>,
    notices: ResMut<'w, Notices>,
    commands: Commands<'w, 's>,
}

fn carry_out(action: On<HallAction>, mut turn: PlayersTurn) {
    let CardChoice { slot, tried, turns_ahead } = **turn.choice;
    let hall = turn.playing.hall();
    let (hand, level, is_over) = (hall.hand(), hall.level.clone(), hall.progress().outcome.is_some());
    let in_hand = |slot| (slot < hand.len()).then_some(slot);
    if let HallAction::Pick(_) = *action {
        turn.aim.forget_a_tap(*turn.device);
    }
    match *action {
        HallAction::ChangeSpeed => turn.clock.change_speed(),
        // A turn is ended only from the present, where the player can see it played.
        HallAction::TakeBack | HallAction::Leave | HallAction::EndTurn if turns_ahead > 0 => {
            turn.look_ahead(0)
        }
        HallAction::UseCursor if turns_ahead > 0 => {}
        // A run that is over is no longer saved, so its ending is told now or never.
        HallAction::Leave if turn.playing.run().is_some_and(Run::is_over) => {
            turn.commands.set_state(DescentMode::Ending)
        }
        HallAction::Leave if let Playing::Sample(_) = **turn.playing => turn.commands.queue(go_home),
        HallAction::Leave => turn.commands.set_state(DescentMode::Gate),
        HallAction::Move(way) => turn.aim.step(way, floor_of(&level)),
        HallAction::EndTurn if is_over => match turn.playing.clone() {
            Playing::Lesson(_) => turn.commands.set_state(DescentMode::Gate),
            Playing::Sample(_) => turn.commands.queue(go_home),
            run @ Playing::Run(_) => turn.commands.trigger(ShowPlaying(run)),
        },
        _ if is_over => {}
        HallAction::EndTurn if turn.is_walking_out() => turn.end(),
        _ if turn.is_walking_out() => {}
        HallAction::Pick(place) if slot == Some(place) && tried.is_none() => turn.hold(None),
        HallAction::Pick(place) => turn.hold(in_hand(place).or(slot)),
        HallAction::PickNext => turn.hold(in_hand(slot.map_or(0, |slot| slot + 1))),
        HallAction::TakeBack => turn.hold(None),
        HallAction::UseCursor if let (Some(slot), Some(cell)) = (slot, turn.aim.cell) => {
            let placement = level.pieces[hand[slot]].at(cell);
            turn.hold(Some(slot));
            if tried != Some(placement) {
                turn.try_out(placement);
            }
        }
        HallAction::UseCursor => {}
        HallAction::LookAhead(turns) => turn.look_ahead(turns),
        HallAction::LookFurther => turn.look_ahead((turns_ahead + 1) % (FORESIGHT + 1)),
        HallAction::EndTurn => turn.end(),
    }
}

/// Returns all of a hall but its outer walls and its stairs.
fn floor_of(level: &Level) -> Area {
    let floor = level.map.iter().filter(|(_, tile)| !matches!(tile, Tile::Wall | Tile::Cave));
    floor
        .map(|(cell, _)| cell.around(0))
        .reduce(|area, next| area.including(next.min))
        .unwrap_or(level.map.area())
}

impl PlayersTurn<'_, '_> {
    fn is_walking_out(&self) -> bool {
        !self.walking_out.is_empty()
    }

    /// Takes up the card at this place in the hand, or none. A card that was being tried comes off the board.
    fn hold(&mut self, slot: Option<usize>) {
        let hall = self.playing.hall();
        if self.choice.tried.is_some() || self.choice.turns_ahead > 0 {
            self.commands.queue(playing::show_hall(hall, Purpose::Play));
        }
        **self.choice = CardChoice { slot, ..default() };
        let card = slot.map(|slot| hall.hand()[slot]);
        self.commands.queue(move |world: &mut World| session::take_up(world, card));
    }

    /// If the rules refuse the cell, the card stays in hand and the tip says why.
    fn try_out(&mut self, placement: Placement) {
        let Ok(board) = self.playing.hall().with_card(placement) else { return };
        self.choice.tried = Some(placement);
        self.commands.insert_resource(Liftable(vec![placement]));
        self.commands.queue(move |world: &mut World| {
            session::take_up(world, None);
            session::show_change(world, &board, vec![News::Placed(placement)]);
        });
    }

    /// Shows a copy of the hall that has been played on for this many turns. A card that is aimed is put down first.
    ///
    /// Asking for the board that is already on show, as happens beyond a hall's end, leads back to the present.
    fn look_ahead(&mut self, turns: u32) {
        let CardChoice { slot, turns_ahead: shown, .. } = **self.choice;
        let play = self.choice.play(**self.aim, &self.placer);
        let mut hall = self.playing.hall().clone();
        let plays = [play].into_iter().chain(std::iter::repeat(None)).take(turns as usize);
        let mut played: Vec<_> = plays.map_while(|play| hall.play(play).ok()).collect();
        let turns_ahead = played.len() as u32;
        let Some(PlayedTurn { mut news, .. }) = played.pop().filter(|_| turns_ahead != shown) else {
            self.aim.forget_a_tap(*self.device);
            self.hold(slot);
            return play.into_iter().for_each(|placement| self.try_out(placement));
        };
        **self.choice = CardChoice { slot, tried: play, turns_ahead };
        if turns_ahead != shown + 1 {
            return self.commands.queue(playing::show_hall(&hall, Purpose::Play));
        }
        // The very next turn is seen to happen, but a victory that is only foreseen must not be sounded.
        news.retain(|news| !matches!(news, News::TurnEnded { outcome: Some(_), .. }));
        self.aim.hazard = None;
        self.commands.insert_resource(Liftable::default());
        self.commands.queue(move |world: &mut World| session::show_change(world, hall.board(), news));
    }

    fn end(&mut self) {
        let play = self.choice.play(**self.aim, &self.placer);
        if self.choice.slot.is_some() && play.is_none() {
            return self
                .notices
                .tell("You are holding a card. Put it where it can go, or put it back to pass.");
        }
        if let Some(step) = self.playing.lesson_step(&self.opened).filter(|step| step.play != play) {
            let pieces = &self.placer.level().pieces;
            return self.notices.tell(match step.play {
                Some(wanted) => format!("First put the {} on the marked cell.", pieces[wanted.hazard].name),
                None => "Keep your cards for now: take this one back.".into(),
            });
        }
        let checked = "the board on show is the hall's own";
        let played = match &mut **self.playing {
            Playing::Lesson(hall) | Playing::Sample(hall) => hall.play(play).expect(checked),
            Playing::Run(kept) => {
                let mut next = kept.run.clone();
                let played = next.play(play).expect(checked);
                if !self.runs.move_on(kept, next) {
                    return;
                }
                played
            }
        };
        let is_on_the_board = std::mem::take(&mut **self.choice).tried.is_some();
        let placing = play.filter(|_| !is_on_the_board).map(News::Placed);
        let (board, news) =
            (self.playing.hall().board().clone(), placing.into_iter().chain(played.news).collect());
        self.aim.hazard = None;
        self.notices.clear();
        self.commands.insert_resource(Liftable::default());
        self.commands.queue(move |world: &mut World| session::show_change(world, &board, news));
        self.commands.trigger(TurnPlayed(played.feats));
    }
}
