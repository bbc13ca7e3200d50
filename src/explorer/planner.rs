//! What to do, in order of preference: win, look for a way to the treasure, explore, gamble.

use super::{
    Belief, HOME, Intention,
    belief::is_prize,
    effort::Purse,
    gamble,
    plan::{Leg, Plan, Simulation},
    plan_builder::PlanBuilder,
    rooms::Rooms,
    route::{MOVE, RouteOptions, Router},
    scout,
    search::Breadth,
    spend::{Allowance, Spend},
    way::{self, NoWay, WinningWay},
};
use crate::{
    grid::Cell,
    pieces::{Action, Item, Map, SIGHT, Tile, Walker},
};

/// A search for a way to win may take this much work while the explorer has other things to try.
const QUICK_SEARCH: i64 = 12_000;
const QUICK_BREADTHS: &[Breadth] = &[Breadth::Trips, Breadth::Steps];
const ALL_BREADTHS: &[Breadth] = &[Breadth::Trips, Breadth::Steps, Breadth::Everything];
/// A search by one who is shown the whole map may take this much work.
const WHOLE_MAP_SEARCH: i64 = 1_500_000;
/// The explorer would spend this many moves to keep its last point of health. With 15 points, each is worth a
/// fifteenth of that.
const LAST_HEALTH_IN_MOVES: u32 = 120;
/// It goes for any tool that it lacks and can reach in this many moves.
const TOOL_DETOUR_IN_MOVES: u32 = 30;
/// It would rather walk this far than fell the only tree that it can spare.
const LAST_SPARE_TREE_IN_MOVES: u32 = 10;

/// Whether the explorer finds a way to win when shown the whole map. The search is bounded, so there may be a
/// way that it does not find.
pub fn finds_a_way(map: &Map, start: Walker) -> bool {
    way_on_the_whole_map(&shown(map, start), start).is_ok()
}

/// Returns actions that win, which are few but may not be the fewest.
pub fn plan_with_the_whole_map(map: &Map, start: Walker) -> Result<Vec<Action>, NoWay> {
    let belief = shown(map, start);
    way_on_the_whole_map(&belief, start)?;
    let mut purse = Purse::default();
    purse.effort = 4 * WHOLE_MAP_SEARCH;
    let mut planner = Planner::new(&belief, Walker { cell: HOME, ..start }, 1, &mut purse);
    let plan = planner.whole(None, u64::MAX, ALL_BREADTHS, WHOLE_MAP_SEARCH).ok_or(NoWay::OutOfEffort)?;
    Ok(plan.actions().collect())
}

fn shown(map: &Map, start: Walker) -> Belief {
    let mut belief = Belief::default();
    map.area().grown(1).cells().for_each(|cell| belief.set(cell - start.cell, map.at(cell)));
    belief
}

fn way_on_the_whole_map(belief: &Belief, start: Walker) -> Result<(), NoWay> {
    let rooms = Rooms::new(belief, belief.as_planned(Walker { cell: HOME, ..start }), &mut 0);
    way::winning_steps(&rooms, &[], ALL_BREADTHS, WHOLE_MAP_SEARCH, &mut 0).map(drop)
}

pub struct Planner<'a> {
    belief: &'a Belief,
    walker: Walker,
    health: i32,
    damage_cost: u32,
    purse: &'a mut Purse,
    /// Whether a search of the full length has ended for want of effort.
    has_run_out: bool,
    /// Whether trees may give rafts, though the walker is not known to build them.
    pub suspects_rafts: bool,
}

impl<'a> Planner<'a> {
    pub fn new(belief: &'a Belief, walker: Walker, health: i32, purse: &'a mut Purse) -> Self {
        let damage_cost = (LAST_HEALTH_IN_MOVES * MOVE / health.max(1) as u32).max(1);
        Self { belief, walker, health, damage_cost, purse, has_run_out: false, suspects_rafts: false }
    }

