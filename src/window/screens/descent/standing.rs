//! How a run stands during a hall: its gold, its relics, the hall's optional goal or its boss, and the way ahead.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Margin, Sense, Ui};

use super::{DescentMode, hall_layout::HallLayout, playing::Playing, route_map::draw_map};
use crate::{
    board::{Health, Progress, Who},
    descent::{Hall, Run},
    level::{Level, SideGoal},
    pieces::{Catalogue, Relic},
    window::{
        art::{Ink, font, relic_sprite},
        hud::hang_on_the_wall,
        session::ShownForecast,
        ui::{AddPanels, Canvas, Containers, Painting, Stage, as_many_as_fit, icon, meter, prose, text},
    },
};

const RELIC_SIDE: f32 = 15.0;
const SMALL_MAP_HEIGHT: f32 = 72.0;
const BOSS_BAR: egui::Vec2 = egui::vec2(60.0, 8.0);

pub(super) fn plugin(app: &mut App) {
    app.add_panels(DescentMode::Hall, standing_panel);
}

/// The boss as it is on the board that is on show, with what the forecast takes from it.
struct BossStatus {
    who: Who,
    health: Health,
    at_stake: i32,
}

fn standing_panel(
    mut canvas: Canvas,
    (layout, stage): (Res<HallLayout>, Res<Stage>),
    playing: Single<&Playing>,
    (forecast, progress): (Res<ShownForecast>, Res<Progress>),
    actors: Query<(&Who, &Health)>,
) {
    let (hall, run) = (playing.hall(), playing.run());
    let boss = actors.iter().find(|(who, _)| who.is_quarry).map(|(&who, &health)| {
        let at_stake = forecast.journeys.get(&who.id).map_or(0, |journey| journey.loss_after(progress.turn));
        BossStatus { who, health, at_stake }
    });
    // The party's own gold has the hall's in it as soon as that hall is over.
    let before = run.map_or(0, |run| run.gold().saturating_sub(hall.gold()));
    let gold = |progress: &Progress| before + progress.gold_won(&hall.level);
    let purse = [gold(&progress), gold(forecast.progress.last().unwrap_or(&progress))];

    let mut region = canvas.region("standing", layout.standing);
    region.plate(layout.standing, Ink::PANEL, Ink::MORTAR);
    let pieces = &hall.level.pieces;
    // A hall outside a run also holds the descent's own rules as relics, and those have no pictures.
    let pictured = || pieces.held.iter().copied().filter(|&relic| pieces[relic].is_seen()).collect();
    let relics = run.map_or_else(pictured, Run::relics_in_force);
    let tell_of = |canvas: &mut Canvas, relic: Option<Relic>| {
        if let Some(relic) = relic {
            let words = on_a_relic(relic, &hall.level.pieces);
            hang_on_the_wall(&canvas.region("relic's tip", stage.rect), &words, Ink::BRASS, None);
        }
    };
    if !layout.has_a_column() {
        let mut row = region.padded(Margin::symmetric(4, 1)).rightward().with_gap(4.0);
        add_the_purse(&mut row, purse);
        row.add_space(6.0);
        if let Some(boss) = &boss {
            add_the_boss(&mut row, boss, &hall.level.pieces);
        } else if let Some(goal) = &hall.level.side_goal {
            let (words, ink) = on_the_goal(goal, *progress);
            row.add(text(words, ink));
        }
        let fitting = &relics[..relics.len().min((row.available_width() / (RELIC_SIDE + 4.0)) as usize)];
        return tell_of(&mut canvas, add_the_relics(&mut row, fitting, &forecast, &hall.level.pieces));
    }
    let mut column = region.padded(Margin::same(6)).with_gap(5.0);
    add_the_purse(&mut column.row(font::SIZE).with_gap(4.0), purse);
    let mut pointed_at = None;
    for line in relics.chunks((column.available_width() / RELIC_SIDE) as usize).take(3) {
        pointed_at =
            add_the_relics(&mut column.row(RELIC_SIDE), line, &forecast, &hall.level.pieces).or(pointed_at);
    }
    if let Some(boss) = &boss {
        add_the_boss(&mut column.row(font::SIZE).with_gap(4.0), boss, &hall.level.pieces);
    }
    let room = column.available_size();
    let paragraphs = paragraphs(hall, run, boss.as_ref(), *progress);
    column.add(as_many_as_fit(
        &column,
        room,
        "\n\n",
        paragraphs.iter().map(|(words, ink)| prose(words, *ink)),
    ));
    if let Some(run) = run.filter(|_| column.available_height() >= SMALL_MAP_HEIGHT) {
        draw_map(&mut column.upward().row(SMALL_MAP_HEIGHT), run, None);
    }
    tell_of(&mut canvas, pointed_at);
}

