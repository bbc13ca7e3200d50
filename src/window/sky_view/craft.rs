//! Stars, saucers, bullets and ships.
//!
//! Where each one is follows from the time alone, so their sprites are a pool that is dealt out anew in
//! each frame.

use bevy::prelude::*;

use super::{Depth, DrawSky, FIELD_CELL, FIELD_SIZE, SKY, as_vec2, extras, field_point};
use crate::{
    grid::Cell,
    saucer::{Seat, SkyCard},
    window::{
        art::{Art, Ink, saucer_sprite, ship_sprite},
        platform::Stored,
        saves::Settings,
        session::SkyOnShow,
    },
};

/// The rate at which a ship's sprite closes on the row that the ship is in.
const SHIP_EASING: f32 = 22.0;
/// A saucer this many pixels beyond the field's ends may still be partly in view.
const SAUCER_REACH: f32 = 60.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, list_sprites.pipe(deal_to_the_pool).in_set(DrawSky));
}

/// The cell of the field that the player aims at.
#[derive(Component, Default)]
pub struct Crosshair {
    pub cell: Option<Cell>,
    /// This is the card that the player would place there.
    pub card: Option<SkyCard>,
}

#[derive(Component)]
struct Pooled;

pub(super) type PlacedSprite = (Sprite, Transform);

/// `ship_rows` has the row at which each ship was drawn in the last frame.
fn list_sprites(
    art: Res<Art>,
    time: Res<Time>,
    shown: Res<SkyOnShow>,
    settings: Res<Stored<Settings>>,
    crosshairs: Query<&Crosshair>,
    mut ship_rows: Local<[f32; 2]>,
) -> Vec<PlacedSprite> {
    let sky = &shown.sky;
    let beat = (shown.time / 3.0) as usize;
    let drift = if shown.is_still || settings.reduced_motion { 0.0 } else { shown.time };
    let stars = shown.raid.stars.iter().enumerate();
    let mut sprites: Vec<_> = stars.map(|(nth, &cell)| star(&art, cell, nth % 4, drift)).collect();
    for saucer in &sky.saucers {
        let point = field_point(saucer.point(shown.time) + 0.5);
        if (-SAUCER_REACH..FIELD_SIZE.x + SAUCER_REACH).contains(&point.x) {
            let sprite = art.sprite(
                saucer.wave_in(&shown.raid).map_or("saucer", saucer_sprite),
                beat / 2 + saucer.id as usize,
            );
            // Each has a depth of its own, so that two which overlap do not flicker.
            let own_depth = Transform::from_xyz(0.0, 0.0, (saucer.id % 1000) as f32 / 200.0);
            sprites.push((sprite, Depth::Saucers.at(point) * own_depth));
            extras::dress_saucer(&art, &shown, *saucer, point, &mut sprites);
        }
    }
    extras::list(&art, &shown, &mut sprites);
    for bullet in &sky.bullets {
        let course = bullet.course() * FIELD_CELL;
        let place = Depth::Bullets.at(field_point(bullet.point(shown.time)) + course.normalize() * 6.0);
        let sprite = art.sprite(["kestrel_bullet", "beetle_bullet"][bullet.seat as usize], 0);
        sprites.push((sprite, place.with_rotation(Quat::from_rotation_z(-course.to_angle()))));
    }
    // At the start of a game, a ship jumps to its row.
    let seconds = if sky.tally.tick < 3 || shown.is_still { 1.0 } else { time.delta_secs() };
    for ship in Seat::BOTH.into_iter().filter_map(|seat| sky.ship(seat)) {
        let cell = as_vec2(ship.cell());
        let row = &mut ship_rows[ship.seat as usize];
        row.smooth_nudge(&cell.y, SHIP_EASING, seconds);
        let mut sprite = art.sprite(ship_sprite(ship.seat), beat);
        // A ship that has just been hit cannot be hit again while it is faint.
        sprite.color.set_alpha(if sky.tally.tick < ship.safe_until { 0.45 } else { 1.0 });
        sprites.push((sprite, Depth::Ships.at(field_point(cell.with_y(*row)))));
    }
    for crosshair in crosshairs.iter().filter(|_| !sky.tally.has_ended()) {
        let Some(cell) = crosshair.cell else { continue };
        if let Some(card) = crosshair.card {
            extras::preview(&art, card, cell, &mut sprites);
        }
        sprites.push((art.sprite("crosshair", 0), Depth::Crosshair.at(field_point(as_vec2(cell)))));
    }
    sprites
}

/// `nearness` runs from 0 to 3. A nearer star is larger, and drifts west faster.
fn star(art: &Art, cell: Cell, nearness: usize, ticks: f64) -> PlacedSprite {
    let point = field_point(as_vec2(cell));
    let x = (f64::from(point.x) - ticks * (nearness + 1) as f64 * 0.25).rem_euclid(FIELD_SIZE.x.into());
    let sprite = match nearness {
        0 => art.block(Vec2::ONE, Ink::STEEL),
        1 => art.block(Vec2::ONE, Ink::BONE),
        2 => art.block(Vec2::splat(2.0), Ink::SKY),
        _ => art.tinted("star", Ink::SILVER),
    };
    (sprite, Depth::Stars.at(point.with_x(x as f32)))
}

fn deal_to_the_pool(
    In(sprites): In<Vec<PlacedSprite>>,
    mut pool: Query<(Entity, &mut Sprite, &mut Transform), With<Pooled>>,
    mut commands: Commands,
) {
    let mut sprites = sprites.into_iter();
    for (entity, mut sprite, mut transform) in &mut pool {
        match sprites.next() {
            Some(next) => (*sprite, *transform) = next,
            None => commands.entity(entity).despawn(),
        }
    }
    commands.spawn_batch(sprites.map(|sprite| (sprite, Pooled, SKY)).collect::<Vec<_>>());
}
