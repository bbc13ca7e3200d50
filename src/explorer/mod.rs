//! The explorer's mind: views in, actions out. It knows nothing of the board or of the network.
//!
//! It explores as far as it can for nothing (`scout`). What cannot be undone is a `spend`. It reasons about
//! spends on a coarse map (`rooms`, `situation`, `search`), for a `way` that wins or else for a `gamble`, and turns
//! the answer into real moves (`plan_builder`, `route`). `docs/explorer.md` has the whole method.

mod belief;
mod crossing;
mod dodge;
mod effort;
mod estimate;
mod gamble;
mod intention;
mod menace;
mod plan;
mod plan_builder;
mod planner;
mod queue;
mod rooms;
mod route;
mod scout;
mod search;
mod situation;
mod solver;
mod spend;
mod survey;
#[cfg(test)]
mod tests;
mod way;

use belief::Belief;
use dodge::Danger;
use effort::Purse;
pub use intention::Intention;
use plan::Plan;
use planner::Planner;
pub use planner::finds_a_way;
pub use solver::{HuntSolution, solve};
use spend::Spend;

use crate::{
    grid::{Cell, Heading},
    pieces::{Action, Flare, Tile, View, Walker},
};

/// Where the mind believes that it began, facing north.
const HOME: Cell = Cell::new(0, 0);

#[derive(Clone, Debug, PartialEq)]
pub struct Mind {
    belief: Belief,
    walker: Walker,
    health: i32,
    flares: Vec<Flare>,
    turns_left: u32,
    plan: Plan,
    intention: Intention,
    /// Something has been seen or done that the plan did not allow for.
    surprised: bool,
    /// Whether trees may give rafts, though it does not know that they do.
    suspects_rafts: bool,
    purse: Purse,
    /// The intention and destination of the last decision, kept to notice when they change.
    target: (Option<Intention>, Option<Cell>),
    plans_made: u32,
}

impl Default for Mind {
    fn default() -> Self {
        Self {
            belief: Belief::default(),
            walker: Walker::new(HOME, Heading::North),
            health: 1,
            flares: Vec::new(),
            turns_left: u32::MAX,
            plan: Plan::default(),
            intention: Intention::Wake,
            surprised: true,
            suspects_rafts: false,
            purse: Purse::default(),
            target: (None, None),
            plans_made: 0,
        }
    }
}

impl Mind {
    pub fn new(builds_rafts: bool) -> Self {
        let mut mind = Self::default();
        mind.walker.builds_rafts = builds_rafts;
        mind
    }

    /// Tells a mind whether the rules that it is playing under could be ones with rafts.
    pub fn suspect_rafts(&mut self, could_be: bool) {
        self.suspects_rafts = could_be && !self.walker.builds_rafts;
    }

    /// Tells a mind that was not sure that trees give rafts, and whether it has felled one.
    pub fn learn_of_rafts(&mut self, has_felled_a_tree: bool) {
        (self.walker.builds_rafts, self.suspects_rafts) = (true, false);
        self.walker.bag.raft = has_felled_a_tree;
        self.plan = Plan::default();
        self.surprised = true;
    }

    pub fn observe(&mut self, view: &View) {
        self.surprised |= self.belief.observe(view, self.walker);
        self.health = view.health;
        self.turns_left = view.turns_left.unwrap_or(u32::MAX);
        let placed = |flare: &Flare| Flare {
            cell: self.walker.cell + self.walker.heading.orient(flare.cell),
            ..*flare
        };
        let fresh: Vec<_> = view.flares.iter().map(placed).collect();
        self.flares.retain(|old| !fresh.contains(old));
        self.flares.extend(fresh);
    }

