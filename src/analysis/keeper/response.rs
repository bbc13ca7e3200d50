//! A guess at what the hero will do about the marks: whatever costs it least.

use bevy::{platform::collections::HashMap, prelude::World};

use super::guess::Guess;
use crate::{
    board::{AllHazards, CurrentLevel, Fuse, Terrain},
    grid::{Cell, Heading},
    pieces::{Action, Walker},
};

/// What a move and a point of damage cost the hero, in thousandths of the time and health that it can spare.
#[derive(Clone, Copy)]
pub struct Prices {
    pub a_move: i32,
    pub a_wound: i32,
}

pub struct HeroResponse<'a> {
    guess: &'a Guess,
    prices: Prices,
    last_turn: u32,
    burns: Vec<(Cell, i32, Fuse)>,
    best: HashMap<(Cell, Heading, bool, u32), (i32, Action)>,
}

impl<'a> HeroResponse<'a> {
    pub fn new(guess: &'a Guess, world: &World, prices: Prices, last_turn: u32) -> Self {
        let (pieces, terrain) = (&world.resource::<CurrentLevel>().pieces, world.resource::<Terrain>());
        let reach = |(placement, fuse)| {
            pieces.reach(placement, terrain).map(move |touch| (touch.cell, touch.damage, fuse))
        };
        let burns =
            AllHazards::in_world(world).filter(|(_, fuse)| fuse.until.is_some()).flat_map(reach).collect();
        Self { guess, prices, last_turn, burns, best: HashMap::new() }
    }

    /// Returns the hero's least cost from here, once `played` turns are over, and the action that it begins
    /// with.
    pub fn best(&mut self, walker: Walker, played: u32) -> (i32, Action) {
        let key = (walker.cell, walker.heading, walker.bag.gold, played);
        let left = self.guess.moves_left(walker);
        if played >= self.last_turn || left == 0 {
            return ((played as i32 + left) * self.prices.a_move, Action::Wait);
        } else if let Some(&known) = self.best.get(&key) {
            return known;
        }
        let costed = |action| {
            let next = self.guess.after(walker, action)?;
            let wounds = self.damage(next.cell, played + 1) * self.prices.a_wound;
            let (rest, _) = self.best(next, played + 1);
            Some((wounds + rest, action))
        };
        let options = [Action::Forward, Action::Left, Action::Right, Action::Wait];
        let best =
            options.into_iter().filter_map(costed).min_by_key(|&(cost, _)| cost).expect("it can always wait");
        self.best.insert(key, best);
        best
    }

    fn damage(&self, cell: Cell, turn: u32) -> i32 {
        let is_due = |(burnt, _, fuse): &&(_, _, Fuse)| {
            *burnt == cell && fuse.from <= turn && Some(turn) <= fuse.until
        };
        self.burns.iter().filter(is_due).map(|&(_, damage, _)| damage).sum()
    }
}
