//! Each hero's portrait, health and arms.

use std::collections::BTreeMap;

use bevy::prelude::{App, Query, Res};
use bevy_egui::egui::{Align2, Color32, Rect, ScrollArea, vec2};

use super::pen::{Easel, Pen};
use crate::{
    board::{Arms, CurrentLevel, Fate, Health, Roster, Who},
    level::Role,
    pieces::{Bag, Item, Kind, Side},
    window::{
        art::{Ink, item_sprite, kind_sprite},
        play::{Chronicle, Fortune},
    },
};

const HEART: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    super::add_to_play(app, heroes);
}

struct Hero {
    kind: Kind,
    health: Health,
    arms: Arms,
    fate: Option<Fate>,
}

fn heroes(
    mut easel: Easel,
    setting: Res<CurrentLevel>,
    roster: Res<Roster>,
    chronicle: Res<Chronicle>,
    actors: Query<(&Who, &Health, &Arms)>,
) {
    let living = actors.iter_many(roster.heroes());
    let living =
        living.map(|(who, &health, &arms)| (who.id, Hero { kind: who.kind, health, arms, fate: None }));
    let cast = (0..).zip(&setting.cast).filter(|(_, role)| role.kind.side() == Side::Heroes);
    let gone = cast.filter_map(|(id, Role { kind, stats, .. })| {
        let Fortune { hurt, fate, .. } = *chronicle.fortunes.get(id as usize)?;
        let now = if fate? == Fate::Saved { stats.health - hurt } else { 0 };
        let arms = Arms { strength: *stats.strength.start(), armour: stats.armour };
        Some((id, Hero { kind: *kind, health: Health { now, full: stats.health }, arms, fate }))
    });
    let heroes: Vec<_> = living.chain(gone).collect::<BTreeMap<_, _>>().into_values().collect();

    let slot = easel.layout.heroes;
    let mut pen = easel.pen("heroes");
    let room = pen.panel(slot, if heroes.len() == 1 { "Hero" } else { "Heroes" });
    let explorer = setting.first_explorer().and_then(|id| chronicle.fortunes.get(id as usize));
    let (room, below) =
        room.split_top_bottom_at_y(room.top() + if explorer.is_some() { 39.0 } else { room.height() });
    if let Some(fortune) = explorer {
        bag(&pen, fortune.bag, below);
    }
    let (height, draw): (_, fn(&Pen, &Hero, Rect)) =
        if heroes.len() as f32 * 37.0 <= room.height() { (37.0, in_full) } else { (18.0, in_brief) };
    pen.rows(room, ScrollArea::vertical(), (heroes.len(), height), |pen, row, rect| {
        draw(pen, &heroes[row], rect)
    });
}

/// What it lacks is there in silhouette.
fn bag(pen: &Pen, bag: Bag, rect: Rect) {
    pen.text(rect.left_center() + vec2(18.0, 0.0), Align2::CENTER_CENTER, "Bag", Ink::STEEL);
    for (place, item) in Item::ALL.into_iter().enumerate() {
        let slot = Rect::from_min_size(rect.min + vec2(41.0 + 38.0 * place as f32, 0.0), vec2(36.0, 36.0));
        let (edge, tint) =
            if bag.count(item) > 0 { (Ink::GOLD, Color32::WHITE) } else { (Ink::STONE, Ink::STONE.into()) };
        pen.plate(slot, Ink::MORTAR, edge);
        pen.tinted(item_sprite(item), slot.center(), Align2::CENTER_CENTER, 2.0, tint);
        if bag.count(item) > 1 {
            pen.badge(slot.left_bottom(), bag.count(item) as usize);
        }
    }
}

fn in_full(pen: &Pen, hero: &Hero, rect: Rect) {
    let portrait = Rect::from_min_size(rect.min, vec2(36.0, 36.0));
    pen.plate(portrait, Ink::MORTAR, Ink::BRASS);
    pen.tinted(kind_sprite(hero.kind), portrait.center(), Align2::CENTER_CENTER, 2.0, pallor(hero));
    let rest = rect.with_min_x(portrait.right() + 5.0);
    name_and_state(pen, hero, rest);
    health(pen, hero.health, rest.with_min_y(rest.top() + 14.0).with_max_y(rest.top() + 20.0));
    let Arms { strength, armour } = hero.arms;
    for (icon, label, number, x) in [("sword", "Strength", strength, 0.0), ("shield", "Armour", armour, 76.0)]
    {
        let icon = pen.picture(icon, rest.min + vec2(x, 25.0), Align2::LEFT_TOP, 1.0);
        let label = pen.text(icon.right_top() + vec2(3.0, -2.0), Align2::LEFT_TOP, label, Ink::STEEL);
        pen.text(label.right_top() + vec2(3.0, 0.0), Align2::LEFT_TOP, &number.to_string(), Ink::BONE);
    }
}

fn in_brief(pen: &Pen, hero: &Hero, rect: Rect) {
    let portrait = pen.tinted(kind_sprite(hero.kind), rect.min, Align2::LEFT_TOP, 1.0, pallor(hero));
    let rest = rect.with_min_x(portrait.right() + 5.0);
    name_and_state(pen, hero, rest);
    health(pen, hero.health, rest.with_min_y(rest.top() + 11.0).with_max_y(rest.top() + 17.0));
}

fn pallor(hero: &Hero) -> Color32 {
    if matches!(hero.fate, None | Some(Fate::Saved)) { Color32::WHITE } else { Ink::LIT_STONE.into() }
}

fn name_and_state(pen: &Pen, hero: &Hero, rect: Rect) {
    let (state, ink) = match hero.fate {
        None => (format!("{} / {}", hero.health.now, hero.health.full), Ink::BONE),
        Some(Fate::Saved) => ("Safe".into(), Ink::GLINT),
        Some(_) => ("Fallen".into(), Ink::RED),
    };
    pen.text(rect.min, Align2::LEFT_TOP, &format!("{:?}", hero.kind), Ink::BONE);
    pen.text(rect.right_top(), Align2::RIGHT_TOP, &state, ink);
}

/// A heart for each point, or a bar where they would not fit.
fn health(pen: &Pen, Health { now, full }: Health, rect: Rect) {
    if full as f32 * HEART <= rect.width() + 3.0 {
        for nth in 0..full {
            let heart = if nth < now { "heart" } else { "heart_lost" };
            pen.picture(heart, rect.min + vec2(nth as f32 * HEART, 0.0), Align2::LEFT_TOP, 1.0);
        }
    } else {
        pen.plate(rect, Ink::MORTAR, Ink::NIGHT);
        let bar = rect.shrink(1.0);
        pen.fill(bar.with_max_x(bar.left() + (bar.width() * now as f32 / full as f32).ceil()), Ink::SKY);
    }
}
