//! What a game holds besides its actors and hazards.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Health, Who};
use crate::{
    grid::Cell,
    level::{Level, SideGoal},
    pieces::{Dice, Hazard, Map},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Terrain>()
        .init_resource::<Hand>()
        .init_resource::<Pile>()
        .init_resource::<SavedHeroes>()
        .init_resource::<SpawnerDice>()
        .init_resource::<Progress>();
}

/// The level being played, as it was written, and the seed that it was begun with.
#[derive(Resource, Clone, Debug, PartialEq, Deref)]
pub struct CurrentLevel {
    #[deref]
    pub level: Arc<Level>,
    pub seed: u64,
}

/// The map as it is now.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Terrain(pub Map);

/// The hazards that the player has yet to place.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Hand(pub Vec<Hazard>);

impl Hand {
    /// Takes one card of this kind out, if there is one.
    pub(super) fn play(&mut self, hazard: Hazard) {
        if let Some(card) = self.iter().position(|&held| held == hazard) {
            self.remove(card);
        }
    }
}

/// The cards that are yet to be drawn, with the next at the front.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Pile(pub VecDeque<Hazard>);

/// The heroes who have reached the goal, with the health that each had left.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct SavedHeroes(pub Vec<(Who, Health)>);

/// Each of the level's spawners has its own dice here.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
pub(super) struct SpawnerDice(pub Vec<Dice>);

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// This counts the turns that have been played to their end.
    pub turn: u32,
    pub saved: usize,
    /// This counts the treasures that heroes have taken.
    pub treasures: u32,
    /// The gold that effects have given. See [`Self::gold_won`].
    pub(super) gold: u32,
    /// What has been counted for the hall's optional goal.
    pub counted: u32,
    /// The cell on which the first hero was saved.
    pub first_exit: Option<Cell>,
    pub outcome: Option<Outcome>,
    pub(super) next_id: u32,
}

impl Progress {
    /// A goal of doing something is met as soon as that is done, and one of avoiding it only when the game is won.
    pub fn meets(self, goal: &SideGoal) -> bool {
        match goal.needs {
            0 => self.counted == 0 && self.outcome == Some(Outcome::Won),
            needed => self.counted >= needed,
        }
    }

    /// Adds up the gold so far, with the pay for an optional goal that is met.
    pub fn gold_won(self, level: &Level) -> u32 {
        self.gold + level.side_goal.as_ref().filter(|goal| self.meets(goal)).map_or(0, |goal| goal.gold)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Won,
    TooFewHeroes,
    OutOfTurns,
}
