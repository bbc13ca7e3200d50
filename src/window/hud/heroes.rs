//! The panel with each hero's portrait, health and arms, and the explorer's bag. With little room it is a strip.

use std::collections::BTreeMap;

use bevy::prelude::{Query, Res};
use bevy_egui::egui::{Align2, Color32, ScrollArea, Ui, Vec2, vec2};
use strum::VariantArray;

use super::{BoardLayout, HEROES_STRIP_HEIGHT};
use crate::{
    board::{Arms, CastRecord, Chronicle, CurrentLevel, Departure, Health, Progress, Roster, Who},
    pieces::{Bag, Edition, Item, KindDefinition, Side, Stats, Tile},
    window::{
        art::{Ink, font, item_sprite, kind_sprite},
        session::ShownForecast,
        ui::{Canvas, Containers, Painting, badge, icon, scrolling_rows, text},
    },
};

const PORTRAIT_SIDE: f32 = 36.0;
const BESIDE_A_PORTRAIT: f32 = 5.0;
const FULL_ROW: f32 = PORTRAIT_SIDE + 1.0;
const BRIEF_ROW: f32 = 18.0;
const HEALTH_HEIGHT: f32 = 6.0;
const HEART_PITCH: f32 = 10.0;
/// A panel that is narrower than this has no room for a hero's arms.
const FULL_WIDTH: f32 = 190.0;
/// In a strip, each hero takes between these widths. Any that then do not fit are left out.
const STRIP_WIDTHS: [f32; 2] = [92.0, 120.0];

/// What the panel shows of one hero, whether or not it is still on the board.
struct HeroStatus<'a> {
    kind: &'a KindDefinition,
    health: Health,
    /// The health that the forecast says it will lose, which is negative if it will gain.
    at_stake: i32,
    arms: Arms,
    departure: Option<Departure>,
}

impl<'a> HeroStatus<'a> {
    /// Returns nothing for a hero who is still on the board.
    fn of_the_departed(kind: &'a KindDefinition, stats: &Stats, record: &CastRecord) -> Option<Self> {
        let now = if record.departure? == Departure::Saved {
            stats.health.saturating_sub(record.damage_taken)
        } else {
            0
        };
        let arms = Arms { strength: *stats.strength.start(), armour: stats.armour, ward: 0 };
        Some(Self {
            kind,
            health: Health { now, full: stats.health },
            at_stake: 0,
            arms,
            departure: record.departure,
        })
    }

    fn health_kept(&self) -> i32 {
        (self.health.now - self.at_stake).max(0)
    }

    /// The fallen are greyed out.
    fn tint(&self) -> Color32 {
        if matches!(self.departure, None | Some(Departure::Saved)) {
            Color32::WHITE
        } else {
            Ink::LIT_STONE.into()
        }
    }
}

pub fn heroes_panel(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    level: Res<CurrentLevel>,
    roster: Res<Roster>,
    chronicle: Res<Chronicle>,
    (forecast, progress): (Res<ShownForecast>, Res<Progress>),
    actors: Query<(&Who, &Health, &Arms)>,
) {
    let mut by_id = BTreeMap::new();
    for (who, &health, &arms) in actors.iter_many(roster.heroes()) {
        let at_stake = forecast.journeys.get(&who.id).map_or(0, |journey| journey.loss_after(progress.turn));
        by_id.insert(
            who.id,
            HeroStatus { kind: &level.pieces[who.kind], health, at_stake, arms, departure: None },
        );
    }
    for (id, (role, record)) in (0..).zip(level.cast.iter().zip(&chronicle.cast)) {
        if role.side == Side::Heroes {
            let departed = HeroStatus::of_the_departed(&level.pieces[role.kind], &role.stats, record);
            by_id.extend(departed.map(|hero| (id, hero)));
        }
    }
    let heroes: Vec<_> = by_id.into_values().collect();

    let bag = level.first_explorer().and_then(|id| chronicle.cast.get(id as usize)).map(|record| record.bag);
    let mut region = canvas.region("heroes", layout.heroes);
    if layout.heroes.height() <= HEROES_STRIP_HEIGHT {
        return draw_strip(&mut region.padded(4).rightward(), &heroes, bag, level.edition);
    }
    let mut panel = region.panel(if heroes.len() == 1 { "Hero" } else { "Heroes" });
    let bag_height =
        if bag.is_some() { (panel.available_height() / 2.0).floor().min(PORTRAIT_SIDE) } else { 0.0 };
    let list_height = panel.available_height() - bag_height;
    let has_room = heroes.len() as f32 * FULL_ROW <= list_height && panel.available_width() >= FULL_WIDTH;
    let row_height = if has_room { FULL_ROW } else { BRIEF_ROW };
    let mut list = panel.row(list_height).padded(0);
    scrolling_rows(&mut list, ScrollArea::vertical(), heroes.len(), row_height, |row, nth| {
        if has_room { draw_in_full(row, &heroes[nth]) } else { draw_in_brief(row, &heroes[nth]) }
    });
    if let Some(bag) = bag {
        draw_bag(&mut panel.row(bag_height), bag, level.edition);
    }
}

