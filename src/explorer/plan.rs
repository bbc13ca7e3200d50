//! A plan is a few legs, each a list of actions with one purpose.

use std::collections::VecDeque;

use super::{Belief, Intention, route};
use crate::{
    grid::Cell,
    pieces::{Action, Effect, Tile, Walker},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    legs: VecDeque<Leg>,
    /// A whole plan is one that ends in winning.
    pub is_whole: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Leg {
    pub intention: Intention,
    pub destination: Cell,
    pub actions: VecDeque<Action>,
}

/// The explorer and its map as they would be after walking some legs, for trying a plan out.
#[derive(Clone)]
pub struct Simulation {
    pub belief: Belief,
    pub walker: Walker,
    pub health: i32,
    pub cost: u64,
    /// One point of damage adds this much to the cost.
    pub damage_cost: u32,
}

impl Plan {
    pub fn of(legs: impl IntoIterator<Item = Leg>, is_whole: bool) -> Self {
        Self { legs: legs.into_iter().filter(|leg| !leg.actions.is_empty()).collect(), is_whole }
    }

    pub fn next(&self) -> Option<Action> {
        self.legs.front()?.actions.front().copied()
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.legs.iter().flat_map(|leg| leg.actions.iter().copied())
    }

    pub fn intention(&self) -> Option<Intention> {
        Some(self.legs.front()?.intention)
    }

    pub fn destination(&self) -> Option<Cell> {
        Some(self.legs.front()?.destination)
    }

    pub fn advance(&mut self) {
        if let Some(leg) = self.legs.front_mut() {
            leg.actions.pop_front();
        }
        self.legs.pop_front_if(|leg| leg.actions.is_empty());
    }

    pub fn path(&self, mut walker: Walker) -> Vec<Cell> {
        let actions = self.legs.front().into_iter().flat_map(|leg| &leg.actions);
        let step = |&action| {
            (walker.act(action, Tile::Floor, |_, _| {}) == Effect::Stepped(Tile::Floor))
                .then_some(walker.cell)
        };
        actions.filter_map(step).collect()
    }

    /// Returns the cost of the rest of the plan, if it can still be carried out.
    pub fn price(&self, mut simulation: Simulation) -> Option<u64> {
        self.legs.iter().try_for_each(|leg| simulation.walk(leg))?;
        let won =
            simulation.walker.bag.gold || simulation.belief.tile(simulation.walker.cell) == Some(Tile::Cave);
        (self.next().is_some() && (won || !self.is_whole)).then_some(simulation.cost)
    }
}

impl Simulation {
    /// Walks a leg, and fails if one of its actions would do nothing or be fatal.
    pub fn walk(&mut self, leg: &Leg) -> Option<()> {
        for &action in &leg.actions {
            let known = self.belief.tile(self.walker.ahead());
            let ahead = known.unwrap_or(route::hoped_for(self.walker.afloat));
            match self.walker.act(action, ahead, |cell, tile| self.belief.set(cell, tile)) {
                Effect::Nothing | Effect::Perished(_) => return None,
                Effect::Stepped(_) if known.is_none() => self.cost += u64::from(route::UNSEEN_COST),
                _ => {}
            }
            self.cost += u64::from(route::move_cost(&self.belief, self.walker.cell, self.damage_cost));
            self.health -= self.belief.heat(self.walker.cell);
            if self.health <= 0 {
                return None;
            }
        }
        Some(())
    }
}
