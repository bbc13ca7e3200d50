//! Moving an actor to the nearest hazard of a kind that is on another cell, and is not the one that does it. Among equals, the first in reading order is taken.

use bevy::prelude::*;

use super::{EffectRequest, EffectType};
use crate::{
    board::{Roster, effects::push::move_to, reactions::Holder},
    pieces::{Focus, Parameter, Placement, Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Teleport",
        parameters: &[Parameter::Hazard],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Actor),
        about: "{subject} is carried to the nearest other {hazard}",
    },
    apply: teleport,
};

fn teleport(world: &mut World, EffectRequest { holder, subject, arguments }: EffectRequest) {
    let roster = world.resource::<Roster>();
    roster.meter.add(roster.hazards().len());
    let is_the_holder = |hazard| matches!(holder, Holder::Hazard { entity, .. } if entity == hazard);
    let others = roster.hazards().iter().filter(|&&hazard| !is_the_holder(hazard));
    let lit = others.filter_map(|&hazard| world.get::<Placement>(hazard));
    let exits =
        lit.filter(|exit| exit.hazard == arguments.hazard && exit.cell != subject.cell).map(|exit| exit.cell);
    if let Some(exit) = exits.min_by_key(|exit| (exit.distance(subject.cell), exit.y, exit.x)) {
        move_to(world, subject.actor, exit);
    }
}
