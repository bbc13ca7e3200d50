//! Counting one toward a hall's optional goal, or against it.

use bevy::prelude::*;

use super::{EffectRequest, EffectType};
use crate::{
    board::Progress,
    level::limits,
    pieces::{Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Count",
        parameters: &[],
        holders: Slot::ANY_PIECE,
        focus: None,
        about: "that counts for the hall's goal",
    },
    apply: count,
};

fn count(world: &mut World, _: EffectRequest) {
    let mut progress = world.resource_mut::<Progress>();
    progress.counted = (progress.counted + 1).min(limits::NUMBER);
}
