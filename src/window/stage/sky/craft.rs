//! Stars, saucers, bullets and ships. Where each is follows from the time alone, so the sprites are a
//! pool that is dealt out anew each frame.

use bevy::prelude::*;

use super::{Depth, FIELD_CELL, FIELD_SIZE, Paint, SKY, as_vec2, field_point};
use crate::{
    saucer::Seat,
    store::{Settings, Stored},
    window::{
        art::{Art, Ink, saucer_sprite, ship_sprite},
        saucer::{Showing, Sights},
        screen::Screen,
    },
};

/// How quickly a ship closes on its row, a second.
const EAGERNESS: f32 = 22.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, picture.pipe(deal).in_set(Paint));
}

#[derive(Component)]
struct Pooled;

fn picture(
    (art, time, showing): (Res<Art>, Res<Time>, Res<Showing>),
    (sights, screen, settings): (Res<Sights>, Res<State<Screen>>, Res<Stored<Settings>>),
    mut rows: Local<[f32; 2]>,
) -> Vec<(Sprite, Transform)> {
    let Showing { raid, sky, time: now, .. } = &*showing;
    let (mut sprites, beat) = (Vec::new(), (now / 3.0) as usize);
    let drift = if showing.is_still || settings.reduced_motion { 0.0 } else { *now };
    for (nth, &star) in raid.stars.iter().enumerate() {
        let (nearness, point) = (nth % 4, field_point(as_vec2(star)));
        let x = (f64::from(point.x) - drift * (nearness + 1) as f64 * 0.25).rem_euclid(FIELD_SIZE.x.into());
        let sprite = match nearness {
            3 => art.tinted("star", Ink::SILVER),
            _ => {
                art.block(Vec2::splat([1.0, 1.0, 2.0][nearness]), [Ink::STEEL, Ink::BONE, Ink::SKY][nearness])
            }
        };
        sprites.push((sprite, Depth::Stars.at(point.with_x(x as f32))));
    }
    for saucer in &sky.saucers {
        let point = field_point(saucer.point(*now) + 0.5);
        if (-30.0..FIELD_SIZE.x + 30.0).contains(&point.x) {
            let sprite =
                art.sprite(saucer_sprite(saucer.pace.get(), saucer.sway), beat / 2 + saucer.id as usize);
            sprites.push((
                sprite,
                Depth::Saucers.at(point) * Transform::from_xyz(0.0, 0.0, (saucer.id % 1000) as f32 / 200.0),
            ));
        }
    }
    for bullet in &sky.bullets {
        let course = bullet.course() * FIELD_CELL;
        let place = Depth::Bullets.at(field_point(bullet.point(*now)) + course.normalize() * 6.0);
        let sprite = art.sprite(["kestrel_bullet", "beetle_bullet"][bullet.seat as usize], 0);
        sprites.push((sprite, place.with_rotation(Quat::from_rotation_z(-course.to_angle()))));
    }
    for ship in Seat::BOTH.into_iter().filter_map(|seat| sky.ship(seat)) {
        let (cell, row) = (as_vec2(ship.cell()), &mut rows[ship.seat as usize]);
        row.smooth_nudge(
            &cell.y,
            EAGERNESS,
            if sky.tally.tick < 3 || showing.is_still { 1.0 } else { time.delta_secs() },
        );
        sprites.push((
            art.sprite(ship_sprite(ship.seat), beat),
            Depth::Ships.at(field_point(cell.with_y(*row))),
        ));
    }
    if let Some(cell) = sights.0.filter(|_| *screen == Screen::Saucer && !sky.tally.over) {
        sprites.push((art.sprite("crosshair", 0), Depth::Sights.at(field_point(as_vec2(cell)))));
    }
    sprites
}

fn deal(
    In(sprites): In<Vec<(Sprite, Transform)>>,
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
