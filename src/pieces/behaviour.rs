//! What a definition can ask a piece to do. Each behaviour is a file of `board/behaviours/`, which describes
//! itself with the types here.

use std::{fmt, ops::RangeInclusive};

use bevy::ecs::{
    schedule::{InternedSystemSet, ScheduleConfigs},
    system::ScheduleSystem,
};

use super::{ComponentType, ComponentValue, Dice, Edition, Hazard};
use crate::grid::{Cell, Heading};

/// A component, the systems that act on it, and what a level must write to get it.
pub struct Behaviour {
    /// The word for it in a level.
    pub name: &'static str,
    pub slot: Slot,
    /// What a level writes in brackets after the name.
    pub parameters: &'static [Parameter],
    /// A sentence for the player. `{hazard}` and `{number}` stand for the arguments.
    pub about: &'static str,
    /// Makes the component for a piece that is coming onto the board.
    pub component: fn(Birth) -> ComponentValue,
    /// Every component that the behaviour puts on a piece. Snapshots and sightings carry these.
    pub component_types: &'static [ComponentType],
    pub systems: fn() -> Vec<PhasedSystem>,
}

/// Which field of a definition may name a behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// A kind's `gait`, of which it has just one.
    Gait(Decider),
    /// A kind's `behaviours`.
    Kind,
    /// A hazard's `behaviours`.
    Hazard,
}

/// What settles a gait's steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decider {
    /// The board alone does, so a player can work them out.
    Board,
    Dice,
    /// An explorer's mind does, or whoever gives it orders.
    Mind,
}

#[derive(Clone, Debug)]
pub enum Parameter {
    Hazard,
    Number(RangeInclusive<u32>),
}

/// What a level wrote for a behaviour's parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Arguments {
    pub hazard: Hazard,
    pub number: u32,
}

/// A behaviour as one definition has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ability {
    pub behaviour: &'static Behaviour,
    pub arguments: Arguments,
}

impl Ability {
    /// Returns the hazard that it brings onto the board, if it names one.
    pub fn unleashes(self) -> Option<Hazard> {
        let names_one =
            self.behaviour.parameters.iter().any(|parameter| matches!(parameter, Parameter::Hazard));
        names_one.then_some(self.arguments.hazard)
    }

    /// Makes the component for a piece that comes onto the board there.
    pub fn component(self, cell: Cell, heading: Heading, edition: Edition, dice: &Dice) -> ComponentValue {
        (self.behaviour.component)(Birth { cell, heading, edition, dice, arguments: self.arguments })
    }
}

/// All that is known of a piece as it comes onto the board.
pub struct Birth<'a> {
    pub cell: Cell,
    pub heading: Heading,
    pub edition: Edition,
    /// These are the piece's own dice, which no one else's rolls disturb.
    pub dice: &'a Dice,
    pub arguments: Arguments,
}

/// A system, and the phase of the turn in which it runs.
pub struct PhasedSystem {
    pub phase: InternedSystemSet,
    pub system: ScheduleConfigs<ScheduleSystem>,
}

impl PartialEq for Behaviour {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Behaviour {}

impl fmt::Debug for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}
