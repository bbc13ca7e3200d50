//! The fewest moves in which a map can be won by one who sees all of it.
//!
//! The planner gives a first answer. An A* search over the rules' own states then looks for a shorter one, and proves
//! that there is none if it runs out of states before it runs out of effort.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use super::{
    estimate::{Estimates, ToolsHeld},
    planner::plan_with_the_whole_map,
    way::NoWay,
};
use crate::{
    grid::{Cell, Heading},
    pieces::{Action, Bag, Effect, Map, Tile, Walker},
};

/// However much effort there is, a search holds no more states than this.
const MOST_STATES: usize = 4_000_000;
/// A search trusts its estimates by these many tenths, in turn. More than ten finds a short way sooner, but proves nothing.
const BOLDNESS: [u32; 3] = [30, 15, 10];
const ACTIONS: [Action; 6] =
    [Action::Forward, Action::Left, Action::Right, Action::Chop, Action::Open, Action::Blast];

pub struct HuntSolution {
    pub actions: Option<Vec<Action>>,
    /// Whether no fewer moves win or, with no actions, none do.
    pub is_proved: bool,
}

/// `effort` counts the states that may be looked at.
pub fn solve(map: &Map, start: Walker, effort: u64) -> HuntSolution {
    let mut best = match plan_with_the_whole_map(map, start) {
        Ok(actions) => Some(actions),
        Err(NoWay::Exhausted) => return HuntSolution { actions: None, is_proved: true },
        Err(NoWay::OutOfEffort) => None,
    };
    let estimates = Estimates::new(map, start);
    let mut is_proved = false;
    for boldness in BOLDNESS {
        let share = if boldness == 10 { effort / 2 } else { effort / 4 };
        let to_beat = best.as_ref().map_or(u32::MAX, |actions| actions.len() as u32);
        match Search::new(map, start, &estimates, boldness, to_beat).run(share) {
            Ok(actions) => (best, is_proved) = (Some(actions), boldness == 10),
            Err(why) => is_proved = why == NoWay::Exhausted,
        }
        if is_proved {
            break;
        }
    }
    HuntSolution { actions: best, is_proved }
}

/// The cells that differ from the map, in order.
type Changes = Vec<(Cell, Tile)>;

/// This is all that the future depends on: the walker, and the place of its [`Changes`] in the search's list.
type StateKey = (Cell, Heading, Bag, bool, u32);

struct SolverNode {
    walker: Walker,
    changes: u32,
    tools: ToolsHeld,
    moves: u32,
    parent: u32,
    action: Action,
}

struct Search<'a> {
    map: &'a Map,
    home: Cell,
    estimates: &'a Estimates,
    boldness: u32,
    to_beat: u32,
    nodes: Vec<SolverNode>,
    fewest_moves: HashMap<StateKey, u32>,
    changes: Vec<Changes>,
    places_of_changes: HashMap<Changes, u32>,
    /// Of two nodes with the same promise, the one that is further along comes first.
    queue: BinaryHeap<(Reverse<u32>, u32, u32)>,
    work: u64,
}

impl<'a> Search<'a> {
    fn new(map: &'a Map, start: Walker, estimates: &'a Estimates, boldness: u32, to_beat: u32) -> Self {
        let (nodes, fewest_moves, queue) = Default::default();
        let (changes, places_of_changes) = (vec![Changes::new()], HashMap::from([(Changes::new(), 0)]));
        let home = start.cell;
        let mut search = Self {
            map,
            home,
            estimates,
            boldness,
            to_beat,
            nodes,
            fewest_moves,
            changes,
            places_of_changes,
            queue,
            work: 0,
        };
        let tools = ToolsHeld::default().with(start.bag);
        search.offer(SolverNode {
            walker: start,
            changes: 0,
            tools,
            moves: 0,
            parent: 0,
            action: Action::Wait,
        });
        search
    }

    fn run(mut self, effort: u64) -> Result<Vec<Action>, NoWay> {
        while let Some((_, _, index)) = self.queue.pop() {
            let SolverNode { walker, changes, tools, moves, .. } = self.nodes[index as usize];
            if (walker.bag.gold && walker.cell == self.home) || self.map.at(walker.cell) == Tile::Cave {
                return Ok(self.actions_to(index));
            } else if self.work > effort.min(MOST_STATES as u64) {
                return Err(NoWay::OutOfEffort);
            } else if moves > self.fewest_moves[&key(walker, changes)] {
                continue;
            }
            let ahead = self.tile(changes, walker.ahead());
            for action in ACTIONS {
                let (mut walker, mut changes) = (walker, changes);
                let effect =
                    walker.act(action, ahead, |cell, tile| changes = self.with_a_change(changes, cell, tile));
                if !matches!(effect, Effect::Nothing | Effect::Perished(_)) {
                    self.offer(SolverNode {
                        walker,
                        changes,
                        tools: tools.with(walker.bag),
                        moves: moves + 1,
                        parent: index,
                        action,
                    });
                }
            }
        }
        Err(NoWay::Exhausted)
    }

    fn offer(&mut self, node: SolverNode) {
        let Some(to_go) =
            self.estimates.of(node.walker, node.tools).filter(|to_go| node.moves + to_go < self.to_beat)
        else {
            return;
        };
        let fewest = self.fewest_moves.entry(key(node.walker, node.changes)).or_insert(u32::MAX);
        if node.moves < *fewest {
            *fewest = node.moves;
            self.work += 1;
            self.queue.push((
                Reverse(10 * node.moves + self.boldness * to_go),
                node.moves,
                self.nodes.len() as u32,
            ));
            self.nodes.push(node);
        }
    }

    fn tile(&self, changes: u32, cell: Cell) -> Tile {
        let changes = &self.changes[changes as usize];
        changes
            .binary_search_by_key(&cell, |&(cell, _)| cell)
            .map_or(self.map.at(cell), |place| changes[place].1)
    }

    fn with_a_change(&mut self, old: u32, cell: Cell, tile: Tile) -> u32 {
        let mut changes = self.changes[old as usize].clone();
        changes.retain(|&(changed, _)| changed != cell);
        if self.map.at(cell) != tile {
            changes.insert(changes.partition_point(|&(changed, _)| changed < cell), (cell, tile));
        }
        *self.places_of_changes.entry(changes).or_insert_with_key(|changes| {
            self.work += 1 + changes.len() as u64 / 4;
            self.changes.push(changes.clone());
            self.changes.len() as u32 - 1
        })
    }

    fn actions_to(&self, index: u32) -> Vec<Action> {
        let way_back = std::iter::successors(Some(&self.nodes[index as usize]), |node| {
            Some(&self.nodes[node.parent as usize])
        });
        let mut actions: Vec<_> =
            way_back.take_while(|node| node.moves > 0).map(|node| node.action).collect();
        actions.reverse();
        actions
    }
}

fn key(walker: Walker, changes: u32) -> StateKey {
    (walker.cell, walker.heading, walker.bag, walker.afloat, changes)
}
