//! Hazards on a fuse: the turns until each burns, and then the turns until it goes out.

use bevy::prelude::*;

use super::{CELL, Layer, centre, despawn_all, effects::numeral, offset};
use crate::{
    board::{Fuses, Progress, Terrain},
    pieces::Hazard,
    window::{
        art::{Art, Ink},
        state::FrameSet,
    },
};

/// An ArrowWall shows its number on one cell in this many.
const CELLS_A_NUMBER: i32 = 3;

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Fuses>.or_else(resource_changed::<Progress>);
    let systems = (despawn_all::<FuseMarker>, draw_fuses);
    app.add_systems(Update, systems.chain().in_set(FrameSet::Draw).run_if(is_stale));
}

#[derive(Component)]
#[require(Visibility)]
struct FuseMarker;

fn draw_fuses(
    art: Res<Art>,
    fuses: Res<Fuses>,
    progress: Res<Progress>,
    terrain: Res<Terrain>,
    mut commands: Commands,
) {
    let turns_until = |turn: u32| turn.saturating_sub(progress.turn).min(99) as i32;
    for fuse in fuses.iter() {
        let is_lit = turns_until(fuse.from) <= 1;
        let (next_change, ink) = if is_lit { (fuse.until, Ink::GOLD) } else { (fuse.from, Ink::BONE) };
        let is_wall = fuse.placement.hazard() == Hazard::ArrowWall;
        for (cell, _) in fuse.placement.exposed(&terrain) {
            if !is_lit {
                let square = art.block(Vec2::splat(CELL as f32), Ink::RED.faded(0.3));
                let frame = (art.tinted("cell_frame", Ink::RED), offset(0.0, 0.0, 1.0));
                commands.spawn((FuseMarker, square, Layer::Hazards.at(centre(cell)), children![frame]));
            }
            if cell == fuse.placement.cell() || (is_wall && cell.y % CELLS_A_NUMBER == 0) {
                let number = numeral(&art, turns_until(next_change), ink);
                commands.spawn((FuseMarker, number, Layer::Preview.at(centre(cell))));
            }
        }
    }
}
