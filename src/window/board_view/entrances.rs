//! The hatches through which monsters are about to come, each with its monster's ghost and a count of turns.

use bevy::prelude::*;

use super::{Layer, centre, despawn_all, numerals::small_numeral, offset};
use crate::{
    board::{CurrentLevel, Progress},
    window::{
        art::{Art, Ink, kind_sprite},
        state::FrameSet,
    },
};

/// More hatches than this could not be read.
const MOST_SHOWN: usize = 50;

pub(super) fn plugin(app: &mut App) {
    let systems = (despawn_all::<HatchMarker>, draw_hatches);
    app.add_systems(Update, systems.chain().in_set(FrameSet::Draw).run_if(resource_changed::<Progress>));
}

#[derive(Component)]
struct HatchMarker;

fn draw_hatches(art: Res<Art>, level: Res<CurrentLevel>, progress: Res<Progress>, mut commands: Commands) {
    for entrance in level.announced_entrances(progress.turn).take(MOST_SHOWN) {
        let middle = centre(entrance.role.area.min);
        let ghost =
            art.tinted(&kind_sprite(&level.pieces[entrance.role.kind]), Color::WHITE.with_alpha(0.55));
        let ghost = Sprite { custom_size: Some(Vec2::splat(11.0)), ..ghost };
        commands
            .spawn((HatchMarker, art.sprite("hatch", 0), Layer::Ornaments.at(middle)))
            .with_child((ghost, offset(0.0, 0.0, 1.0)));
        let count = small_numeral(&art, &(entrance.turn - progress.turn).to_string(), Ink::GLINT);
        commands
            .spawn((HatchMarker, count, Layer::Numbers.at(middle + vec2(6.5, -4.5))))
            .with_child((art.sprite("hourglass", 0), offset(-4.0, 0.0, 5.0)));
    }
}
