//! Shows what has happened: numbers that float up from a hit, sparks, and the marks of the dead.

use std::collections::{BTreeMap, HashSet};

use bevy::prelude::*;

use super::{
    Layer, centre, despawn_all,
    labels::BoardLabel,
    motion::{Fleeting, flipbook},
    numerals::numeral,
};
use crate::{
    board::{Cause, Change, Chronicle, CurrentLevel, Fate, News},
    grid::Cell,
    pieces::{Effect, Side, Tile},
    window::{
        art::{Art, Ink, relic_sprite},
        camera::Jolt,
        session::{BoardReset, Happening},
        state::FrameSet,
        ui::{Stage, StageUse},
    },
};

/// The view is never shaken by more of the art's pixels than this.
const HARDEST_JOLT: f32 = 4.0;
const PYRE_BURSTS: u32 = 20;

pub(super) fn plugin(app: &mut App) {
    let mark_graves = mark_graves.run_if(resource_changed::<Chronicle>);
    app.add_systems(
        Update,
        (
            (despawn_all::<Grave>, despawn_all::<Fleeting>).run_if(on_message::<BoardReset>),
            (show_news, show_kills, show_relics).run_if(on_message::<Happening>),
            mark_graves,
        )
            .chain()
            .in_set(FrameSet::Draw),
    );
}

#[derive(Component)]
struct Grave(Cell);

/// Throws up a few sparks or flames around a point, after a wait. Times are in seconds.
fn scatter(art: &Art, name: &str, point: Vec2, wait: f32, life: f32, commands: &mut Commands) {
    for (phase, shift) in (0..).zip([vec2(-5.0, 2.0), vec2(0.0, -4.0), vec2(5.0, 3.0)]) {
        let fleeting = Fleeting { wait, life, rise: 16.0 * life };
        commands.spawn((flipbook(art, name, 10.0, phase), Layer::Effects.at(point + shift), fleeting));
    }
}

fn show_news(mut happenings: MessageReader<Happening>, art: Res<Art>, mut commands: Commands) {
    let mut scatter = |name, point, life| scatter(&art, name, point, 0.0, life, &mut commands);
    // All that a side suffers in a cell gets one number, since more would hide each other.
    let mut damage = BTreeMap::<_, i32>::new();
    let mut healings = Vec::new();
    for &Happening(news) in happenings.read() {
        match news {
            News::Hit(hit) if hit.damage == 0 => scatter("sparkle", centre(hit.cell), 0.5),
            News::Hit(hit) => {
                let total = damage.entry((hit.cell, hit.target.side == Side::Heroes)).or_default();
                if *total == 0 && matches!(hit.by, Cause::Hazard(_)) {
                    scatter("burst", centre(hit.cell), 0.25);
                }
                *total = total.saturating_add(hit.damage);
            }
            News::Placed(placement) | News::Unleashed(placement) => {
                scatter("burst", centre(placement.cell), 0.3)
            }
            News::Found { placement, .. } => scatter("sparkle", centre(placement.cell), 0.9),
            News::Befell { cell, change, .. } => match change {
                Change::Healed(amount) => healings.push((cell, amount)),
                Change::Moved(from) => scatter("sparkle", centre(from), 0.4),
                Change::Summoned | Change::Became(_) | Change::Brawled => scatter("burst", centre(cell), 0.4),
                Change::Afflicted(_) => scatter("sparkle", centre(cell), 0.7),
                Change::Swerved => {}
            },
            News::Gone { cell, fate: Fate::Saved, .. } => scatter("sparkle", centre(cell), 1.5),
            News::Acted { effect, walker, .. } => match effect {
                Effect::Stepped(Tile::Item(_)) => scatter("sparkle", centre(walker.cell), 0.7),
                Effect::Cleared(_) => scatter("sparkle", centre(walker.ahead()), 0.4),
                Effect::Blasted(_) => scatter("burst", centre(walker.ahead()), 0.5),
                Effect::Perished(_) | Effect::LaidStone | Effect::Launched => {
                    scatter("ripple", centre(walker.cell), 1.5)
                }
                _ => {}
            },
            _ => {}
        }
    }
    for (cell, healed) in healings {
        let place = Layer::Effects.at(centre(cell) + vec2(0.0, -9.5));
        let fleeting = Fleeting { wait: 0.0, life: 1.0, rise: 9.0 };
        commands.spawn((numeral(&art, healed, Ink::GLINT), place, fleeting)).insert(Visibility::Hidden);
    }
    for (&(cell, heroes), &total) in &damage {
        let shared = damage.contains_key(&(cell, !heroes));
        let (ink, aside) = if heroes { (Ink::BONE, -8.0) } else { (Ink::GOLD, 8.0) };
        let place = Layer::Effects.at(centre(cell) + vec2(if shared { aside } else { 0.0 }, -15.5));
        let fleeting = Fleeting { wait: 0.0, life: 0.8, rise: 9.0 };
        commands.spawn((numeral(&art, -total, ink), place, fleeting)).insert(Visibility::Hidden);
    }
}

