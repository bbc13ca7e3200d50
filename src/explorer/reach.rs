//! All that the explorer could get to, and would hold, after blasting some obstacles.

use std::collections::{HashMap, VecDeque, hash_map::Entry};

use fixedbitset::FixedBitSet;

use super::rooms::{RoomId, RoomKind, Rooms};
use crate::pieces::Bag;

/// How far past its allowance a search may go, to finish the step that it has begun.
pub const OVERDRAFT: i64 = 100_000;

#[derive(Clone)]
pub struct ReachableRooms {
    inside: RoomSet,
    /// The obstacles that stand next to a room inside, and so could be blasted next.
    bordering: RoomSet,
    /// The bag as it would be with everything inside picked up.
    pub bag: Bag,
    pub blasts: Vec<RoomId>,
}

/// A set of rooms has one bit for each [`RoomId`].
pub type RoomSet = FixedBitSet;

impl ReachableRooms {
    pub fn new(rooms: &Rooms, bag: Bag) -> Self {
        let none = RoomSet::with_capacity(rooms.all.len());
        let mut reach = Self { inside: none.clone(), bordering: none, bag, blasts: Vec::new() };
        reach.enter(rooms, rooms.start);
        reach
    }

    pub fn inside(&self) -> &RoomSet {
        &self.inside
    }

    pub fn holds(&self, room: RoomId) -> bool {
        self.inside.contains(room)
    }

    /// Returns what one more blast opens up, or `None` if the obstacle is out of reach or no dynamite is
    /// left.
    pub fn after_blasting(&self, rooms: &Rooms, obstacle: RoomId) -> Option<Self> {
        let dynamite = self.bag.dynamite.checked_sub(1).filter(|_| self.bordering.contains(obstacle))?;
        let mut next = Self { bag: Bag { dynamite, ..self.bag }, ..self.clone() };
        next.blasts.push(obstacle);
        next.enter(rooms, obstacle);
        Some(next)
    }

    fn enter(&mut self, rooms: &Rooms, first: RoomId) {
        let mut waiting = vec![first];
        while let Some(room) = waiting.pop() {
            if self.inside.contains(room) {
                continue;
            }
            self.inside.insert(room);
            self.bordering.remove(room);
            let had = self.bag;
            let loot = rooms.all[room].loot;
            self.bag = Bag {
                axe: had.axe || loot.axe,
                key: had.key || loot.key,
                gold: had.gold || loot.gold,
                dynamite: had.dynamite + loot.dynamite,
            };
            if (had.axe, had.key) != (self.bag.axe, self.bag.key) {
                let now_open = |&other: &RoomId| !bars(rooms, other, self.bag);
                waiting.extend(self.bordering.ones().filter(now_open));
            }
            for next in rooms.exits(room).filter(|&next| !self.inside.contains(next)) {
                if bars(rooms, next, self.bag) {
                    self.bordering.insert(next);
                } else {
                    waiting.push(next);
                }
            }
        }
    }
}

fn bars(rooms: &Rooms, room: RoomId, bag: Bag) -> bool {
    matches!(rooms.all[room].kind, RoomKind::Obstacle(tile) if !bag.can_enter(tile, false))
}

/// How many blasts lie between each obstacle and each target.
///
/// A cheapest way out of a reach crosses nothing that was blasted, so these numbers are the same
/// for every reach, and are worked out once for each target and set of tools.
pub struct Approaches<'a> {
    rooms: &'a Rooms,
    start: ReachableRooms,
    /// No more blasts than this are counted.
    horizon: u32,
    /// For a target, with or without the axe and the key, this lists each obstacle with the blasts from it to
    /// the target, fewest first. The obstacle's own blast is counted.
    tables: HashMap<(RoomId, bool, bool), Vec<(u32, RoomId)>>,
}

impl<'a> Approaches<'a> {
    pub fn new(rooms: &'a Rooms, start: ReachableRooms, horizon: u32) -> Self {
        Self { rooms, start, horizon, tables: HashMap::new() }
    }

    /// Returns the fewest blasts from `reach` to a target outside it, if at most `most`, and each obstacle
    /// that could be the first of them. Nothing is found once the overdraft is spent, which is what bounds
    /// the tables' memory.
    pub fn to(
        &mut self,
        target: RoomId,
        reach: &ReachableRooms,
        most: u32,
        effort: &mut i64,
    ) -> Option<(u32, Vec<RoomId>)> {
        let Self { rooms, start, horizon, tables } = self;
        let table = match tables.entry((target, reach.bag.axe, reach.bag.key)) {
            Entry::Occupied(table) => table.into_mut(),
            Entry::Vacant(_) if *effort < -OVERDRAFT => return None,
            Entry::Vacant(slot) => slot.insert(tabulate(rooms, start, target, reach.bag, *horizon, effort)),
        };
        let mut found: Option<(u32, Vec<RoomId>)> = None;
        let mut looked_at = 8;
        for &(blasts, obstacle) in table.iter() {
            if blasts > found.as_ref().map_or(most, |&(fewest, _)| fewest) {
                break;
            }
            looked_at += 1;
            if reach.bordering.contains(obstacle) {
                let (_, firsts) = found.get_or_insert((blasts, Vec::new()));
                firsts.push(obstacle);
            }
        }
        *effort -= looked_at / 8;
        found
    }
}

fn tabulate(
    rooms: &Rooms,
    start: &ReachableRooms,
    target: RoomId,
    bag: Bag,
    horizon: u32,
    effort: &mut i64,
) -> Vec<(u32, RoomId)> {
    let mut table = Vec::new();
    let mut met = start.inside.clone();
    let mut queue = VecDeque::from([(0, target)]);
    met.insert(target);
    while let Some((blasts, room)) = queue.pop_front().filter(|&(blasts, _)| blasts <= horizon) {
        *effort -= 1 + rooms.exit_count(room) as i64 / 16;
        if bars(rooms, room, bag) {
            table.push((blasts, room));
        }
        for earlier in rooms.entrances(room) {
            if !met.contains(earlier) {
                met.insert(earlier);
                if bars(rooms, earlier, bag) {
                    queue.push_back((blasts + 1, earlier));
                } else {
                    queue.push_front((blasts, earlier));
                }
            }
        }
    }
    table
}
