//! The page on which a choice between halls is made: its story, its tiles, and how the party stands.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Margin, Ui};

use super::{
    DescentMode,
    choices::{ChoiceAction, ChoiceEntry, Choosing},
    pages::blank_page,
    playing::Playing,
    route_map::{MAP_HEIGHT, draw_map, on_a_stop},
    standing::{deck_in_words, on_the_act},
    tiles::{OfferTile, draw_tiles},
};
use crate::{
    descent::{Decision, Run, RunStage, stairs_taken},
    level::descent::StopKind,
    window::{
        art::{Ink, font, kind_sprite, piece_sprite},
        input::Control,
        ui::{
            AddPanels, Canvas, Containers, Cutting, Kit, Mood, Painting, banner, button, footer, icon, prose,
            text,
        },
    },
};

const PICTURE_SIDE: f32 = 36.0;
const BUTTON_WIDTH: f32 = 110.0;
const HERO_WIDTH: f32 = 76.0;

pub(super) fn plugin(app: &mut App) {
    app.add_panels(DescentMode::Choosing, choices_panel);
}

fn choices_panel(mut canvas: Canvas, screen: Single<(&Playing, &Choosing)>) {
    let (Some(run), &choosing) = (screen.0.run(), screen.1) else { return };
    let is_upright = canvas.layout.is_upright;
    let entries = choosing.entries(run);
    let mut ui = blank_page(&mut canvas, "choices");
    let mut room = ui.panel(&title(run, choosing)).max_rect();
    let mut foot = room.cut_bottom(ui.tappable(22.0));

    if *run.stage() == RunStage::AtAFork {
        draw_the_fork(&mut ui.inside(room), run, choosing);
    } else if let Some((&last, tiles)) = entries.split_last() {
        let lines = if is_upright { 4.0 } else { 2.0 };
        if run.stop().encounter(&run.descent).is_some() && choosing.offer.is_none() {
            draw_the_story(
                &mut ui.inside(room.cut_top(PICTURE_SIDE.max(lines * font::SIZE) + 2.0)).rightward(),
                run,
            );
        }
        // An upgrade is told by two whole rules.
        let lines = if choosing.offer.is_some() { 1.5 * lines } else { lines };
        let caption = room.cut_bottom(lines * font::SIZE + 2.0);
        let tiles: Vec<_> = tiles.iter().filter_map(|&entry| OfferTile::of(entry, run)).collect();
        let has_words = draw_tiles(&mut ui.inside(room), &tiles, choosing.highlight, run);
        let words = match tiles.get(choosing.highlight) {
            Some(tile) if !has_words => text(&tile.words, Ink::BONE),
            _ => text(on_what_follows(run), Ink::STEEL),
        };
        ui.inside(caption).middle().add(words.rows(lines as usize));
        let way_on = button(label_of(last, run), ChoiceAction::TakeAt(tiles.len()))
            .mood(Mood::lit_if(choosing.highlight == tiles.len()));
        ui.inside(foot.cut_right(BUTTON_WIDTH)).filled().add(way_on);
    }
    draw_the_party(&mut ui.inside(foot).rightward(), run);

    let stop = run.stop();
    let name = stop.name(&run.descent);
    banner(&mut canvas, &if stop.kind.is_a_hall() { format!("Cleared: {name}") } else { name.into() });
    let advice = canvas.device.how_to_choose();
    footer(
        &mut canvas,
        advice,
        &[(Control::ShowPile, "Deck"), (Control::TrueMap, "Map"), (Control::Confirm, "Take it")],
    );
}

fn title(run: &Run, choosing: Choosing) -> String {
    let (kind, earned) = (run.stop().kind, run.rewards_earned());
    match *run.stage() {
        _ if choosing.offer.is_some() => "Which card?".into(),
        RunStage::Choosing { .. } if kind == StopKind::Shop => "Buy what you can".into(),
        RunStage::Choosing { .. } if !kind.is_a_hall() => "Choose one".into(),
        RunStage::Choosing { round: 0, .. } => "Take one".into(),
        RunStage::Choosing { round, .. } if round < earned => "The treasure buys another".into(),
        RunStage::Choosing { .. } => "Take your prize".into(),
        _ => "Which way?".into(),
    }
}

