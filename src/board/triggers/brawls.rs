//! An actor has begun a fight with its own side, of which it may have died.

use super::{Sense, Tidings, TriggerType};
use crate::{
    board::{Change, News},
    pieces::{Focus, Parameter, Slot, Term},
};

pub static TRIGGER: TriggerType = TriggerType {
    term: Term {
        name: "Brawls",
        parameters: &[Parameter::WhomOrItself],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Actor),
        about: "When {someone} starts a brawl",
    },
    sense: Sense::Hears(hear),
};

fn hear(news: News) -> Option<Tidings> {
    let News::Befell { who, cell, change: Change::Brawled } = news else { return None };
    Some(Tidings::of(who, cell))
}
