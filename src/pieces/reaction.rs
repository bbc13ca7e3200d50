//! What a piece does when something happens, as plain data: `When(Touches(Monsters), Push(North))`.
//!
//! The terms themselves, and the code behind them, are in `board/triggers/`, `board/effects/` and beside them.

use std::{fmt, ops::RangeInclusive};

use super::{Behaviour, Hazard, Kind, Modifier, Side, Slot, Status};
use crate::grid::Heading;

/// All that a definition lists under `behaviours`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conduct {
    pub behaviours: Vec<&'static Behaviour>,
    pub reactions: Vec<Reaction>,
    pub modifiers: Vec<Modifier>,
    /// The maker's own words for all of this. With `None`, the player is shown a sentence for each entry.
    pub about: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reaction {
    pub trigger: Phrase,
    pub consequences: Vec<Consequence>,
    /// The word that it was written as, such as `Heals(4)`, if it was not written with `When`.
    pub shorthand: Option<Phrase>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Consequence {
    Effect(Phrase),
    /// These fall on each of a target's actors in turn.
    On {
        target: Phrase,
        then: Vec<Self>,
    },
    /// These follow only if the condition comes out as `is_wanted`.
    If {
        condition: Phrase,
        is_wanted: bool,
        then: Vec<Self>,
    },
}

/// A word that a level may use for a trigger, an effect, a target or a condition.
pub struct Term {
    pub name: &'static str,
    /// What a level writes in brackets after the name.
    pub parameters: &'static [Parameter],
    /// The pieces that may use it.
    pub holders: &'static [Slot],
    /// What it must have to work on. For a trigger, this is what it gives instead, and `None` stands for its holder.
    pub focus: Option<Focus>,
    /// A clause for the player. `{subject}` stands for whoever it is about, and `{number}` and the like for the
    /// arguments.
    pub about: &'static str,
}

/// What a reaction can be about. Each will do where an earlier one is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Focus {
    Cell,
    /// An actor who may have died, so that nothing can be done to it.
    Identity,
    Actor,
}

/// A term with its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub term: &'static Term,
    /// The term's place in the list of its kind.
    pub place: usize,
    pub arguments: Arguments,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Parameter {
    Hazard,
    Kind,
    Status,
    Heading,
    Number(RangeInclusive<u32>),
    Whom,
    /// An actor, or a status on one, may leave this out to mean itself.
    WhomOrItself,
}

/// What a level wrote for a term's parameters. Those that the term does not have keep their defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arguments {
    pub hazard: Hazard,
    pub kind: Kind,
    pub status: Status,
    pub heading: Heading,
    pub number: u32,
    pub whom: Whom,
}

/// Some of the actors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whom {
    /// The actor that holds the reaction or the modifier.
    Itself,
    Anyone,
    Side(Side),
    Kind(Kind),
    /// Whoever must be defeated, whatever it has become.
    Boss,
}

impl Default for Arguments {
    fn default() -> Self {
        let (hazard, kind, status) = Default::default();
        Self { hazard, kind, status, heading: Heading::North, number: 0, whom: Whom::Itself }
    }
}

impl Phrase {
    fn has(&self, parameter: &Parameter) -> bool {
        self.term.parameters.contains(parameter)
    }

    pub fn hazard(&self) -> Option<Hazard> {
        self.has(&Parameter::Hazard).then_some(self.arguments.hazard)
    }

    pub fn kind(&self) -> Option<Kind> {
        self.has(&Parameter::Kind).then_some(self.arguments.kind)
    }

    pub fn status(&self) -> Option<Status> {
        self.has(&Parameter::Status).then_some(self.arguments.status)
    }
}

impl Reaction {
    /// Lists its effects, whatever targets and conditions they lie under.
    pub fn effects(&self) -> Vec<&Phrase> {
        let mut effects = Vec::new();
        let mut unread: Vec<_> = self.consequences.iter().rev().collect();
        while let Some(consequence) = unread.pop() {
            match consequence {
                Consequence::Effect(effect) => effects.push(effect),
                Consequence::On { then, .. } | Consequence::If { then, .. } => {
                    unread.extend(then.iter().rev())
                }
            }
        }
        effects
    }

    pub fn phrases_mut(&mut self) -> Vec<&mut Phrase> {
        let mut phrases: Vec<_> = self.shorthand.iter_mut().chain([&mut self.trigger]).collect();
        let mut unread: Vec<_> = self.consequences.iter_mut().collect();
        while let Some(consequence) = unread.pop() {
            match consequence {
                Consequence::Effect(effect) => phrases.push(effect),
                Consequence::On { target: phrase, then }
                | Consequence::If { condition: phrase, then, .. } => {
                    phrases.push(phrase);
                    unread.extend(then);
                }
            }
        }
        phrases
    }
}

impl Conduct {
    pub fn effects(&self) -> impl Iterator<Item = &Phrase> {
        self.reactions.iter().flat_map(Reaction::effects)
    }

    pub fn has_effect(&self, term: &Term) -> bool {
        self.effects().any(|effect| effect.term == term)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Term {}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}
