//! Dodging what comes and goes: a duel's fire, and deadly monsters. When a plan would run into one, this
//! searches the next few actions for the best trade of time against health: to run through, go round, or wait
//! it out.

use super::{Belief, Intention, plan::Plan, spend::Spend};
use crate::{
    grid::{Cell, MoveCounts},
    pieces::{Action, Flare, Tile, Walker},
};

const MOST_ACTIONS: u32 = 12;
/// One move costs this much, so that a cost can be a fraction of a move.
const MOVE: u32 = 10;
const FATAL: u32 = 1_000_000;
/// While the explorer is still looking for the gold, it expects to have this percentage of its time to spare.
const SPARE_TIME: u32 = 25;

pub struct Danger<'a> {
    pub belief: &'a Belief,
    /// These flares have their cells on the mind's own map.
    pub flares: &'a [Flare],
    pub health: i32,
    pub turns_left: u32,
}

/// One way of spending the next few actions, and what it has cost so far.
#[derive(Clone, Copy)]
struct Course {
    walker: Walker,
    has_arrived: bool,
    cost: u32,
    damage: i32,
    first: Action,
}

impl Danger<'_> {
    /// Returns what to do instead of the plan's next action, if the plan would lead into fire.
    pub fn dodge(&self, walker: Walker, plan: &Plan) -> Option<(Action, Intention)> {
        let horizon = self.flares.iter().map(|flare| flare.until).max()?.min(MOST_ACTIONS);
        let mut planned = walker;
        let mut actions = plan.actions();
        let is_burnt = (1..=horizon).any(|when| {
            planned.act(actions.next().unwrap_or(Action::Wait), Tile::Floor, |_, _| {});
            self.damage(planned.cell, when) > 0
        });
        if !is_burnt {
            return None;
        }
        let destination = plan.destination().unwrap_or(walker.cell);
        let spare = if plan.is_whole() {
            self.turns_left.saturating_sub(plan.actions().count() as u32)
        } else {
            self.turns_left.saturating_mul(SPARE_TIME) / 100
        };
        // Damage is priced so that the explorer would run out of time and of health together.
        let damage_cost = (spare.saturating_mul(MOVE) / self.health.max(1) as u32).clamp(2, 50 * MOVE);

        let mut courses =
            vec![Course { walker, has_arrived: false, cost: 0, damage: 0, first: Action::Wait }];
        for when in 1..=horizon {
            let options = [Action::Forward, Action::Wait, Action::Left, Action::Right];
            let next = courses.iter().flat_map(|&from| {
                options.map(|action| self.after(from, action, when, destination, damage_cost))
            });
            courses = next.flatten().collect();
            let state = |course: &Course| (course.walker.cell, course.walker.heading, course.has_arrived);
            courses.sort_by_key(|course| (state(course), course.cost));
            courses.dedup_by_key(|course| state(course));
        }
        let moves_left = self.moves_to(destination, walker);
        let total = |course: &Course| {
            let left = moves_left.get(course.walker.cell, course.walker.heading);
            course.cost + if course.has_arrived { 0 } else { MOVE * left.map_or(1_000, u32::from) }
        };
        let best = courses.into_iter().min_by_key(total)?;
        let why = match best.first {
            _ if best.damage > 0 => Intention::Brave,
            Action::Wait => Intention::WaitOut,
            _ => Intention::Dodge,
        };
        Some((best.first, why))
    }

    fn damage(&self, cell: Cell, when: u32) -> i32 {
        let is_burning = |flare: &&Flare| flare.cell == cell && (flare.from..=flare.until).contains(&when);
        self.flares.iter().filter(is_burning).map(|flare| flare.damage).sum()
    }

    fn after(
        &self,
        mut course: Course,
        action: Action,
        when: u32,
        destination: Cell,
        damage_cost: u32,
    ) -> Option<Course> {
        // An unseen cell is taken to be floor. The explorer will have seen it before it gets there.
        let ahead = self.belief.tile(course.walker.ahead()).unwrap_or(Tile::Floor);
        let before = course.walker;
        let effect = course.walker.act(action, ahead, |_, _| {});
        if action == Action::Forward && (!effect.is_a_step() || Spend::of(effect, &before).is_some()) {
            return None;
        }
        let cell = course.walker.cell;
        let damage = self.damage(cell, when)
            + self.belief.heat(cell)
            + if when == 1 { self.belief.threat(cell).min(100) / 2 } else { 0 };
        course.damage += damage;
        course.cost += damage as u32 * damage_cost + if course.has_arrived { 0 } else { MOVE };
        course.cost += if damage > 0 && course.damage >= self.health { FATAL } else { 0 };
        course.has_arrived |= cell == destination;
        Some(Course { first: if when == 1 { action } else { course.first }, ..course })
    }

    /// Counts the moves to the destination from each cell and heading, ignoring fire.
    fn moves_to(&self, destination: Cell, walker: Walker) -> MoveCounts {
        let is_passable = |cell| match self.belief.tile(cell) {
            Some(tile) => walker.bag.can_enter(tile, walker.afloat),
            None => !self.belief.is_past_the_edge(cell),
        };
        let area = self.belief.seen.including(destination).grown(1);
        MoveCounts::to(area, [destination], |from, _| is_passable(from))
    }
}
