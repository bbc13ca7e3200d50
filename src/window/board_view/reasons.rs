//! Shows the cells that the walker under the cursor weighs, and an arrow to the one that it chooses.

use bevy::prelude::*;

use super::{
    Layer, centre, despawn_all,
    labels::{BoardLabel, Tag},
    numerals::brief,
    offset,
};
use crate::window::{
    art::{Art, Ink},
    session::{Aim, ShownReason},
    state::FrameSet,
};

pub(super) fn plugin(app: &mut App) {
    let systems = (despawn_all::<ReasonMarker>, draw_reason);
    app.add_systems(Update, systems.chain().in_set(FrameSet::Draw).run_if(resource_changed::<ShownReason>));
}

#[derive(Component)]
#[require(Visibility)]
struct ReasonMarker;

fn draw_reason(art: Res<Art>, shown: Res<ShownReason>, aim: Single<&Aim>, mut commands: Commands) {
    let Some((reason, from)) = shown.0.as_ref().zip(aim.cell) else { return };
    for &(cell, heat) in &reason.weighed {
        let is_chosen = reason.chosen == Some(cell);
        let ink = if is_chosen { Ink::GLINT } else { Ink::SILVER };
        // It lies over the preview of the held hazard, whose heat it has counted in.
        let place = Layer::Preview.at(centre(cell)) * offset(0.0, 0.0, 5_000.0);
        // The number keeps to a corner, since whoever stands there may be about to strike.
        let number = (BoardLabel, Tag::new(brief(heat), ink).sprites(&art), offset(-5.0, -4.0, 1.0));
        commands.spawn((ReasonMarker, art.tinted("cell_frame", ink), place)).with_child(number);
    }
    if let Some(to) = reason.chosen {
        let way = centre(to) - centre(from);
        let place =
            Layer::Effects.at(centre(from) + way / 2.0).with_rotation(Quat::from_rotation_z(-way.to_angle()));
        commands.spawn((ReasonMarker, BoardLabel, art.tinted("step_arrow", Ink::GLINT), place));
    }
}
