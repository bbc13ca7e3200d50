//! The cheapest way to each cell, over cell and heading, since a turn costs a move like a step.
//!
//! A cheapest way seldom comes back to a cell, so it keeps no record of where boats were left or what was
//! cleared: only the walker, and what it has spent. A route that spends is tried out before it is trusted.

use super::{
    Belief, Intention,
    plan::Leg,
    queue::Queue,
    spend::{Allowance, STAGES, enter, stage},
};
use crate::{
    grid::{Area, Cell},
    pieces::{Action, Tile, Walker},
};

/// The cost of one move.
pub const MOVE: u32 = 10;
/// The most labels that one search may settle. It allows for every heading on the largest map.
const MOST_LABELS: usize = 400_000;

/// A step into the unseen costs this much more, for the chance that it is barred.
pub const UNSEEN_COST: u32 = 9;

/// A move in a deadly foe's lane costs this much more.
const LANE_COST: u32 = 5 * MOVE;

/// An unseen cell is hoped to go on like the one before it.
pub fn hoped_for(afloat: bool) -> Tile {
    if afloat { Tile::Water } else { Tile::Floor }
}

/// Returns the cost of a move that ends on this cell. A foe counts for less than fire, since it may well step
/// elsewhere.
pub fn move_cost(belief: &Belief, cell: Cell, damage_cost: u32) -> u32 {
    let harm = belief.heat(cell) + belief.threat(cell).min(1000) / 3;
    MOVE + harm as u32 * damage_cost + if belief.menaces.is_in_a_lane(cell) { LANE_COST } else { 0 }
}

/// What a route may do besides what is free.
#[derive(Clone, Copy, Default)]
pub struct RouteOptions<'a> {
    pub allowance: Allowance,
    /// If this is set, the route may spend only on these cells, which are sorted.
    pub only: Option<&'a [Cell]>,
    /// A hopeful route may cross cells that have not been seen, until it spends something.
    pub hopeful: bool,
    /// Each spend adds this much to the cost.
    pub reluctance: u32,
}

/// One way of coming to a cell.
#[derive(Clone, Copy)]
pub struct Label {
    pub walker: Walker,
    pub cost: u32,
    pub has_spent: bool,
    left: Allowance,
    /// This counts the sticks and stones that have been used.
    supplies: u8,
    health: i32,
    parent: u32,
    /// The actions that led here from the parent: a turn, or a step with perhaps some clearing before it.
    actions: [Option<Action>; 2],
}

/// Searches outward from the explorer, and yields each [`Label`], cheapest first.
pub struct Router<'a> {
    belief: &'a Belief,
    options: RouteOptions<'a>,
    damage_cost: u32,
    effort: &'a mut i64,
    labels: Vec<Label>,
    queue: Queue,
    area: Area,
    stages: usize,
    /// This holds the best labels so far for each cell, heading and stage, so that worse ones can be dropped.
    best: Vec<BestSoFar>,
}

/// Each field is kept as its complement, so that the table begins as zeros, which are quick to allocate.
#[derive(Clone, Copy, Default)]
struct BestSoFar {
    queued_cost: u32,
    queued_supplies: u8,
    /// The fewest supplies of any label settled here. A dearer label is worth having only if it uses fewer.
    settled_supplies: u8,
}

impl<'a> Router<'a> {
    pub fn new(
        belief: &'a Belief,
        walker: Walker,
        health: i32,
        damage_cost: u32,
        options: RouteOptions<'a>,
        effort: &'a mut i64,
    ) -> Self {
        let area = belief.seen.including(walker.cell).grown(1);
        let stages = if walker.builds_rafts && options.allowance != Allowance::NOTHING { STAGES } else { 1 };
        let best = vec![BestSoFar::default(); area.cell_count() * 4 * stages];
        *effort -= best.len() as i64 / 128;
        let labels = Vec::with_capacity(256);
        let mut router = Self {
            belief,
            options,
            damage_cost,
            effort,
            labels,
            queue: Queue::new(MOVE),
            area,
            stages,
            best,
        };
        router.offer(Label {
            walker,
            cost: 0,
            has_spent: false,
            left: options.allowance,
            supplies: 0,
            health,
            parent: 0,
            actions: [None; 2],
        });
        router
    }

