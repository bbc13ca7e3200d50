//! Which obstacles to blast, and in what order. Only a blast that brings something affordable one
//! nearer is tried: the gold, more dynamite, a missing tool or, when gambling, the unseen.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

use super::{
    reach::{Approaches, OVERDRAFT, ReachableRooms, RoomSet},
    rooms::{Room, RoomId, RoomKind, Rooms},
};
use crate::{
    grid::Cell,
    pieces::{Bag, Item},
};

/// A missing tool is reckoned at this much dynamite.
const TOOL: i32 = 2;

/// One step of a way to the gold.
pub struct BlastStep {
    /// The tools that can be had by now, and the dynamite that must be held before going on.
    pub carry: Bag,
    /// The obstacle to blast. The last step has none, since it goes for the gold.
    pub obstacle: Option<Cell>,
}

/// Why a search found no way to the gold.
pub enum NoWay {
    /// The search tried every order of blasts that seemed worth trying.
    Exhausted,
    OutOfEffort,
}

/// Returns a whole way to the gold, if one is found within `limit` work.
pub fn whole(rooms: &Rooms, bag: Bag, limit: i64, effort: &mut i64) -> Result<Vec<BlastStep>, NoWay> {
    // The first search prefers few blasts. If it runs out among too many even trades, the second goes deepest
    // first.
    for (deep, share) in [(false, limit / 3), (true, limit - limit / 3)] {
        let mut search = BlastSearch::new(rooms, bag, SearchGoal::Whole, deep, share);
        let found = search.find(|node| node.to_gold <= node.reach.bag.dynamite);
        let steps = found.and_then(|found| search.steps_without_waste(found.reach.blasts));
        *effort -= share - search.effort;
        if steps.is_some() || search.effort > 0 {
            return steps.ok_or(NoWay::Exhausted);
        }
    }
    Err(NoWay::OutOfEffort)
}

/// Chooses the obstacle to blast when there is no whole way. It is the first on the way to unseen ground that
/// leaves the most dynamite and the least still to blast.
pub fn gamble(rooms: &Rooms, bag: Bag, limit: i64, effort: &mut i64) -> Option<Cell> {
    let mut search = BlastSearch::new(rooms, bag, SearchGoal::Gamble, false, limit);
    let is_unseen = |&room: &RoomId| rooms.all[room].kind == RoomKind::Unseen;
    let unseen: Vec<_> = search.targets.iter().copied().filter(is_unseen).collect();
    let merit = |node: SearchNode| {
        let opened = unseen.iter().filter(|&&room| node.reach.holds(room));
        let promise = opened.map(|&room| rooms.all[room].size.min(80) as i32 + 10).max()?;
        Some((100 * node.wealth() + promise, Reverse(node.reach.blasts.len()), *node.reach.blasts.first()?))
    };
    let best = search.by_ref().filter_map(merit).max();
    *effort -= limit - search.effort;
    best.map(|(_, _, first)| rooms.all[first].cell)
}

#[derive(Clone, Copy, PartialEq)]
enum SearchGoal {
    Whole,
    Gamble,
}

/// A set of blasts that the search has considered, and the blasts that are worth trying after it.
struct SearchNode {
    reach: ReachableRooms,
    /// The blasts still needed to reach the gold, or one more than the horizon if it is further than that.
    to_gold: u32,
    next_blasts: Vec<RoomId>,
}

impl SearchNode {
    fn wealth(&self) -> i32 {
        value(self.reach.bag, Bag::default()) - self.to_gold as i32
    }
}

/// Returns what some loot would add to a bag, measured in sticks of dynamite.
fn value(loot: Bag, bag: Bag) -> i32 {
    let new_tools = [Item::Axe, Item::Key].into_iter().filter(|&tool| loot.count(tool) > bag.count(tool));
    loot.dynamite as i32 + TOOL * new_tools.count() as i32
}

/// Yields each set of blasts once, the most promising first, until its effort is spent.
struct BlastSearch<'a> {
    rooms: &'a Rooms,
    approaches: Approaches<'a>,
    start: ReachableRooms,
    golds: Vec<RoomId>,
    targets: Vec<RoomId>,
    goal: SearchGoal,
    deep: bool,
    horizon: u32,
    effort: i64,
    met: HashSet<RoomSet>,
    nodes: Vec<Option<SearchNode>>,
    queue: BinaryHeap<(i32, isize, Reverse<usize>)>,
}

impl<'a> BlastSearch<'a> {
    fn new(rooms: &'a Rooms, bag: Bag, goal: SearchGoal, deep: bool, effort: i64) -> Self {
        let start = ReachableRooms::new(rooms, bag);
        let outside = || rooms.all.iter().enumerate().filter(|&(id, _)| !start.holds(id));
        let all_dynamite = start.bag.dynamite + outside().map(|(_, room)| room.loot.dynamite).sum::<u32>();
        // A gamble may turn up more dynamite, so nearing a gold that is too deep for now still counts.
        let horizon = all_dynamite + if goal == SearchGoal::Gamble { 8 } else { 0 };
        let is_target = |room: &Room| {
            value(room.loot, start.bag) > 0 || (goal == SearchGoal::Gamble && room.kind == RoomKind::Unseen)
        };
        let mut search = Self {
            rooms,
            approaches: Approaches::new(rooms, start.clone(), horizon),
            golds: outside().filter(|(_, room)| room.loot.gold).map(|(id, _)| id).collect(),
            targets: outside().filter(|(_, room)| is_target(room)).map(|(id, _)| id).collect(),
            start: start.clone(),
            goal,
            deep,
            horizon,
            effort,
            met: HashSet::new(),
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
        };
        search.consider(start);
        search
    }

