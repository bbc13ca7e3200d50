//! The hand, with a place for each card that it can hold, and the pile that fills it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui};

use super::{
    DescentMode,
    hall::{CardChoice, HallAction},
    hall_panels::HallLayout,
    playing::Playing,
};
use crate::{
    descent::Hall,
    pieces::HazardDefinition,
    window::{
        art::{Ink, hazard_sprite},
        hud::{BoardLayout, CARD_PITCH, card_slot, draw_card, stamp_card},
        input::ScreenAction,
        ui::{AddPanels, Canvas, Containers, Kit, Painting, icon, text},
    },
};

const PILE_ROW: f32 = 15.0;

pub(super) fn plugin(app: &mut App) {
    app.add_panels(DescentMode::Hall, (hand_panel, pile_panel));
}

fn hand_panel(mut canvas: Canvas, layout: Res<BoardLayout>, screen: Single<(&Playing, &CardChoice)>) {
    let (playing, choice) = *screen;
    let hall = playing.hall();
    let Some(deck) = hall.level.deck.as_ref().filter(|_| hall.progress().outcome.is_none()) else { return };
    let hand = hall.hand();
    let mut row = canvas.region("hand", layout.hand).rightward();
    row.add_space(((row.available_width() - CARD_PITCH * deck.holds as f32) / 2.0).round());
    for place in 0..deck.holds {
        let is_chosen = choice.slot == Some(place);
        let (mut slot, response) = card_slot(&mut row, CARD_PITCH, is_chosen, place < hand.len());
        let rect = response.rect;
        let Some(&card) = hand.get(place) else {
            slot.plate(rect, Ink::NIGHT, Ink::MORTAR);
            continue;
        };
        let pieces = &hall.level.pieces;
        draw_card(&mut slot.inside(rect), &pieces[card], pieces, HallAction::Pick(place).control(), 1);
        if is_chosen && choice.tried.is_some() {
            stamp_card(&slot, rect, "Placed");
        }
        if response.clicked() {
            slot.trigger(HallAction::Pick(place));
        }
    }
}

fn pile_panel(mut canvas: Canvas, playing: Single<&Playing>) {
    let Some(run) = playing.run() else { return };
    let pile = run.hall.pile();
    let mut panel = canvas.region("pile", HallLayout::new(&canvas.layout).corner).panel("The pile");
    panel.add(text(on_the_next_draw(&run.hall), Ink::STEEL).rows(1));
    panel.add_space(2.0);
    let rows = ((panel.available_height() / PILE_ROW) as usize).max(1);
    let width = (panel.available_width() / if pile.len() > rows { 2.0 } else { 1.0 }).floor();
    let mut columns = panel.rightward();
    for (first, cards) in (0..).step_by(rows).zip(pile.chunks(rows).take(2)) {
        let mut column = columns.column(width);
        for (place, &card) in (first..).zip(cards) {
            card_line(
                &mut column.row(PILE_ROW),
                &run.pieces()[card],
                if place == 0 { Ink::GOLD } else { Ink::SILVER },
            );
        }
    }
}

fn on_the_next_draw(hall: &Hall) -> String {
    let Some(deck) = &hall.level.deck else { return String::new() };
    let hand = hall.hand();
    match deck.draw_every - hall.progress().turn % deck.draw_every {
        1 if hand.len() >= deck.holds => "A full hand draws nothing.".into(),
        1 => "You draw after this turn:".into(),
        turns => format!("You draw in {turns} turns:"),
    }
}

/// Fills a row with a card's sprite and name.
fn card_line(row: &mut Ui, card: &HazardDefinition, ink: Ink) {
    let name = hazard_sprite(card);
    let room = row.take_room(egui::vec2(PILE_ROW + 2.0, PILE_ROW));
    let scale = ((PILE_ROW - 1.0) / icon(&name).size(row).max_elem()).min(1.0);
    icon(&name).scaled(scale).paint(row, room.center(), Align2::CENTER_CENTER);
    row.add(text(card.name.shown(), ink));
}
