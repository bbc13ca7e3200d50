//! The hand, with a place for each card that it can hold. The first empty place tells what will fill it.

use bevy::prelude::*;

use super::{
    DescentMode,
    hall::{CardChoice, HallAction},
    playing::Playing,
};
use crate::{
    descent::Hall,
    window::{
        art::Ink,
        hud::{BoardLayout, CardRow, draw_card, stamp_card},
        input::ScreenAction,
        ui::{AddPanels, Canvas, Containers, Kit, Painting, text},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_panels(DescentMode::Hall, hand_panel);
}

fn hand_panel(mut canvas: Canvas, layout: Res<BoardLayout>, screen: Single<(&Playing, &CardChoice)>) {
    let (playing, choice) = *screen;
    let hall = playing.hall();
    let Some(deck) = hall.level.deck.as_ref().filter(|_| hall.progress().outcome.is_none()) else { return };
    let hand = hall.hand();
    let mut row = CardRow::new(&mut canvas.region("hand", layout.hand), deck.holds);
    for place in 0..deck.holds {
        let is_chosen = choice.slot == Some(place);
        let (mut slot, response) = row.next_slot(is_chosen, place < hand.len());
        let rect = response.rect;
        let Some(&card) = hand.get(place) else {
            slot.plate(rect, Ink::NIGHT, Ink::MORTAR);
            if place == hand.len() {
                slot.inside(rect.shrink(3.0)).middle().add(text(on_the_next_draw(hall), Ink::STEEL));
            }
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

pub(super) fn on_the_next_draw(hall: &Hall) -> String {
    let (Some(deck), Some(&next)) = (&hall.level.deck, hall.board().pile().front()) else {
        return "The pile is empty.".into();
    };
    let name = &hall.level.pieces[next].name;
    match deck.draw_every - hall.progress().turn % deck.draw_every {
        1 if hall.hand().len() >= deck.holds => "A full hand draws nothing.".into(),
        1 => format!("You draw {name} after this turn."),
        turns => format!("You draw {name} in {turns} turns."),
    }
}
