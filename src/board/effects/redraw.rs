//! Putting the whole hand under the pile and drawing a fresh one, in a game that has a deck.

use bevy::prelude::*;

use super::{EffectRequest, EffectType, draw::draw_a_card, run};
use crate::{
    board::{CurrentLevel, Hand, Pile},
    pieces::{Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Redraw",
        parameters: &[],
        holders: Slot::ANY_PIECE,
        focus: None,
        about: "you draw a fresh hand",
    },
    apply: |world, request| run(world, redraw, request),
};

fn redraw(_: In<EffectRequest>, level: Res<CurrentLevel>, mut pile: ResMut<Pile>, mut hand: ResMut<Hand>) {
    let Some(deck) = &level.deck else { return };
    let held = hand.len();
    pile.extend(hand.drain(..));
    for _ in 0..held {
        draw_a_card(deck, &mut pile, &mut hand);
    }
}