fn draw_strip(row: &mut Ui, heroes: &[HeroStatus], bag: Option<Bag>, edition: Edition) {
    const GAP: f32 = 6.0;
    let [narrowest, widest] = STRIP_WIDTHS;
    let room = row.available_width() - if bag.is_some() { widest } else { 0.0 };
    let shown = heroes.len().min((room / narrowest) as usize);
    for hero in &heroes[..shown] {
        let width = (room / shown as f32).floor().min(widest);
        draw_in_brief(&mut row.column(width - GAP).rightward(), hero);
        row.add_space(GAP);
    }
    if let Some(bag) = bag {
        draw_bag(row, bag, edition);
    }
}

/// What the explorer lacks of its edition's things is there in silhouette.
fn draw_bag(row: &mut Ui, bag: Bag, edition: Edition) {
    const GAP: f32 = 2.0;
    let items = Item::VARIANTS.iter().filter(|&&item| edition.has(Tile::Item(item)) || bag.count(item) > 0);
    let mut things: Vec<_> = items.map(|&item| (item_sprite(item), bag.count(item))).collect();
    things.extend(edition.has_rafts().then_some(("raft", bag.raft.into())));
    let mut slots = row.rightward().with_gap(GAP);
    let width = ((slots.available_width() + GAP) / things.len() as f32 - GAP).floor().min(PORTRAIT_SIDE);
    for (sprite, count) in things {
        let slot = slots.take_room(vec2(width, slots.available_height()));
        let picture = icon(sprite).scaled(if slot.size().min_elem() >= 28.0 { 2.0 } else { 1.0 });
        slots.plate(slot, Ink::MORTAR, if count > 0 { Ink::GOLD } else { Ink::STONE });
        let picture = if count > 0 { picture } else { picture.tinted(Ink::STONE) };
        picture.paint(&slots, slot.center(), Align2::CENTER_CENTER);
        if count > 1 {
            badge(&slots, slot, count as usize);
        }
    }
}

fn draw_in_full(row: &mut Ui, hero: &HeroStatus) {
    let portrait = row.column(PORTRAIT_SIDE).take_room(Vec2::splat(PORTRAIT_SIDE));
    row.plate(portrait, Ink::MORTAR, Ink::BRASS);
    let name = kind_sprite(hero.kind);
    let scale = (PORTRAIT_SIDE / icon(&name).size(row).max_elem()).floor().min(2.0);
    icon(&name).scaled(scale).tinted(hero.tint()).paint(row, portrait.center(), Align2::CENTER_CENTER);
    row.add_space(BESIDE_A_PORTRAIT);
    let mut lines = row.padded(0).with_gap(3.0);
    draw_name(&mut lines.row(font::SIZE), hero);
    draw_health(&mut lines.row(HEALTH_HEIGHT), hero);
    let mut arms = lines.row(font::SIZE);
    for (picture, label, number) in
        [("sword", "Strength", hero.arms.strength), ("shield", "Armour", hero.arms.armour)]
    {
        let mut figure = arms.column(76.0).rightward().with_gap(3.0);
        figure.add(icon(picture));
        figure.add(text(label, Ink::STEEL));
        figure.add(text(number.to_string(), Ink::BONE));
    }
}

fn draw_in_brief(row: &mut Ui, hero: &HeroStatus) {
    let name = kind_sprite(hero.kind);
    let scale = (BRIEF_ROW / icon(&name).size(row).max_elem()).min(1.0);
    let portrait = icon(&name).scaled(scale).tinted(hero.tint());
    row.column(portrait.size(row).x + BESIDE_A_PORTRAIT).add(portrait);
    let mut lines = row.padded(0);
    draw_name(&mut lines.row(font::SIZE), hero);
    draw_health(&mut lines.row(HEALTH_HEIGHT), hero);
}

fn draw_name(line: &mut Ui, hero: &HeroStatus) {
    line.add(text(hero.kind.name.shown(), Ink::BONE));
    line.leftward().add(match hero.departure {
        None if hero.at_stake != 0 => text(
            format!("{} → {}", hero.health.now, hero.health_kept()),
            if hero.at_stake > 0 { Ink::PINK } else { Ink::GLINT },
        ),
        None => text(format!("{}/{}", hero.health.now, hero.health.full), Ink::BONE),
        Some(Departure::Saved) => text("Safe", Ink::GLINT),
        Some(_) => text("Fallen", Ink::RED),
    });
}

/// Draws a heart for each point of health, or a bar where those would not fit. What is at stake is red.
fn draw_health(line: &mut Ui, hero: &HeroStatus) {
    let (room, Health { now, full }) = (line.max_rect(), hero.health);
    let kept = hero.health_kept().min(now);
    if full as f32 * HEART_PITCH <= room.width() + 3.0 && kept == now {
        for nth in 0..full {
            let place = line.take_room(vec2(HEART_PITCH, HEALTH_HEIGHT));
            icon(if nth < now { "heart" } else { "heart_lost" }).paint(line, place.min, Align2::LEFT_TOP);
        }
    } else {
        line.plate(room, Ink::MORTAR, Ink::NIGHT);
        let bar = room.shrink(1.0);
        for (health, ink) in [(now, Ink::RED), (kept, Ink::SKY)] {
            line.fill(bar.with_max_x(bar.left() + (bar.width() * health as f32 / full as f32).ceil()), ink);
        }
    }
}
