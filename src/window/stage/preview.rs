//! Showing it before it happens: the cursor, and the held hazard's damage cell by cell.

use bevy::prelude::*;

use super::{CELL, Layer, centre, effects::numeral, offset};
use crate::{
    board::{Placer, Progress, Terrain},
    pieces::Hazard,
    window::{
        Frame,
        art::{Art, Ink, hazard_sprite},
        play::{Aim, OddsMap, Session},
        screen::Screen,
    },
};

pub(super) fn plugin(app: &mut App) {
    let stale =
        resource_changed::<Aim>.or_else(resource_changed::<Progress>).or_else(resource_changed::<OddsMap>);
    app.add_systems(Update, show_aim.in_set(Frame::Show).run_if(in_state(Screen::Play).and_then(stale)));
}

#[derive(Component)]
struct Preview;

fn show_aim(
    art: Res<Art>,
    (aim, session, odds): (Res<Aim>, Res<Session>, Res<OddsMap>),
    terrain: Res<Terrain>,
    placer: Placer,
    shown: Query<Entity, With<Preview>>,
    mut commands: Commands,
) {
    shown.iter().for_each(|old| commands.entity(old).despawn());
    let Some(cursor) = aim.cell.filter(|&cell| terrain.area().contains(cell)) else { return };
    let mark =
        |cell| (Preview, DespawnOnExit(Screen::Play), Layer::Preview.at(centre(cell)), Visibility::Inherited);
    commands.spawn(mark(cursor)).with_child((art.sprite("cursor", 0), offset(0.0, 0.0, 500.0)));
    let Some(placement) = aim.placement().filter(|_| aim.to_lift(&session).is_none() && odds.tally.is_none())
    else {
        return;
    };
    if placer.check(placement).is_err() {
        commands.spawn((mark(cursor), art.sprite("cross", 0)));
        return;
    }
    let fiery = placement.hazard() != Hazard::ArrowWall;
    let edge = if fiery { Ink::FLAME } else { Ink::GOLD };
    for (cell, damage) in placement.exposed(&terrain) {
        let is_heart = fiery && cell == placement.cell();
        let mut square =
            commands.spawn((mark(cell), numeral(&art, damage, if is_heart { Ink::BONE } else { Ink::GOLD })));
        square.with_child(art.block(Vec2::splat(CELL as f32), Ink::RED.faded(0.22)));
        square.with_child((art.tinted("cell_frame", edge), offset(0.0, 0.0, 1.0)));
        if is_heart {
            square.with_child((art.sprite(hazard_sprite(placement.hazard()), 0), offset(0.0, 0.0, 2.0)));
        }
    }
}