    fn blasts_to_gold(&mut self, reach: &ReachableRooms) -> u32 {
        if reach.bag.gold {
            return 0;
        }
        let ways = self
            .golds
            .iter()
            .filter_map(|&gold| self.approaches.to(gold, reach, self.horizon, &mut self.effort));
        ways.map(|(blasts, _)| blasts).min().unwrap_or(self.horizon + 1)
    }

    fn consider(&mut self, reach: ReachableRooms) {
        self.effort -= 4 + (self.rooms.all.len() / 256 + reach.blasts.len() / 8) as i64;
        if !self.met.insert(reach.inside().clone()) {
            return;
        }
        let to_gold = self.blasts_to_gold(&reach);
        let mut next_blasts = Vec::new();
        let mut best_trade = 0;
        let mut could_hold = reach.bag;
        for &target in self.targets.iter().filter(|&&target| !reach.holds(target)) {
            let room = &self.rooms.all[target];
            let gain = value(room.loot, reach.bag);
            if gain == 0 && room.kind != RoomKind::Unseen {
                continue;
            }
            // A tool could make any way free, so it lifts the bound.
            could_hold.dynamite +=
                if gain > room.loot.dynamite as i32 { self.horizon + 1 } else { room.loot.dynamite };
            if let Some((blasts, firsts)) =
                self.approaches.to(target, &reach, reach.bag.dynamite, &mut self.effort)
            {
                best_trade = best_trade.max(gain - blasts as i32);
                next_blasts.extend(firsts);
            }
        }
        if self.goal == SearchGoal::Whole && to_gold > could_hold.dynamite {
            return;
        }
        // The first blasts toward the gold may open a way to something else too.
        for &gold in self.golds.iter().filter(|_| !reach.bag.gold && reach.bag.dynamite > 0) {
            let way = self.approaches.to(gold, &reach, self.horizon, &mut self.effort);
            next_blasts.extend(way.into_iter().flat_map(|(_, firsts)| firsts));
        }
        next_blasts.sort_unstable();
        next_blasts.dedup();
        let depth = reach.blasts.len() as isize;
        let node = SearchNode { reach, to_gold, next_blasts };
        let done = if to_gold <= node.reach.bag.dynamite { 1000 } else { 0 };
        let rank = (
            done + node.wealth() + best_trade,
            if self.deep { depth } else { -depth },
            Reverse(self.nodes.len()),
        );
        self.queue.push(rank);
        self.nodes.push(Some(node));
    }

    /// Drops every run of blasts that the way can do without.
    fn steps_without_waste(&mut self, mut blasts: Vec<RoomId>) -> Option<Vec<BlastStep>> {
        for run in [3, 2, 1] {
            for from in (0..blasts.len()).rev() {
                let fewer = [&blasts[..from], blasts.get(from + run..).unwrap_or_default()].concat();
                if self.effort > -OVERDRAFT && self.steps(&fewer).is_some() {
                    blasts = fewer;
                }
            }
        }
        self.steps(&blasts)
    }

    /// Turns blasts into steps. Returns `None` if they cannot be made, or leave too little dynamite to reach
    /// the gold.
    fn steps(&mut self, blasts: &[RoomId]) -> Option<Vec<BlastStep>> {
        self.effort -= 4 * blasts.len() as i64;
        let mut reach = self.start.clone();
        let mut bags = Vec::new();
        for &obstacle in blasts {
            bags.push(reach.bag);
            reach = reach.after_blasting(self.rooms, obstacle)?;
        }
        // Dynamite is spare at a step only if every later step can do without it too.
        let mut spare = reach.bag.dynamite.checked_sub(self.blasts_to_gold(&reach))?;
        let mut steps = vec![BlastStep {
            carry: Bag { dynamite: reach.bag.dynamite - spare, ..reach.bag },
            obstacle: None,
        }];
        for (bag, &obstacle) in bags.into_iter().zip(blasts).rev() {
            spare = spare.min(bag.dynamite - 1);
            let carry = Bag { dynamite: bag.dynamite - spare, ..bag };
            steps.insert(0, BlastStep { carry, obstacle: Some(self.rooms.all[obstacle].cell) });
        }
        Some(steps)
    }
}

impl Iterator for BlastSearch<'_> {
    type Item = SearchNode;

    fn next(&mut self) -> Option<SearchNode> {
        let (.., Reverse(index)) = self.queue.pop().filter(|_| self.effort > 0)?;
        let node = self.nodes[index].take()?;
        if node.to_gold > node.reach.bag.dynamite || self.golds.is_empty() {
            for &obstacle in &node.next_blasts {
                if let Some(reach) =
                    node.reach.after_blasting(self.rooms, obstacle).filter(|_| self.effort > 0)
                {
                    self.consider(reach);
                }
            }
        }
        Some(node)
    }
}
