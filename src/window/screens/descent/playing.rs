//! The run or the lesson that is being played: putting it on the stage, and keeping it saved.

use bevy::prelude::*;

use super::{
    DescentMode, OpenedDescent,
    hall::CardChoice,
    stairs::{self, Arrival},
};
use crate::{
    descent::{Hall, Run, RunStage},
    level::descent::LessonStep,
    level_file::Shared,
    window::{
        navigation::{AskToShare, Share, UnfinishedGame},
        notices::Notices,
        platform::{BackgroundTask, Waker},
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
            commands.entity(*screen).remove::<Playing>();
        },
    );
}

#[derive(Component, Clone)]
pub(super) enum Playing {
    Lesson(Box<Hall>),
    Run(Box<KeptRun>),
}

impl Playing {
    pub fn hall(&self) -> &Hall {
        match self {
            Self::Lesson(hall) => hall,
            Self::Run(kept) => &kept.run.hall,
        }
    }

    pub fn run(&self) -> Option<&Run> {
        if let Self::Run(kept) = self { Some(&kept.run) } else { None }
    }

    /// Returns what the lesson asks of this turn, while it still asks anything.
    pub fn lesson_step<'a>(&self, opened: &'a OpenedDescent) -> Option<&'a LessonStep> {
        let lesson = opened.descent.lesson.as_ref().filter(|_| self.run().is_none())?;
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

/// Puts this on the stage as it stands, and goes to the mode for it.
#[derive(Event)]
pub(super) struct ShowPlaying(pub Playing);

fn show(
    request: On<ShowPlaying>,
    mut aim: Single<&mut Aim>,
    screen: Single<Entity, With<OpenedDescent>>,
    waker: Res<Waker>,
    mut music: ResMut<Music>,
    mut commands: Commands,
) {
    let playing = request.0.clone();
    let run = playing.run();
    let act = run.and_then(|run| run.descent.halls().nth(run.depth)).map(|(act, _)| act);
    music.set_if_neq(Music(act.and_then(|act| act.music.clone())));
    commands.remove_resource::<UnfinishedGame>();
    **aim = Aim::default();
    commands.queue(show_hall(playing.hall(), Purpose::Play));
    match run.map(|run| (run.stage(), run.clone())) {
        None | Some((RunStage::InAHall, _)) => commands.set_state(DescentMode::Hall),
        Some((RunStage::Rewards, _)) => commands.set_state(DescentMode::Rewards),
        Some((RunStage::Won | RunStage::Lost, _)) => commands.set_state(DescentMode::Ending),
        Some((RunStage::OnTheStairs, run)) => {
            let task = BackgroundTask::start(&waker, stairs::HallJob::Next(run.into()));
            stairs::wait_for(task, Arrival::NextHall, &mut commands);
        }
    }
    commands.entity(*screen).insert((playing, CardChoice::default()));
}

fn share(_: On<AskToShare>, playing: Single<&Playing>, mut commands: Commands) {
    if let Some(run) = playing.run() {
        commands.trigger(Share(Shared::Run(run.shared())));
    }
}

/// A command that shows a hall as it stands, with no card put down.
pub(super) fn show_hall(hall: &Hall, purpose: Purpose) -> impl Command<Out = ()> + use<> {
    let (board, chronicle) = (hall.board().clone(), hall.chronicle.clone());
    move |world: &mut World| session::show_game(world, purpose, &board, chronicle)
}
