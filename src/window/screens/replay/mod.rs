//! Watching a game or a run that came in a code, a record or `play --place`. Nothing here earns stars.

mod look_ahead;
mod panels;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use look_ahead::LookAhead;

use crate::{
    board::Progress,
    grid::Heading,
    level_file::Shared,
    window::{
        camera::StagePointer,
        hud::ClockAction,
        input::{AddActions, Control, ScreenAction},
        navigation::{self, AskToShare, OpenDescent, OpenReplay, Origin, Share, go_home},
        notices::Notices,
        session::Aim,
        state::{Screen, has_focus},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<WatchAction, _>(has_focus(Screen::Replay));
    app.add_actions::<ClockAction, _>(has_focus(Screen::Replay));
    app.add_observer(open).add_observer(carry_out).add_observer(share);
    app.add_observer(follow_the_pointer.run_if(in_state(Screen::Replay)));
    app.add_plugins((look_ahead::plugin, panels::plugin));
}

#[derive(Component)]
struct Watching {
    replay: OpenReplay,
    /// The place of the board that is on show, among the replay's.
    place: usize,
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
enum WatchAction {
    StepBack,
    Restart,
    NextHall,
    PreviousHall,
    /// Begins a game of the player's own, on the same level and dice.
    PlayItYourself,
    Leave,
}

impl ScreenAction for WatchAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Rewind, Self::StepBack),
        (Control::Restart, Self::Restart),
        (Control::Arrow(Heading::East), Self::NextHall),
        (Control::Confirm, Self::NextHall),
        (Control::Arrow(Heading::West), Self::PreviousHall),
        (Control::TakeOver, Self::PlayItYourself),
        (Control::Back, Self::Leave),
    ];
}

fn open(request: On<OpenReplay>, old: Query<Entity, With<Watching>>, mut commands: Commands) {
    for entity in &old {
        commands.entity(entity).despawn();
    }
    let mut watching = Watching { replay: request.clone(), place: 0 };
    let screen = commands.spawn((Name::new("Replay"), DespawnOnExit(Screen::Replay))).id();
    watching.show_the_board(0, screen, &mut commands);
    commands.entity(screen).insert(watching);
    commands.set_state_if_neq(Screen::Replay);
}

impl Watching {
    fn show_the_board(&mut self, place: usize, screen: Entity, commands: &mut Commands) {
        let Some(board) = self.replay.boards.get(place).cloned() else { return };
        self.place = place;
        commands.entity(screen).insert(LookAhead::of(&board));
        commands.queue(board);
    }
}

fn carry_out(
    action: On<WatchAction>,
    screen: Single<(Entity, &mut Watching)>,
    progress: Res<Progress>,
    origin: Res<Origin>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (screen, mut watching) = screen.into_inner();
    let (replay, place) = (&watching.replay, watching.place);
    match *action {
        WatchAction::StepBack => {
            commands.trigger(ClockAction::Seek(progress.turn.saturating_sub(1)));
            commands.trigger(ClockAction::SetPlaying(false));
        }
        WatchAction::Restart => commands.trigger(ClockAction::Seek(0)),
        WatchAction::NextHall => watching.show_the_board(place + 1, screen, &mut commands),
        WatchAction::PreviousHall if place > 0 => watching.show_the_board(place - 1, screen, &mut commands),
        WatchAction::PreviousHall => {}
        WatchAction::PlayItYourself => match &replay.shared {
            Shared::Game(game) => {
                let (origin, source, seed) = (origin.clone(), game.source.clone(), replay.boards[0].seed);
                commands.queue(move |world: &mut World| {
                    navigation::open_source(world, origin, &source, Some(seed)).expect("it is being watched");
                });
            }
            Shared::Run(run) => match run.descent() {
                Ok(descent) => {
                    commands.trigger(OpenDescent { descent, start: Some(run.start.clone()), source: None })
                }
                Err(error) => notices.complain(error),
            },
            Shared::Start(_) | Shared::Pack(_) => {}
        },
        WatchAction::Leave => commands.queue(go_home),
    }
}

fn share(_: On<AskToShare>, watching: Single<&Watching>, mut commands: Commands) {
    commands.trigger(Share(watching.replay.shared.clone()));
}

/// Pointing at an actor shows why it steps as it does.
fn follow_the_pointer(pointer: On<StagePointer>, mut aim: Single<&mut Aim>) {
    if let StagePointer::Moved(cell) = *pointer {
        aim.point_at(cell);
    }
}
