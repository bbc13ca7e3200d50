//! Turns a way into real moves. A way says only that something works, so the builder looks for shorter routes
//! that spend otherwise, and takes one if a way to win is still left after it.

use super::{
    HOME, Intention,
    belief::is_prize,
    plan::{Leg, Plan, Simulation},
    rooms::Rooms,
    route::RouteOptions,
    search::Breadth,
    spend::{Allowance, Spend},
    way::{self, Task, WinningWay},
};
use crate::{
    grid::Cell,
    pieces::{Action, Item, Tile},
};

/// Spare supplies multiply a route's work, and a fourth shortcut is seldom worth much.
const MOST_SHORTCUTS: u8 = 3;
/// Of the routes to one place, which spend less and less, this many are tried.
const MOST_TRIES: usize = 4;
/// A search for a way to win after a shorter route may take this much work.
const SEARCH_AFTER_A_SHORTCUT: i64 = 4_000;

/// Builds one plan, leg by leg.
pub struct PlanBuilder<'a> {
    at: Simulation,
    legs: Vec<Leg>,
    /// The plan is given up once it costs this much.
    limit: u64,
    effort: &'a mut i64,
}

impl<'a> PlanBuilder<'a> {
    pub fn new(start: &Simulation, limit: u64, effort: &'a mut i64) -> Self {
        Self { at: start.clone(), legs: Vec::new(), limit, effort }
    }

    /// Fetches the nearest of each of the extras, which the way does not need, and then wins.
    pub fn win(mut self, extras: &[Item], way: &WinningWay) -> Option<Plan> {
        for &extra in extras {
            let options = RouteOptions { hopeful: true, ..RouteOptions::default() };
            self.go(options, Intention::Fetch, |_, tile| tile == Tile::Item(extra))?;
        }
        let mut rest = if extras.is_empty() { way.clone() } else { way_on(&self.at, way, self.effort)? };
        while !self.at.has_won() {
            self.drop_what_is_fetched(&mut rest);
            if *self.effort <= 0 || self.take_a_shortcut(&mut rest).is_none() {
                self.follow(&mut rest, Intention::Spend)?;
            }
        }
        Some(Plan::whole(self.legs, way.clone(), self.at.spends))
    }

    /// Follows a way to its end, just as it is.
    pub fn gamble(mut self, mut way: WinningWay) -> Option<Plan> {
        while !way.tasks.is_empty() {
            self.follow(&mut way, Intention::Gamble)?;
            self.drop_what_is_fetched(&mut way);
        }
        Some(Plan::of(self.legs))
    }

    fn drop_what_is_fetched(&self, way: &mut WinningWay) {
        let lies_there = |cell| matches!(self.at.belief.tile(cell), Some(Tile::Item(_) | Tile::Cave));
        way.tasks.retain(|task| !matches!(*task, Task::Fetch(cell) if !lies_there(cell)));
    }

    /// Adds the legs for the way's next tasks, as far as a fetch. If it has none, it adds the leg home.
    fn follow(&mut self, way: &mut WinningWay, intention: fn(Spend) -> Intention) -> Option<()> {
        let free = RouteOptions { hopeful: true, ..RouteOptions::default() };
        while let Some(Task::Spend { spend, cells }) =
            way.tasks.pop_front_if(|task| matches!(task, Task::Spend { .. }))
        {
            let options = RouteOptions { allowance: Allowance::ANYTHING, only: Some(&cells), ..free };
            let limit = self.limit.saturating_sub(self.at.cost);
            let mut router = self.at.router(options, self.effort);
            let label = router
                .by_ref()
                .take_while(|label| u64::from(label.cost) < limit)
                .find(|label| label.has_spent)?;
            let mut leg = router.leg(label, intention(spend));
            // There is no need to step into the gap, unless that is a landing.
            let is_a_clearing =
                matches!(spend, Spend::Dynamite | Spend::Tree) && !self.at.walker.is_on_a_raft();
            leg.actions.pop_back_if(|action| is_a_clearing && *action == Action::Forward);
            self.add(leg)?;
        }
        self.drop_what_is_fetched(way);
        let fetches: Vec<_> = way.fetches().collect();
        match way.tasks.front() {
            Some(Task::Fetch(_)) => self.go(free, Intention::Fetch, |cell, _| fetches.contains(&cell)),
            None if self.at.walker.bag.gold => self.go(free, |_| Intention::GoHome, |cell, _| cell == HOME),
            _ => Some(()),
        }
    }

