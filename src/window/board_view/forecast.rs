//! A forecast on the board: each actor's path from here on, its wounds, and its end.
//!
//! Each path has a pattern of its own, and ends at a small likeness of its walker, so that colour is not needed
//! to tell whose it is.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{
    Layer, centre, despawn_all,
    numerals::{brief, small_numeral},
    offset,
};
use crate::{
    analysis::forecast::Journey,
    board::{CurrentLevel, Fate, Progress, Roster},
    grid::Cell,
    level::{Entrance, Level},
    pieces::{KindDefinition, Side},
    window::{
        art::{Art, Ink, kind_sprite},
        session::ShownForecast,
        state::FrameSet,
    },
};

/// More paths than this would be a tangle.
const MOST_JOURNEYS: usize = 32;
/// Each path keeps to a lane beside the middle of its cells, so that paths through one cell can be told
/// apart.
const LANES: [Vec2; 4] = [vec2(0.0, -1.0), vec2(0.0, 2.0), vec2(2.0, 4.0), vec2(-2.0, -4.0)];
/// The size of the likeness at the end of a path.
const LIKENESS: f32 = 10.0;
/// Each bit is one pixel of a step. The first is solid, and so is for the first hero.
const PATTERNS: [u16; 4] = [0xffff, 0x3f3f, 0x1111, 0x5050];

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<ShownForecast>.or_else(resource_changed::<Progress>);
    let systems = (despawn_all::<ForecastMarker>, draw_forecast);
    app.add_systems(Update, systems.chain().in_set(FrameSet::Draw).run_if(is_stale));
}

#[derive(Component)]
struct ForecastMarker;

fn draw_forecast(
    art: Res<Art>,
    level: Res<CurrentLevel>,
    forecast: Res<ShownForecast>,
    progress: Res<Progress>,
    roster: Res<Roster>,
    mut commands: Commands,
) {
    for (nth, journey) in forecast.journeys.values().take(MOST_JOURNEYS).enumerate() {
        let kind = &level.pieces[journey.who.kind];
        draw_path(
            &art,
            &stops_of(journey, &level),
            nth,
            Ink::of(&kind.appearance),
            progress.turn,
            &mut commands,
        );
        draw_wounds(&art, journey, Ink::of(&kind.appearance), progress.turn, &mut commands);
        draw_end(&art, journey, kind, progress.turn, &roster, &mut commands);
    }
    // A puzzle's forecast runs to its end, and all that other pieces bring on by then would fill the board.
    let coming = forecast.unleashed.iter().filter(|&&(turn, _)| turn > progress.turn && level.deck.is_some());
    let touches = coming.flat_map(|&(_, placement)| level.pieces.exposed(placement, &level.map));
    for touch in touches.filter(|touch| touch.damage > 0) {
        let frame = art.tinted("cell_frame", Ink::RED.faded(0.5));
        commands.spawn((ForecastMarker, frame, Layer::Glow.at(centre(touch.cell))));
    }
}

/// The path of a monster who is yet to enter begins at its hatch.
fn stops_of(journey: &Journey, level: &Level) -> Vec<(u32, Cell)> {
    let hatch = journey.stops.first().and_then(|&(turn, first)| {
        let is_its = |entrance: &&Entrance| {
            let is_new = journey.who.id as usize >= level.cast.len();
            is_new
                && entrance.turn == turn
                && entrance.role.kind == journey.who.kind
                && entrance.role.area.grown(1).contains(first)
        };
        level.entrances.iter().find(is_its).map(|entrance| (turn - 1, entrance.role.area.min))
    });
    // Within a turn, the cells that it is moved from come before the one where it ends.
    let mut stops: Vec<_> =
        hatch.into_iter().chain(journey.moved_from.iter().chain(&journey.stops).copied()).collect();
    stops.sort_by_key(|&(turn, _)| turn);
    stops
}

