//! The open ends of a level that wraps, and the way in which a step across them is shown.

use bevy::prelude::*;

use super::{CELL, Layer, centre, despawn_all, offset};
use crate::{
    board::CurrentLevel,
    grid::Cell,
    level::Level,
    window::{
        art::{Art, Ink},
        session::BoardReset,
        state::FrameSet,
    },
};

/// The dark passage beyond each end is this deep.
const PASSAGE: f32 = 9.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (despawn_all::<PassageMarker>, draw_passages);
    app.add_systems(Update, systems.chain().in_set(FrameSet::Draw).run_if(on_message::<BoardReset>));
}

#[derive(Component)]
struct PassageMarker;

fn draw_passages(art: Res<Art>, level: Res<CurrentLevel>, mut commands: Commands) {
    let ends = [(0, -1.0), (level.map.width() - 1, 1.0)].into_iter().filter(|_| level.wraps);
    for (x, outward) in ends {
        for cell in
            (0..level.map.height()).map(|y| Cell::new(x, y)).filter(|&cell| level.map[cell].is_footing())
        {
            let middle = centre(cell) + vec2(outward * (CELL as f32 + PASSAGE) / 2.0, 0.0);
            commands.spawn((
                PassageMarker,
                art.block(vec2(PASSAGE, CELL as f32), Ink::NIGHT),
                Layer::Ornaments.at(middle),
                children![(art.tinted("onward", Ink::BRASS), offset(-outward * 2.0, 0.0, 1.0))],
            ));
        }
    }
}

/// Returns how far to shift the start of a step, so that one across the ends comes in from beyond the nearer.
pub(super) fn shift_across_the_ends(from: Vec2, to: Vec2, level: &Level) -> Vec2 {
    let width = (level.map.width() * CELL) as f32;
    let is_across = level.wraps && (to.x - from.x).abs() > width / 2.0;
    if is_across { vec2(width * (to.x - from.x).signum(), 0.0) } else { Vec2::ZERO }
}
