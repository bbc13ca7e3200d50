//! The sprites of shields, health, bolts, pick-ups and hazards.

use bevy::prelude::*;

use super::{Depth, FIELD_CELL, FIELD_SIZE, as_vec2, craft::PlacedSprite, field_point};
use crate::{
    grid::{Area, Cell},
    level::raid::Loot,
    level_file::built_in_pieces,
    saucer::{Saucer, Seat, SkyCard, SkyHazard},
    window::{
        art::{Art, Ink, hazard_sprite},
        session::SkyOnShow,
    },
};

/// An ArrowWall's arrows are this many pixels apart, and fall this many in a tick.
const ARROW_PITCH: f32 = 18.0;
const ARROW_SPEED: f64 = 3.0;

pub fn card_sprite(card: SkyCard) -> String {
    hazard_sprite(built_in_pieces().hazard(&format!("{card:?}")).expect("it is built in"))
}

/// Adds a saucer's shield and its health, if it has more than one hit in it.
pub(super) fn dress_saucer(
    art: &Art,
    shown: &SkyOnShow,
    saucer: Saucer,
    point: Vec2,
    sprites: &mut Vec<PlacedSprite>,
) {
    let scale = if saucer.is_boss { 2.0 } else { 1.0 };
    if let Some(seat) = saucer.weakness().filter(|_| shown.sky.ships.len() > 1) {
        let bubble = art.tinted("bubble", [Ink::SKY, Ink::GOLD][seat as usize]);
        sprites.push((bubble, Depth::Shields.at(point).with_scale(Vec3::splat(scale))));
        // The bullet that gets through is shown too, so that nothing rests on colour alone.
        let bullet = art.sprite(if seat == Seat::First { "kestrel_bullet" } else { "beetle_bullet" }, 0);
        sprites.push((bullet, Depth::Bullets.at(point - Vec2::X * 30.0 * scale)));
    }
    let full = saucer.wave_in(&shown.raid).map_or(1, |wave| wave.health);
    if full > 1 {
        let size = vec2((6.0 * f32::from(full)).min(40.0 * scale), 2.0 * scale);
        let left = (size.x * f32::from(saucer.health) / f32::from(full)).round();
        let middle = point + Vec2::Y * 15.0 * scale;
        sprites.push((art.block(size + 2.0, Ink::NIGHT), Depth::Shields.at(middle)));
        sprites.push((
            art.block(size.with_x(left), Ink::RED),
            Depth::Bullets.at(middle - Vec2::X * (size.x - left) / 2.0),
        ));
    }
}

pub(super) fn list(art: &Art, shown: &SkyOnShow, sprites: &mut Vec<PlacedSprite>) {
    let beat = (shown.time / 3.0) as usize;
    for bolt in &shown.sky.bolts {
        sprites.push((art.sprite("bolt", beat), Depth::Bullets.at(field_point(bolt.point(shown.time)))));
    }
    for pickup in &shown.sky.pickups {
        let point = field_point(pickup.point(shown.time));
        let picture = match pickup.loot {
            Loot::Fireball => card_sprite(SkyCard::Fireball),
            Loot::ArrowWall => card_sprite(SkyCard::ArrowWall),
            Loot::Nuke => "nuke".into(),
            Loot::Heart => "heart".into(),
        };
        sprites.push((art.sprite("crate", beat / 2), Depth::Shields.at(point)));
        sprites.push((art.sprite(&picture, 0), Depth::Bullets.at(point)));
    }
    for &hazard in &shown.sky.hazards {
        draw_hazard(art, shown, hazard, sprites);
    }
}

fn draw_hazard(art: &Art, shown: &SkyOnShow, hazard: SkyHazard, sprites: &mut Vec<PlacedSprite>) {
    let tick = shown.sky.tally.tick;
    if hazard.reach(tick).is_none() {
        return preview(art, hazard.card, hazard.cell(tick), sprites);
    }
    let point = field_point(hazard.point(shown.time));
    match hazard.card {
        SkyCard::Fireball => {
            sprites.push((art.sprite("sky_fire", (shown.time / 3.0) as usize), Depth::Hazards.at(point)))
        }
        SkyCard::ArrowWall => {
            let x = point.x + FIELD_CELL.x / 2.0;
            let veil =
                art.block(vec2(2.0 * FIELD_CELL.x, FIELD_SIZE.y), Color::from(Ink::SKY).with_alpha(0.25));
            sprites.push((veil, Depth::Hazards.at(vec2(x, FIELD_SIZE.y / 2.0))));
            let fallen = (shown.time * ARROW_SPEED).rem_euclid(ARROW_PITCH.into()) as f32;
            for nth in 0..(FIELD_SIZE.y / ARROW_PITCH) as usize {
                let arrow = art.sprite(&card_sprite(SkyCard::ArrowWall), 0);
                sprites.push((arrow, Depth::Shields.at(vec2(x, nth as f32 * ARROW_PITCH + fallen))));
            }
        }
    }
}

/// Shades the cells that a card would cover there and, more faintly, those that it would drift over.
pub(super) fn preview(art: &Art, card: SkyCard, at: Cell, sprites: &mut Vec<PlacedSprite>) {
    let reach = card.reach(at);
    let ink = if card == SkyCard::Fireball { Ink::FLAME } else { Ink::SKY };
    for (Area { min, max }, alpha) in
        [(reach, 0.3), (reach.including(reach.min - Cell::new(card.range(), 0)), 0.1)]
    {
        let size = (as_vec2(max - min) + 1.0) * FIELD_CELL;
        let middle = field_point(as_vec2(min).midpoint(as_vec2(max)));
        sprites.push((art.block(size, Color::from(ink).with_alpha(alpha)), Depth::Hazards.at(middle)));
    }
}