/// Lists what there is to tell of the hall, with what matters most first.
fn paragraphs(
    hall: &Hall,
    run: Option<&Run>,
    boss: Option<&BossStatus>,
    progress: Progress,
) -> Vec<(String, Ink)> {
    let Level { pieces, side_goal, story, .. } = &*hall.level;
    let rule = boss.map(|boss| (pieces.explain(&pieces[boss.who.kind].conduct).join(" "), Ink::PINK));
    let goal = side_goal.as_ref().map(|goal| on_the_goal(goal, progress));
    let story = story.clone().filter(|_| run.is_some()).map(|story| (story, Ink::SILVER));
    let act = run.filter(|_| boss.is_none()).map(|run| (on_the_act(run), Ink::BRASS));
    let to_beat = run.and_then(|run| {
        Some((format!("Score {}, and {} to beat.", run.score(), run.start.score_to_beat?), Ink::GOLD))
    });
    [goal, story, rule, to_beat, act].into_iter().flatten().filter(|(words, _)| !words.is_empty()).collect()
}

/// Shows the gold now, and what the forecast makes of it.
fn add_the_purse(row: &mut Ui, [now, foreseen]: [u32; 2]) {
    row.add(icon("coin"));
    row.add(text(
        if foreseen > now { format!("{now} → {foreseen} gold") } else { format!("{now} gold") },
        Ink::GOLD,
    ));
}

fn add_the_boss(row: &mut Ui, boss: &BossStatus, pieces: &Catalogue) {
    let Health { now, full } = boss.health;
    let width = BOSS_BAR.x.min(row.available_width() / 5.0);
    meter(row, egui::vec2(width, BOSS_BAR.y), 1.0, now as f32 / full as f32, Ink::RED);
    let health = if boss.at_stake > 0 {
        format!("{now} → {}", (now - boss.at_stake).max(0))
    } else {
        now.to_string()
    };
    row.add(text(health, Ink::PINK));
    row.add(text(pieces[boss.who.kind].name.shown(), Ink::BONE));
}

/// Those that the forecast has at work are framed. Returns the one that is being pointed at.
fn add_the_relics(
    row: &mut Ui,
    relics: &[Relic],
    forecast: &ShownForecast,
    pieces: &Catalogue,
) -> Option<Relic> {
    let mut pointed_at = None;
    for &relic in relics {
        let (rect, response) = row
            .allocate_exact_size(egui::Vec2::splat(RELIC_SIDE.min(row.available_height())), Sense::hover());
        icon(&relic_sprite(&pieces[relic])).fitted(row, rect.size()).paint(
            row,
            rect.center(),
            Align2::CENTER_CENTER,
        );
        if forecast.relics.iter().any(|&(_, at_work)| at_work == relic) {
            row.outline(rect, 1.0, Ink::GOLD);
        }
        pointed_at = pointed_at.or(response.hovered().then_some(relic));
    }
    pointed_at
}

fn on_the_goal(goal: &SideGoal, progress: Progress) -> (String, Ink) {
    let SideGoal { words, needs, gold } = goal;
    match (needs, progress.counted) {
        _ if progress.meets(goal) => (format!("{words}: done, for {gold} gold."), Ink::GLINT),
        (0, 1..) => (format!("{words}: failed."), Ink::STEEL),
        (0 | 1, _) => (format!("{words}, for {gold} gold."), Ink::BONE),
        (_, counted) => (format!("{words} ({counted} of {needs}), for {gold} gold."), Ink::BONE),
    }
}

pub(super) fn on_a_relic(relic: Relic, pieces: &Catalogue) -> String {
    format!("{}. {}", pieces[relic].name, pieces.explain(&pieces[relic].conduct).join(" "))
}

/// Names the act, and the boss that it leads to.
pub(super) fn on_the_act(run: &Run) -> String {
    let boss = run
        .boss_ahead()
        .map(|boss| format!(" At the bottom waits {}.", run.pieces()[boss].in_a_sentence(false)));
    format!("{}.{}", run.act().name, boss.unwrap_or_default())
}

pub(super) fn deck_in_words(run: &Run) -> String {
    format!("Your deck: {}.", counted(run.party.deck.iter().map(|&card| run.pieces()[card].name.shown())))
}

/// Lists names in order, each of them once, as in "Ember ×2, Lure".
pub(super) fn counted<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut copies = BTreeMap::<_, usize>::new();
    for name in names {
        *copies.entry(name).or_default() += 1;
    }
    let entry =
        |(name, count): (&str, usize)| if count > 1 { format!("{name} ×{count}") } else { name.into() };
    copies.into_iter().map(entry).collect::<Vec<_>>().join(", ")
}