    /// Returns the plan to follow, which may be the old one, or else the reason for stopping.
    pub fn plan(&mut self, old: Plan) -> Result<Plan, Intention> {
        let old_cost = old.is_whole().then(|| old.price(self.simulation())).flatten();
        let has_lost_its_way = old_cost.is_none() && (old.is_whole() || self.walker.bag.gold);
        if has_lost_its_way || self.purse.may_search(self.belief) {
            let limit = old_cost.unwrap_or(u64::MAX);
            // A whole plan gives way only to a cheaper one, so the explorer cannot dither for ever.
            let fresh = self.whole(old.way(), limit, QUICK_BREADTHS, QUICK_SEARCH);
            self.purse.searched(self.belief);
            if let Some(plan) = fresh {
                return Ok(plan);
            }
        }
        if old_cost.is_some() {
            return Ok(old);
        }
        if let Some(plan) = self.fetch_a_tool().or_else(|| self.seek(old)).or_else(|| self.scout()) {
            return Ok(plan);
        }
        if let Some(plan) =
            self.think_hard(|planner, limit| planner.whole(None, u64::MAX, ALL_BREADTHS, limit))
        {
            return Ok(plan);
        }
        if self.should_try_a_raft_first() {
            return Err(Intention::SawNoGoal);
        }
        if let Some(plan) = self.scout_over_stones() {
            return Ok(plan);
        }
        let barred = self.belief.has_seen_fire() && self.would_go_on_if_fireproof();
        match (!barred)
            .then(|| self.think_hard(Self::gamble).or_else(|| self.spend_for_a_look()))
            .flatten()
            .or_else(|| self.shelter())
        {
            Some(plan) => Ok(plan),
            None if barred => Err(Intention::BarredByFire),
            None if self.belief.prizes.is_empty() && !self.walker.bag.gold => Err(Intention::SawNoGoal),
            None if self.has_run_out => Err(Intention::TooManyWays),
            None => Err(Intention::GoalOutOfReach),
        }
    }

    /// Runs a search that decides the game, and pays for it from the reserve.
    fn think_hard(&mut self, search: impl FnOnce(&mut Self, i64) -> Option<Plan>) -> Option<Plan> {
        let limit = self.purse.open_reserve();
        let before = std::mem::replace(&mut self.purse.effort, limit);
        let plan = search(self, limit);
        self.purse.close_reserve(limit, before);
        plan
    }

    fn simulation(&self) -> Simulation {
        Simulation::new(self.belief, self.belief.as_planned(self.walker), self.health, self.damage_cost)
    }

    fn router<'b>(&'b mut self, options: RouteOptions<'b>) -> Router<'b> {
        Router::new(
            self.belief,
            self.wanderer(),
            self.health,
            self.damage_cost,
            options,
            &mut self.purse.effort,
        )
    }

    fn rooms(&mut self) -> Rooms {
        Rooms::new(self.belief, self.belief.as_planned(self.walker), &mut self.purse.effort)
    }

    /// Looks for a plan that wins and costs less than `most`. `old` is a way that once did.
    fn whole(
        &mut self,
        old: Option<&WinningWay>,
        most: u64,
        breadths: &[Breadth],
        limit: i64,
    ) -> Option<Plan> {
        if self.belief.prizes.is_empty() && !self.walker.bag.gold {
            return None;
        }
        let rooms = self.rooms();
        let effort = &mut self.purse.effort;
        let trim = |steps: &[_], shunned: &[_], effort: &mut i64| {
            WinningWay::without_waste(&rooms, steps, shunned, |situation| situation.is_won(&rooms), effort)
        };
        let way = match way::winning_steps(&rooms, &[], breadths, limit, effort) {
            Ok(steps) => trim(&steps, &[], effort)?,
            Err(why) => {
                self.has_run_out |= breadths == ALL_BREADTHS && why == NoWay::OutOfEffort;
                trim(&old?.steps(&rooms), &[], effort)?
            }
        };

        // A tool that the way fetches may not be worth the walk, and one that it passes by may be.
        let is_fetched = |item| way.fetches().any(|cell| self.belief.tile(cell) == Some(Tile::Item(item)));
        let mut variants = vec![(Vec::new(), way.clone())];
        for item in [Item::Axe, Item::Key, Item::Dynamite] {
            let lying: Vec<_> = rooms.holding(item).collect();
            let is_of_use = !lying.is_empty() && (item == Item::Dynamite || self.walker.bag.count(item) == 0);
            if is_of_use && !is_fetched(item) {
                let with_it =
                    |(extras, way): &(Vec<Item>, WinningWay)| ([extras, &[item][..]].concat(), way.clone());
                variants.extend(variants.iter().map(with_it).collect::<Vec<_>>());
            } else if is_of_use && *effort > 0 {
                let steps = way::winning_steps(&rooms, &lying, &[Breadth::Trips], QUICK_SEARCH / 4, effort);
                variants.extend(
                    steps.ok().and_then(|steps| trim(&steps, &lying, effort)).map(|way| (Vec::new(), way)),
                );
            }
        }
        self.cheapest(&variants, most)
    }

