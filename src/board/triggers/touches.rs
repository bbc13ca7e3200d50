//! Each actor that is in a hazard's reach when it strikes, from the oldest, even where it deals no damage.

use bevy::prelude::*;

use super::{Moment, Sense, TriggerType};
use crate::{
    board::{
        CurrentLevel, Terrain,
        reactions::{Holder, Subject},
        targets::actors_on,
    },
    pieces::{Arguments, Focus, Parameter, Slot, Term},
};

pub static TRIGGER: TriggerType = TriggerType {
    term: Term {
        name: "Touches",
        parameters: &[Parameter::Whom],
        holders: &[Slot::Hazard],
        focus: Some(Focus::Actor),
        about: "When it touches {someone}",
    },
    sense: Sense::Looks(Moment::AsHazardsStrike, look),
};

fn look(world: &World, holder: Holder, arguments: Arguments) -> Vec<Subject> {
    let Holder::Hazard { placement, .. } = holder else { return Vec::new() };
    let reach = world.resource::<CurrentLevel>().pieces.reach(placement, world.resource::<Terrain>());
    actors_on(reach.map(|touch| touch.cell), arguments.whom, world)
}
