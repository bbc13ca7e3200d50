//! What a reaction can do. Each file here is one effect, and is the only code that does that and tells of it.

use bevy::prelude::*;

use super::reactions::{Holder, Subject};
use crate::pieces::{Arguments, Term};

modules! {
    /// Every effect that a level may name.
    pub static ALL: [EffectType] = EFFECT of [
        afflict,
        attract,
        brawl,
        clear,
        count,
        draw,
        gold,
        heal,
        hurt,
        place,
        push,
        redraw,
        repel,
        reward,
        summon,
        take,
        teleport,
        transform,
        turn_into,
        vanish,
    ];
}

pub struct EffectType {
    pub term: Term,
    /// An effect on an actor that has left the board does nothing.
    pub(super) apply: fn(&mut World, EffectRequest),
}

#[derive(Clone, Copy)]
pub(super) struct EffectRequest {
    pub holder: Holder,
    pub subject: Subject,
    pub arguments: Arguments,
}

/// Runs an effect's system, and applies its commands at once, so that the next effect finds the board as it left it.
fn run<M>(
    world: &mut World,
    system: impl IntoSystem<In<EffectRequest>, (), M> + 'static,
    request: EffectRequest,
) {
    world.run_system_cached_with(system, request).expect("a game has begun");
}
