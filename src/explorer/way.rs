//! A way is what to fetch and where to spend, in an order that works. It knows nothing of moves.

use std::collections::VecDeque;

use super::{
    belief::is_prize,
    rooms::{RoomId, Rooms},
    search::{Breadth, SpendSearch},
    situation::Situation,
    spend::{Allowance, Spend},
};
use crate::{
    grid::Cell,
    pieces::{Item, Tile},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct WinningWay {
    pub tasks: VecDeque<Task>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Fetch(Cell),
    /// Any one of the cells will do. They are sorted.
    Spend {
        spend: Spend,
        cells: Vec<Cell>,
    },
}

/// Why a search found no way to win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoWay {
    /// The search tried every order of spends that its breadths allow.
    Exhausted,
    OutOfEffort,
}

/// Searches for the spends that win, at each breadth in turn and within `limit` work.
pub fn winning_steps(
    rooms: &Rooms,
    shunned: &[RoomId],
    breadths: &[Breadth],
    mut limit: i64,
    effort: &mut i64,
) -> Result<Vec<RoomId>, NoWay> {
    let start = Situation::new(rooms, shunned, |_| *effort -= 1);
    let mut verdict = NoWay::Exhausted;
    for (nth, &breadth) in breadths.iter().enumerate().take_while(|_| !start.is_hopeless()) {
        let share = limit / (breadths.len() - nth) as i64;
        let mut search = SpendSearch::new(rooms, &start, breadth, None, share);
        let mut found = None;
        while let (None, Some(situation)) = (&found, search.advance()) {
            found = situation.is_won(rooms).then(|| situation.steps.clone());
        }
        limit -= share - search.effort;
        *effort -= share - search.effort;
        if let Some(steps) = found {
            return Ok(steps);
        }
        verdict = if search.effort > 0 { NoWay::Exhausted } else { NoWay::OutOfEffort };
    }
    Err(verdict)
}

/// Takes each of the steps that can be taken, until `is_done`. Returns the situation if that comes about.
pub fn replay(
    rooms: &Rooms,
    steps: &[RoomId],
    shunned: &[RoomId],
    is_done: impl Fn(&Situation) -> bool,
    effort: &mut i64,
) -> Option<Situation> {
    let mut situation = Situation::new(rooms, shunned, |_| *effort -= 1);
    for &room in steps {
        if is_done(&situation) {
            break;
        }
        situation.step(rooms, room, |_| *effort -= 1);
    }
    is_done(&situation).then_some(situation)
}

impl WinningWay {
    /// Makes a way from steps that bring `is_done` about, without the spends and the items that it can do without.
    /// It returns `None` if the steps do not.
    pub fn without_waste(
        rooms: &Rooms,
        steps: &[RoomId],
        shunned: &[RoomId],
        is_done: impl Fn(&Situation) -> bool,
        effort: &mut i64,
    ) -> Option<Self> {
        /// Trimming goes on until it has taken this much more effort than there is.
        const OVERDRAFT: i64 = 60_000;
        let least_effort = (*effort).min(0) - OVERDRAFT;
        let mut steps = replay(rooms, steps, shunned, &is_done, effort)?.steps;
        for run in [3, 2, 1] {
            for from in (0..steps.len()).rev() {
                if from + run <= steps.len() && *effort > least_effort {
                    let fewer = [&steps[..from], &steps[from + run..]].concat();
                    steps = replay(rooms, &fewer, shunned, &is_done, effort).map_or(steps, |done| done.steps);
                }
            }
        }
        let mut shunned = shunned.to_vec();
        let mut fetched: Vec<_> = Self::of(rooms, &steps, &shunned).fetches().collect();
        fetched.sort_by_key(|cell| std::cmp::Reverse(cell.steps_to(rooms.walker.cell)));
        for room in fetched.into_iter().filter_map(|cell| rooms.at(cell)) {
            shunned.push(room);
            if *effort <= least_effort || replay(rooms, &steps, &shunned, &is_done, effort).is_none() {
                shunned.pop();
            }
        }
        let steps = replay(rooms, &steps, &shunned, &is_done, effort)?.steps;
        Some(Self::of(rooms, &steps, &shunned))
    }

    fn of(rooms: &Rooms, steps: &[RoomId], shunned: &[RoomId]) -> Self {
        let fetch = |room: RoomId| {
            let tile = rooms.all[room].tile;
            let is_fetched = (matches!(tile, Tile::Item(_)) || is_prize(tile)) && !shunned.contains(&room);
            is_fetched.then_some(Task::Fetch(rooms.all[room].cell))
        };
        let mut tasks = VecDeque::new();
        let mut situation = Situation::new(rooms, shunned, |room| tasks.extend(fetch(room)));
        for &room in steps {
            let is_a_stone = situation.tile(rooms, room) == Tile::Item(Item::Stone);
            let shore = situation.border.clone();
            let mut fetches = Vec::new();
            let Some(entry) = situation.step(rooms, room, |room| fetches.extend(fetch(room))) else {
                continue;
            };
            let Some(spend) = entry.spends().next() else { continue };
            let mut cells = vec![rooms.all[room].cell];
            if matches!(spend, Spend::Launch | Spend::Landing) && !is_a_stone {
                cells = situation
                    .inside
                    .intersection(&shore)
                    .flat_map(|room| rooms.cells(room))
                    .copied()
                    .collect();
                cells.sort_unstable();
            }
            tasks.push_back(Task::Spend { spend, cells });
            tasks.extend(fetches);
        }
        Self { tasks }
    }

    pub fn fetches(&self) -> impl Iterator<Item = Cell> {
        self.tasks.iter().filter_map(|task| if let Task::Fetch(cell) = *task { Some(cell) } else { None })
    }

    /// Lists the rooms in which this way spends, on a map that may have changed since it was made.
    pub fn steps(&self, rooms: &Rooms) -> Vec<RoomId> {
        let room = |task: &Task| match task {
            Task::Spend { cells, .. } => rooms.at(*cells.first()?),
            Task::Fetch(_) => None,
        };
        self.tasks.iter().filter_map(room).collect()
    }

    /// Allows the supplies that this way spends before it next fetches something, and any use of trees and rafts.
    pub fn next_allowance(&self) -> Allowance {
        let mut allowance = Allowance::ANYTHING.with(Spend::Dynamite, 0).with(Spend::Stone, 0);
        for task in &self.tasks {
            let Task::Spend { spend, .. } = *task else { break };
            allowance[spend] = allowance[spend].saturating_add(1);
        }
        allowance
    }
}
