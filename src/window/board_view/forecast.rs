//! A puzzle's forecast on the board: each actor's path from here on, its wounds, and its end.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Layer, centre, despawn_all, effects::numeral, offset};
use crate::{
    analysis::forecast::Journey,
    board::{Fate, Progress},
    pieces::Side,
    window::{
        art::{Art, Ink, kind_ink},
        session::ShownForecast,
        state::FrameSet,
    },
};

/// More paths than this would be a tangle.
const MOST_JOURNEYS: usize = 12;
/// Each path keeps to a lane beside the middle of its cells, so that paths through one cell can be told
/// apart.
const LANES: [Vec2; 4] = [vec2(0.0, -1.0), vec2(0.0, 2.0), vec2(2.0, 4.0), vec2(-2.0, -4.0)];

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<ShownForecast>.or_else(resource_changed::<Progress>);
    let systems = (despawn_all::<ForecastMarker>, draw_forecast);
    app.add_systems(Update, systems.chain().in_set(FrameSet::Draw).run_if(is_stale));
}

#[derive(Component)]
struct ForecastMarker;

fn draw_forecast(
    art: Res<Art>,
    forecast: Res<ShownForecast>,
    progress: Res<Progress>,
    mut commands: Commands,
) {
    for (journey, lane) in forecast.journeys.values().take(MOST_JOURNEYS).zip(LANES.into_iter().cycle()) {
        draw_path(&art, journey, lane, progress.turn, &mut commands);
        draw_wounds_and_end(&art, journey, progress.turn, &mut commands);
    }
}

/// A hero's path is solid, and a monster's is dotted.
fn draw_path(art: &Art, journey: &Journey, lane: Vec2, now: u32, commands: &mut Commands) {
    let ink = kind_ink(journey.who.kind);
    let dots_a_step = if journey.who.side() == Side::Heroes { 16 } else { 5 };
    let ahead = journey.stops.iter().filter(|&&(turn, _)| turn >= now).map(|&(_, cell)| centre(cell) + lane);
    for (from, to) in ahead.clone().zip(ahead.skip(1)).filter(|(from, to)| from != to) {
        for dot in 0..dots_a_step {
            let point = from.lerp(to, dot as f32 / dots_a_step as f32).round() + 0.5;
            commands.spawn((ForecastMarker, art.block(Vec2::ONE, ink), Layer::Trail.at(point)));
        }
        commands.spawn((ForecastMarker, art.block(Vec2::splat(3.0), ink), Layer::Trail.at(to + 0.5)));
    }
}

/// A hero's marks go to the left of a cell and a monster's to the right, so that both can be read.
fn draw_wounds_and_end(art: &Art, journey: &Journey, now: u32, commands: &mut Commands) {
    let ink = kind_ink(journey.who.kind);
    let is_hero = journey.who.side() == Side::Heroes;
    let mut damage_by_cell = BTreeMap::<_, i32>::new();
    for &(_, cell, damage) in journey.wounds.iter().filter(|&&(turn, ..)| turn > now) {
        let total = damage_by_cell.entry(cell).or_default();
        *total = total.saturating_add(damage);
    }
    let end = match journey.fate {
        Some(Fate::Saved) => Some(art.tinted("forecast_safe", Ink::GLINT)),
        Some(Fate::Killed(_)) => Some(art.tinted("forecast_death", ink)),
        _ => None,
    };
    if let Some((sprite, &(_, cell))) = end.zip(journey.stops.last().filter(|&&(turn, _)| turn > now)) {
        let aside = vec2(if is_hero { -3.5 } else { 3.5 }, 1.5);
        commands.spawn((ForecastMarker, sprite, Layer::Preview.at(centre(cell) + aside)));
        damage_by_cell.remove(&cell);
    }
    for (cell, damage) in damage_by_cell {
        let aside = if is_hero { vec2(-2.0, -5.0) } else { vec2(3.0, 6.0) };
        let small = offset(0.0, 0.0, -1.0).with_scale(Vec3::splat(0.6));
        let number = numeral(art, -damage.min(99), ink);
        commands.spawn((ForecastMarker, number, Layer::Preview.at(centre(cell) + aside) * small));
    }
}
