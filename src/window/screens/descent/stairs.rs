//! Waiting for a hall to be made, which is seldom for long.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    DescentMode,
    playing::{self, Playing},
};
use crate::{
    analysis::Monitor,
    descent::{Run, RunStart},
    level_file::descent_of,
    window::{
        art::Ink,
        input::{AddActions, Control, ScreenAction},
        platform::{BackgroundTask, Job, Stored, today},
        saves::{RunHistory, RunInProgress},
        state::{FrameSet, has_focus},
        ui::{AddPanels, Canvas, Containers, Painting, banner, footer, text},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<TurnBack, _>(has_focus(DescentMode::Stairs));
    app.add_observer(|_: On<TurnBack>, mut commands: Commands| commands.set_state(DescentMode::Gate));
    app.add_systems(Update, arrive.in_set(FrameSet::Logic).run_if(in_state(DescentMode::Stairs)));
    app.add_panels(DescentMode::Stairs, stairs_panel);
}

/// Making a run's next hall. Its result is the run as it stands in that hall.
#[derive(Serialize, Deserialize)]
pub enum HallJob {
    First { descent_text: String, start: RunStart },
    Next(Box<Run>),
}

impl Job for HallJob {
    type Output = Run;

    fn run(self, monitor: &Monitor, report: &dyn Fn(Run)) {
        report(match self {
            Self::First { descent_text, start } => {
                Run::begin(descent_of(descent_text).expect("it has been opened"), start, monitor)
            }
            Self::Next(run) => run.off_the_stairs(monitor),
        });
    }
}

/// The run as it will be once its next hall is made.
#[derive(Component)]
struct AwaitedRun(BackgroundTask<Run>);

#[derive(Event, Clone, Copy, Debug, PartialEq)]
struct TurnBack;

impl ScreenAction for TurnBack {
    const CONTROLS: &[(Control, Self)] = &[(Control::Back, Self)];
}

/// Plays the task's run as soon as it is ready. Turning back before then cancels it.
pub(super) fn wait_for(task: BackgroundTask<Run>, commands: &mut Commands) {
    commands.spawn((Name::new("Awaited run"), AwaitedRun(task), DespawnOnExit(DescentMode::Stairs)));
    commands.set_state(DescentMode::Stairs);
}

/// A saved run is given up only now that the new one can take its place.
fn arrive(
    awaited: Single<&AwaitedRun>,
    saved: Res<Stored<RunInProgress>>,
    mut history: ResMut<Stored<RunHistory>>,
    mut commands: Commands,
) {
    let Some(run) = awaited.0.take_result() else { return };
    if let Some(given_up) = saved.run.as_ref().filter(|_| run.depth == 0) {
        history.record(given_up, today());
    }
    commands.run_system_cached_with(playing::keep, run.clone());
    commands.run_system_cached_with(playing::show, Playing::Run(run.into()));
}

fn stairs_panel(mut canvas: Canvas) {
    let middle = canvas.layout.middle;
    let mut page = canvas.region("stairs", middle);
    page.fill(middle, Ink::NIGHT);
    page.middle().add(text("Down the stairs...", Ink::STEEL).large());
    banner(&mut canvas, "");
    footer(&mut canvas, "", &[]);
}
