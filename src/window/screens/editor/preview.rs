//! Showing the edited level on the stage, and finding out in the background how it plays.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{EditedLevel, Tools, sample::Sample};
use crate::{
    analysis::{
        Monitor,
        appraisal::{Appraisal, appraise},
    },
    board::Timed,
    grid::{Cell, Heading},
    level::{AnyLevel, Level, Role},
    level_file::{Source, built_in_pieces},
    pieces::{Catalogue, KindDefinition, Map, Span, Tile},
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
    sample: Sample,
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
    editor: Single<(&EditedLevel, &Tools, &mut Preview)>,
    waker: Res<Waker>,
    mut errors: ResMut<LevelErrors>,
    mut commands: Commands,
) {
    let (edited, tools, mut preview) = editor.into_inner();
    if preview.revision == Some(edited.revision) && preview.sample == tools.sample {
        return;
    }
    errors.0 = edited.errors.first().filter(|_| !edited.can_be_edited()).map(|error| error.report.clone());
    let is_appraised = edited.level.is_some() && edited.descent.is_none() && edited.errors.is_empty();
    *preview = Preview {
        revision: Some(edited.revision),
        sample: tools.sample.clone(),
        task: is_appraised.then(|| BackgroundTask::start(&waker, AppraisalJob(edited.source().clone()))),
        last_try: preview.last_try.take(),
        ..default()
    };
    let level = match (&edited.pack, &edited.level) {
        (Some(pack), _) => Some(gallery(&pack.manifest().pieces)),
        (_, Some(AnyLevel::Board(level))) => Some(without_misplaced_hazards(level)),
        (_, Some(AnyLevel::Descent(descent))) => {
            Some(tools.sample.make(edited).map_or_else(|| gallery(&descent.pieces), |hall| hall.level))
        }
        // A raid is put on the stage by its timeline.
        (_, Some(AnyLevel::Saucer(_)) | None) => None,
    };
    level.into_iter().for_each(|level| commands.queue(Playback::still(level)));
}

/// Makes a floor that shows the latest kinds in one row, and the latest hazards in another.
fn gallery(pieces: &Arc<Catalogue>) -> Arc<Level> {
    const PLACES: usize = 5;
    let place = |nth: usize, row| Cell::new(1 + 3 * nth as i32, row);
    let role = |(nth, kind): (usize, &KindDefinition)| {
        let area = place(nth, 1).around(0);
        Role {
            kind: kind.id,
            side: kind.side,
            stats: kind.stats.clone(),
            area,
            heading: Heading::East,
            wounds: 0,
        }
    };
    let kinds =
        pieces.kinds[built_in_pieces().kinds.len()..].iter().rev().filter(|kind| !kind.stats.explores());
    let hazards = pieces.hazards[built_in_pieces().hazards.len()..]
        .iter()
        .rev()
        .filter(|hazard| hazard.span == Span::Cell);
    let floor = Map::filled(3 * PLACES as i32, 6, Tile::Floor);
    Arc::new(Level {
        hazards: hazards.take(PLACES).enumerate().map(|(nth, hazard)| hazard.at(place(nth, 4))).collect(),
        ..Level::bare(
            String::new(),
            pieces.clone(),
            floor,
            kinds.take(PLACES).enumerate().map(role).collect(),
        )
    })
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
