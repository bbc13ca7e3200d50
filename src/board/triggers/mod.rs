//! What can set a reaction off. Each file here is one trigger.

use bevy::prelude::*;

use super::{
    Cause, News, Who,
    reactions::{Holder, Subject},
};
use crate::{
    grid::Cell,
    pieces::{Arguments, Catalogue, Status, Term},
};

modules! {
    /// At one moment of a turn, the triggers take their turns in this order.
    pub static ALL: [TriggerType] = TRIGGER of [
        placed,
        passes,
        every,
        entered,
        touches,
        catches_fire,
        fades,
        swerves,
        pushed,
        brawls,
        takes,
        gets,
        wounded,
        dies,
    ];
}

pub use catches_fire::TRIGGER as CATCHES_FIRE;

pub struct TriggerType {
    pub term: Term,
    pub(super) sense: Sense,
}

/// How a trigger learns that it is due.
#[derive(Clone, Copy)]
pub(super) enum Sense {
    /// It picks out news of an actor.
    Hears(fn(News) -> Option<Tidings>),
    /// It looks at the board once in each turn, and is set off for each subject that it finds.
    Looks(Moment, fn(&World, Holder, Arguments) -> Vec<Subject>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Moment {
    BeforeSteps,
    AfterSteps,
    /// The effects wait until [`Self::AfterHazards`].
    AsHazardsStrike,
    AfterHazards,
}

/// Whom a piece of news is of.
pub(super) struct Tidings {
    pub who: Who,
    pub cell: Cell,
    pub attacker: Option<Who>,
    /// A trigger that names a status waits for that one alone.
    pub status: Option<Status>,
}

impl Tidings {
    fn of(who: Who, cell: Cell) -> Self {
        Self { who, cell, attacker: None, status: None }
    }

    fn of_harm(who: Who, cell: Cell, by: Cause) -> Self {
        let attacker =
            if let Cause::Blow(attacker) | Cause::Reaction(attacker) = by { Some(attacker) } else { None };
        Self { attacker, ..Self::of(who, cell) }
    }
}

pub(super) fn is_heard(news: News) -> bool {
    ALL.iter().any(|trigger| matches!(trigger.sense, Sense::Hears(hear) if hear(news).is_some()))
}

pub(super) fn any_listens_in(pieces: &Catalogue) -> bool {
    let mut reactions = pieces.conducts().flat_map(|conduct| &conduct.reactions);
    reactions.any(|reaction| matches!(ALL[reaction.trigger.place].sense, Sense::Hears(_)))
}
