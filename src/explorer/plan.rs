//! A plan is a few legs, each a list of actions with one purpose.

use std::collections::VecDeque;

use super::{
    Belief, HOME, Intention,
    route::{self, RouteOptions, Router},
    spend::Spend,
    way::WinningWay,
};
use crate::{
    grid::Cell,
    pieces::{Action, Effect, Tile, Walker},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    legs: VecDeque<Leg>,
    /// A whole plan is one that ends in winning. It keeps the way that it was built from.
    way: Option<WinningWay>,
    /// This counts the spends that are still to come in a whole plan.
    spends: u32,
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
    pub spends: u32,
    /// One point of damage adds this much to the cost.
    pub damage_cost: u32,
}

impl Plan {
    pub fn of(legs: impl IntoIterator<Item = Leg>) -> Self {
        Self { legs: legs.into_iter().filter(|leg| !leg.actions.is_empty()).collect(), way: None, spends: 0 }
    }

    pub fn whole(legs: Vec<Leg>, way: WinningWay, spends: u32) -> Self {
        Self { way: Some(way), spends, ..Self::of(legs) }
    }

    pub fn is_whole(&self) -> bool {
        self.way.is_some()
    }

    pub fn way(&self) -> Option<&WinningWay> {
        self.way.as_ref()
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

    /// Moves on to the next action, given what the last one spent.
    pub fn advance(&mut self, spend: Option<Spend>) {
        self.spends = self.spends.saturating_sub(spend.is_some().into());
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

    /// Returns the cost of the rest of the plan, if it can still be carried out with the spends that it meant.
    pub fn price(&self, mut simulation: Simulation) -> Option<u64> {
        self.legs.iter().try_for_each(|leg| simulation.walk(leg))?;
        let is_as_meant = simulation.spends == self.spends && (simulation.has_won() || !self.is_whole());
        (self.next().is_some() && is_as_meant).then_some(simulation.cost)
    }
}

impl Simulation {
    pub fn new(belief: &Belief, walker: Walker, health: i32, damage_cost: u32) -> Self {
        Self { belief: belief.clone(), walker, health, cost: 0, spends: 0, damage_cost }
    }

    pub fn has_won(&self) -> bool {
        let cell = self.walker.cell;
        (self.walker.bag.gold && cell == HOME) || self.belief.tile(cell) == Some(Tile::Cave)
    }

    pub fn router<'a>(&'a self, options: RouteOptions<'a>, effort: &'a mut i64) -> Router<'a> {
        Router::new(&self.belief, self.walker, self.health, self.damage_cost, options, effort)
    }

    /// Walks a leg, and fails if one of its actions would do nothing or be fatal.
    pub fn walk(&mut self, leg: &Leg) -> Option<()> {
        for &action in &leg.actions {
            let known = self.belief.tile(self.walker.ahead());
            let ahead = known.unwrap_or(route::hoped_for(self.walker.afloat));
            let before = self.walker;
            let effect = self.walker.act(action, ahead, |cell, tile| self.belief.set(cell, tile));
            self.spends += u32::from(Spend::of(effect, &before).is_some());
            match effect {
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
