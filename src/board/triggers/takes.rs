//! An actor has picked something up off the floor.

use super::{Sense, Tidings, TriggerType};
use crate::{
    board::News,
    pieces::{Focus, Parameter, Slot, Term},
};

pub static TRIGGER: TriggerType = TriggerType {
    term: Term {
        name: "Takes",
        parameters: &[Parameter::WhomOrItself],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Actor),
        about: "When {someone} picks something up",
    },
    sense: Sense::Hears(hear),
};

fn hear(news: News) -> Option<Tidings> {
    let News::Found { who, placement } = news else { return None };
    Some(Tidings::of(who, placement.cell))
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn it_is_set_off_once_for_each_find() {
        let tonics = "hazards: [(kind: Tonic, at: (1, 0)), (kind: Tonic, at: (3, 0))]";
        assert_eq!(gold_by_turn("Takes(Heroes)", tonics, None), [1, 1, 2, 2]);
    }
}