    fn cheapest(&mut self, variants: &[(Vec<Item>, WinningWay)], mut most: u64) -> Option<Plan> {
        let start = self.simulation();
        let mut best = None;
        for (nth, (extras, way)) in variants.iter().enumerate() {
            if nth > 0 && self.purse.effort <= 0 && most < u64::MAX {
                break;
            }
            let effort = &mut self.purse.effort;
            let mut plan = PlanBuilder::new(&start, most, effort).win(extras, way);
            // The quickest way out may leave too little health for the way back, so a second try avoids damage at
            // almost any price.
            if plan.is_none() && most == u64::MAX && self.belief.has_seen_fire() {
                let wary = Simulation { damage_cost: 50 * LAST_HEALTH_IN_MOVES * MOVE, ..start.clone() };
                plan = PlanBuilder::new(&wary, most, effort).win(extras, way);
            }
            if let Some(cost) =
                plan.as_ref().and_then(|plan| plan.price(start.clone())).filter(|&cost| cost < most)
            {
                (most, best) = (cost, plan);
            }
        }
        best
    }

    /// Goes for a tool that is close by. A map seldom has one that is not needed.
    fn fetch_a_tool(&mut self) -> Option<Plan> {
        let Self { belief, walker, .. } = *self;
        let is_wanted = |tool| walker.bag.count(tool) == 0 && belief.count(Tile::Item(tool)) > 0;
        let wanted: Vec<_> =
            [Item::Axe, Item::Key].into_iter().filter(|&tool| is_wanted(tool)).map(Tile::Item).collect();
        wanted.first()?;
        let mut router = self.router(RouteOptions { hopeful: true, ..RouteOptions::default() });
        let mut near = router.by_ref().take_while(|label| label.cost <= TOOL_DETOUR_IN_MOVES * MOVE);
        let (label, tool) = near.find_map(|label| {
            Some((label, belief.tile(label.walker.cell).filter(|tile| wanted.contains(tile))?))
        })?;
        router.allows_retreat(label).then(|| Plan::of([router.leg(label, Intention::Fetch(tool))]))
    }

    /// Heads for a treasure that has been seen, hoping that the unseen cells between are open.
    fn seek(&mut self, old: Plan) -> Option<Plan> {
        let belief = self.belief;
        if belief.prizes.is_empty() || self.walker.bag.gold {
            return None;
        }
        if matches!(old.intention(), Some(Intention::Seek(_)))
            && !belief.has_seen_danger()
            && old.price(self.simulation()).is_some()
        {
            return Some(old);
        }
        if !self.purse.may_seek(belief, self.walker) {
            return None;
        }
        let mut router = self.router(RouteOptions { hopeful: true, ..RouteOptions::default() });
        let Some(label) = router.find(|label| belief.tile(label.walker.cell).is_some_and(is_prize)) else {
            self.purse.sought_in_vain(belief, self.walker);
            return None;
        };
        let plan = Plan::of([router.leg(label, Intention::Seek(belief.tile(label.walker.cell)?))]);
        // If it has seen the whole way, there was no whole plan because the trip would kill it.
        plan.path(self.walker).iter().any(|&cell| belief.tile(cell).is_none()).then_some(plan)
    }

