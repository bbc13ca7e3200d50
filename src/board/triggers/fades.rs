//! The end of a hazard's last turn. To any other piece, this means each card of the player's, from the oldest.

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
        name: "Fades",
        parameters: &[],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Cell),
        about: "When a card goes out",
    },
    sense: Sense::Looks(Moment::AfterHazards, look),
};

fn look(world: &World, holder: Holder, _: Arguments) -> Vec<Subject> {
    let this_turn = Some(world.resource::<Progress>().turn + 1);
    if let Holder::Hazard { fuse, .. } = holder {
        return if fuse.until == this_turn { vec![holder.itself()] } else { Vec::new() };
    }
    let roster = world.resource::<Roster>();
    roster.meter.add(roster.hazards().len());
    let cards = AllHazards::in_world(world).filter(|(_, fuse)| fuse.is_played && fuse.until == this_turn);
    cards.map(|(placement, _)| Subject::cell(placement.cell)).collect()
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn it_is_set_off_on_a_cards_last_turn_and_not_by_the_levels_own_hazards() {
        let fields = "hand: [Slow], hazards: [(kind: Slow, at: (6, 0))]";
        assert_eq!(gold_by_turn("Fades", fields, Some("slow:7,0")), [0, 0, 1, 1]);
    }
}
