//! The path that each explorer means to take.

use bevy::prelude::*;

use super::{Layer, centre, motion::flipbook};
use crate::window::{Frame, art::Art, play::Outlook};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, lay_trail.in_set(Frame::Show).run_if(resource_changed::<Outlook>));
}

#[derive(Component)]
struct Waymark;

fn lay_trail(
    art: Res<Art>,
    outlook: Res<Outlook>,
    old: Query<Entity, With<Waymark>>,
    mut commands: Commands,
) {
    old.iter().for_each(|mark| commands.entity(mark).despawn());
    for prospect in &outlook.prospects {
        let Some(&end) = prospect.path.last() else { continue };
        let mut from = centre(prospect.walker.cell);
        for to in prospect.path.iter().copied().map(centre) {
            for point in [from.midpoint(to), to].into_iter().filter(|&point| point != centre(end)) {
                commands.spawn((Waymark, art.sprite("waymark", 0), Layer::Trail.at(point)));
            }
            from = to;
        }
        commands.spawn((Waymark, flipbook(&art, "destination", 2.0, 0), Layer::Trail.at(centre(end))));
    }
}
