//! A best-first search over what to spend, and in what order.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

use super::{
    belief::is_prize,
    rooms::{RoomId, RoomSet, Rooms},
    situation::{Situation, SituationKey},
    survey::{Survey, Visit},
};
use crate::pieces::{Bag, Item, Tile};

/// Which spends a search tries. Each breadth finds more than the one before, and takes longer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Breadth {
    /// One whole trip to each thing that is worth having.
    Trips,
    /// Each first step of all the cheapest trips. This finds one tunnel or causeway that serves two ends.
    Steps,
    Everything,
}

/// Only the nearest few rooms that show something new are tried from one situation.
const MOST_SIGHTS: usize = 12;
/// A situation that is further from the prize than this is no worse for it.
const FAR: u32 = 1_000;

/// Measures how well off a situation is, in hundredths of a stick or a stone.
pub fn wealth(situation: &Situation) -> i32 {
    let bag = situation.walker.bag;
    let tools = u32::from(bag.axe) + u32::from(bag.key);
    100 * (bag.supplies() + 2 * tools) as i32
}

/// Yields each situation once, until its effort is spent. It goes on from the one that would have the most left
/// after paying its way to the prize.
pub struct SpendSearch<'a> {
    rooms: &'a Rooms,
    breadth: Breadth,
    /// These rooms are worth a trip for what could be seen from them. With none, the search is for a win alone.
    sights: Option<&'a RoomSet>,
    pub effort: i64,
    survey: Survey,
    met: HashSet<SituationKey>,
    situations: Vec<Option<Situation>>,
    queue: BinaryHeap<(i32, Reverse<usize>, Reverse<usize>)>,
    /// These trips are still to be tried from the situation beside them, the last first.
    untried: Vec<Vec<RoomId>>,
    parent: Situation,
    /// This has the rooms of each shore and sea that a voyage from the parent has already come to.
    voyaged: RoomSet,
    /// This is the index of the situation to yield next, if there is one.
    fresh: Option<usize>,
}

impl<'a> SpendSearch<'a> {
    pub fn new(
        rooms: &'a Rooms,
        start: &Situation,
        breadth: Breadth,
        sights: Option<&'a RoomSet>,
        effort: i64,
    ) -> Self {
        let mut search = Self {
            rooms,
            breadth,
            sights,
            effort,
            survey: Survey::new(rooms),
            met: HashSet::new(),
            situations: Vec::new(),
            queue: BinaryHeap::new(),
            untried: Vec::new(),
            parent: start.clone(),
            voyaged: rooms.none(),
            fresh: None,
        };
        search.consider(start.clone());
        search
    }

    /// Returns the next situation that has not been met before.
    pub fn advance(&mut self) -> Option<&Situation> {
        while self.fresh.is_none() {
            if self.effort <= 0 {
                return None;
            }
            if let Some(trip) = self.untried.pop() {
                self.take(&trip);
            } else {
                let (.., Reverse(index)) = self.queue.pop()?;
                self.parent = self.situations[index].take()?;
                self.voyaged.clear();
                self.untried = self.trips();
                self.untried.reverse();
            }
        }
        self.situations[self.fresh.take()?].as_ref()
    }

    fn take(&mut self, trip: &[RoomId]) {
        // One beach or one launch is as good as another that leads to the same rooms.
        if let [room] = *trip
            && self.voyaged.contains(room)
        {
            return;
        }
        let mut situation = self.parent.clone();
        let mut work = 8 + (self.rooms.all.len() / 32 + situation.steps.len() / 8) as i64;
        for &room in trip {
            let tile = situation.tile(self.rooms, room);
            let entry = situation.step(self.rooms, room, |_| work += 2);
            let is_plain = !tile.is_obstacle() && tile != Tile::Item(Item::Stone);
            if trip.len() == 1 && is_plain && entry.is_some_and(|entry| entry.is_a_voyage()) {
                self.voyaged.union_with(&situation.inside);
            }
        }
        self.effort -= work;
        self.consider(situation);
    }

