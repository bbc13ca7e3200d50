//! What an actor is made of.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Meter, behaviours};
use crate::{
    grid::Cell,
    level::{Level, Role},
    pieces::{Ability, Action, ComponentValue, Dice, Kind, Side},
};

/// An actor's identity. Ids count from 0 in the order of creation, so a higher one is newer.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Who {
    pub id: u32,
    pub kind: Kind,
    pub side: Side,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    pub now: i32,
    pub full: i32,
}

impl Health {
    pub(super) fn lose(&mut self, damage: i32) {
        self.now = (self.now - damage).max(0);
    }

    pub fn is_spent(self) -> bool {
        self.now == 0
    }
}

/// How hard an actor strikes, and how much of each blow it is spared.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arms {
    pub strength: i32,
    pub armour: i32,
}

impl Arms {
    pub(super) fn blow_on(self, target: Self) -> i32 {
        (self.strength - target.armour).max(0)
    }
}

/// What an actor's gait has chosen for this turn.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Step {
    #[default]
    Stay,
    To(Cell),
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
    pub fn appear(id: u32, role: &Role, level: &Level, mut dice: Dice, meter: &Meter) -> Self {
        let &Role { kind, side, ref stats, area, heading, wounds } = role;
        let cell = loop {
            meter.add(1);
            let cell = dice.cell_in(area);
            if level.map[cell].is_open_to(side) {
                break cell;
            }
        };
        let arms = Arms { strength: dice.between(stats.strength.clone()), armour: stats.armour };
        let gait = Ability { behaviour: stats.gait, arguments: default() };
        let abilities = std::iter::once(&gait).chain(&level.pieces[kind].abilities);
        Self {
            who: Who { id, kind, side },
            cell,
            health: Health { now: stats.health - wounds, full: stats.health },
            arms,
            components: abilities
                .map(|ability| ability.component(cell, heading, level.edition, &dice))
                .collect(),
        }
    }

    pub fn spawn(&self, commands: &mut Commands) -> Entity {
        // Each insert moves all that the entity has so far, so the largest bundle goes in last.
        let mut components = self.components.iter();
        let mut entity = match components.next() {
            Some(first) => first.spawn(commands),
            None => commands.spawn_empty(),
        };
        for component in components {
            component.insert_into(&mut entity);
        }
        entity.insert((self.who, self.cell, self.health, self.arms, Step::Stay));
        entity.id()
    }

    pub fn of(entity: EntityRef) -> Option<Self> {
        let (&who, &cell, &health, &arms) = entity.get_components::<(&Who, &Cell, &Health, &Arms)>().ok()?;
        Some(Self { who, cell, health, arms, components: behaviours::components_of(entity) })
    }

    pub fn component<T: Component>(&self) -> Option<&T> {
        self.components.iter().find_map(ComponentValue::get)
    }
}
