//! The player's hand: picking a card from it, and its panel.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align2, Response, Sense, Ui};

use super::card::{draw_card, draw_fuse};
use crate::{
    board::{CurrentLevel, Fuse, Hand, Placer},
    window::{
        art::Ink,
        input::{Control, InputDevice, ScreenAction},
        session::{Aim, cards},
        ui::{Containers, Kit, Painting, button, text},
    },
};

const MOST_SHOWN: usize = 3;
const BETWEEN_CARDS: f32 = 4.0;
/// Cards lie no further apart than this, however much room there is.
const WIDEST_PITCH: f32 = 102.0;
/// A card that is not held lies this much lower than the one that is.
const LIFT: f32 = 2.0;
const MORE_BUTTON_WIDTH: f32 = 50.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(change_card);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum HandAction {
    /// Takes up the card at this place in the hand, if it can be played.
    Pick(usize),
    /// Takes up the next card that can be played, or none after the last.
    PickNext,
    PutBack,
}

impl ScreenAction for HandAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Card(0), Self::Pick(0)),
        (Control::Card(1), Self::Pick(1)),
        (Control::Card(2), Self::Pick(2)),
        (Control::NextCard, Self::PickNext),
    ];
}

fn change_card(
    action: On<HandAction>,
    level: Res<CurrentLevel>,
    device: Res<InputDevice>,
    placer: Placer,
    mut aim: Single<&mut Aim>,
) {
    aim.forget_a_tap(*device);
    let mut cards = cards(&level);
    aim.hazard = match *action {
        HandAction::Pick(place) => {
            cards.get(place).copied().filter(|&card| placer.allows(card).is_ok()).or(aim.hazard)
        }
        HandAction::PickNext => {
            cards.retain(|&card| placer.allows(card).is_ok());
            let held = cards.iter().position(|&card| Some(card) == aim.hazard);
            cards.get(held.map_or(0, |place| place + 1)).copied()
        }
        HandAction::PutBack => None,
    };
}

#[derive(SystemParam)]
pub struct HandPanel<'w, 's> {
    level: Res<'w, CurrentLevel>,
    hand: Res<'w, Hand>,
    aim: Single<'w, 's, &'static Aim>,
    placer: Placer<'w, 's>,
}

impl HandPanel<'_, '_> {
    /// Draws the cards in a row. `stamp` gives the word for one that cannot be played, from its copies in
    /// hand.
    pub fn show(&self, ui: &mut Ui, stamp: fn(usize) -> &'static str) {
        let cards = cards(&self.level);
        // Of a large hand, only those around the held card are in view.
        let shown = if cards.len() > MOST_SHOWN { MOST_SHOWN - 1 } else { cards.len() };
        let held = cards.iter().position(|&card| Some(card) == self.aim.hazard).unwrap_or(0);
        let first = held.min(cards.len() - shown);
        let mut room = ui.leftward();
        if shown < cards.len() {
            let more = button(format!("{} more", cards.len() - shown), HandAction::PickNext);
            room.add(more.at_least(MORE_BUTTON_WIDTH, MORE_BUTTON_WIDTH));
        }
        let mut row = CardRow::new(&mut room, shown);
        for (place, &hazard) in cards.iter().enumerate().skip(first).take(shown) {
            let is_held = self.aim.hazard == Some(hazard);
            let is_playable = self.placer.allows(hazard).is_ok();
            let copies = self.hand.iter().filter(|&&card| card == hazard).count();

            let (mut slot, response) = row.next_slot(is_held, is_playable);
            let rect = response.rect;
            let pieces = &self.level.pieces;
            draw_card(
                &mut slot.inside(rect),
                &pieces[hazard],
                pieces,
                HandAction::Pick(place).control(),
                copies,
            );
            if self.level.duel.is_some() {
                draw_fuse(&mut slot, rect, Fuse::of_a_card(hazard, &self.level, 0));
            }
            if !is_playable {
                stamp_card(&slot, rect, stamp(copies));
            }
            if response.clicked() {
                slot.trigger(if is_held { HandAction::PutBack } else { HandAction::Pick(place) });
            }
        }
    }
}

/// Places for cards, side by side in the middle of the room.
pub struct CardRow {
    row: Ui,
    pitch: f32,
}

impl CardRow {
    pub fn new(ui: &mut Ui, count: usize) -> Self {
        let mut row = ui.rightward();
        let pitch = (row.available_width() / count as f32).floor().min(WIDEST_PITCH);
        row.add_space(((row.available_width() - pitch * count as f32) / 2.0).round());
        Self { row, pitch }
    }

    /// Takes the next place, and frames it if its card is held or is about to be.
    pub fn next_slot(&mut self, is_held: bool, is_playable: bool) -> (Ui, Response) {
        let mut slot = self.row.column(self.pitch).downward();
        let height = slot.available_height() - 2.0 * LIFT - 1.0;
        slot.add_space(if is_held { LIFT } else { 2.0 * LIFT });
        let rect = slot.take_room(egui::vec2(self.pitch - BETWEEN_CARDS, height));
        let response = slot.interact(rect, slot.next_auto_id(), Sense::CLICK);
        if is_held || (is_playable && response.hovered()) {
            slot.plate(rect.expand(2.0), if is_held { Ink::GOLD } else { Ink::NIGHT }, Ink::FLAME);
        }
        (slot, response)
    }
}

/// Dims a card, and writes a word across it.
pub fn stamp_card(ui: &Ui, card: egui::Rect, word: &str) {
    ui.dim(card, 0.8);
    let stamp = egui::Rect::from_center_size(card.center().round(), egui::vec2(50.0, 14.0));
    ui.plate(stamp, Ink::PANEL, Ink::LIT_STONE);
    text(word, Ink::STEEL).paint(ui, stamp.center(), Align2::CENTER_CENTER);
}
