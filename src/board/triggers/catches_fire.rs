//! Each of a hazard's own cells that a fire reaches, once the hazards have struck.

use bevy::prelude::*;

use super::{Moment, Sense, TriggerType};
use crate::{
    board::{
        CurrentLevel, Roster, Terrain,
        reactions::{Holder, Subject},
    },
    pieces::{Arguments, Focus, Slot, Term},
};

pub static TRIGGER: TriggerType = TriggerType {
    term: Term {
        name: "CatchesFire",
        parameters: &[],
        holders: &[Slot::Hazard],
        focus: Some(Focus::Cell),
        about: "When fire reaches it",
    },
    sense: Sense::Looks(Moment::AfterHazards, look),
};

fn look(world: &World, holder: Holder, _: Arguments) -> Vec<Subject> {
    let Holder::Hazard { placement, .. } = holder else { return Vec::new() };
    let body = world.resource::<CurrentLevel>().pieces[placement.hazard]
        .body(placement.cell, world.resource::<Terrain>());
    let roster = world.resource::<Roster>();
    roster.meter.add_scan(body.cell_count());
    body.cells().filter(|&cell| roster.exposure(cell).fires > 0).map(Subject::cell).collect()
}
