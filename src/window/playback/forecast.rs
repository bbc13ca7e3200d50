//! A puzzle's forecast, kept up with the hazards that have been placed so far.

use std::sync::Arc;

use bevy::prelude::*;

use super::Playback;
use crate::{
    analysis::forecast::Forecast,
    board::Timed,
    level::Level,
    window::{
        platform::{BackgroundTask, Waker},
        session::{Purpose, ShownForecast},
        state::FrameSet,
    },
};

pub(super) fn plugin(app: &mut App) {
    let systems = (start_task.run_if(resource_exists_and_changed::<Playback>), take_result);
    app.add_systems(Update, systems.chain().in_set(FrameSet::Derive));
}

pub(super) fn forget(world: &mut World) {
    world.remove_resource::<ForecastTask>();
    world.insert_resource(ShownForecast::default());
}

/// The work on a forecast, and the game that it is of.
#[derive(Resource)]
struct ForecastTask {
    level: Arc<Level>,
    seed: u64,
    placements: Vec<Timed>,
    task: BackgroundTask<Forecast>,
}

fn start_task(
    playback: Res<Playback>,
    waker: Res<Waker>,
    last: Option<Res<ForecastTask>>,
    mut shown: ResMut<ShownForecast>,
    mut commands: Commands,
) {
    let is_wanted = playback.purpose != Purpose::Preview && playback.level.is_puzzle();
    let placements = playback.placements();
    match last {
        None => {}
        Some(last) if !is_wanted || last.level != playback.level => {
            *shown = default();
            commands.remove_resource::<ForecastTask>();
        }
        Some(last) if last.seed == playback.seed && last.placements == placements => return,
        // A forecast of the same level with other hazards stays on show until the new one is ready.
        Some(_) => {}
    }
    if is_wanted {
        let (level, seed) = (playback.level.clone(), playback.seed);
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