/// Names the last entry, which takes nothing.
fn label_of(last: ChoiceEntry, run: &Run) -> &'static str {
    match last {
        ChoiceEntry::Decision(Decision::Skip) if run.stop().kind.is_a_hall() => "Take nothing",
        ChoiceEntry::Decision(_) => "Walk on",
        ChoiceEntry::Offer(_) | ChoiceEntry::Back => "Think again",
    }
}

/// Tells what else the choice depends on: the deck, and the stop to come.
fn on_what_follows(run: &Run) -> String {
    let stairs = stairs_taken(run.hall.progress(), &run.hall.level).filter(|_| run.stop().kind.is_a_hall());
    let next = match (&run.exits()[..], stairs) {
        (&[only], _) if only.act != run.stop().act => format!("Next: {}. ", run.descent.acts[only.act].name),
        (&[only], _) => format!("Next: {}. ", on_a_stop(only, run)),
        (exits, Some(taken)) if let Some(&stop) = exits.get(taken) => {
            format!("Next: {}. ", on_a_stop(stop, run))
        }
        _ => String::new(),
    };
    next + &deck_in_words(run)
}

fn draw_the_story(row: &mut Ui, run: &Run) {
    let Some(encounter) = run.stop().encounter(&run.descent) else { return };
    if let Some(piece) = encounter.picture {
        let frame = row.take_room(egui::Vec2::splat(PICTURE_SIDE));
        row.plate(frame, Ink::MORTAR, Ink::BRASS);
        let sprite = piece_sprite(piece, run.pieces());
        icon(&sprite).fitted(row, frame.shrink(1.0).size()).paint(row, frame.center(), Align2::CENTER_CENTER);
        row.add_space(6.0);
    }
    row.add_wrapped(prose(&encounter.story, Ink::BONE));
}

fn draw_the_fork(ui: &mut Ui, run: &Run, choosing: Choosing) {
    let mut page = ui.downward().with_gap(4.0);
    page.add(prose(&on_the_act(run), Ink::BONE));
    let button_height = page.tappable(22.0);
    let map_height = (page.available_height() - 2.0 * (button_height + 4.0) - 4.0).min(1.5 * MAP_HEIGHT);
    draw_map(&mut page.row(map_height), run, run.route.exits(run.place()).get(choosing.highlight).copied());
    for (place, (way, stop)) in ["Upper", "Lower"].into_iter().zip(run.exits()).enumerate() {
        let exit = button(format!("{way}: {}", on_a_stop(stop, run)), ChoiceAction::TakeAt(place));
        let response =
            page.add(exit.mood(Mood::lit_if(place == choosing.highlight)).at_least(300.0, button_height));
        if page.is_drawn_to(&response) && !response.clicked() {
            page.trigger(ChoiceAction::Highlight(place));
        }
    }
}

fn draw_the_party(row: &mut Ui, run: &Run) {
    let width = HERO_WIDTH.min(row.available_width() / (run.party.heroes.len() + 1) as f32);
    let mut add = |sprite: &str, words: String, ink| {
        let mut cell =
            row.column(width).padded(Margin { right: 2, ..Margin::ZERO }).rightward().with_gap(3.0);
        cell.add(icon(sprite).fitted(&cell, egui::Vec2::splat(17.0)));
        cell.add(text(words, ink));
    };
    for hero in &run.party.heroes {
        let sprite = kind_sprite(&run.pieces()[hero.kind]);
        match hero.is_alive() {
            true => add(&sprite, format!("{}/{}", hero.health, hero.full_health), Ink::BONE),
            false => add(&sprite, "Fallen".into(), Ink::RED),
        }
    }
    add("coin", run.party.gold.to_string(), Ink::GOLD);
}
