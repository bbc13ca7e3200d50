//! A puzzle's forecast on the board: each one's path from here on, its wounds, and its end.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Layer, centre, effects::numeral, offset};
use crate::{
    board::{Fate, Progress},
    pieces::Side,
    window::{
        Frame,
        art::{Art, Ink, kind_ink},
        play::Foresight,
    },
};

/// More paths than this would be a tangle.
const MOST_JOURNEYS: usize = 12;

pub(super) fn plugin(app: &mut App) {
    let stale = resource_changed::<Foresight>.or_else(resource_changed::<Progress>);
    app.add_systems(Update, foretell.in_set(Frame::Show).run_if(stale));
}

#[derive(Component)]
struct Omen;

fn foretell(
    art: Res<Art>,
    foresight: Res<Foresight>,
    progress: Res<Progress>,
    old: Query<Entity, With<Omen>>,
    mut commands: Commands,
) {
    old.iter().for_each(|omen| commands.entity(omen).despawn());
    for (nth, journey) in foresight.journeys.values().take(MOST_JOURNEYS).enumerate() {
        // Each keeps to a lane of its own, so that paths through one cell can be told apart.
        let lane = [vec2(0.0, -1.0), vec2(0.0, 2.0), vec2(2.0, 4.0), vec2(-2.0, -4.0)][nth % 4];
        let (ink, is_hero) = (kind_ink(journey.who.kind), journey.who.side() == Side::Heroes);
        let ahead: Vec<_> = journey
            .stops
            .iter()
            .filter(|stop| stop.0 >= progress.turn)
            .map(|stop| centre(stop.1) + lane)
            .collect();
        for (&from, &to) in ahead.iter().zip(ahead.iter().skip(1)).filter(|(from, to)| from != to) {
            // A hero's path is solid and a monster's is dotted.
            let dots = if is_hero { 16 } else { 5 };
            for point in (0..dots).map(|dot| from.lerp(to, dot as f32 / dots as f32).round() + 0.5) {
                commands.spawn((Omen, art.block(Vec2::ONE, ink), Layer::Trail.at(point)));
            }
            commands.spawn((Omen, art.block(Vec2::splat(3.0), ink), Layer::Trail.at(to + 0.5)));
        }

        let mut wounds = BTreeMap::<_, i32>::new();
        for &(_, cell, damage) in journey.wounds.iter().filter(|wound| wound.0 > progress.turn) {
            wounds.entry(cell).and_modify(|sum| *sum = sum.saturating_add(damage)).or_insert(damage);
        }
        let end = journey.stops.last().filter(|stop| stop.0 > progress.turn).zip(journey.fate);
        if let Some((&(_, cell), fate @ (Fate::Saved | Fate::Killed(_)))) = end {
            let name = if fate == Fate::Saved { "omen_safe" } else { "omen_death" };
            let place = Layer::Preview.at(centre(cell) + vec2(if is_hero { -3.5 } else { 3.5 }, 1.5));
            commands.spawn((
                Omen,
                art.tinted(name, if fate == Fate::Saved { Ink::GLINT } else { ink }),
                place,
            ));
            wounds.remove(&cell);
        }
        for (cell, damage) in wounds {
            let place =
                Layer::Preview.at(centre(cell) + if is_hero { vec2(-2.0, -5.0) } else { vec2(3.0, 6.0) });
            commands.spawn((
                Omen,
                numeral(&art, -damage.min(99), ink),
                place * offset(0.0, 0.0, -1.0).with_scale(Vec3::splat(0.6)),
            ));
        }
    }
}
