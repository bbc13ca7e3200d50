//! Shows what has happened: numbers that float up from a hit, sparks, and the marks of the dead.

use std::collections::{BTreeMap, HashSet};

use bevy::prelude::*;

use super::{
    Layer, centre, despawn_all,
    motion::{Fleeting, flipbook},
    numerals::numeral,
};
use crate::{
    board::{Change, Chronicle, Fate, News},
    grid::Cell,
    pieces::{Effect, Side, Tile},
    window::{
        art::{Art, Ink},
        session::{BoardReset, Clock},
        state::FrameSet,
    },
};

pub(super) fn plugin(app: &mut App) {
    let mark_graves = mark_graves.run_if(resource_changed::<Chronicle>);
    app.add_systems(
        Update,
        (
            (despawn_all::<Grave>, despawn_all::<Fleeting>).run_if(on_message::<BoardReset>),
            show_news,
            mark_graves,
        )
            .chain()
            .in_set(FrameSet::Draw),
    );
}

#[derive(Component)]
struct Grave(Cell);

fn show_news(mut news: MessageReader<News>, art: Res<Art>, clock: Res<Clock>, mut commands: Commands) {
    let wait = clock.stride();
    let mut scatter = |name, point: Vec2, wait, life| {
        for (phase, shift) in (0..).zip([vec2(-5.0, 2.0), vec2(0.0, -4.0), vec2(5.0, 3.0)]) {
            let fleeting = Fleeting { wait, life, rise: 16.0 * life };
            commands.spawn((flipbook(&art, name, 10.0, phase), Layer::Effects.at(point + shift), fleeting));
        }
    };
    // All that a side suffers in a cell gets one number, since more would hide each other.
    let mut damage = BTreeMap::<_, i32>::new();
    let mut healings = Vec::new();
    for &news in news.read() {
        match news {
            News::Hit(hit) if hit.damage == 0 => scatter("sparkle", centre(hit.cell), wait, 0.5),
            News::Hit(hit) => {
                let total = damage.entry((hit.cell, hit.target.side == Side::Heroes)).or_default();
                *total = total.saturating_add(hit.damage);
            }
            News::Placed(placement) | News::Unleashed(placement) => {
                scatter("burst", centre(placement.cell), 0.0, 0.3)
            }
            News::Found { placement, .. } => scatter("sparkle", centre(placement.cell), wait, 0.9),
            News::Befell { cell, change, .. } => match change {
                Change::Healed(amount) => healings.push((cell, amount)),
                Change::Moved(from) => scatter("sparkle", centre(from), wait, 0.4),
                Change::Summoned | Change::Became(_) => scatter("burst", centre(cell), wait, 0.4),
                Change::Afflicted(_) => scatter("sparkle", centre(cell), wait, 0.7),
                Change::Swerved => {}
            },
            News::Gone { cell, fate: Fate::Saved, .. } => scatter("sparkle", centre(cell), wait, 1.5),
            News::Gone { cell, fate: Fate::Killed(_), .. } => scatter("burst", centre(cell), wait, 0.3),
            News::Acted { effect, walker, .. } => match effect {
                Effect::Stepped(Tile::Item(_)) => scatter("sparkle", centre(walker.cell), wait, 0.7),
                Effect::Cleared(_) => scatter("sparkle", centre(walker.ahead()), 0.0, 0.4),
                Effect::Blasted(_) => scatter("burst", centre(walker.ahead()), 0.0, 0.5),
                Effect::Perished(_) | Effect::LaidStone | Effect::Launched => {
                    scatter("ripple", centre(walker.cell), 0.0, 1.5)
                }
                _ => {}
            },
            _ => {}
        }
    }
    for (cell, healed) in healings {
        let place = Layer::Effects.at(centre(cell) + vec2(0.0, -9.5));
        let fleeting = Fleeting { wait, life: 1.0, rise: 9.0 };
        commands.spawn((numeral(&art, healed, Ink::GLINT), place, fleeting)).insert(Visibility::Hidden);
    }
    for (&(cell, heroes), &total) in &damage {
        let shared = damage.contains_key(&(cell, !heroes));
        let (ink, aside) = if heroes { (Ink::BONE, -8.0) } else { (Ink::GOLD, 8.0) };
        let place = Layer::Effects.at(centre(cell) + vec2(if shared { aside } else { 0.0 }, -15.5));
        let fleeting = Fleeting { wait, life: 0.8, rise: 9.0 };
        commands.spawn((numeral(&art, -total, ink), place, fleeting)).insert(Visibility::Hidden);
    }
}

fn mark_graves(art: Res<Art>, chronicle: Res<Chronicle>, marked: Query<&Grave>, mut commands: Commands) {
    let marked: HashSet<_> = marked.iter().map(|&Grave(cell)| cell).collect();
    for &cell in chronicle.graves.iter().filter(|cell| !marked.contains(cell)) {
        commands.spawn((Grave(cell), art.sprite("remains", 0), Layer::Ornaments.at(centre(cell))));
    }
}
