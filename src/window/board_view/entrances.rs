//! The hatches through which monsters are about to come, each with a likeness of its monster and a count of turns.

use bevy::prelude::*;

use super::{
    Layer, centre, despawn_all,
    labels::{BoardLabel, Tag},
    offset,
};
use crate::{
    board::{CurrentLevel, Progress},
    window::{
        art::{Art, kind_sprite},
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
    for entrance in level.next_entrances(progress.turn).take(MOST_SHOWN) {
        let middle = centre(entrance.role.area.min);
        let likeness = art.sprite(&kind_sprite(&level.pieces[entrance.role.kind]), 0);
        let likeness = Sprite { custom_size: Some(Vec2::splat(12.0)), ..likeness };
        commands
            .spawn((HatchMarker, art.sprite("hatch", 0), Layer::Ornaments.at(middle)))
            .with_child((likeness, offset(0.0, -1.0, 1.0)));
        let count = Tag::countdown(&art, entrance.turn - progress.turn).sprites(&art);
        commands.spawn((HatchMarker, BoardLabel, count, Layer::Numbers.at(middle + vec2(4.0, 4.0))));
    }
}
