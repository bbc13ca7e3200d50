//! When no card can change a hall any more, the heroes walk out of it by themselves.

use bevy::prelude::*;

use super::{DescentMode, OpenedDescent, hall::HallAction, playing::Playing};
use crate::window::{
    platform::keep_awake,
    session::{Clock, Staging},
    state::{FrameSet, has_focus},
};

pub(super) fn plugin(app: &mut App) {
    let has_played_out = |staging: Res<Staging>| !staging.is_under_way();
    let systems = (
        notice_a_settled_hall,
        walk_on.run_if(has_focus(DescentMode::Hall)).run_if(has_played_out),
        keep_awake.run_if(any_with_component::<WalkingOut>),
    );
    app.add_systems(Update, systems.chain().in_set(FrameSet::Logic));
}

/// The screen's entity has this for as long as the next turn will be passed unasked.
#[derive(Component, Default)]
pub(super) struct WalkingOut {
    /// The seconds since the last turn had played out.
    seconds_waited: f32,
}

/// A hall's first turn is always left to the player, and so is each step of a lesson.
fn notice_a_settled_hall(
    screen: Single<(Entity, &OpenedDescent, &Playing), Changed<Playing>>,
    mut commands: Commands,
) {
    let (entity, opened, playing) = *screen;
    let hall = playing.hall();
    if !hall.plays.is_empty() && playing.lesson_step(opened).is_none() && hall.is_settled() {
        commands.entity(entity).insert(WalkingOut::default());
    } else {
        commands.entity(entity).remove::<WalkingOut>();
    }
}

fn walk_on(time: Res<Time>, clock: Res<Clock>, mut walking: Single<&mut WalkingOut>, mut commands: Commands) {
    walking.seconds_waited += time.delta_secs();
    if walking.seconds_waited > clock.stride() {
        walking.seconds_waited = 0.0;
        commands.trigger(HallAction::EndTurn);
    }
}