    fn consider(&mut self, situation: Situation) {
        if (self.sights.is_none() && situation.is_hopeless()) || !self.met.insert(situation.key()) {
            return;
        }
        let index = self.situations.len();
        let progress = 2 * i32::from(situation.walker.bag.gold) - situation.to_prize.min(FAR) as i32;
        let promise = wealth(&situation) + 100 * progress;
        self.queue.push((promise, Reverse(situation.steps.len()), Reverse(index)));
        self.situations.push(Some(situation));
        self.fresh = Some(index);
    }

    /// Lists what to try from the parent.
    fn trips(&mut self) -> Vec<Vec<RoomId>> {
        let Self { rooms, ref parent, .. } = *self;
        let entries = parent.border.ones().filter_map(|room| Some((room, parent.entry(rooms, room)?)));
        let is_always_tried = |room: RoomId, is_a_voyage: bool| match self.breadth {
            Breadth::Everything => true,
            _ if is_a_voyage => !parent.tile(rooms, room).is_obstacle(),
            // The first steps toward a prize that is too far as yet may open a way to something else too.
            Breadth::Steps => rooms.all[room].to_prize < parent.to_prize,
            Breadth::Trips => false,
        };
        let always = entries.filter(|&(room, entry)| is_always_tried(room, entry.is_a_voyage()));
        let mut singles: Vec<_> = always.map(|(room, _)| room).collect();
        let mut trips = Vec::new();
        for bag in purses(parent.walker.bag).filter(|_| self.breadth != Breadth::Everything) {
            self.effort -= self.survey.run(rooms, parent, bag);
            let targets = targets(rooms, parent, &self.survey.visits, self.sights, self.breadth);
            match self.breadth {
                Breadth::Trips => trips.extend(targets.into_iter().map(|target| self.survey.trip(target))),
                _ => singles.extend(self.survey.first_steps(rooms, targets)),
            }
        }
        singles.sort_unstable();
        singles.dedup();
        trips.extend(singles.into_iter().map(|room| vec![room]));
        trips
    }
}

/// Lists the bag, and the bag without each of its supplies, since the cheapest trip may spend the wrong one.
fn purses(bag: Bag) -> impl Iterator<Item = Bag> {
    let has_both = bag.dynamite > 0 && bag.stones > 0;
    [bag, Bag { dynamite: 0, ..bag }, Bag { stones: 0, ..bag }].into_iter().take(if has_both { 3 } else { 1 })
}

/// Picks out the visits that are worth making.
fn targets(
    rooms: &Rooms,
    situation: &Situation,
    visits: &[Visit],
    sights: Option<&RoomSet>,
    breadth: Breadth,
) -> Vec<usize> {
    let bag = situation.walker.bag;
    let mut sights_left = MOST_SIGHTS;
    let mut wants_a_raft = !bag.raft;
    let mut wants_the_sea = !situation.walker.afloat;
    let mut is_wanted = |visit: &Visit| {
        let is_a_find = match situation.tile(rooms, visit.room) {
            tile if is_prize(tile) => !bag.gold,
            Tile::Item(tool @ (Item::Axe | Item::Key)) => bag.count(tool) == 0,
            Tile::Item(_) | Tile::Boat => true,
            Tile::Tree => visit.walker.bag.raft && std::mem::take(&mut wants_a_raft),
            Tile::Water => visit.walker.afloat && std::mem::take(&mut wants_the_sea),
            // Where there are rafts, it can pay just to join two pieces of land.
            Tile::Floor if breadth == Breadth::Steps && visit.walker.builds_rafts => true,
            _ => bag.gold && Some(visit.room) == rooms.home,
        };
        let is_a_sight =
            !is_a_find && sights_left > 0 && sights.is_some_and(|sights| sights.contains(visit.room));
        sights_left -= usize::from(is_a_sight);
        is_a_find || is_a_sight
    };
    (0..visits.len()).filter(|&index| is_wanted(&visits[index])).collect()
}
