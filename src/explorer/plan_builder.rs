//! Turns a way to the gold into real moves, and chooses among its variants: with or without each
//! tool, and with or without spare dynamite for a shortcut.

use strum::VariantArray;

use super::{
    HOME, Intention,
    belief::is_prize,
    blast_search::BlastStep,
    plan::{Leg, Plan, Simulation},
    route::{RouteOptions, Router},
};
use crate::{
    grid::Cell,
    pieces::{Bag, Item, Tile},
};

/// Spare dynamite multiplies a route's work, and a third shortcut is seldom worth much.
const MOST_SHORTCUTS: u32 = 3;

pub fn cheapest(start: &Simulation, steps: &[BlastStep], effort: &mut i64) -> Option<(u64, Plan)> {
    let has = start.walker.bag;
    let could_have = steps.last()?.carry;
    let mut best: Option<(u64, Plan)> = None;
    // The steps assume every tool and no spare dynamite, so that variant goes first.
    for (axe, key, spare) in [0, 1].into_iter().flat_map(|spare| {
        [(true, true, spare), (false, true, spare), (true, false, spare), (false, false, spare)]
    }) {
        let differs = |wanted: bool, item| wanted || could_have.count(item) > has.count(item);
        if differs(axe, Item::Axe) && differs(key, Item::Key) && (best.is_none() || *effort > 0) {
            let mut builder = PlanBuilder {
                at: start.clone(),
                legs: Vec::new(),
                limit: best.as_ref().map_or(u64::MAX, |&(cost, _)| cost),
                effort,
            };
            if builder.follow(steps, Bag { axe, key, gold: false, dynamite: spare }).is_some() {
                best = Some((builder.at.cost, Plan::of(builder.legs, true)));
            }
        }
    }
    best
}

pub fn homeward(start: &Simulation, effort: &mut i64) -> Option<(u64, Plan)> {
    let mut builder = PlanBuilder { at: start.clone(), legs: Vec::new(), limit: u64::MAX, effort };
    builder.go_home()?;
    Some((builder.at.cost, Plan::of(builder.legs, true)))
}

/// Builds one variant of a plan, leg by leg.
struct PlanBuilder<'a> {
    at: Simulation,
    legs: Vec<Leg>,
    /// The plan is given up once it costs this much.
    limit: u64,
    effort: &'a mut i64,
}

impl PlanBuilder<'_> {
    fn follow(&mut self, steps: &[BlastStep], extras: Bag) -> Option<()> {
        let hopeful = RouteOptions { hopeful: true, ..RouteOptions::default() };
        for BlastStep { carry, obstacle } in steps {
            let spare = if obstacle.is_none() { extras.dynamite } else { 0 };
            let wanted = Bag {
                axe: carry.axe && extras.axe,
                key: carry.key && extras.key,
                gold: false,
                dynamite: carry.dynamite + spare,
            };
            loop {
                let bag = self.at.walker.bag;
                let lacks = |item| wanted.count(item) > bag.count(item);
                if !Item::VARIANTS.iter().copied().any(lacks) {
                    break;
                }
                self.go(
                    hopeful,
                    Intention::Fetch,
                    |_, tile| matches!(tile, Tile::Item(item) if lacks(item)),
                )?;
            }
            match *obstacle {
                Some(obstacle) => {
                    let options = RouteOptions { blasts: 1, only: Some(obstacle), hopeful: true };
                    self.go(options, Intention::Breach, |cell, _| cell == obstacle)?;
                }
                None => {
                    let blasts =
                        self.at.walker.bag.dynamite.min(carry.dynamite + MOST_SHORTCUTS).min(250) as u8;
                    // A way that the dynamite must pay for may not rest on hope.
                    let options = RouteOptions { blasts, only: None, hopeful: carry.dynamite == 0 };
                    self.go(options, Intention::Fetch, |_, tile| is_prize(tile))?;
                }
            }
        }
        if self.at.walker.bag.gold { self.go_home() } else { Some(()) }
    }

    fn go_home(&mut self) -> Option<()> {
        let blasts = self.at.walker.bag.dynamite.min(MOST_SHORTCUTS) as u8;
        self.go(
            RouteOptions { blasts, only: None, hopeful: true },
            |_| Intention::GoHome,
            |cell, _| cell == HOME,
        )
    }

    /// Adds a leg to the nearest cell that passes the test.
    fn go(
        &mut self,
        options: RouteOptions,
        intention: fn(Tile) -> Intention,
        test: impl Fn(Cell, Tile) -> bool,
    ) -> Option<()> {
        let Simulation { belief, walker, health, cost, damage_cost } = &self.at;
        let mut router = Router::new(belief, *walker, *health, *damage_cost, options, self.effort);
        let mut affordable = router.by_ref().take_while(|label| cost + u64::from(label.cost) < self.limit);
        let (label, tile) = affordable.find_map(|label| {
            Some((label, belief.tile(label.cell).filter(|&tile| test(label.cell, tile))?))
        })?;
        let leg = router.leg(label, intention(tile));
        self.at.walk(&leg)?;
        self.legs.push(leg);
        Some(())
    }
}
