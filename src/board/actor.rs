//! What an actor is made of.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Meter, behaviours};
use crate::{
    grid::Cell,
    level::{Level, Role},
    pieces::{Action, Birth, ComponentValue, Dice, Kind, Side, Whom},
};

/// An actor's identity. Ids count from 0 in the order of creation, so a higher one is newer.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Who {
    pub id: u32,
    pub kind: Kind,
    pub side: Side,
    /// Whether it must be defeated for the level to be won. That stays so when it becomes another monster.
    pub is_quarry: bool,
}

impl Who {
    pub fn is_among(self, whom: Whom) -> bool {
        match whom {
            Whom::Itself => false,
            Whom::Anyone => true,
            Whom::Side(side) => self.side == side,
            Whom::Kind(kind) => self.kind == kind,
            Whom::Boss => self.is_quarry,
        }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    pub now: i32,
    pub full: i32,
}

impl Health {
    pub fn is_spent(self) -> bool {
        self.now == 0
    }

    pub fn wounds(self) -> i32 {
        self.full - self.now
    }
}

/// How hard an actor strikes, and how much of each blow it is spared.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arms {
    pub strength: i32,
    pub armour: i32,
    /// This is taken off each strike of a hazard.
    pub ward: i32,
}

impl Arms {
    pub(super) fn blow_on(self, target: Self) -> i32 {
        (self.strength - target.armour).max(0)
    }
}

/// The number of turns that were played before an actor's first. Only one that has reactions has this.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ArrivedOn(pub u32);

/// What an actor's gait has chosen for this turn.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Step {
    #[default]
    Stay,
    To(Cell),
    /// Heat has made it step here, and not where it would have.
    Swerve(Cell),
    Act(Action),
    OffTheBoard,
}

/// An actor's components as one plain value, for a snapshot to hold.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Actor {
    pub who: Who,
    pub cell: Cell,
    pub health: Health,
    pub arms: Arms,
    /// The components that it has from behaviours, its gait among them.
    pub components: Vec<ComponentValue>,
}

impl Actor {
    /// Makes a new actor. Its cell and strength are rolled on the dice that it then keeps.
    pub fn appear(
        id: u32,
        role: &Role,
        arrival: ArrivedOn,
        level: &Level,
        mut dice: Dice,
        meter: &Meter,
    ) -> Self {
        let &Role { kind, side, ref stats, area, heading, wounds } = role;
        let cell = loop {
            meter.add(1);
            let cell = dice.cell_in(area);
            if area.min == area.max || level.map[cell].is_open_to(side) {
                break cell;
            }
        };
        let who = Who { id, kind, side, is_quarry: level.is_quarry(id, kind) };
        let strength = dice.between(stats.strength.clone());
        let arms = Arms { strength, armour: stats.armour, ward: level.pieces[kind].ward };
        let mut components =
            vec![(stats.gait.component)(Birth { cell, heading, edition: level.edition, dice: &dice })];
        if !level.pieces[kind].conduct.reactions.is_empty() {
            components.push(ComponentValue::new(arrival));
        }
        let health = Health { now: stats.health - wounds, full: stats.health };
        Self { who, cell, health, arms: arms.under_relics(who, &level.pieces), components }
    }

    /// Makes an empty entity this actor.
    pub fn fill(&self, entity: &mut EntityWorldMut) {
        // Each insert moves all that the entity has so far, so the largest bundle goes in last.
        for component in &self.components {
            component.write_to(entity);
        }
        entity.insert((self.who, self.cell, self.health, self.arms, Step::Stay));
    }

    pub fn of(entity: EntityRef) -> Option<Self> {
        let (&who, &cell, &health, &arms) = entity.get_components::<(&Who, &Cell, &Health, &Arms)>().ok()?;
        Some(Self { who, cell, health, arms, components: behaviours::components_of(entity) })
    }

    pub fn component<T: Component>(&self) -> Option<&T> {
        self.components.iter().find_map(ComponentValue::get)
    }
}
