//! Drawing the top card of the pile, in a game that has a deck, if the hand has room.

use bevy::prelude::*;

use super::{EffectRequest, EffectType, run};
use crate::{
    board::{CurrentLevel, Hand, Pile},
    level::Deck,
    pieces::{Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Draw",
        parameters: &[],
        holders: Slot::ANY_PIECE,
        focus: None,
        about: "you draw a card",
    },
    apply: |world, request| run(world, draw, request),
};

fn draw(_: In<EffectRequest>, level: Res<CurrentLevel>, mut pile: ResMut<Pile>, mut hand: ResMut<Hand>) {
    if let Some(deck) = &level.deck {
        draw_a_card(deck, &mut pile, &mut hand);
    }
}

pub(in crate::board) fn draw_a_card(deck: &Deck, pile: &mut Pile, hand: &mut Hand) {
    if hand.len() < deck.holds {
        hand.extend(pile.pop_front());
    }
}
