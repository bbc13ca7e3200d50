//! Each actor that is on a hazard's own cell once everyone has stepped, from the oldest.

use bevy::prelude::*;

use super::{Moment, Sense, TriggerType};
use crate::{
    board::{
        reactions::{Holder, Subject},
        targets::actors_on,
    },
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
    actors_on([holder.itself().cell], arguments.whom, world)
}
