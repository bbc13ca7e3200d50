//! Adding to the gold that the heroes have won, which in the Descent is spent between halls.

use bevy::prelude::*;

use super::{EffectRequest, EffectType};
use crate::{
    board::Progress,
    level::limits,
    pieces::{Parameter, Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Gold",
        parameters: &[Parameter::Number(1..=999)],
        holders: Slot::ANY_PIECE,
        focus: None,
        about: "you gain {number} gold",
    },
    apply: gain_gold,
};

fn gain_gold(world: &mut World, request: EffectRequest) {
    let mut progress = world.resource_mut::<Progress>();
    progress.gold = (progress.gold + request.arguments.number).min(limits::NUMBER);
}
