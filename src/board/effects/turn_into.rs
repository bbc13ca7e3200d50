//! A hazard giving way to another on the subject's cell, if the map allows that one there.

use bevy::prelude::*;

use super::{EffectRequest, EffectType, run};
use crate::{
    board::{effects::vanish::remove, hazards::HazardCommands},
    pieces::{Focus, Parameter, Placement, Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "TurnInto",
        parameters: &[Parameter::Hazard],
        holders: &[Slot::Hazard],
        focus: Some(Focus::Cell),
        about: "it becomes {a hazard}",
    },
    apply: |world, request| run(world, turn_into, request),
};

fn turn_into(
    In(EffectRequest { holder, subject, arguments }): In<EffectRequest>,
    lit: Query<&Placement>,
    mut hazards: HazardCommands,
) {
    if hazards.may_unleash(arguments.hazard, subject.cell) && remove(holder, &lit, &mut hazards).is_some() {
        hazards.unleash(arguments.hazard, subject.cell);
    }
}