    /// Chooses the next action, which is to wait if no plan remains.
    pub fn decide(&mut self) -> Action {
        self.purse.earn();
        if std::mem::take(&mut self.surprised) || (self.plan.next().is_none() && !self.intention.is_stuck()) {
            self.replan();
        }
        self.intention = self.plan.intention().unwrap_or(self.intention);
        let target = (self.plan.intention(), self.plan.destination());
        if target != self.target {
            self.target = target;
            self.plans_made += 1;
        }
        let action = self.plan.next().unwrap_or(Action::Wait);
        let flares = [&self.flares[..], &self.belief.menaces.flares(&self.belief)].concat();
        let danger = Danger {
            belief: &self.belief,
            flares: &flares,
            health: self.health,
            turns_left: self.turns_left,
        };
        if let Some((instead, why)) = danger.dodge(self.walker, &self.plan) {
            self.intention = if self.flares.is_empty() { Intention::LetPass } else { why };
            return instead;
        }
        let danger = |cell| self.belief.threat(cell) >= self.health;
        if action == Action::Forward && danger(self.walker.ahead()) && !danger(self.walker.cell) {
            self.intention = Intention::LetPass;
            return Action::Wait;
        }
        action
    }

    /// Keeps track of an action that was taken, whether or not the mind chose it. `ahead` is the tile that
    /// was really in front.
    pub fn follow(&mut self, action: Action, ahead: Tile) {
        self.flares.retain(|flare| flare.until > 1);
        for flare in &mut self.flares {
            flare.from = (flare.from - 1).max(1);
            flare.until -= 1;
        }
        let expected = self.plan.next() == Some(action);
        let before = self.belief.as_planned(self.walker);
        let effect = self.walker.act(action, ahead, |cell, tile| self.belief.set(cell, tile));
        if expected {
            self.plan.advance(Spend::of(effect, &before));
        } else if action != Action::Wait {
            self.plan = Plan::default();
            self.intention = Intention::Wake;
        }
    }

    /// Takes note that something has moved the explorer to this cell, and drops its plan.
    pub fn find_itself_on(&mut self, cell: Cell, tile: Tile) {
        self.walker.cell = cell;
        self.belief.set(cell, tile);
        self.plan = Plan::default();
        self.intention = Intention::Wake;
    }

    /// Returns the tile that the explorer believes to be in front of it.
    pub fn ahead(&self) -> Tile {
        self.belief.tile(self.walker.ahead()).unwrap_or_default()
    }

    pub fn walker(&self) -> Walker {
        self.walker
    }

    pub fn is_home_with_gold(&self) -> bool {
        self.walker.bag.gold && self.walker.cell == HOME
    }

    /// Lists every cell that the explorer has seen.
    pub fn seen(&self) -> impl Iterator<Item = Cell> {
        self.belief.seen.cells().filter(|&cell| self.belief.tile(cell).is_some())
    }

    pub fn intention(&self) -> Intention {
        self.intention
    }

    /// Returns all the effort that planning has taken so far.
    pub fn effort_spent(&self) -> u64 {
        self.purse.spent()
    }

    /// Returns the size of the mind's map, which is what copying a mind costs.
    pub fn cells_held(&self) -> usize {
        self.belief.seen.cell_count()
    }

    /// Counts each change of destination or purpose.
    pub fn plans_made(&self) -> u32 {
        self.plans_made
    }

    /// Returns the cells that the explorer means to pass through, as far as its next destination.
    pub fn path(&self) -> Vec<Cell> {
        self.plan.path(self.walker)
    }

    /// Draws the map as the explorer believes it to be, with `?` for what is unseen.
    pub fn draw(&self) -> String {
        self.belief.draw(self.walker)
    }

    fn replan(&mut self) {
        let old = std::mem::take(&mut self.plan);
        let mut planner = Planner::new(&self.belief, self.walker, self.health, &mut self.purse);
        planner.suspects_rafts = self.suspects_rafts;
        match planner.plan(old) {
            Ok(plan) => self.plan = plan,
            // The fire that bars the way may have moved on since it was last seen.
            Err(Intention::BarredByFire) if self.belief.forget_old_fire(self.walker.cell) => {
                self.replan();
            }
            Err(stuck) => self.intention = stuck,
        }
    }
}
