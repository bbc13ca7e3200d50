//! An actor has lost health, to anything at all.

use super::{Sense, Tidings, TriggerType};
use crate::{
    board::{Hit, News},
    pieces::{Focus, Parameter, Slot, Term},
};

pub static TRIGGER: TriggerType = TriggerType {
    term: Term {
        name: "Wounded",
        parameters: &[Parameter::WhomOrItself],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Actor),
        about: "When {someone} is wounded",
    },
    sense: Sense::Hears(hear),
};

fn hear(news: News) -> Option<Tidings> {
    let News::Hit(Hit { target, by, damage: 1.., cell }) = news else { return None };
    Some(Tidings::of_harm(target, cell, by))
}
