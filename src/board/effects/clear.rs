//! Putting out every hazard of a kind, lit or marked, as a lever opens a gate.

use bevy::prelude::*;

use super::{EffectRequest, EffectType, run};
use crate::{
    board::hazards::HazardCommands,
    pieces::{Parameter, Placement, Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Clear",
        parameters: &[Parameter::Hazard],
        holders: Slot::ANY_PIECE,
        focus: None,
        about: "every {hazard} is gone",
    },
    apply: |world, request| run(world, clear, request),
};

fn clear(In(request): In<EffectRequest>, lit: Query<(Entity, &Placement)>, mut hazards: HazardCommands) {
    hazards.roster().meter.add(hazards.roster().hazards().len() + hazards.roster().marks().len());
    hazards.board.roster.marks.retain(|(mark, _)| mark.hazard != request.arguments.hazard);
    let all: Vec<_> = lit.iter_many(hazards.roster().hazards()).collect();
    for (entity, &placement) in all.into_iter().filter(|(_, own)| own.hazard == request.arguments.hazard) {
        hazards.despawn(entity, placement);
    }
}
