//! A puzzle's forecast, kept up with the hazards that have been placed so far.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Purpose, Session};
use crate::{
    analysis::forecast::Forecast,
    board::Timed,
    level::Level,
    window::{
        platform::{BackgroundTask, Waker},
        state::FrameSet,
    },
};

pub(super) fn plugin(app: &mut App) {
    let systems = (start_task.run_if(resource_changed::<Session>), take_result);
    app.init_resource::<ShownForecast>()
        .add_systems(Update, systems.chain().in_set(FrameSet::Derive).in_set(PuzzleForecasting));
}

/// The systems here. A screen that makes its own forecast does so after them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PuzzleForecasting;

/// It is empty unless a puzzle or a hall of a descent is on show.
#[derive(Resource, Default, Deref)]
pub struct ShownForecast(pub Forecast);

/// The work on a forecast, and the game that it is of.
#[derive(Resource)]
struct ForecastTask {
    level: Arc<Level>,
    seed: u64,
    placements: Vec<Timed>,
    task: BackgroundTask<Forecast>,
}

fn start_task(
    session: Res<Session>,
    waker: Res<Waker>,
    last: Option<Res<ForecastTask>>,
    mut shown: ResMut<ShownForecast>,
    mut commands: Commands,
) {
    let is_wanted = session.purpose != Purpose::Preview && session.level.is_puzzle();
    let placements = session.placements();
    match last {
        None => {}
        Some(last) if !is_wanted || last.level != session.level => {
            *shown = default();
            commands.remove_resource::<ForecastTask>();
        }
        Some(last) if last.seed == session.seed && last.placements == placements => return,
        // A forecast of the same level with other hazards stays on show until the new one is ready.
        Some(_) => {}
    }
    if is_wanted {
        let Session { level, seed, .. } = session.clone();
        let task = BackgroundTask::spawn(&waker, {
            let level = level.clone();
            let placements = placements.clone();
            move |monitor| Forecast::of(&level, seed, &placements, monitor)
        });
        commands.insert_resource(ForecastTask { level, seed, placements, task });
    }
}

fn take_result(work: If<Res<ForecastTask>>, mut shown: ResMut<ShownForecast>) {
    if let Some(forecast) = work.task.take_result() {
        *shown = ShownForecast(forecast);
    }
}