    pub fn leg(&self, mut label: Label, intention: Intention) -> Leg {
        let mut leg = Leg { intention, destination: label.walker.cell, actions: Default::default() };
        while label.cost > 0 {
            for action in label.actions.into_iter().flatten().rev() {
                leg.actions.push_front(action);
            }
            label = self.labels[label.parent as usize];
        }
        leg
    }

    /// Whether the explorer could turn about at this label, and live to come back the way that it went.
    pub fn allows_retreat(&self, label: Label) -> bool {
        let heat = self.belief.heat(label.walker.cell);
        let lost = self.labels[0].health - label.health;
        heat == 0 || label.health > lost.saturating_add(2 * heat)
    }

    pub fn has_effort_left(&self) -> bool {
        *self.effort > 0
    }

    #[inline(always)]
    fn best(&mut self, walker: &Walker) -> Option<&mut BestSoFar> {
        let place = self.area.index_of(walker.cell)? * 4 + walker.heading as usize;
        self.best.get_mut(if self.stages == 1 { place } else { place * STAGES + stage(walker) })
    }

    #[inline(always)]
    fn offer(&mut self, label: Label) {
        let Some(best) = self.best(&label.walker) else { return };
        let outdone = label.cost >= !best.queued_cost && label.supplies >= !best.queued_supplies;
        if label.health <= 0 || label.supplies >= !best.settled_supplies || outdone {
            return;
        }
        if label.cost <= !best.queued_cost {
            best.queued_cost = !label.cost;
            best.queued_supplies = !label.supplies;
        }
        self.queue.push(label.cost, self.labels.len() as u32);
        self.labels.push(label);
    }

    fn expand(&mut self, from: Label, parent: u32) {
        let Self { belief, damage_cost, .. } = *self;
        let spend_a_move = |label: Label| Label {
            cost: label.cost.saturating_add(move_cost(belief, label.walker.cell, damage_cost)),
            health: label.health - belief.heat(label.walker.cell),
            ..label
        };
        let from = Label { parent, ..from };
        let stayed = spend_a_move(from);
        if let Some(arrived) = self.step(from, stayed) {
            self.offer(spend_a_move(arrived));
        }
        let heading = from.walker.heading;
        for (action, heading) in [(Action::Left, heading.left()), (Action::Right, heading.right())] {
            let walker = Walker { heading, ..from.walker };
            self.offer(Label { walker, actions: [Some(action), None], ..stayed });
        }
    }

    /// Returns the label in the cell ahead, before its last move is paid for. `stayed` is `from` a move later.
    #[inline(always)]
    fn step(&self, from: Label, stayed: Label) -> Option<Label> {
        let cell = from.walker.ahead();
        let known = self.belief.tile(cell);
        let may_hope = || self.options.hopeful && !from.has_spent && !self.belief.is_past_the_edge(cell);
        let entry = enter(from.walker, known.or_else(|| may_hope().then(|| hoped_for(from.walker.afloat)))?)?;
        let ready = if entry.clearing.is_some() { stayed } else { from };
        let mut label =
            Label { walker: entry.walker, actions: [entry.clearing, Some(Action::Forward)], ..ready };
        if known.is_none() {
            label.cost = label.cost.saturating_add(UNSEEN_COST);
        }
        if !entry.is_free() {
            label.left = from.left.after(&entry)?;
            self.options.only.is_none_or(|only| only.binary_search(&cell).is_ok()).then_some(())?;
            label.has_spent = true;
            label.cost = label.cost.saturating_add(self.options.reluctance);
            label.supplies =
                from.supplies.checked_add(entry.spends().any(|spend| spend.is_a_supply()).into())?;
        }
        Some(label)
    }
}

impl Iterator for Router<'_> {
    type Item = Label;

    fn next(&mut self) -> Option<Label> {
        while self.labels.len() < MOST_LABELS {
            let index = self.queue.pop()?;
            let label = self.labels[index as usize];
            let settled = &mut self.best(&label.walker)?.settled_supplies;
            if label.supplies < !*settled {
                *settled = !label.supplies;
                *self.effort -= 1;
                self.expand(label, index);
                return Some(label);
            }
        }
        None
    }
}
