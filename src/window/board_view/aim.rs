//! Shows what a click would do: the cursor, and the heat that each cell would have with the held hazard.

use bevy::prelude::*;

use super::{CELL, Layer, centre, despawn_all, labels::BoardLabel, numerals::numeral, offset};
use crate::{
    board::{Placer, Progress, Roster, Terrain},
    pieces::Span,
    window::{
        art::{Art, Ink, hazard_sprite},
        session::{Aim, Liftable},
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
#[require(Visibility)]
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
    liftable: Res<Liftable>,
    (terrain, roster): (Res<Terrain>, Res<Roster>),
    placer: Placer,
    covers: Query<(), With<CoversDamage>>,
    mut commands: Commands,
) {
    let Some(cursor) = aim.cell.filter(|&cell| terrain.area().contains(cell)) else { return };
    let marker = |cell| (AimMarker, Layer::Preview.at(centre(cell)));
    commands.spawn(marker(cursor)).with_child((art.sprite("cursor", 0), offset(0.0, 0.0, 500.0)));
    let Some(placement) = aim.placement(placer.level()) else { return };
    if aim.to_lift(&liftable, &placer).is_some() || !covers.is_empty() {
        return;
    }
    if placer.check(placement).is_err() {
        commands.spawn((marker(cursor), art.sprite("cross", 0)));
        return;
    }
    let hazard = &placer.level().pieces[placement.hazard];
    for touch in placer.level().pieces.exposed(placement, &terrain) {
        let is_heart = hazard.span == Span::Cell && touch.cell == placement.cell;
        // Whoever stands there must still be seen.
        let is_free = roster.occupants(touch.cell).next().is_none();
        let mut square = commands.spawn(marker(touch.cell));
        let number = if hazard.is_sudden && touch.damage > 0 {
            touch.damage
        } else {
            roster.exposure(touch.cell).heat + hazard.heat_of(touch)
        };
        if (touch.damage > 0 || touch.pull > 0) && is_free {
            square.with_child((
                BoardLabel,
                numeral(&art, number, if is_heart { Ink::BONE } else { Ink::GOLD }),
            ));
        }
        let wash = if touch.damage > 0 { Ink::RED } else { Ink::of(&hazard.appearance) };
        if is_heart && is_free {
            square.with_child((art.sprite(&hazard_sprite(hazard), 0), offset(0.0, 0.0, 2.0)));
        }
        // The square lies on the floor, so that it hides no one and no one's health.
        let floor = Layer::Trail.at(centre(touch.cell)) * offset(0.0, 0.0, -5_000.0);
        commands
            .spawn((AimMarker, art.block(Vec2::splat(CELL as f32), wash.faded(0.22)), floor))
            .with_child((art.tinted("cell_frame", Ink::of(&hazard.appearance)), offset(0.0, 0.0, 1.0)));
    }
}
