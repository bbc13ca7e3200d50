//! Night over the Hollow's mountains. All of it is dim, so that what flies stands out.

use std::f32::consts::TAU;

use bevy::{prelude::*, sprite::Anchor};

use super::{Depth, DrawSky, FIELD_SIZE, SKY};
use crate::window::{
    art::noise::{banded, blotches},
    art::{Ink, Picture, Rgb},
    saves::has_full_motion,
    session::SkyOnShow,
};

/// How far the night goes on above and below the field, for a tall window.
const OVERSCAN: i32 = 200;
const WIDTH: i32 = FIELD_SIZE.x as i32;
const MOON_RADIUS: i32 = 34;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (paint.run_if(not(any_with_component::<Range>)), scroll.run_if(has_full_motion)).in_set(DrawSky),
    );
}

/// One of two copies of a range, which follow each other west at this many pixels a tick.
#[derive(Component)]
struct Range {
    speed: f64,
    second: bool,
}

fn paint(mut images: ResMut<Assets<Image>>, mut commands: Commands) {
    let mut sprite = |picture: Picture| (Sprite::from_image(images.add(picture)), Anchor::TOP_LEFT, SKY);
    let size = IVec2::new(WIDTH, FIELD_SIZE.y as i32 + OVERSCAN);
    let night = Picture::paint(size, |point| Some(night(point - OVERSCAN * IVec2::Y)));
    commands.spawn((sprite(night), Depth::Night.at(vec2(0.0, -OVERSCAN as f32))));
    let moon = Picture::paint(IVec2::splat(2 * MOON_RADIUS), |point| moon(point - MOON_RADIUS));
    commands.spawn((sprite(moon), Depth::Moon.at(vec2(478.0, 30.0))));
    let ranges = [
        (196.0, 54.0, [Ink::STONE, Ink::MORTAR]),
        (238.0, 38.0, [Ink::MORTAR, Ink::PANEL]),
        (268.0, 18.0, [Ink::MOSS, Ink::NIGHT]),
    ];
    for (nth, (top, height, inks)) in ranges.into_iter().enumerate() {
        let range = sprite(Picture::paint(IVec2::new(WIDTH, 96), |point| hills(point, nth, height, inks)));
        for second in [false, true] {
            let place = Depth::Hills.at(vec2(f32::from(second) * FIELD_SIZE.x, top))
                * Transform::from_xyz(0.0, 0.0, nth as f32);
            commands.spawn((range.clone(), place, Range { speed: [0.15, 0.4, 0.9][nth], second }));
        }
    }
}

fn night(point: IVec2) -> Rgb {
    let cloud = blotches(IVec2::new(point.x + 2 * point.y, 3 * point.y), 150) * 0.7
        + blotches(point * IVec2::new(1, 3), 31) * 0.3;
    let glow = (point.y as f32 / 260.0).max(0.0).powi(2) * 0.75 + (cloud - 0.35) * 0.6;
    let level = banded(glow.clamp(0.0, 1.0), 9.0, point) * 2.0;
    let [dark, middle, light] =
        [Ink::NIGHT, Ink::DEEP, Ink::VIOLET].map(|ink| Vec3::from(ink.rgb().map(f32::from)));
    let colour = if level < 1.0 {
        dark.lerp(middle, level * 0.8)
    } else {
        dark.lerp(middle, 0.8).lerp(light, (level - 1.0) * 0.45)
    };
    colour.to_array().map(|channel| channel as u8)
}

fn moon(point: IVec2) -> Option<Rgb> {
    let from = |centre: Vec2| (point.as_vec2() + 0.5 - centre).length() / MOON_RADIUS as f32;
    let light = 1.15 - from(vec2(-13.0, -11.0)) * 0.7 - f32::from(blotches(point, 7) > 0.68) * 0.22;
    let ink = [Ink::PANEL, Ink::MORTAR, Ink::STONE, Ink::LIT_STONE, Ink::STEEL]
        [(banded(light.clamp(0.0, 1.0), 4.0, point) * 4.0) as usize];
    (from(Vec2::ZERO) < 1.0).then(|| ink.rgb())
}

/// Each wave fits the width a whole number of times, so that the range joins up with itself.
fn hills(point: IVec2, nth: usize, height: f32, [lit, shade]: [Ink; 2]) -> Option<Rgb> {
    let ridge = |x: i32| {
        let peaks =
            |count: f32| ((x as f32 / WIDTH as f32 * count + nth as f32 * 0.37) * TAU / 2.0).sin().abs();
        let pines = if nth == 2 { 0.45 * peaks(80.0) } else { 0.05 * peaks(47.0) };
        height
            * (0.5 * peaks(3.0 + 2.0 * nth as f32)
                + 0.3 * peaks(8.0 + nth as f32)
                + 0.12 * peaks(19.0)
                + pines)
    };
    let depth = point.y as f32 - ridge(point.x);
    let faces_the_moon = ridge(point.x + 3 + depth as i32 / 2) > ridge(point.x - 3 + depth as i32 / 2);
    let is_lit = depth < 1.0
        || (faces_the_moon && depth < height * 0.45 * blotches(point.with_x(point.x % 64), 4).max(0.5));
    (depth >= 0.0).then(|| if is_lit { lit } else { shade }.rgb())
}

fn scroll(shown: Res<SkyOnShow>, mut ranges: Query<(&Range, &mut Transform)>) {
    for (range, mut transform) in &mut ranges {
        let flown = (shown.time * range.speed).rem_euclid(WIDTH.into()) as f32;
        transform.translation.x = f32::from(range.second) * FIELD_SIZE.x - flown;
    }
}
