//! Shows what a click would do: the cursor, and the held hazard's damage cell by cell.

use bevy::prelude::*;

use super::{CELL, Layer, centre, despawn_all, effects::numeral, offset};
use crate::{
    board::{Placer, Progress, Terrain},
    pieces::Hazard,
    window::{
        art::{Art, Ink, hazard_sprite},
        session::{Aim, Session},
        state::FrameSet,
    },
};

pub(super) fn plugin(app: &mut App) {
    let systems = (despawn_all::<AimMarker>, draw_aim);
    app.add_systems(Update, systems.chain().in_set(FrameSet::Draw).run_if(is_stale));
}

/// While any entity has this, other numbers are written on the cells, so the damage is not.
#[derive(Component)]
pub struct CoversDamage;

#[derive(Component)]
struct AimMarker;

fn is_stale(
    aim: Single<Ref<Aim>>,
    progress: Res<Progress>,
    covers: Query<(), With<CoversDamage>>,
    mut was_uncovered: Local<bool>,
) -> bool {
    let cover_changed = std::mem::replace(&mut *was_uncovered, covers.is_empty()) != covers.is_empty();
    aim.is_changed() || progress.is_changed() || cover_changed
}

fn draw_aim(
    art: Res<Art>,
    aim: Single<&Aim>,
    session: Res<Session>,
    terrain: Res<Terrain>,
    placer: Placer,
    covers: Query<(), With<CoversDamage>>,
    mut commands: Commands,
) {
    let Some(cursor) = aim.cell.filter(|&cell| terrain.area().contains(cell)) else { return };
    let marker = |cell| (AimMarker, Layer::Preview.at(centre(cell)), Visibility::Inherited);
    commands.spawn(marker(cursor)).with_child((art.sprite("cursor", 0), offset(0.0, 0.0, 500.0)));
    let Some(placement) = aim.placement() else { return };
    if aim.to_lift(&session).is_some() || !covers.is_empty() {
        return;
    }
    if placer.check(placement).is_err() {
        commands.spawn((marker(cursor), art.sprite("cross", 0)));
        return;
    }
    let is_fire = placement.hazard() != Hazard::ArrowWall;
    let edge = if is_fire { Ink::FLAME } else { Ink::GOLD };
    for (cell, damage) in placement.exposed(&terrain) {
        let is_heart = is_fire && cell == placement.cell();
        let number = numeral(&art, damage, if is_heart { Ink::BONE } else { Ink::GOLD });
        let mut square = commands.spawn((marker(cell), number));
        square.with_child(art.block(Vec2::splat(CELL as f32), Ink::RED.faded(0.22)));
        square.with_child((art.tinted("cell_frame", edge), offset(0.0, 0.0, 1.0)));
        if is_heart {
            square.with_child((art.sprite(hazard_sprite(placement.hazard()), 0), offset(0.0, 0.0, 2.0)));
        }
    }
}
