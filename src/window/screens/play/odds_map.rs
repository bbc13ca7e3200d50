//! In a level of chance, how often each place for the held hazard wins. The figures sharpen as the games
//! come in.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32};
use serde::{Deserialize, Serialize};

use crate::{
    analysis::{
        Monitor,
        survey::{WinCounts, survey},
    },
    board::{Progress, Timed},
    level::Level,
    level_file::Source,
    pieces::Hazard,
    window::{
        art::Ink,
        board_view::CoversDamage,
        camera::Lens,
        input::{AddActions, Control, ScreenAction},
        platform::{BackgroundTask, Job, Waker},
        playback::Playback,
        session::Aim,
        state::{FrameSet, Screen, has_focus},
        ui::{AddPanels, Canvas, Painting, Stage, text},
    },
};

/// A cell that is narrower than this many points has no room for its figure.
const NARROWEST_FIGURE: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WantsOdds>().add_actions::<ToggleOdds, _>(has_focus(Screen::Play));
    app.add_observer(|_: On<ToggleOdds>, mut wants: ResMut<WantsOdds>| wants.0 = !wants.0);
    let systems = (current_question.pipe(start_survey), take_result);
    app.add_systems(Update, systems.chain().in_set(FrameSet::Derive).run_if(in_state(Screen::Play)));
    app.add_panels(Screen::Play, draw_odds);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
struct ToggleOdds;

impl ScreenAction for ToggleOdds {
    const CONTROLS: &[(Control, Self)] = &[(Control::Odds, Self)];
}

/// Whether the player has turned the odds on. They stay on from one level to the next.
#[derive(Resource, Default)]
struct WantsOdds(bool);

/// It exists while the odds are on show, or are being worked out.
#[derive(Component)]
pub(super) struct OddsMap {
    question: OddsQuestion,
    task: BackgroundTask<WinCounts>,
    counts: Option<WinCounts>,
}

#[derive(Clone, PartialEq)]
struct OddsQuestion {
    level: Arc<Level>,
    source: Arc<Source>,
    held: Hazard,
    placed: Vec<Timed>,
}

#[derive(Serialize, Deserialize)]
pub struct OddsJob {
    source: Source,
    held: Hazard,
    placed: Vec<Timed>,
}

impl Job for OddsJob {
    type Output = WinCounts;

    fn run(self, monitor: &Monitor, report: &dyn Fn(WinCounts)) {
        let level = Arc::new(self.source.parse().expect("it is being played"));
        survey(&level, self.held, self.placed, monitor, report);
    }
}

impl OddsMap {
    /// The odds are for turn 1, so that is when they are offered.
    pub fn is_offered(level: &Level, progress: &Progress) -> bool {
        progress.turn == 0 && !level.is_puzzle() && !level.has_explorer() && !level.hand.is_empty()
    }

    /// Says what the figures mean, or why there are none.
    pub fn summary(&self) -> String {
        match &self.counts {
            None => self.task.progress("Working out the odds"),
            Some(WinCounts { games: 0, .. }) => {
                "The odds are not known: this level is too large to play so often.".into()
            }
            Some(WinCounts { games, won_without, .. }) => {
                format!("Percent won of {games} games, by place. Without it: {}.", 100 * won_without / games)
            }
        }
    }
}

fn current_question(
    wants: Res<WantsOdds>,
    playback: Res<Playback>,
    progress: Res<Progress>,
    aim: Single<&Aim>,
) -> Option<OddsQuestion> {
    let held = aim.hazard.filter(|_| wants.0 && OddsMap::is_offered(&playback.level, &progress))?;
    Some(OddsQuestion {
        level: playback.level.clone(),
        source: playback.source.clone()?,
        held,
        placed: playback.placements(),
    })
}

fn start_survey(
    In(question): In<Option<OddsQuestion>>,
    waker: Res<Waker>,
    shown: Query<(Entity, &OddsMap)>,
    mut commands: Commands,
) {
    if let Ok((entity, odds)) = shown.single() {
        if question.as_ref() == Some(&odds.question) {
            return;
        }
        commands.entity(entity).despawn();
    }
    let Some(question) = question else { return };
    let OddsQuestion { source, held, placed, .. } = question.clone();
    let task = BackgroundTask::start(&waker, OddsJob { source: Source::clone(&source), held, placed });
    commands.spawn((
        Name::new("Odds map"),
        OddsMap { question, task, counts: None },
        DespawnOnExit(Screen::Play),
    ));
}

fn take_result(odds: Single<(Entity, &mut OddsMap)>, mut commands: Commands) {
    let (entity, mut odds) = odds.into_inner();
    if let Some(counts) = odds.task.take_result() {
        commands.entity(entity).insert_if(CoversDamage, || counts.games > 0);
        odds.counts = Some(counts);
    }
}

/// Each place is green if it does better than placing nothing, and red otherwise. The best has a gold frame.
fn draw_odds(mut canvas: Canvas, stage: Res<Stage>, lens: Single<&Lens>, odds: Single<&OddsMap>) {
    let Some(counts) = odds.counts.as_ref().filter(|counts| counts.games > 0) else { return };
    let mut ui = canvas.region("odds", stage.rect);
    ui.set_clip_rect(stage.rect);
    let best = counts.won.iter().map(|&(_, won)| won).max();
    for &(placement, won) in &counts.won {
        let level = &odds.question.level;
        let area = level.pieces[placement.hazard].body(placement.cell, &level.map);
        let rect = lens.rect_of(area, &canvas.layout).shrink(0.5);
        let gain = (won as f32 - counts.won_without as f32) / counts.games as f32;
        let (fill, ink) = if gain > 0.0 { (Ink::EMERALD, Ink::BONE) } else { (Ink::BLOOD, Ink::STEEL) };
        ui.fill(rect, Color32::from(fill).gamma_multiply((0.15 + gain.abs() * 5.0).min(0.8)));
        if Some(won) == best {
            ui.outline(rect, 1.0, Ink::GOLD);
        }
        if rect.width() >= NARROWEST_FIGURE {
            let percent = text((100 * won / counts.games).to_string(), ink);
            percent.paint(&ui, rect.center() + egui::vec2(0.5, 1.0), Align2::CENTER_CENTER);
        }
    }
}
