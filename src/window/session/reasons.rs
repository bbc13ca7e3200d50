//! Why the walker under the cursor will take its next step, worked out in a copy of the game.

use bevy::prelude::*;

use super::{Aim, Fog};
use crate::{
    analysis::forecast::reasons,
    board::{Chronicle, CurrentLevel, Progress, Reason, Roster, Snapshot},
    window::{
        platform::{BackgroundTask, Waker},
        state::FrameSet,
    },
};

pub(super) fn plugin(app: &mut App) {
    // The chronicle changes with every order and every turn, and not otherwise.
    let is_stale = resource_changed::<Chronicle>.or_else(|aim: Single<Ref<Aim>>| aim.is_changed());
    let systems = (start_task.pipe(replace_task).run_if(is_stale), take_result);
    app.init_resource::<ShownReason>().add_systems(Update, systems.chain().in_set(FrameSet::Derive));
}

/// It counts in the hazard that the player holds over the walker, if that may be placed there.
#[derive(Resource, Default, PartialEq)]
pub struct ShownReason(pub Option<Reason>);

#[derive(Resource)]
struct ReasonTask(BackgroundTask<Option<Reason>>);

fn start_task(world: &World, aim: Single<&Aim>) -> Option<ReasonTask> {
    let is_running = world.resource::<Progress>().outcome.is_none();
    let cell = aim.cell.filter(|&cell| is_running && !world.resource::<Fog>().hides(cell))?;
    let (id, _) = world.resource::<Roster>().occupants(cell).next()?;
    let level = world.resource::<CurrentLevel>().level.clone();
    let (now, held) = (Snapshot::take(world), aim.placement(&level));
    let work = move |_: &_| reasons(&level, now, held).remove(&id);
    Some(ReasonTask(BackgroundTask::spawn(world.resource::<Waker>(), work)))
}

fn replace_task(In(task): In<Option<ReasonTask>>, mut shown: ResMut<ShownReason>, mut commands: Commands) {
    shown.set_if_neq(ShownReason(None));
    match task {
        Some(task) => commands.insert_resource(task),
        None => commands.remove_resource::<ReasonTask>(),
    }
}

fn take_result(task: If<Res<ReasonTask>>, mut shown: ResMut<ShownReason>) {
    let ReasonTask(task) = &**task;
    if let Some(reason) = task.take_result() {
        *shown = ShownReason(reason);
    }
}
