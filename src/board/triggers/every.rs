//! A piece's first turn, and then every few turns, once everyone has stepped.

use bevy::prelude::*;

use super::{Moment, Sense, TriggerType};
use crate::{
    board::{
        Progress,
        reactions::{Holder, Subject},
    },
    pieces::{Arguments, Parameter, Slot, Term},
};

pub static TRIGGER: TriggerType = TriggerType {
    term: Term {
        name: "Every",
        parameters: &[Parameter::Number(1..=99)],
        holders: Slot::ANY_PIECE,
        focus: None,
        about: "Every {period}",
    },
    sense: Sense::Looks(Moment::AfterSteps, look),
};

fn look(world: &World, holder: Holder, arguments: Arguments) -> Vec<Subject> {
    let age = world.resource::<Progress>().turn.checked_sub(holder.arrived_on());
    age.filter(|age| age.is_multiple_of(arguments.number)).map(|_| holder.itself()).into_iter().collect()
}
