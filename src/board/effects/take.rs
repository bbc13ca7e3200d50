//! An actor picking a hazard up off the floor.

use bevy::prelude::*;

use super::{EffectRequest, EffectType, run};
use crate::{
    board::{News, Who, effects::vanish::remove, hazards::HazardCommands},
    pieces::{Focus, Placement, Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Take",
        parameters: &[],
        holders: &[Slot::Hazard],
        focus: Some(Focus::Actor),
        about: "{subject} takes it",
    },
    apply: |world, request| run(world, take, request),
};

fn take(
    In(EffectRequest { holder, subject, .. }): In<EffectRequest>,
    actors: Query<&Who>,
    lit: Query<&Placement>,
    mut hazards: HazardCommands,
) {
    if let Some(Ok(&who)) = subject.actor.map(|actor| actors.get(actor))
        && let Some(placement) = remove(holder, &lit, &mut hazards)
    {
        hazards.board.news.write(News::Found { who, placement });
    }
}
