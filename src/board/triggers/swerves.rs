//! Heat has made a walker take another step than it would have.

use super::{Sense, Tidings, TriggerType};
use crate::{
    board::{Change, News},
    pieces::{Focus, Parameter, Slot, Term},
};

pub static TRIGGER: TriggerType = TriggerType {
    term: Term {
        name: "Swerves",
        parameters: &[Parameter::WhomOrItself],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Actor),
        about: "When {someone} swerves",
    },
    sense: Sense::Hears(hear),
};

fn hear(news: News) -> Option<Tidings> {
    let News::Befell { who, cell, change: Change::Swerved } = news else { return None };
    Some(Tidings::of(who, cell))
}
