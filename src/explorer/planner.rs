//! What to do, in order of preference: win, look for a way to the treasure, explore, gamble.

use super::{
    Belief, Intention,
    belief::is_prize,
    blast_search::{self, NoWay},
    plan::{Leg, Plan, Simulation},
    plan_builder,
    rooms::Rooms,
    route::{MOVE, RouteOptions, Router},
    scout,
};
use crate::{
    grid::Cell,
    pieces::{Map, Tile, Walker},
};

/// A search for blasts may take this much work while the explorer has other things to try.
const QUICK_SEARCH: i64 = 15_000;
/// A search for blasts may take this much work when nothing is left to explore.
const FULL_SEARCH: i64 = 600_000;
const GAMBLE_SEARCH: i64 = 60_000;
/// The explorer would spend this many moves to keep its last point of health. With 15 points, each is worth a
/// fifteenth of that.
const LAST_HEALTH_IN_MOVES: u32 = 120;

/// Whether the explorer finds a way to win when shown the whole map. The search is bounded, so there may be a
/// way that it does not find.
pub fn finds_a_way(map: &Map, start: Walker) -> bool {
    let mut belief = Belief::default();
    map.area().grown(1).cells().for_each(|cell| belief.set(cell - start.cell, map.at(cell)));
    let walker = Walker { cell: super::HOME, ..start };
    blast_search::whole(&Rooms::new(&belief, walker, &mut 0), start.bag, FULL_SEARCH, &mut 0).is_ok()
}

pub struct Planner<'a> {
    belief: &'a Belief,
    walker: Walker,
    health: i32,
    damage_cost: u32,
    effort: &'a mut i64,
    /// Whether a search of the full length has ended for want of effort.
    has_run_out: bool,
}

impl<'a> Planner<'a> {
    pub fn new(belief: &'a Belief, walker: Walker, health: i32, effort: &'a mut i64) -> Self {
        Self {
            belief,
            walker,
            health,
            damage_cost: (LAST_HEALTH_IN_MOVES * MOVE / health.max(1) as u32).max(1),
            effort,
            has_run_out: false,
        }
    }

    /// Returns the plan to follow, which may be the old one, or else the reason for stopping.
    pub fn plan(&mut self, old: Plan) -> Result<Plan, Intention> {
        let spent = *self.effort <= 0;
        let still_of_use = old.is_whole || (spent && old.intention() != Some(Intention::Scout));
        let old = still_of_use.then(|| old.price(self.simulation())).flatten().map(|cost| (cost, old));
        let lost_its_way = old.is_none() && self.walker.bag.gold;
        let fresh = (!spent || lost_its_way).then(|| self.whole(QUICK_SEARCH)).flatten();
        // A whole plan gives way only to a cheaper one, so the explorer cannot dither for ever.
        if let Some((_, plan)) = old.into_iter().chain(fresh).min_by_key(|(cost, _)| *cost) {
            return Ok(plan);
        }
        if let Some(leg) = self.seek().or_else(|| self.scout(0)) {
            return Ok(Plan::of([leg], false));
        }
        if let Some((_, plan)) = self.whole(FULL_SEARCH) {
            return Ok(plan);
        }
        let barred = self.belief.has_seen_fire() && self.would_go_on_if_fireproof();
        match (!barred).then(|| self.gamble()).flatten().or_else(|| self.shelter()) {
            Some(leg) => Ok(Plan::of([leg], false)),
            None if barred => Err(Intention::BarredByFire),
            None if self.belief.prizes.is_empty() => Err(Intention::SawNoGoal),
            None if self.has_run_out => Err(Intention::TooManyWays),
            None => Err(Intention::GoalOutOfReach),
        }
    }

    fn simulation(&self) -> Simulation {
        Simulation {
            belief: self.belief.clone(),
            walker: self.walker,
            health: self.health,
            cost: 0,
            damage_cost: self.damage_cost,
        }
    }

