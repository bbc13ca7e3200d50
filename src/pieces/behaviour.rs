//! What a definition can ask a piece to do. Each behaviour is a file of `board/behaviours/`, which describes
//! itself with the types here.

use std::fmt;

use bevy::ecs::system::{BoxedSystem, IntoSystem};

use super::{ComponentType, ComponentValue, Dice, Edition, Focus};
use crate::grid::{Cell, Heading};

/// A component, the systems that act on it, and what a level must write to get it.
pub struct Behaviour {
    /// The word for it in a level.
    pub name: &'static str,
    pub slot: Slot,
    /// A sentence for the player.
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
    /// The `behaviours` of a kind, a hazard, a relic or a status.
    Kind,
    Hazard,
    Relic,
    Status,
}

impl Slot {
    pub const ANY_PIECE: &[Self] = &[Self::Kind, Self::Hazard, Self::Relic, Self::Status];
    /// The pieces that are an actor, or are on one.
    pub const ACTORS: &[Self] = &[Self::Kind, Self::Status];

    /// Returns what a piece of this sort gives its effects to work on, if their trigger gives them nothing else.
    pub fn focus(self) -> Option<Focus> {
        match self {
            Self::Relic => None,
            Self::Hazard => Some(Focus::Cell),
            Self::Gait(_) | Self::Kind | Self::Status => Some(Focus::Actor),
        }
    }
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

/// All that is known of a piece as it comes onto the board.
#[derive(Clone, Copy)]
pub struct Birth<'a> {
    pub cell: Cell,
    pub heading: Heading,
    pub edition: Edition,
    /// These are the piece's own dice, which no one else's rolls disturb.
    pub dice: &'a Dice,
}

/// The phases of a turn, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TurnPhase {
    Spawn,
    /// Pieces react to the cards that have landed.
    Prepare,
    /// Each gait writes its actors' next `Step`, from the board as it stands.
    Choose,
    /// A step that has been chosen may be taken away.
    Hinder,
    Move,
    Arrive,
    /// Pieces react to the steps and the blows.
    Act,
    Burn,
    /// Frost takes hold.
    Grip,
    /// Pieces react to the hazards' strikes.
    React,
    /// Hazards that roll do so.
    Drift,
    /// Spent hazards go out, marks are lit, and statuses wear off.
    Fuses,
    Judge,
}

/// A system, and the phase of the turn in which it runs.
pub struct PhasedSystem {
    pub phase: TurnPhase,
    pub system: BoxedSystem,
}

impl TurnPhase {
    pub fn runs<M>(self, system: impl IntoSystem<(), (), M>) -> PhasedSystem {
        PhasedSystem { phase: self, system: Box::new(IntoSystem::into_system(system)) }
    }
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
