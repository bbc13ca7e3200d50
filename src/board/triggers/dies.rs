//! An actor has been killed. Its statuses have gone with it, so none of them can wait for this.

use super::{Sense, Tidings, TriggerType};
use crate::{
    board::{Fate, News},
    pieces::{Focus, Parameter, Slot, Term},
};

pub static TRIGGER: TriggerType = TriggerType {
    term: Term {
        name: "Dies",
        parameters: &[Parameter::WhomOrItself],
        holders: &[Slot::Kind, Slot::Hazard, Slot::Relic],
        focus: Some(Focus::Identity),
        about: "When {someone} dies",
    },
    sense: Sense::Hears(hear),
};

fn hear(news: News) -> Option<Tidings> {
    let News::Gone { who, cell, fate: Fate::Killed(by) } = news else { return None };
    Some(Tidings::of_harm(who, cell, by))
}
