//! The run or the lesson that is being played: putting it on the stage, and keeping it saved.

use bevy::prelude::*;

use super::{DescentMode, OpenedDescent, hall::CardChoice, stairs};
use crate::{
    descent::{Hall, Run, RunStage, orders_for},
    level::descent::LessonStep,
    level_file::Shared,
    window::{
        navigation::{AskToShare, Share, UnfinishedGame},
        platform::{BackgroundTask, Stored, Waker, today},
        saves::{RunHistory, RunInProgress},
        session::{Aim, Session},
        sound::Music,
    },
};

#[derive(Component, Clone)]
pub(super) enum Playing {
    Lesson(Box<Hall>),
    Run(Box<Run>),
}

impl Playing {
    pub fn hall(&self) -> &Hall {
        match self {
            Self::Lesson(hall) => hall,
            Self::Run(run) => &run.hall,
        }
    }

    pub fn run(&self) -> Option<&Run> {
        if let Self::Run(run) = self { Some(run) } else { None }
    }

    /// Returns what the lesson asks of this turn, while it still asks anything.
    pub fn lesson_step<'a>(&self, opened: &'a OpenedDescent) -> Option<&'a LessonStep> {
        let lesson = opened.descent.lesson.as_ref().filter(|_| self.run().is_none())?;
        lesson.steps.get(self.hall().plays.len())
    }
}

/// Saves the run, or moves it to the history if it is over.
pub(super) fn keep(
    In(run): In<Run>,
    mut saved: ResMut<Stored<RunInProgress>>,
    mut history: ResMut<Stored<RunHistory>>,
) {
    if run.is_over() {
        history.record(&run, today());
    }
    saved.run = Some(run).filter(|run| !run.is_over());
}

/// Puts this on the stage as it stands, and goes to the mode for it.
pub(super) fn show(
    In(playing): In<Playing>,
    screen: Single<Entity, With<OpenedDescent>>,
    waker: Res<Waker>,
    mut music: ResMut<Music>,
    mut commands: Commands,
) {
    let run = playing.run();
    let act = run.and_then(|run| run.descent.halls().nth(run.depth)).map(|(act, _)| act);
    music.set_if_neq(Music(act.and_then(|act| act.music.clone())));
    commands.remove_resource::<UnfinishedGame>();
    commands.queue(session_of(playing.hall()));
    // Starting a session takes up its first card, and here the player picks one for each turn.
    commands.run_system_cached(|mut aim: Single<&mut Aim>| **aim = Aim::default());
    match run.map(|run| (run.stage(), run.clone())) {
        None | Some((RunStage::InAHall, _)) => commands.set_state(DescentMode::Hall),
        Some((RunStage::Rewards, _)) => commands.set_state(DescentMode::Rewards),
        Some((RunStage::Won | RunStage::Lost, _)) => commands.set_state(DescentMode::Ending),
        Some((RunStage::OnTheStairs, run)) => {
            stairs::wait_for(BackgroundTask::start(&waker, stairs::HallJob::Next(run.into())), &mut commands);
        }
    }
    commands.entity(*screen).insert((playing, CardChoice::default()));
}

pub(super) fn share(_: On<AskToShare>, playing: Single<&Playing>, mut commands: Commands) {
    if let Some(run) = playing.run() {
        commands.trigger(Share(Shared::Run(run.shared())));
    }
}

pub(super) fn session_of(hall: &Hall) -> Session {
    Session::new(hall.level.clone(), hall.level.seed.unwrap_or(0))
        .with_orders(&orders_for(&hall.plays))
        .at_turn(hall.progress.turn)
}