/// A skull rises from each of the dead, and the view shakes the more for each. A boss goes up in flames.
fn show_kills(
    mut happenings: MessageReader<Happening>,
    art: Res<Art>,
    stage: Res<Stage>,
    mut commands: Commands,
) {
    let mut jolt = 0.0;
    for &Happening(news) in happenings.read() {
        let News::Gone { who, cell, fate: Fate::Killed(_) } = news else { continue };
        let is_a_hero = who.side == Side::Heroes;
        let skull = art.tinted("forecast_death", if is_a_hero { Ink::RED } else { Ink::BONE });
        let rising = Fleeting { wait: 0.1, life: 0.7, rise: 8.0 };
        commands.spawn((BoardLabel, skull, Layer::Effects.at(centre(cell)), rising));
        scatter(&art, "burst", centre(cell), 0.0, 0.3, &mut commands);
        jolt += if is_a_hero { 2.0 } else { 0.9 };
        if who.is_quarry {
            jolt += HARDEST_JOLT;
            for nth in 1..=PYRE_BURSTS {
                // The bursts spiral outward.
                let point = centre(cell) + Vec2::from_angle(2.4 * nth as f32) * (4.0 + 1.6 * nth as f32);
                scatter(&art, "burst", point, 0.06 * nth as f32, 0.5, &mut commands);
            }
        }
    }
    if jolt > 0.0 && stage.used_for == StageUse::Play {
        commands.trigger(Jolt(f32::min(jolt, HARDEST_JOLT)));
    }
}

/// A relic's emblem rises where it is at work. Several stand side by side.
fn show_relics(
    mut happenings: MessageReader<Happening>,
    art: Res<Art>,
    level: Res<CurrentLevel>,
    mut commands: Commands,
) {
    let mut at_work = BTreeMap::new();
    for &Happening(news) in happenings.read() {
        let relics = news.relics_at_work(&level.pieces).filter(|&relic| level.pieces[relic].is_seen());
        at_work.extend(relics.filter_map(|relic| Some((relic, news.cell()?))));
    }
    for (nth, (relic, cell)) in at_work.into_iter().enumerate() {
        let place = Layer::Effects.at(centre(cell) + vec2(-7.0 - 6.0 * nth as f32, -6.0));
        let emblem = art.sprite(&relic_sprite(&level.pieces[relic]), 0);
        commands.spawn((BoardLabel, emblem, place, Fleeting { wait: 0.0, life: 1.1, rise: 9.0 }));
    }
}

fn mark_graves(art: Res<Art>, chronicle: Res<Chronicle>, marked: Query<&Grave>, mut commands: Commands) {
    let marked: HashSet<_> = marked.iter().map(|&Grave(cell)| cell).collect();
    for &cell in chronicle.graves.iter().filter(|cell| !marked.contains(cell)) {
        // The remains are faint, so that they are not taken for a death that is yet to come.
        commands.spawn((
            Grave(cell),
            art.tinted("remains", Ink::STEEL.faded(0.4)),
            Layer::Ornaments.at(centre(cell)),
        ));
    }
}
