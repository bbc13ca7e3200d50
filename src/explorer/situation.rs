//! Where the explorer could go and what it would hold, after some spends. It is a state of the search over rooms.

use super::{
    rooms::{NEVER, RoomId, RoomSet, Rooms},
    spend::{WayIn, enter, stage},
};
use crate::pieces::{Item, Tile, Walker};

#[derive(Clone)]
pub struct Situation {
    /// Its bag holds everything inside that is harmless to pick up. It is afloat only if it is on a raft.
    pub walker: Walker,
    /// These rooms can be entered and left for nothing.
    pub inside: RoomSet,
    /// These rooms touch one that is inside, and could be entered only by spending.
    pub border: RoomSet,
    /// These rooms have become plain floor: their item is taken, their obstacle gone, or a stone laid there.
    changed: RoomSet,
    /// This is the least [`Room::to_prize`](super::rooms::Room::to_prize) of any room that has been inside.
    pub to_prize: u32,
    /// This counts the sticks and stones that still lie on the map.
    supplies_left: u32,
    has_found_the_cave: bool,
    /// These are the rooms that were entered by spending, in order.
    pub steps: Vec<RoomId>,
}

/// Two situations with the same key have the same future.
pub type SituationKey = (RoomSet, Option<RoomId>, usize);

impl Situation {
    /// Begins where the explorer is. The items in the `shunned` rooms are left where they lie. `reached` is told
    /// of each room as it comes inside.
    pub fn new(rooms: &Rooms, shunned: &[RoomId], reached: impl FnMut(RoomId)) -> Self {
        let Rooms { walker, supplies, .. } = *rooms;
        let mut situation = Self {
            walker: Walker { afloat: walker.afloat && walker.bag.raft, ..walker },
            inside: rooms.none(),
            border: rooms.none(),
            changed: rooms.none(),
            to_prize: if walker.bag.gold { 0 } else { NEVER },
            supplies_left: supplies,
            has_found_the_cave: false,
            steps: Vec::new(),
        };
        situation.changed.extend(shunned.iter().copied());
        situation.spread(rooms, rooms.at(walker.cell).expect("it stands somewhere"), reached);
        situation
    }

    pub fn tile(&self, rooms: &Rooms, room: RoomId) -> Tile {
        if self.changed.contains(room) { Tile::Floor } else { rooms.all[room].tile }
    }

    pub fn is_won(&self, rooms: &Rooms) -> bool {
        let is_home = rooms.home.is_some_and(|home| self.inside.contains(home));
        self.has_found_the_cave || (self.walker.bag.gold && is_home)
    }

    /// Whether even every stick and stone on the map would be too few.
    pub fn is_hopeless(&self) -> bool {
        self.to_prize > self.walker.bag.supplies() + self.supplies_left
    }

    pub fn key(&self) -> SituationKey {
        (self.changed.clone(), self.inside.minimum(), stage(&self.walker))
    }

    /// Works out how a room of the border would be entered.
    pub fn entry(&self, rooms: &Rooms, room: RoomId) -> Option<WayIn> {
        self.border.contains(room).then(|| enter(self.walker, self.tile(rooms, room))).flatten()
    }

    /// Enters a room of the border if it can, and returns how. `reached` is told of each room that comes inside.
    pub fn step(&mut self, rooms: &Rooms, room: RoomId, reached: impl FnMut(RoomId)) -> Option<WayIn> {
        let entry = self.entry(rooms, room)?;
        let tile = self.tile(rooms, room);
        if entry.is_a_voyage() {
            self.inside.clear();
            self.border.clear();
        }
        // An item is left for `spread` to pick up.
        if let Tile::Item(_) = tile {
            self.walker.afloat = false;
            self.walker.bag.raft = entry.walker.bag.raft;
        } else {
            self.walker = entry.walker;
            if tile.is_obstacle() || (tile == Tile::Water && !entry.walker.afloat) {
                self.changed.insert(room);
            }
        }
        self.walker.cell = rooms.all[room].cell;
        self.steps.push(room);
        self.spread(rooms, room, reached);
        Some(entry)
    }

    /// Brings a room inside, with all that lies freely beyond it.
    fn spread(&mut self, rooms: &Rooms, first: RoomId, mut reached: impl FnMut(RoomId)) {
        let mut waiting = vec![first];
        while let Some(room) = waiting.pop() {
            if self.inside.put(room) {
                continue;
            }
            self.border.remove(room);
            self.to_prize = self.to_prize.min(rooms.all[room].to_prize);
            let tile = self.tile(rooms, room);
            self.has_found_the_cave |= tile == Tile::Cave;
            if let Tile::Item(item) = tile {
                let is_a_new_tool = matches!(item, Item::Axe | Item::Key) && self.walker.bag.count(item) == 0;
                self.walker.bag.add(item);
                self.changed.insert(room);
                self.supplies_left -= u32::from(matches!(item, Item::Dynamite | Item::Stone));
                if is_a_new_tool {
                    waiting.extend(self.border.ones().filter(|&other| self.is_free(rooms, other, false)));
                }
            }
            reached(room);
            for &next in rooms.neighbours(room).iter().filter(|&&next| !self.inside.contains(next)) {
                if self.is_free(rooms, next, tile.is_wet()) {
                    waiting.push(next);
                } else {
                    self.border.insert(next);
                }
            }
        }
    }

    fn is_free(&self, rooms: &Rooms, room: RoomId, afloat: bool) -> bool {
        enter(Walker { afloat, ..self.walker }, self.tile(rooms, room)).is_some_and(|entry| entry.is_free())
    }
}