    /// Adds the shortest leg to the next thing to fetch, or to home, after which there is still a way to win.
    fn take_a_shortcut(&mut self, way: &mut WinningWay) -> Option<()> {
        let fetches: Vec<_> = way.fetches().collect();
        let mut allowance = way.next_allowance();
        if fetches.iter().all(|&cell| self.at.belief.tile(cell).is_some_and(is_prize)) {
            for supply in [Spend::Dynamite, Spend::Stone] {
                allowance[supply] = allowance[supply].saturating_add(MOST_SHORTCUTS);
            }
        }
        let limit = self.limit.saturating_sub(self.at.cost);
        let mut work = 0;
        let mut router =
            self.at.router(RouteOptions { allowance, hopeful: true, ..RouteOptions::default() }, &mut work);
        let mut tried = Vec::new();
        let mut found = None;
        while found.is_none()
            && tried.len() < MOST_TRIES
            && let Some(label) = router.next().filter(|label| u64::from(label.cost) < limit)
        {
            let cell = label.walker.cell;
            let is_the_end = if fetches.is_empty() { cell == HOME } else { fetches.contains(&cell) };
            let arrival = (cell, label.walker.bag);
            if !is_the_end || tried.contains(&arrival) {
                continue;
            }
            tried.push(arrival);
            let tile = self.at.belief.tile(cell)?;
            let leg = router
                .leg(label, if fetches.is_empty() { Intention::GoHome } else { Intention::Fetch(tile) });
            let mut after = self.at.clone();
            if after.walk(&leg).is_some() {
                let is_unchanged = !label.has_spent || after.has_won();
                let rest = if is_unchanged { Some(way.clone()) } else { way_on(&after, way, self.effort) };
                found = rest.map(|rest| (leg, after, rest));
            }
        }
        *self.effort += work;
        let (leg, after, rest) = found?;
        self.legs.push(leg);
        self.at = after;
        *way = rest;
        Some(())
    }

    /// Adds a leg to the nearest cell that passes the test.
    fn go(
        &mut self,
        options: RouteOptions,
        intention: fn(Tile) -> Intention,
        test: impl Fn(Cell, Tile) -> bool,
    ) -> Option<()> {
        let limit = self.limit.saturating_sub(self.at.cost);
        let belief = &self.at.belief;
        let mut router = self.at.router(options, self.effort);
        let mut affordable = router.by_ref().take_while(|label| u64::from(label.cost) < limit);
        let (label, tile) = affordable.find_map(|label| {
            let cell = label.walker.cell;
            Some((label, belief.tile(cell).filter(|&tile| test(cell, tile))?))
        })?;
        let leg = router.leg(label, intention(tile));
        self.add(leg)
    }

    fn add(&mut self, leg: Leg) -> Option<()> {
        self.at.walk(&leg)?;
        self.legs.push(leg);
        Some(())
    }
}

/// Returns a way to win from part of the way through a plan: what is left of the old one, or else a new one.
fn way_on(at: &Simulation, old: &WinningWay, effort: &mut i64) -> Option<WinningWay> {
    let rooms = Rooms::new(&at.belief, at.walker, effort);
    let trim = |steps: &[_], effort: &mut i64| {
        WinningWay::without_waste(&rooms, steps, &[], |situation| situation.is_won(&rooms), effort)
    };
    trim(&old.steps(&rooms), effort).or_else(|| {
        trim(
            &way::winning_steps(&rooms, &[], &[Breadth::Trips], SEARCH_AFTER_A_SHORTCUT, effort).ok()?,
            effort,
        )
    })
}
