//! The cheapest trips out of a situation with what is in the bag. They tell the search which spends are worth
//! trying.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    rooms::{RoomId, Rooms},
    situation::Situation,
    spend::{STAGES, Spend, enter, stage},
};
use crate::pieces::{Bag, Tile, Walker};

/// One way of coming to a room.
#[derive(Clone, Copy)]
pub struct Visit {
    pub room: RoomId,
    pub walker: Walker,
    /// This is what the last entry weighed. It is 0 if that was free.
    toll: u32,
    weight: u32,
    parent: Option<usize>,
}

/// A survey keeps its memory from one situation to the next.
pub struct Survey {
    /// The visits are listed cheapest first.
    pub visits: Vec<Visit>,
    /// This holds the index of the visit to each room at each stage of a voyage.
    index_of: Vec<[Option<u32>; STAGES]>,
    offered: Vec<Visit>,
    queue: BinaryHeap<Reverse<(u32, usize)>>,
}

/// Supplies are scarcer than trees, and so a trip would rather fell any number of those.
fn weight(spend: Spend) -> u32 {
    match spend {
        Spend::Dynamite | Spend::Stone => 1_000,
        Spend::Launch | Spend::Landing => 2,
        Spend::Tree | Spend::EmptyHands => 1,
    }
}

impl Survey {
    pub fn new(rooms: &Rooms) -> Self {
        let index_of = vec![[None; STAGES]; rooms.all.len()];
        Self { visits: Vec::new(), index_of, offered: Vec::new(), queue: BinaryHeap::new() }
    }

    /// Visits every room outside the situation that `bag` can pay the way to, and returns the work that it took.
    pub fn run(&mut self, rooms: &Rooms, situation: &Situation, bag: Bag) -> i64 {
        for visit in self.visits.drain(..) {
            self.index_of[visit.room] = [None; STAGES];
        }
        self.offered.clear();
        let offer_the_border = |survey: &mut Self, walker, parent| {
            for room in situation.border.ones() {
                survey.offer(rooms, situation, walker, room, parent);
            }
        };
        offer_the_border(self, Walker { bag, ..situation.walker }, None);
        let mut lacks_a_raft = !bag.raft;
        while let Some(Reverse((_, offer))) = self.queue.pop() {
            let visit = self.offered[offer];
            let slot = &mut self.index_of[visit.room][stage(&visit.walker)];
            if slot.is_some() {
                continue;
            }
            let index = self.visits.len();
            *slot = Some(index as u32);
            self.visits.push(visit);
            for &next in rooms.neighbours(visit.room).iter().filter(|&&next| !situation.inside.contains(next))
            {
                self.offer(rooms, situation, visit.walker, next, Some(index));
            }
            // The first raft can be carried back to any shore of the situation.
            if visit.walker.bag.raft && std::mem::take(&mut lacks_a_raft) {
                offer_the_border(self, visit.walker, Some(index));
            }
        }
        (situation.border.count_ones(..) + 2 * self.offered.len()) as i64
    }

    fn offer(
        &mut self,
        rooms: &Rooms,
        situation: &Situation,
        from: Walker,
        room: RoomId,
        parent: Option<usize>,
    ) {
        let tile = situation.tile(rooms, room);
        let Some(entry) = enter(from, tile) else { return };
        if self.index_of[room][stage(&entry.walker)].is_some() {
            return;
        }
        let toll = entry.spends().map(weight).sum();
        let weight = toll + parent.map_or(0, |parent| self.visits[parent].weight);
        // What is found on the way is left for the next trip, but for a stone that would stop a launch.
        let is_a_find =
            matches!(tile, Tile::Item(_)) && !entry.spends().any(|spend| spend == Spend::EmptyHands);
        let bag = if is_a_find { Bag { raft: entry.walker.bag.raft, ..from.bag } } else { entry.walker.bag };
        self.queue.push(Reverse((weight, self.offered.len())));
        self.offered.push(Visit { room, walker: Walker { bag, ..entry.walker }, toll, weight, parent });
    }

    /// Lists the rooms that must be entered by spending on the way to a visit.
    pub fn trip(&self, index: usize) -> Vec<RoomId> {
        let way_back =
            std::iter::successors(Some(&self.visits[index]), |visit| Some(&self.visits[visit.parent?]));
        let mut steps: Vec<_> = way_back.filter(|visit| visit.toll > 0).map(|visit| visit.room).collect();
        steps.reverse();
        steps
    }

    /// Lists each room of the border that begins one of the cheapest trips to any of these visits.
    pub fn first_steps(&self, rooms: &Rooms, mut waiting: Vec<usize>) -> Vec<RoomId> {
        let mut is_on_a_trip = vec![false; self.visits.len()];
        let mut firsts = Vec::new();
        while let Some(index) = waiting.pop() {
            if std::mem::replace(&mut is_on_a_trip[index], true) {
                continue;
            }
            let visit = self.visits[index];
            match visit.parent {
                Some(parent) => waiting.push(parent),
                None => firsts.push(visit.room),
            }
            let beside = rooms.neighbours(visit.room).iter().flat_map(|&room| self.index_of[room]).flatten();
            let is_as_cheap = |&other: &usize| self.visits[other].weight + visit.toll == visit.weight;
            waiting.extend(beside.map(|other| other as usize).filter(is_as_cheap));
        }
        firsts
    }
}