    fn scout(&mut self) -> Option<Plan> {
        let (belief, walker) = (self.belief, self.wanderer());
        let trees = scout::spare_trees(belief, walker, &mut self.purse.effort);
        let allowance = Allowance::NOTHING.with(Spend::Tree, trees);
        let reluctance = if trees == 1 { LAST_SPARE_TREE_IN_MOVES * MOVE } else { 0 };
        let router = self.router(RouteOptions { allowance, reluctance, ..RouteOptions::default() });
        Some(Plan::of([scout::best_leg(belief, &walker, router)?]))
    }

    /// The scout leaves stones lying in case of a voyage. Where no raft can be had, it takes them once it has seen the rest.
    fn scout_over_stones(&mut self) -> Option<Plan> {
        let walker =
            Some(self.belief.as_planned(self.walker)).filter(|&planned| planned != self.wanderer())?;
        Planner { walker, suspects_rafts: false, purse: self.purse, ..*self }.scout()
    }

    /// Whether trees may give rafts, and the stones that are known are too few to reach far beyond what can be seen.
    fn is_in_doubt_about_stones(&self) -> bool {
        let lying = self.belief.count(Tile::Item(Item::Stone));
        self.suspects_rafts && self.walker.bag.stones == 0 && (1..=SIGHT as u32).contains(&lying)
    }

    /// Returns the walker to explore with, which leaves stones lying while a voyage may be the better bet.
    fn wanderer(&self) -> Walker {
        Walker { builds_rafts: self.walker.builds_rafts || self.is_in_doubt_about_stones(), ..self.walker }
    }

    fn should_try_a_raft_first(&mut self) -> bool {
        let could_sail = self.walker.bag.axe && self.belief.count(Tile::Tree) > 0;
        could_sail && self.is_in_doubt_about_stones() && {
            let rooms = self.rooms();
            gamble::would_be_blind(self.belief, &rooms, QUICK_SEARCH, &mut self.purse.effort)
        }
    }

    /// Giving up scores no better than being stranded, so the last resort is any spend that shows anything at all.
    fn spend_for_a_look(&mut self) -> Option<Plan> {
        let Self { belief, walker, .. } = *self;
        let (start, options) =
            (self.simulation(), RouteOptions { allowance: Allowance::ANYTHING, ..RouteOptions::default() });
        let mut router = start.router(options, &mut self.purse.effort);
        loop {
            let label = router.find(|label| {
                label.has_spent
                    && scout::view_worth(belief, &walker, label.walker.cell, label.walker.afloat) > 0
            })?;
            let leg = router.leg(label, Intention::Scout);
            if start.clone().walk(&leg).is_some() {
                return Some(Plan::of([leg]));
            } else if !router.has_effort_left() {
                return None;
            }
        }
    }

    fn gamble(&mut self, limit: i64) -> Option<Plan> {
        let rooms = self.rooms();
        let way = gamble::best(self.belief, &rooms, limit / 8, &mut self.purse.effort)?;
        PlanBuilder::new(&self.simulation(), u64::MAX, &mut self.purse.effort).gamble(way)
    }

    fn shelter(&mut self) -> Option<Plan> {
        let belief = self.belief;
        let leg = self.leg_to(Intention::Shelter, |cell| belief.heat(cell) == 0)?;
        (!leg.actions.is_empty()).then(|| Plan::of([leg]))
    }

    fn leg_to(&mut self, intention: Intention, test: impl Fn(Cell) -> bool) -> Option<Leg> {
        let mut router = self.router(RouteOptions::default());
        let label = router.find(|label| test(label.walker.cell))?;
        Some(router.leg(label, intention))
    }

    fn would_go_on_if_fireproof(&mut self) -> bool {
        let mut fireproof = Planner { health: i32::MAX, damage_cost: 0, purse: self.purse, ..*self };
        fireproof.scout().is_some() || fireproof.whole(None, u64::MAX, QUICK_BREADTHS, QUICK_SEARCH).is_some()
    }
}
