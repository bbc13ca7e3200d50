//! A game's whole state as a plain value, dice included.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    CurrentLevel, Explore, Fuse, Hand, Meter, Pile, Progress, Roster, SavedHeroes, Terrain,
    actor::{Actor, ArrivedOn},
    hazards::SavedHazard,
    state::SpawnerDice,
};
use crate::{
    level::Level,
    pieces::{ComponentValue, Dice, Placement, Tile},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub(super) level: CurrentLevel,
    pub(super) terrain: Terrain,
    pub(super) hand: Hand,
    pub(super) pile: Pile,
    pub(super) saved_heroes: SavedHeroes,
    pub(super) spawner_dice: SpawnerDice,
    pub(super) progress: Progress,
    pub(super) actors: Vec<Actor>,
    pub(super) hazards: Vec<SavedHazard>,
    pub(super) marks: Vec<(Placement, Fuse)>,
}

impl Snapshot {
    /// Makes the board before turn 1. Everyone gets dice of their own, by their place in the level.
    pub fn opening(level: &Arc<Level>, seed: u64, meter: &Meter) -> Self {
        let mut dice = Dice::new(seed);
        let mut cast_dice = dice.split();
        let mut spawner_dice = dice.split();
        let mut map = level.map.clone();
        if level.duel.is_some() {
            let sites: Vec<_> =
                level.map.iter().filter(|&(_, &tile)| tile == Tile::GOLD).map(|(cell, _)| cell).collect();
            let drawn = dice.below(sites.len());
            for (nth, site) in sites.into_iter().enumerate() {
                if nth != drawn {
                    map[site] = Tile::Floor;
                }
            }
        }
        meter.add(level.spawners.len());
        let appear = |(id, role)| Actor::appear(id, role, ArrivedOn(0), level, cast_dice.split(), meter);
        let (mut hazards, mut marks) = (Vec::new(), Vec::new());
        for &placement in &level.hazards {
            let hazard = &level.pieces[placement.hazard];
            match Fuse::new(hazard, 0) {
                fuse if fuse.is_lit(0) => hazards.push(SavedHazard::new(hazard, placement, fuse)),
                fuse => marks.push((placement, fuse)),
            }
        }
        Self {
            level: CurrentLevel { level: level.clone(), seed },
            terrain: Terrain(map),
            hand: Hand(level.hand.clone()),
            pile: Pile(level.deck.iter().flat_map(|deck| &deck.pile).copied().collect()),
            saved_heroes: default(),
            spawner_dice: SpawnerDice(level.spawners.iter().map(|_| spawner_dice.split()).collect()),
            progress: Progress { next_id: level.cast.len() as u32, ..default() },
            actors: (0..).zip(&level.cast).map(appear).collect(),
            hazards,
            marks,
        }
    }

    pub fn take(world: &World) -> Self {
        let roster = world.resource::<Roster>();
        Self {
            level: world.resource::<CurrentLevel>().clone(),
            terrain: world.resource::<Terrain>().clone(),
            hand: world.resource::<Hand>().clone(),
            pile: world.resource::<Pile>().clone(),
            saved_heroes: world.resource::<SavedHeroes>().clone(),
            spawner_dice: world.resource::<SpawnerDice>().clone(),
            progress: *world.resource(),
            actors: roster.actors().iter().filter_map(|&actor| Actor::of(world.entity(actor))).collect(),
            hazards: roster
                .hazards()
                .iter()
                .filter_map(|&hazard| SavedHazard::of(world.entity(hazard)))
                .collect(),
            marks: roster.marks().into(),
        }
    }

    pub fn level(&self) -> &CurrentLevel {
        &self.level
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    pub fn pile(&self) -> &Pile {
        &self.pile
    }

    /// Returns what taking or copying this snapshot costs, in the [`Meter`]'s operations.
    pub fn weight(&self) -> u64 {
        let explorers = self.actors.iter().filter_map(Actor::component::<Explore>);
        let minds: usize = explorers.map(|explore| explore.mind.cells_held()).sum();
        let bytes = self.terrain.cell_count() + self.hand.len() + 4 * minds + 32 * self.spawner_dice.len();
        let pieces = self.actors.len() + self.hazards.len();
        (Meter::TURN + Meter::STEP * pieces + self.marks.len() + self.saved_heroes.len() + bytes / 128) as u64
    }

    /// Blanks the explorers' minds, so that a keeper can try moves out without reading the hero's thoughts.
    pub fn without_minds(mut self) -> Self {
        for component in self.actors.iter_mut().flat_map(|actor| &mut actor.components) {
            if let Some(&Explore { walker, start, .. }) = component.get() {
                *component = ComponentValue::new(Explore { walker, ..Explore::new(start) });
            }
        }
        self
    }
}
