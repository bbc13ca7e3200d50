//! The cheapest way to each cell, over cell and heading, since a turn costs a move like a step.
//!
//! A cheapest way never comes back to a cell, so it needs no record of where boats were left or
//! what was cleared: only whether it is afloat, and what it has spent.

use super::{Belief, Intention, plan::Leg, queue::Queue};
use crate::{
    grid::{Cell, Grid, Heading},
    pieces::{Action, Bag, Effect, Tile, Walker},
};

/// The cost of one move.
pub const MOVE: u32 = 10;
/// The most labels that one search may settle. It allows for every heading on the largest map.
const MOST_LABELS: usize = 400_000;

/// A step into the unseen costs this much more, for the chance that it is barred.
pub const UNSEEN_COST: u32 = 13;

/// An unseen cell is hoped to go on like the one before it.
pub fn hoped_for(afloat: bool) -> Tile {
    if afloat { Tile::Water } else { Tile::Floor }
}

/// Returns the cost of a move that ends on this cell. A foe counts for less than fire, since it may well step
/// elsewhere.
pub fn move_cost(belief: &Belief, cell: Cell, damage_cost: u32) -> u32 {
    let harm = belief.heat(cell) + belief.threat(cell).min(1000) / 3;
    MOVE + harm as u32 * damage_cost
}

/// What a route may do besides walking and using its tools.
#[derive(Clone, Copy, Default)]
pub struct RouteOptions {
    pub blasts: u8,
    /// If this is set, it is the only obstacle that may be blasted.
    pub only: Option<Cell>,
    /// A hopeful route may cross cells that have not been seen.
    pub hopeful: bool,
}

/// One way of coming to a cell.
#[derive(Clone, Copy)]
pub struct Label {
    pub cell: Cell,
    pub cost: u32,
    pub afloat: bool,
    heading: Heading,
    blasts: u8,
    health: i32,
    parent: u32,
    /// The actions that led here from the parent: a turn, or a step with perhaps some clearing before it.
    actions: [Option<Action>; 2],
}

/// Searches outward from the explorer, and yields each [`Label`], cheapest first.
pub struct Router<'a> {
    belief: &'a Belief,
    bag: Bag,
    options: RouteOptions,
    damage_cost: u32,
    effort: &'a mut i64,
    labels: Vec<Label>,
    queue: Queue,
    /// This holds the best labels so far for each cell and heading, so that worse ones can be dropped.
    best: Grid<[BestSoFar; 4]>,
}

#[derive(Clone, Copy)]
struct BestSoFar {
    queued_cost: u32,
    queued_blasts: u8,
    /// The fewest blasts of any label settled here. A dearer label is worth having only if it uses fewer.
    settled_blasts: u8,
}

impl<'a> Router<'a> {
    pub fn new(
        belief: &'a Belief,
        walker: Walker,
        health: i32,
        damage_cost: u32,
        options: RouteOptions,
        effort: &'a mut i64,
    ) -> Self {
        let Walker { cell, heading, bag, afloat } = walker;
        let unvisited = BestSoFar { queued_cost: u32::MAX, queued_blasts: u8::MAX, settled_blasts: u8::MAX };
        let best = Grid::over(belief.seen.including(cell).grown(1), [unvisited; 4]);
        *effort -= i64::from(best.width() * best.height()) / 32;
        let mut router = Self {
            belief,
            bag,
            options,
            damage_cost,
            effort,
            labels: Vec::new(),
            queue: Queue::new(MOVE),
            best,
        };
        router.offer(Label {
            cell,
            cost: 0,
            afloat,
            heading,
            blasts: 0,
            health,
            parent: 0,
            actions: [None; 2],
        });
        router
    }

    pub fn leg(&self, mut label: Label, intention: Intention) -> Leg {
        let mut leg = Leg { intention, destination: label.cell, actions: Default::default() };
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
        let heat = self.belief.heat(label.cell);
        let lost = self.labels[0].health - label.health;
        heat == 0 || label.health > lost.saturating_add(2 * heat)
    }

    pub fn has_effort_left(&self) -> bool {
        *self.effort > 0
    }

    #[inline(always)]
    fn offer(&mut self, label: Label) {
        let Some(by_heading) = self.best.get_mut(label.cell) else { return };
        let best = &mut by_heading[label.heading as usize];
        let outdone = label.cost >= best.queued_cost && label.blasts >= best.queued_blasts;
        if label.health <= 0 || label.blasts >= best.settled_blasts || outdone {
            return;
        }
        if label.cost <= best.queued_cost {
            best.queued_cost = label.cost;
            best.queued_blasts = label.blasts;
        }
        self.queue.push(label.cost, self.labels.len() as u32);
        self.labels.push(label);
    }

    fn expand(&mut self, from: Label, parent: u32) {
        let Self { belief, damage_cost, .. } = *self;
        let spend_a_move = |label: Label| Label {
            cost: label.cost.saturating_add(move_cost(belief, label.cell, damage_cost)),
            health: label.health - belief.heat(label.cell),
            ..label
        };
        let stayed = spend_a_move(Label { parent, ..from });

        let cell = from.cell.step(from.heading);
        let known = belief.tile(cell);
        let tile = known.unwrap_or(hoped_for(from.afloat));
        let may_blast =
            from.blasts < self.options.blasts && self.options.only.is_none_or(|only| only == cell);
        let ready = if known.is_none() {
            let hopeful = self.options.hopeful && !belief.is_past_the_edge(cell);
            hopeful.then_some((Label { cost: from.cost.saturating_add(UNSEEN_COST), parent, ..from }, None))
        } else if matches!(Action::Forward.effect(tile, self.bag, from.afloat), Effect::Stepped(_)) {
            Some((Label { parent, ..from }, None))
        } else if let Some(tool) = self.bag.clears(tile) {
            Some((stayed, Some(tool)))
        } else {
            (may_blast && tile.is_obstacle())
                .then_some((Label { blasts: from.blasts + 1, ..stayed }, Some(Action::Blast)))
        };
        if let Some((ready, clearing)) = ready {
            let actions = [clearing, Some(Action::Forward)];
            self.offer(spend_a_move(Label { cell, afloat: tile.is_wet(), actions, ..ready }));
        }
        for (action, heading) in [(Action::Left, from.heading.left()), (Action::Right, from.heading.right())]
        {
            self.offer(Label { heading, actions: [Some(action), None], ..stayed });
        }
    }
}

impl Iterator for Router<'_> {
    type Item = Label;

    fn next(&mut self) -> Option<Label> {
        while self.labels.len() < MOST_LABELS {
            let index = self.queue.pop()?;
            let label = self.labels[index as usize];
            let settled = &mut self.best[label.cell][label.heading as usize].settled_blasts;
            if label.blasts < *settled {
                *settled = label.blasts;
                *self.effort -= 1;
                self.expand(label, index);
                return Some(label);
            }
        }
        None
    }
}
