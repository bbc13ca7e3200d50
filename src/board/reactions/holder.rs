//! The pieces that hold reactions, and what a reaction is about.

use bevy::prelude::*;

use crate::{
    board::{Cause, Fuse, Roster, Statuses, Who, actor::ArrivedOn, statuses::Affliction},
    grid::Cell,
    pieces::{Catalogue, Placement, Reaction, Relic},
};

/// A piece that has reactions, as it was when they were set off.
#[derive(Clone, Copy, Debug)]
pub enum Holder {
    Relic(Relic),
    /// It has no entity if it has just died.
    Actor {
        entity: Option<Entity>,
        who: Who,
        cell: Cell,
        arrived_on: u32,
    },
    Status {
        entity: Entity,
        who: Who,
        cell: Cell,
        affliction: Affliction,
    },
    Hazard {
        entity: Entity,
        placement: Placement,
        fuse: Fuse,
    },
}

/// Whoever or wherever a reaction is about.
#[derive(Clone, Copy, Debug, Default)]
pub struct Subject {
    /// The actor may have left the board since.
    pub actor: Option<Entity>,
    pub cell: Cell,
    /// The actor whose blow or reaction set this off, if there is one.
    pub attacker: Option<Who>,
}

impl Subject {
    pub fn actor(actor: Entity, cell: Cell) -> Self {
        Self { actor: Some(actor), cell, attacker: None }
    }

    pub fn cell(cell: Cell) -> Self {
        Self { cell, ..default() }
    }

    /// Returns the actor's component, if the actor is still on the board.
    pub fn get<T: Component>(self, world: &World) -> Option<&T> {
        world.get(self.actor?)
    }
}

impl Holder {
    /// Lists those that have any reaction, in the order in which they react: the relics, then each actor followed by
    /// its statuses, then the hazards.
    pub fn all(world: &World, pieces: &Catalogue) -> Vec<Self> {
        let roster = world.resource::<Roster>();
        let mut holders: Vec<_> = pieces.held.iter().copied().map(Self::Relic).collect();
        for &entity in roster.actors() {
            let actor = world.entity(entity);
            let (arrival, statuses) = (actor.get::<ArrivedOn>(), actor.get::<Statuses>());
            if arrival.is_some() || statuses.is_some() {
                let (&who, &cell) = actor.components::<(&Who, &Cell)>();
                holders.extend(arrival.map(|&ArrivedOn(arrived_on)| Self::Actor {
                    entity: Some(entity),
                    who,
                    cell,
                    arrived_on,
                }));
                let afflictions = statuses.into_iter().flat_map(|statuses| statuses.iter());
                holders.extend(afflictions.map(|&affliction| Self::Status { entity, who, cell, affliction }));
            }
        }
        for &entity in roster.hazards() {
            let (&placement, &fuse) = world.entity(entity).components::<(&Placement, &Fuse)>();
            holders.push(Self::Hazard { entity, placement, fuse });
        }
        holders.retain(|holder| !holder.reactions(pieces).is_empty());
        holders
    }

    pub fn reactions(self, pieces: &Catalogue) -> &[Reaction] {
        match self {
            Self::Relic(relic) => &pieces[relic].conduct.reactions,
            Self::Actor { who, .. } => &pieces[who.kind].conduct.reactions,
            Self::Status { affliction, .. } => &pieces[affliction.status].conduct.reactions,
            Self::Hazard { placement, .. } => &pieces[placement.hazard].conduct.reactions,
        }
    }

    /// Whether it may still react: an earlier effect may have removed it, or made it another kind.
    pub fn is_present(self, world: &World) -> bool {
        match self {
            Self::Relic(_) | Self::Actor { entity: None, .. } => true,
            Self::Actor { entity: Some(entity), who, .. } => world.get(entity) == Some(&who),
            Self::Status { entity, .. } | Self::Hazard { entity, .. } => world.get_entity(entity).is_ok(),
        }
    }

    /// Returns the actor that it is, or that it is on.
    pub fn who(self) -> Option<Who> {
        match self {
            Self::Actor { who, .. } | Self::Status { who, .. } => Some(who),
            Self::Relic(_) | Self::Hazard { .. } => None,
        }
    }

    /// Returns the holder as a reaction's subject. A relic is nowhere, and no effect that needs a cell may have it.
    pub fn itself(self) -> Subject {
        match self {
            Self::Relic(_) => Subject::default(),
            Self::Actor { entity, cell, .. } => Subject { actor: entity, ..Subject::cell(cell) },
            Self::Status { entity, cell, .. } => Subject::actor(entity, cell),
            Self::Hazard { placement, .. } => Subject::cell(placement.cell),
        }
    }

    /// Returns the number of turns that were played before its first.
    pub fn arrived_on(self) -> u32 {
        match self {
            Self::Relic(_) => 0,
            Self::Actor { arrived_on, .. } => arrived_on,
            Self::Status { affliction, .. } => affliction.given_on,
            Self::Hazard { fuse, .. } => fuse.from.saturating_sub(1),
        }
    }

    pub fn cause(self) -> Cause {
        match self {
            Self::Relic(relic) => Cause::Relic(relic),
            Self::Actor { who, .. } => Cause::Reaction(who),
            Self::Status { affliction, .. } => Cause::Status(affliction.status),
            Self::Hazard { placement, .. } => Cause::Hazard(placement.hazard),
        }
    }
}