    fn router(&mut self, options: RouteOptions) -> Router<'_> {
        Router::new(self.belief, self.walker, self.health, self.damage_cost, options, self.effort)
    }

    /// Looks for a plan that wins, within `limit` work, and returns it with its cost.
    fn whole(&mut self, limit: i64) -> Option<(u64, Plan)> {
        let steps = if self.walker.bag.gold {
            None
        } else if self.belief.prizes.is_empty() {
            return None;
        } else {
            let rooms = Rooms::new(self.belief, self.walker, self.effort);
            let found = blast_search::whole(&rooms, self.walker.bag, limit, self.effort);
            self.has_run_out |= limit == FULL_SEARCH && matches!(found, Err(NoWay::OutOfEffort));
            Some(found.ok()?)
        };
        // The quickest way out may leave too little health for the way back, so a second try avoids damage at
        // almost any price.
        let damage_costs = [self.damage_cost, 50 * LAST_HEALTH_IN_MOVES * MOVE]
            .into_iter()
            .take(1 + usize::from(self.belief.has_seen_fire()));
        damage_costs.into_iter().find_map(|damage_cost| {
            let start = Simulation { damage_cost, ..self.simulation() };
            let (_, plan) = match &steps {
                Some(steps) => plan_builder::cheapest(&start, steps, self.effort),
                None => plan_builder::homeward(&start, self.effort),
            }?;
            Some((plan.price(self.simulation())?, plan))
        })
    }

    /// Heads for a treasure that has been seen, hoping that the unseen cells between are open.
    fn seek(&mut self) -> Option<Leg> {
        let belief = self.belief;
        if belief.prizes.is_empty() || self.walker.bag.gold || *self.effort <= 0 {
            return None;
        }
        let mut router = self.router(RouteOptions { hopeful: true, ..RouteOptions::default() });
        let label = router.find(|label| belief.tile(label.cell).is_some_and(is_prize))?;
        let leg = router.leg(label, Intention::Seek(belief.tile(label.cell)?));
        // If it has seen the whole way, there was no whole plan because the trip would kill it.
        let has_unseen =
            Plan::of([leg.clone()], false).path(self.walker).iter().any(|&cell| belief.tile(cell).is_none());
        has_unseen.then_some(leg)
    }

    fn scout(&mut self, blasts: u8) -> Option<Leg> {
        let belief = self.belief;
        let bag = self.walker.bag;
        scout::best_leg(belief, bag, self.router(RouteOptions { blasts, ..RouteOptions::default() }))
    }

    fn gamble(&mut self) -> Option<Leg> {
        let belief = self.belief;
        let bag = self.walker.bag;
        if bag.dynamite == 0 {
            return None;
        }
        let rooms = Rooms::new(belief, self.walker, self.effort);
        let Some(obstacle) = blast_search::gamble(&rooms, bag, GAMBLE_SEARCH, self.effort) else {
            // No unseen ground is affordable, but standing in a wall's place shows a row more.
            return self.scout(1).map(|leg| Leg { intention: Intention::Gamble(Tile::Wall), ..leg });
        };
        let options = RouteOptions { blasts: 1, only: Some(obstacle), hopeful: false };
        self.leg_to(options, Intention::Gamble(belief.tile(obstacle)?), |cell| cell == obstacle)
    }

    fn shelter(&mut self) -> Option<Leg> {
        let belief = self.belief;
        self.leg_to(RouteOptions::default(), Intention::Shelter, |cell| belief.heat(cell) == 0)
            .filter(|leg| !leg.actions.is_empty())
    }

    fn leg_to(
        &mut self,
        options: RouteOptions,
        intention: Intention,
        test: impl Fn(Cell) -> bool,
    ) -> Option<Leg> {
        let mut router = self.router(options);
        let label = router.find(|label| test(label.cell))?;
        Some(router.leg(label, intention))
    }

    fn would_go_on_if_fireproof(&mut self) -> bool {
        let mut fireproof = Planner { health: i32::MAX, damage_cost: 0, effort: self.effort, ..*self };
        fireproof.scout(0).is_some() || fireproof.whole(QUICK_SEARCH).is_some()
    }
}
