//! When each hazard strikes, and the one way in which hazards come, move and go.

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{CurrentLevel, Meter, Progress, Roster, Terrain, behaviours, roster::RosterCommands};
use crate::{
    grid::Heading,
    pieces::{Birth, ComponentValue, Dice, HazardDefinition, Placement},
};

/// The turns on which a hazard strikes. Before the first of them it is only a mark, and has no entity.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fuse {
    pub from: u32,
    /// This turn is included. With `None`, the hazard stays for ever.
    pub until: Option<u32>,
    /// Whether it came from the player's hand.
    pub is_played: bool,
}

impl Fuse {
    /// Returns the fuse of a hazard that lands once this many turns have been played.
    pub fn new(hazard: &HazardDefinition, turns_played: u32) -> Self {
        let from = turns_played + 1 + hazard.delay;
        Self { from, until: hazard.lasts.map(|lasts| from + lasts - 1), is_played: false }
    }

    /// Whether the hazard strikes on the turn that follows this many.
    pub fn is_lit(self, turns_played: u32) -> bool {
        self.from <= turns_played + 1
    }
}

/// A hazard's components as one plain value, for a snapshot to hold.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SavedHazard {
    pub placement: Placement,
    pub fuse: Fuse,
    /// The components that it has from behaviours.
    pub components: Vec<ComponentValue>,
}

impl SavedHazard {
    /// Makes a hazard as it is when it is first lit.
    pub fn new(hazard: &HazardDefinition, placement: Placement, fuse: Fuse) -> Self {
        let dice = Dice::new(fuse.from.into());
        let birth = Birth { cell: placement.cell, heading: Heading::West, edition: default(), dice: &dice };
        let components = hazard.conduct.behaviours.iter().map(|behaviour| (behaviour.component)(birth));
        Self { placement, fuse, components: components.collect() }
    }

    pub fn of(entity: EntityRef) -> Option<Self> {
        Some(Self {
            placement: *entity.get()?,
            fuse: *entity.get()?,
            components: behaviours::components_of(entity),
        })
    }
}

/// Lists the hazards that are lit, and then those that are only marks.
#[derive(SystemParam)]
pub struct AllHazards<'w, 's> {
    roster: Res<'w, Roster>,
    lit: Query<'w, 's, (&'static Placement, &'static Fuse)>,
}

impl AllHazards<'_, '_> {
    pub fn iter(&self) -> impl Iterator<Item = (Placement, Fuse)> {
        let lit = self.lit.iter_many(self.roster.hazards()).map(|(&placement, &fuse)| (placement, fuse));
        lit.chain(self.roster.marks().iter().copied())
    }

    /// Makes the same list outside a system.
    pub fn in_world(world: &World) -> impl Iterator<Item = (Placement, Fuse)> {
        let roster = world.resource::<Roster>();
        let lit =
            roster.hazards().iter().filter_map(|&hazard| Some((*world.get(hazard)?, *world.get(hazard)?)));
        lit.chain(roster.marks().iter().copied())
    }
}

/// Brings hazards on and off the board, keeping the [`Roster`] true.
#[derive(SystemParam)]
pub(super) struct HazardCommands<'w, 's> {
    pub board: RosterCommands<'w, 's>,
    pub level: Res<'w, CurrentLevel>,
    pub terrain: Res<'w, Terrain>,
    pub progress: Res<'w, Progress>,
}

impl HazardCommands<'_, '_> {
    pub fn roster(&self) -> &Roster {
        &self.board.roster
    }

    /// Puts a hazard on the board between two turns. It is lit at once, unless its fuse says otherwise.
    pub fn land(&mut self, placement: Placement, fuse: Fuse) {
        if fuse.is_lit(self.progress.turn) {
            self.spawn(SavedHazard::new(&self.level.pieces[placement.hazard], placement, fuse));
        } else {
            self.board.roster.marks.push((placement, fuse));
        }
    }

    pub fn spawn(&mut self, SavedHazard { placement, fuse, components }: SavedHazard) {
        let mut entity = self.board.commands.spawn((placement, fuse));
        for component in components {
            entity.queue(move |mut hazard: EntityWorldMut| component.write_to(&mut hazard));
        }
        self.board.roster.hazards.push(entity.id());
        self.roster().meter.add(Meter::ENTITY);
        self.expose(placement, 1);
    }

    pub fn move_hazard(&mut self, placement: &mut Placement, to: Placement) {
        self.expose(*placement, -1);
        self.expose(to, 1);
        *placement = to;
    }

    pub fn despawn(&mut self, entity: Entity, placement: Placement) {
        self.board.roster.hazards.retain(|&other| other != entity);
        self.roster().meter.add_scan(self.board.roster.hazards.len());
        self.board.commands.entity(entity).despawn();
        self.expose(placement, -1);
    }

    fn expose(&mut self, placement: Placement, sign: i32) {
        self.board.roster.expose(&self.level.pieces[placement.hazard], placement.cell, &self.terrain, sign);
    }
}
