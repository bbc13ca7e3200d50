//! The path that each explorer means to take.

use bevy::prelude::*;

use super::{Layer, centre, despawn_all, motion::flipbook};
use crate::window::{art::Art, session::ExplorerPlans, state::FrameSet};

pub(super) fn plugin(app: &mut App) {
    let systems = (despawn_all::<TrailMarker>, draw_trails);
    app.add_systems(Update, systems.chain().in_set(FrameSet::Draw).run_if(resource_changed::<ExplorerPlans>));
}

#[derive(Component)]
struct TrailMarker;

fn draw_trails(art: Res<Art>, plans: Res<ExplorerPlans>, mut commands: Commands) {
    for plan in &plans.all {
        let Some(end) = plan.path.last().copied().map(centre) else { continue };
        let mut from = centre(plan.walker.cell);
        for to in plan.path.iter().copied().map(centre) {
            for point in [from.midpoint(to), to].into_iter().filter(|&point| point != end) {
                commands.spawn((TrailMarker, art.sprite("waymark", 0), Layer::Trail.at(point)));
            }
            from = to;
        }
        commands.spawn((TrailMarker, flipbook(&art, "destination", 2.0, 0), Layer::Trail.at(end)));
    }
}
