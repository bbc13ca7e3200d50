//! A duel's marks, with the turns until each burns, and then the turns until it goes out.

use bevy::prelude::*;

use super::{CELL, Layer, centre, effects::numeral, offset};
use crate::{
    board::{Fuses, Progress, Terrain},
    pieces::Hazard,
    window::{
        Frame,
        art::{Art, Ink},
    },
};

pub(super) fn plugin(app: &mut App) {
    let stale = resource_changed::<Fuses>.or_else(resource_changed::<Progress>);
    app.add_systems(Update, show_marks.in_set(Frame::Show).run_if(stale));
}

#[derive(Component)]
struct Mark;

fn show_marks(
    art: Res<Art>,
    (fuses, progress, terrain): (Res<Fuses>, Res<Progress>, Res<Terrain>),
    old: Query<Entity, With<Mark>>,
    mut commands: Commands,
) {
    old.iter().for_each(|mark| commands.entity(mark).despawn());
    for fuse in fuses.iter() {
        let left = |turn: u32| turn.saturating_sub(progress.turn).min(99) as i32;
        let is_lit = left(fuse.from) <= 1;
        for (cell, _) in fuse.placement.exposed(&terrain) {
            if !is_lit {
                let mut square = commands.spawn((
                    Mark,
                    art.block(Vec2::splat(CELL as f32), Ink::RED.faded(0.3)),
                    Layer::Hazards.at(centre(cell)),
                ));
                square.with_child((art.tinted("cell_frame", Ink::RED), offset(0.0, 0.0, 1.0)));
            }
            if cell == fuse.placement.cell()
                || (fuse.placement.hazard() == Hazard::ArrowWall && cell.y % 3 == 0)
            {
                let number = if is_lit {
                    numeral(&art, left(fuse.until), Ink::GOLD)
                } else {
                    numeral(&art, left(fuse.from), Ink::BONE)
                };
                commands.spawn((Mark, number, Layer::Preview.at(centre(cell)), Visibility::Inherited));
            }
        }
    }
}
