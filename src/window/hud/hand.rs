//! The player's hand: picking a card from it, and its panel.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align2, Response, Sense, Ui};

use super::card::{CARD_SIZE, draw_card, draw_fuse};
use crate::{
    board::{CurrentLevel, Fuse, Hand, Placer},
    window::{
        art::Ink,
        input::{Control, ScreenAction},
        session::{Aim, cards},
        ui::{Containers, Kit, Painting, text},
    },
};

const MOST_SHOWN: usize = 3;
const BETWEEN_CARDS: f32 = 8.0;
/// Cards lie this far apart, where there is room.
pub const CARD_PITCH: f32 = CARD_SIZE.x + BETWEEN_CARDS;
/// A card that is not held lies this much lower than the one that is.
const LIFT: f32 = 5.0;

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

fn change_card(action: On<HandAction>, level: Res<CurrentLevel>, placer: Placer, mut aim: Single<&mut Aim>) {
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
        let shown = cards.len().min(MOST_SHOWN);
        let held = cards.iter().position(|&card| Some(card) == self.aim.hazard).unwrap_or(0);
        let first = held.saturating_sub(shown / 2).min(cards.len() - shown);
        if shown < cards.len() {
            let more = format!("{} for {} more", ui.key_name(Control::NextCard), cards.len() - shown);
            text(more, Ink::STEEL).paint(ui, ui.max_rect().center_top(), Align2::CENTER_CENTER);
        }
        let pitch = (ui.available_width() / shown as f32).floor().min(CARD_PITCH);
        let mut row = ui.rightward();
        row.add_space(((row.available_width() - pitch * shown as f32) / 2.0).round());
        for (place, &hazard) in cards.iter().enumerate().skip(first).take(shown) {
            let is_held = self.aim.hazard == Some(hazard);
            let is_playable = self.placer.allows(hazard).is_ok();
            let copies = self.hand.iter().filter(|&&card| card == hazard).count();

            let (mut slot, response) = card_slot(&mut row, pitch, is_held, is_playable);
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

/// Takes the next place in a row of cards, and frames it if its card is held or is about to be.
pub fn card_slot(row: &mut Ui, pitch: f32, is_held: bool, is_playable: bool) -> (Ui, Response) {
    let mut slot = row.column(pitch).downward();
    slot.add_space(if is_held { 3.0 } else { 3.0 + LIFT });
    let rect = slot.take_room(egui::vec2(pitch - BETWEEN_CARDS, CARD_SIZE.y));
    let response = slot.interact(rect, slot.next_auto_id(), Sense::CLICK);
    if is_held || (is_playable && response.hovered()) {
        slot.plate(rect.expand(2.0), if is_held { Ink::GOLD } else { Ink::NIGHT }, Ink::FLAME);
    }
    (slot, response)
}

/// Dims a card, and writes a word across it.
pub fn stamp_card(ui: &Ui, card: egui::Rect, word: &str) {
    ui.dim(card, 0.8);
    let stamp = egui::Rect::from_center_size(card.center().round(), egui::vec2(50.0, 14.0));
    ui.plate(stamp, Ink::PANEL, Ink::LIT_STONE);
    text(word, Ink::STEEL).paint(ui, stamp.center(), Align2::CENTER_CENTER);
}
