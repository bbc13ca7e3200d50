//! The run or the lesson that is being played: putting it on the stage, and keeping it saved.

use bevy::prelude::*;

use super::{
    DescentMode, OpenedDescent, choices::Choosing, hall::CardChoice, result::result_of,
    walking_out::WalkingOut,
};
use crate::{
    descent::{Decision, Hall, Run, RunStage},
    level::descent::LessonStep,
    level_file::Shared,
    window::{
        navigation::{AskToShare, Share, UnfinishedGame},
        notices::Notices,
        playback,
        saves::{KeptRun, RunKeeper},
        session::{self, Aim, Purpose},
        sound::Music,
        state::{FrameSet, Screen},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Descent), playback::stop);
    app.add_observer(show)
        .add_observer(share)
        .add_systems(Update, follow_other_windows.in_set(FrameSet::Logic));
    app.add_systems(
        OnEnter(DescentMode::Gate),
        |screen: Single<Entity, With<Playing>>, mut commands: Commands| {
            commands.entity(*screen).remove::<(Playing, WalkingOut)>();
        },
    );
}

#[derive(Component, Clone)]
pub(super) enum Playing {
    Lesson(Box<Hall>),
    /// A hall that its maker is trying out.
    Sample(Box<Hall>),
    Run(Box<KeptRun>),
}

impl Playing {
    pub fn hall(&self) -> &Hall {
        match self {
            Self::Lesson(hall) | Self::Sample(hall) => hall,
            Self::Run(kept) => &kept.run.hall,
        }
    }

    pub fn run(&self) -> Option<&Run> {
        if let Self::Run(kept) = self { Some(&kept.run) } else { None }
    }

    /// Returns what the lesson asks of this turn, while it still asks anything.
    pub fn lesson_step<'a>(&self, opened: &'a OpenedDescent) -> Option<&'a LessonStep> {
        let lesson = opened.descent.lesson.as_ref().filter(|_| matches!(self, Self::Lesson(_)))?;
        lesson.steps.get(self.hall().plays.len())
    }
}

/// A run that another window has played on is shown as it now stands, and one that has ended there is left.
fn follow_other_windows(
    playing: Single<&Playing>,
    runs: RunKeeper,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let Playing::Run(copy) = *playing else { return };
    if !runs.has_outrun(copy) {
        return;
    }
    if let Some(later) = runs.find(&copy.lineage) {
        notices.tell("This run has gone on in another window. Here it is as it stands now.");
        commands.trigger(ShowPlaying(Playing::Run(later.clone().into())));
    } else {
        notices.tell("This run has ended in another window.");
        commands.set_state(DescentMode::Gate);
    }
}

/// Puts this on the stage as it stands, and goes to the mode for it. A choice with nothing on offer is passed over.
#[derive(Event)]
pub(super) struct ShowPlaying(pub Playing);

fn show(
    request: On<ShowPlaying>,
    mut aim: Single<&mut Aim>,
    screen: Single<Entity, With<OpenedDescent>>,
    mut runs: RunKeeper,
    mut music: ResMut<Music>,
    mut commands: Commands,
) {
    let mut playing = request.0.clone();
    if let Playing::Run(kept) = &mut playing
        && kept.run.decisions() == [Decision::Skip]
        && kept.run.offers().is_empty()
    {
        decide(Decision::Skip, kept, &mut runs);
    }
    let run = playing.run();
    music.set_if_neq(Music(run.and_then(|run| run.act().music.clone())));
    commands.remove_resource::<UnfinishedGame>();
    **aim = Aim::default();
    commands.queue(show_hall(playing.hall(), Purpose::Play));
    commands.set_state(match run.map(Run::stage) {
        None | Some(RunStage::InAHall) => DescentMode::Hall,
        Some(RunStage::Choosing { .. } | RunStage::AtAFork) => DescentMode::Choosing,
        Some(RunStage::Won | RunStage::Lost) => DescentMode::Ending,
    });
    commands.entity(*screen).insert((playing, CardChoice::default(), Choosing::default()));
}

/// Carries out a decision between halls, and saves the run. Returns whether that was done.
pub(super) fn decide(decision: Decision, kept: &mut KeptRun, runs: &mut RunKeeper) -> bool {
    let mut next = kept.run.clone();
    next.decide(decision).is_ok() && runs.move_on(kept, next)
}

/// A run that is over is shared as its result, and any other as a replay of it so far.
fn share(_: On<AskToShare>, playing: Single<&Playing>, runs: RunKeeper, mut commands: Commands) {
    let Playing::Run(kept) = *playing else { return };
    match runs.history.end_of(kept).and_then(|past| result_of(past, &runs.history)) {
        Some(result) => commands.trigger(result),
        None => commands.trigger(Share(Shared::Run(kept.run.shared()))),
    }
}

/// A command that shows a hall as it stands, with no card put down.
pub(super) fn show_hall(hall: &Hall, purpose: Purpose) -> impl Command<Out = ()> + use<> {
    let (board, chronicle) = (hall.board().clone(), hall.chronicle.clone());
    move |world: &mut World| session::show_game(world, purpose, &board, chronicle)
}
