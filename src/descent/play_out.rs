//! How a hall would end if no more cards were played.
//!
//! Most cards change little, so many lines of a search come to the same board once theirs has gone out. The rest of
//! that game is played only once.

use std::hash::{BuildHasher, Hash, Hasher};

use bevy::{
    ecs::{archetype::Archetype, system::SystemState},
    platform::{collections::HashMap, hash::FixedHasher},
    prelude::*,
};

use super::{hall::living_heroes, worth::worth};
use crate::{
    board::{AllHazards, Game, Health, Outcome, Progress, Roster, SavedHeroes, Who},
    grid::Cell,
};

#[derive(Clone, Copy, Default)]
pub(super) struct PlayedOut {
    pub is_won: bool,
    pub survivors: usize,
    /// All the survivors' health together.
    pub health: i32,
    /// What the board is worth at the end.
    pub worth: i32,
    /// The number of heroes on the board, summed over the turns. Of two ways that lose, this tells the better.
    pub endurance: i32,
    /// It stands for the cells that the heroes walk through.
    pub trail: u64,
    /// What playing to it would cost in the rules' operations, if nothing were remembered.
    pub work: u64,
}

/// What one turn adds to an ending.
struct Stride {
    heroes: i32,
    trail: u64,
    work: u64,
    /// The board that it leads to, if that is worth remembering.
    board: Option<u64>,
}

type BoardView = (
    Res<'static, Roster>,
    Res<'static, Progress>,
    Res<'static, SavedHeroes>,
    Query<'static, 'static, (&'static Who, &'static Cell, &'static Health, &'static Archetype)>,
    AllHazards<'static, 'static>,
);

/// The endings of the boards that one game has been played out from.
pub(super) struct Endings {
    by_board: HashMap<u64, PlayedOut>,
    view: SystemState<BoardView>,
    strides: Vec<Stride>,
}

impl Endings {
    pub fn new(game: &mut Game) -> Self {
        Self { by_board: default(), view: SystemState::new(game), strides: Vec::new() }
    }

    /// Passes until the hall is over, or until it comes to a board whose ending is known.
    pub fn play_out(&mut self, game: &mut Game) -> PlayedOut {
        let endurance_so_far = (game.turn() as usize * game.resource::<Roster>().heroes().len()) as i32;
        let mut ending = loop {
            if game.outcome().is_some() {
                break PlayedOut::of(game);
            }
            game.step();
            let stride = self.look_at(game);
            let known = stride.board.and_then(|board| self.by_board.get(&board));
            self.strides.push(stride);
            if let Some(&ending) = known {
                break ending;
            }
        };
        while let Some(Stride { heroes, trail, work, board }) = self.strides.pop() {
            self.by_board.extend(board.map(|board| (board, ending)));
            ending.endurance += heroes;
            ending.trail = ending.trail.wrapping_add(trail);
            ending.work += work;
        }
        PlayedOut { endurance: endurance_so_far + ending.endurance, ..ending }
    }

    /// A board is known by all that the player sees of it, and not by what a gait or a status keeps to itself.
    fn look_at(&mut self, game: &mut Game) -> Stride {
        let work = game.take_work();
        let (roster, progress, saved, actors, hazards) = self.view.get(game).expect("a game has begun");
        let trail = actors
            .iter_many(roster.heroes())
            .map(|(who, cell, ..)| FixedHasher.hash_one((progress.turn, who.id, cell)));
        let will_go_out = hazards.iter().any(|(_, fuse)| fuse.is_played && fuse.until.is_some());
        let board = (!will_go_out && progress.outcome.is_none()).then(|| {
            let mut hasher = FixedHasher.build_hasher();
            (progress.turn, progress.treasures).hash(&mut hasher);
            for (who, cell, health, archetype) in actors.iter_many(roster.actors()) {
                (who.id, who.kind, cell, health.now, archetype.id()).hash(&mut hasher);
            }
            hazards.iter().for_each(|(placement, fuse)| (placement, fuse.until).hash(&mut hasher));
            saved.iter().for_each(|(who, health)| (who.id, health.now).hash(&mut hasher));
            hasher.finish()
        });
        Stride { heroes: roster.heroes().len() as i32, trail: trail.fold(0, u64::wrapping_add), work, board }
    }
}

impl PlayedOut {
    fn of(game: &Game) -> Self {
        let living = living_heroes(game);
        Self {
            is_won: game.outcome() == Some(Outcome::Won),
            survivors: living.len(),
            health: living.iter().map(|(_, health)| health.now).sum(),
            worth: worth(game),
            ..default()
        }
    }
}
