//! Each actor that is on a hazard's own cell once everyone has stepped, in the order that the level gives.

use std::cmp::Reverse;

use bevy::prelude::*;

use super::{Moment, Sense, TriggerType};
use crate::{
    board::{
        CurrentLevel, Health,
        reactions::{Holder, Subject},
        targets::actors_on,
    },
    level::FirstServed,
    pieces::{Arguments, Focus, Parameter, Slot, Term},
};

pub static TRIGGER: TriggerType = TriggerType {
    term: Term {
        name: "Entered",
        parameters: &[Parameter::Whom],
        holders: &[Slot::Hazard],
        focus: Some(Focus::Actor),
        about: "When {someone} stands on it",
    },
    sense: Sense::Looks(Moment::AfterSteps, look),
};

fn look(world: &World, holder: Holder, arguments: Arguments) -> Vec<Subject> {
    let mut actors = actors_on([holder.itself().cell], arguments.whom, world);
    if world.resource::<CurrentLevel>().first_served == FirstServed::Neediest {
        let need = |&health: &Health| (Reverse(health.wounds()), health.now);
        actors.sort_by_key(|actor| actor.get(world).map(need));
    }
    actors
}
