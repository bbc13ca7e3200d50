//! A hazard going out at once.

use bevy::prelude::*;

use super::{EffectRequest, EffectType, run};
use crate::{
    board::{hazards::HazardCommands, reactions::Holder},
    pieces::{Placement, Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Vanish",
        parameters: &[],
        holders: &[Slot::Hazard],
        focus: None,
        about: "it is gone",
    },
    apply: |world, request| run(world, vanish, request),
};

fn vanish(In(request): In<EffectRequest>, lit: Query<&Placement>, mut hazards: HazardCommands) {
    remove(request.holder, &lit, &mut hazards);
}

/// Takes the holder off the board and returns where it was, if it is a hazard that is still there.
pub(super) fn remove(
    holder: Holder,
    lit: &Query<&Placement>,
    hazards: &mut HazardCommands,
) -> Option<Placement> {
    let Holder::Hazard { entity, .. } = holder else { return None };
    let &placement = lit.get(entity).ok()?;
    hazards.despawn(entity, placement);
    Some(placement)
}