fn draw_path(art: &Art, stops: &[(u32, Cell)], nth: usize, ink: Ink, now: u32, commands: &mut Commands) {
    let (lane, pattern) = (LANES[nth % LANES.len()], PATTERNS[nth % PATTERNS.len()]);
    let ahead = stops.iter().filter(|&&(turn, _)| turn >= now).map(|&(_, cell)| centre(cell) + lane);
    for (from, to) in ahead.clone().zip(ahead.skip(1)).filter(|(from, to)| from != to) {
        for dot in (0..u16::BITS).filter(|dot| pattern >> dot & 1 == 1) {
            let point = from.lerp(to, dot as f32 / u16::BITS as f32).round() + 0.5;
            // The shadow keeps a pale line in sight on a pale floor.
            let shadow = (art.block(Vec2::ONE, Ink::NIGHT), offset(0.0, 1.0, -50.0));
            commands
                .spawn((ForecastMarker, art.block(Vec2::ONE, ink), Layer::Trail.at(point)))
                .with_child(shadow);
        }
        commands.spawn((ForecastMarker, art.block(Vec2::splat(3.0), ink), Layer::Trail.at(to + 0.5)));
    }
}

/// Writes the health that will be lost on each cell, but for the last of an actor that dies there.
fn draw_wounds(art: &Art, journey: &Journey, ink: Ink, now: u32, commands: &mut Commands) {
    let mut damage_by_cell = BTreeMap::<_, i32>::new();
    for &(_, cell, damage) in journey.wounds.iter().filter(|&&(turn, _, damage)| turn > now && damage > 0) {
        let total = damage_by_cell.entry(cell).or_default();
        *total = total.saturating_add(damage);
    }
    if let (Some(Fate::Killed(_)), Some((_, last))) = (journey.fate, journey.stops.last()) {
        damage_by_cell.remove(last);
    }
    for (cell, damage) in damage_by_cell {
        let aside = if journey.who.side == Side::Heroes { vec2(3.0, -6.5) } else { vec2(1.0, 6.0) };
        commands.spawn((
            ForecastMarker,
            small_numeral(art, &format!("{}♥", brief(-damage)), ink),
            Layer::Numbers.at(centre(cell) + aside),
        ));
    }
}

/// The ends of two heroes go at the top and the foot of their cell, so that both can be read.
fn draw_end(
    art: &Art,
    journey: &Journey,
    kind: &KindDefinition,
    now: u32,
    roster: &Roster,
    commands: &mut Commands,
) {
    let Some(&(_, cell)) = journey.stops.last().filter(|&&(turn, _)| turn > now) else { return };
    let mark = match journey.fate {
        Some(Fate::Saved) => art.tinted("forecast_safe", Ink::GLINT),
        Some(Fate::Killed(_) | Fate::Perished(_)) => art.tinted("forecast_death", Ink::of(&kind.appearance)),
        Some(Fate::WanderedOff) | None => return,
    };
    // A likeness would hide whoever stands there now, so a monster's end is then only a mark in the corner.
    if journey.who.side == Side::Monsters && roster.occupants(cell).next().is_some() {
        commands.spawn((ForecastMarker, mark, Layer::Numbers.at(centre(cell) + vec2(5.0, 5.0))));
        return;
    }
    let down = if journey.who.side == Side::Heroes { -5.0 + 10.0 * (journey.who.id % 2) as f32 } else { 2.0 };
    let likeness = art.sprite(&kind_sprite(kind), 0);
    let size = likeness.rect.unwrap_or_default().size();
    let likeness = Sprite { custom_size: Some(size * LIKENESS / size.max_element()), ..likeness };
    // The plate keeps the likeness from being taken for someone who stands there.
    let plate = art.block(vec2(19.0, LIKENESS + 1.0), Ink::NIGHT.faded(0.85));
    let parts = children![(likeness, offset(-4.0, 0.0, 1.0)), (mark, offset(4.5, 0.5, 1.0))];
    commands.spawn((ForecastMarker, plate, Layer::Numbers.at(centre(cell) + vec2(0.0, down)), parts));
}
