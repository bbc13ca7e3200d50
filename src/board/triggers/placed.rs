//! The start of a hazard's first turn. To any other piece, this means each card of the player's, in reading order.

use bevy::prelude::*;

use super::{Moment, Sense, TriggerType};
use crate::{
    board::{
        AllHazards, Progress, Roster,
        reactions::{Holder, Subject},
    },
    pieces::{Arguments, Focus, Slot, Term},
};

pub static TRIGGER: TriggerType = TriggerType {
    term: Term {
        name: "Placed",
        parameters: &[],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Cell),
        about: "When a card lands",
    },
    sense: Sense::Looks(Moment::BeforeSteps, look),
};

fn look(world: &World, holder: Holder, _: Arguments) -> Vec<Subject> {
    let turn = world.resource::<Progress>().turn + 1;
    if let Holder::Hazard { fuse, .. } = holder {
        return (fuse.from == turn).then(|| holder.itself()).into_iter().collect();
    }
    let roster = world.resource::<Roster>();
    roster.meter.add(roster.hazards().len());
    let cards = AllHazards::in_world(world).filter(|(_, fuse)| fuse.is_played && fuse.from == turn);
    let mut cells: Vec<_> = cards.map(|(placement, _)| placement.cell).collect();
    cells.sort_by_key(|cell| (cell.y, cell.x));
    cells.into_iter().map(Subject::cell).collect()
}
