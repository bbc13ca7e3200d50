//! An effect has moved an actor.

use super::{Sense, Tidings, TriggerType};
use crate::{
    board::{Change, News},
    pieces::{Focus, Parameter, Slot, Term},
};

pub static TRIGGER: TriggerType = TriggerType {
    term: Term {
        name: "Pushed",
        parameters: &[Parameter::WhomOrItself],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Actor),
        about: "When {someone} is pushed",
    },
    sense: Sense::Hears(hear),
};

fn hear(news: News) -> Option<Tidings> {
    let News::Befell { who, cell, change: Change::Moved(_) } = news else { return None };
    Some(Tidings::of(who, cell))
}
