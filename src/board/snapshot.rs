//! A game's whole state as a plain value, dice included.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Hand, News, Progress, Setting, Terrain, Who, actor::Actor, roster::Usher, state::SpawnerDice};
use crate::{
    grid::Cell,
    level::Level,
    pieces::{Dice, Placement},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    setting: Setting,
    terrain: Terrain,
    hand: Hand,
    spawner_dice: SpawnerDice,
    progress: Progress,
    actors: Vec<Actor>,
    hazards: Vec<Placement>,
}

impl Snapshot {
    /// The board before turn 1. Everyone gets dice of their own, by their place in the level.
    pub fn opening(level: &Arc<Level>, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let (mut cast_dice, mut spawner_dice) = (dice.split(), dice.split());
        let appear = |(id, role)| Actor::appear(id, role, &level.map, cast_dice.split());
        Self {
            setting: Setting { level: level.clone(), seed },
            terrain: Terrain(level.map.clone()),
            hand: Hand(level.hand.clone()),
            spawner_dice: SpawnerDice(level.spawners.iter().map(|_| spawner_dice.split()).collect()),
            progress: Progress { next_id: level.cast.len() as u32, ..default() },
            actors: (0..).zip(&level.cast).map(appear).collect(),
            hazards: level.hazards.clone(),
        }
    }

    pub fn take(world: &World) -> Self {
        let roster = world.resource::<super::Roster>();
        Self {
            setting: world.resource::<Setting>().clone(),
            terrain: world.resource::<Terrain>().clone(),
            hand: world.resource::<Hand>().clone(),
            spawner_dice: world.resource::<SpawnerDice>().clone(),
            progress: *world.resource(),
            actors: roster.actors().iter().filter_map(|&actor| Actor::of(world.entity(actor))).collect(),
            hazards: roster.hazards().iter().filter_map(|&hazard| world.get(hazard).copied()).collect(),
        }
    }

    pub fn restore(self, world: &mut World) {
        world.insert_resource(self.setting);
        *world.resource_mut() = self.terrain;
        *world.resource_mut() = self.hand;
        *world.resource_mut() = self.spawner_dice;
        *world.resource_mut() = self.progress;
        let pieces = (self.actors, self.hazards);
        world.run_system_cached_with(set_out, pieces).expect("the world has the board's plugin");
    }
}

fn set_out(
    In((actors, hazards)): In<(Vec<Actor>, Vec<Placement>)>,
    terrain: Res<Terrain>,
    present: Query<(&Who, &Cell)>,
    mut usher: Usher,
) {
    usher.clear(&terrain, &present);
    for actor in actors {
        usher.admit(actor);
    }
    for placement in hazards {
        usher.light(placement, &terrain);
    }
    usher.news.write(News::Began);
}
