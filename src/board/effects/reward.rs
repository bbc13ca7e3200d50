//! Counting a treasure, which in the Descent buys one more reward after the hall.

use bevy::prelude::*;

use super::{EffectRequest, EffectType};
use crate::{
    board::Progress,
    pieces::{Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Reward",
        parameters: &[],
        holders: Slot::ANY_PIECE,
        focus: None,
        about: "you win one more reward after the hall",
    },
    apply: reward,
};

fn reward(world: &mut World, _: EffectRequest) {
    world.resource_mut::<Progress>().treasures += 1;
}
