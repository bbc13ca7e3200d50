//! Showing the edited level on the stage, and finding out in the background how it plays.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::EditedLevel;
use crate::{
    analysis::{
        Monitor,
        appraisal::{Appraisal, appraise},
    },
    board::Timed,
    level::{AnyLevel, Level},
    level_file::Source,
    window::{
        notices::LevelErrors,
        platform::{BackgroundTask, Job, Waker},
        playback::Playback,
        session::Purpose,
        state::{FrameSet, Screen},
    },
};

pub(super) fn plugin(app: &mut App) {
    // Trying the level out has put another game on the stage.
    app.add_systems(OnEnter(Screen::Editor), (forget_the_preview, show_the_level).chain());
    let systems = (show_the_level, take_the_appraisal);
    app.add_systems(Update, systems.in_set(FrameSet::Logic).run_if(in_state(Screen::Editor)));
}

#[derive(Component, Default)]
pub(super) struct Preview {
    /// The revision of the level that is on the stage.
    revision: Option<u64>,
    /// A level with errors is not appraised.
    pub task: Option<BackgroundTask<Appraisal>>,
    pub appraisal: Option<Appraisal>,
    /// The place among the answers of the one that is on the board.
    pub shown_answer: Option<usize>,
    /// The game that the level was last tried in, whose hazards the next try begins with.
    pub last_try: Option<Playback>,
}

impl Preview {
    pub fn answers(&self) -> &[Vec<Timed>] {
        self.appraisal.as_ref().map_or(&[], |appraisal| &appraisal.answers)
    }

    /// The placements of the answer that is on the board, if one is.
    pub fn answer(&self) -> &[Timed] {
        self.shown_answer.and_then(|shown| self.answers().get(shown)).map_or(&[], Vec::as_slice)
    }
}

#[derive(Serialize, Deserialize)]
pub struct AppraisalJob(Source);

impl Job for AppraisalJob {
    type Output = Appraisal;

    fn run(self, monitor: &Monitor, report: &dyn Fn(Appraisal)) {
        let Self(source) = self;
        report(appraise(&source, &source.parse_any().expect("it has no errors"), monitor));
    }
}

fn forget_the_preview(mut preview: Single<&mut Preview>, playback: Option<Res<Playback>>) {
    **preview = Preview {
        last_try: playback.as_deref().cloned().filter(|playback| playback.purpose == Purpose::Play),
        ..default()
    };
}

/// Replacing the preview drops its task, which cancels the search for a level that is out of date.
fn show_the_level(
    editor: Single<(&EditedLevel, &mut Preview)>,
    waker: Res<Waker>,
    mut errors: ResMut<LevelErrors>,
    mut commands: Commands,
) {
    let (edited, mut preview) = editor.into_inner();
    if preview.revision == Some(edited.revision) {
        return;
    }
    errors.0 = edited.errors.first().filter(|_| !edited.can_be_drawn_on()).map(|error| error.report.clone());
    let is_valid = edited.level.is_some() && edited.errors.is_empty();
    let task = is_valid.then(|| BackgroundTask::start(&waker, AppraisalJob(edited.source().clone())));
    *preview =
        Preview { revision: Some(edited.revision), task, last_try: preview.last_try.take(), ..default() };
    match &edited.level {
        Some(AnyLevel::Board(level)) => commands.queue(Playback::still(without_misplaced_hazards(level))),
        // A raid is put on the stage by its timeline.
        Some(AnyLevel::Saucer(_)) | None => {}
    }
}

/// A hazard that the map does not allow is shown only by its mark.
fn without_misplaced_hazards(level: &Level) -> Arc<Level> {
    let mut level = level.clone();
    level.hazards.retain(|&placement| level.pieces.check_site(placement, &level.map).is_ok());
    Arc::new(level)
}

fn take_the_appraisal(mut preview: Single<&mut Preview>) {
    if let Some(appraisal) = preview.task.as_ref().and_then(BackgroundTask::take_result) {
        preview.appraisal = Some(appraisal);
    }
}
