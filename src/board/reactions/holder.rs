//! The pieces that hold reactions, and what a reaction is about.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    board::{Cause, CurrentLevel, Fuse, Roster, Statuses, Who, actor::ArrivedOn, statuses::Affliction},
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
    /// Who the actor was when the news of it was made.
    pub remembered: Option<Who>,
    pub cell: Cell,
    /// The actor whose blow or reaction set this off, if there is one.
    pub attacker: Option<Who>,
}

impl Subject {
    pub fn actor(actor: Entity, cell: Cell) -> Self {
        Self { actor: Some(actor), cell, ..default() }
    }

    pub fn cell(cell: Cell) -> Self {
        Self { cell, ..default() }
    }

    pub fn who(self, world: &World) -> Option<Who> {
        self.get(world).copied().or(self.remembered)
    }

    /// Returns the actor's component, if the actor is still on the board.
    pub fn get<T: Component>(self, world: &World) -> Option<&T> {
        world.get(self.actor?)
    }
}

/// Finds the pieces that have reactions.
#[derive(SystemParam)]
pub struct Holders<'w, 's> {
    roster: Res<'w, Roster>,
    actors: Query<'w, 's, ReactingActor>,
    hazards: Query<'w, 's, (Entity, &'static Placement, &'static Fuse)>,
}

type ReactingActor = (Entity, &'static Who, &'static Cell, AnyOf<(&'static ArrivedOn, &'static Statuses)>);

impl Holders<'_, '_> {
    /// Lists those that have a reaction of this sort, in the order in which they react: the relics, then each actor
    /// followed by its statuses, then the hazards.
    pub fn with(&self, pieces: &Catalogue, is_wanted: impl Fn(&Reaction) -> bool) -> Vec<Holder> {
        let has_one = |holder: &Holder| holder.reactions(pieces).iter().any(&is_wanted);
        let mut holders: Vec<_> = pieces.held.iter().copied().map(Holder::Relic).filter(has_one).collect();
        for (entity, &who, &cell, (arrival, statuses)) in &self.actors {
            let itself = arrival.map(|&ArrivedOn(arrived_on)| Holder::Actor {
                entity: Some(entity),
                who,
                cell,
                arrived_on,
            });
            let afflictions = statuses.into_iter().flat_map(|statuses| statuses.iter());
            let statuses = afflictions.map(|&affliction| Holder::Status { entity, who, cell, affliction });
            holders.extend(itself.into_iter().chain(statuses).filter(has_one));
        }
        holders.sort_by_key(|holder| holder.who().map(|who| who.id));
        for (entity, &placement, &fuse) in self.hazards.iter_many(self.roster.hazards()) {
            if pieces[placement.hazard].conduct.reactions.iter().any(&is_wanted) {
                holders.push(Holder::Hazard { entity, placement, fuse });
            }
        }
        holders
    }
}

impl Holder {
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
            Self::Actor { entity, who, cell, .. } => {
                Subject { actor: entity, remembered: Some(who), cell, attacker: None }
            }
            Self::Status { entity, who, cell, .. } => {
                Subject { remembered: Some(who), ..Subject::actor(entity, cell) }
            }
            Self::Hazard { placement, .. } => Subject::cell(placement.cell),
        }
    }

    /// Returns one step, straight or on a slant, from this cell toward it. There is none from where it is.
    pub fn step_from(self, cell: Cell, world: &World) -> Option<Cell> {
        let (level, itself) = (world.resource::<CurrentLevel>(), self.itself());
        let nearest = match self {
            Self::Hazard { placement, .. } => {
                level.pieces[placement.hazard].body(placement.cell, &level.map).nearest(cell)
            }
            _ => itself.get(world).copied().unwrap_or(itself.cell),
        };
        let Cell { x, y } = nearest - cell;
        (nearest != cell).then(|| Cell::new(x.signum(), y.signum()))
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
