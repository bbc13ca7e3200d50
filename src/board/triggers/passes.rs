//! The start of a turn on which the player has played no card.

use bevy::prelude::*;

use super::{Moment, Sense, TriggerType};
use crate::{
    board::{
        AllHazards, CurrentLevel, Fuse, Progress, Roster,
        reactions::{Holder, Subject},
    },
    pieces::{Arguments, Slot, Term},
};

pub static TRIGGER: TriggerType = TriggerType {
    term: Term {
        name: "Passes",
        parameters: &[],
        holders: Slot::ANY_PIECE,
        focus: None,
        about: "When you pass",
    },
    sense: Sense::Looks(Moment::BeforeSteps, look),
};

fn look(world: &World, holder: Holder, _: Arguments) -> Vec<Subject> {
    let (level, roster) = (world.resource::<CurrentLevel>(), world.resource::<Roster>());
    let turn = world.resource::<Progress>().turn;
    roster.meter.add(roster.hazards().len() + roster.marks().len());
    let has_played =
        AllHazards::in_world(world).any(|(placed, fuse)| fuse == Fuse::of_a_card(placed.hazard, level, turn));
    if has_played { Vec::new() } else { vec![holder.itself()] }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn a_card_counts_on_the_turn_that_it_is_played_and_not_when_it_lands() {
        assert_eq!(gold_by_turn("Passes", "hand: [Slow]", Some("slow:7,0")), [0, 1, 2, 3]);
    }
}
