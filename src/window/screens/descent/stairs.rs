//! Waiting for a hall to be made, which is seldom for long.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    DescentMode, OpenedDescent,
    playing::{Playing, ShowPlaying},
};
use crate::{
    analysis::Monitor,
    descent::{Run, RunStart},
    level_file::descent_of,
    window::{
        art::Ink,
        input::{AddActions, Control, ScreenAction},
        platform::{BackgroundTask, Job},
        saves::{KeptRun, RunKeeper},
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
struct AwaitedRun {
    task: BackgroundTask<Run>,
    arrival: Arrival,
}

pub(super) enum Arrival {
    /// The run that is being played goes on.
    NextHall,
    /// A run begins, in place of the one that the player has agreed to give up.
    NewRun { replaces: Option<Box<KeptRun>> },
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
struct TurnBack;

impl ScreenAction for TurnBack {
    const CONTROLS: &[(Control, Self)] = &[(Control::Back, Self)];
}

/// Plays the task's run as soon as it is ready. Turning back before then cancels it.
pub(super) fn wait_for(task: BackgroundTask<Run>, arrival: Arrival, commands: &mut Commands) {
    commands.spawn((
        Name::new("Awaited run"),
        AwaitedRun { task, arrival },
        DespawnOnExit(DescentMode::Stairs),
    ));
    commands.set_state(DescentMode::Stairs);
}

/// A saved run is given up only now that the new one can take its place.
fn arrive(
    awaited: Single<&AwaitedRun>,
    screen: Single<(&OpenedDescent, Option<&mut Playing>)>,
    mut runs: RunKeeper,
    mut commands: Commands,
) {
    let Some(run) = awaited.task.take_result() else { return };
    let (opened, mut playing) = screen.into_inner();
    let kept = match (&awaited.arrival, playing.as_deref_mut()) {
        (Arrival::NewRun { replaces }, _) => {
            if let Some(old) = replaces {
                runs.give_up(old);
            }
            let kept = KeptRun::new(opened.id.clone(), run);
            runs.begin(&kept);
            kept.into()
        }
        (Arrival::NextHall, Some(Playing::Run(kept))) => {
            if !runs.move_on(kept, run) {
                return;
            }
            kept.clone()
        }
        (Arrival::NextHall, _) => return,
    };
    commands.trigger(ShowPlaying(Playing::Run(kept)));
}

fn stairs_panel(mut canvas: Canvas) {
    let middle = canvas.layout.middle;
    let mut page = canvas.region("stairs", middle);
    page.fill(middle, Ink::NIGHT);
    page.middle().add(text("Down the stairs...", Ink::STEEL).large());
    banner(&mut canvas, "");
    footer(&mut canvas, "", &[]);
}
