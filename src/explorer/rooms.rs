//! The belief map with distance left out. A room is a stretch of open ground or of water, or else a single cell
//! that a spend or a pick-up could change. That is all that matters to what should be spent where.

use std::{collections::VecDeque, ops::Range};

use fixedbitset::FixedBitSet;

use super::{Belief, HOME, belief::is_prize};
use crate::{
    grid::{Cell, Grid, breadth_first},
    pieces::{Bag, Item, Tile, Walker},
};

pub type RoomId = usize;

/// A set of rooms has one bit for each [`RoomId`].
pub type RoomSet = FixedBitSet;

/// No count of supplies leads from such a room to the prize.
pub const NEVER: u32 = u32::MAX / 2;

pub struct Room {
    /// All ground that can be walked over for nothing counts as [`Tile::Floor`].
    pub tile: Tile,
    /// This is any one of the room's cells.
    pub cell: Cell,
    /// At least this many sticks and stones must be spent to go on from here to the prize.
    pub to_prize: u32,
    cells: Range<usize>,
    neighbours: Range<usize>,
}

pub struct Rooms {
    pub all: Vec<Room>,
    pub walker: Walker,
    pub home: Option<RoomId>,
    /// This counts the sticks and stones that lie on the map.
    pub supplies: u32,
    room_of: Grid<Option<u32>>,
    /// The cells of all the rooms are listed here, one room after another, and so are their neighbours.
    cells: Vec<Cell>,
    neighbours: Vec<RoomId>,
}

impl Rooms {
    pub fn new(belief: &Belief, walker: Walker, effort: &mut i64) -> Self {
        let best_case = belief.best_bag(walker);
        let has_a_boat = walker.afloat || belief.count(Tile::Boat) > 0;
        let can_sail = has_a_boat || best_case.raft;
        let room_tile = |cell| match belief.tile(cell)? {
            tile @ (Tile::Item(_) | Tile::Cave | Tile::Boat) => Some(tile),
            Tile::Water => (can_sail || best_case.stones > 0).then_some(Tile::Water),
            Tile::Tree if walker.builds_rafts => Some(Tile::Tree),
            Tile::Door if walker.builds_rafts => Some(Tile::Door),
            tile if walker.bag.can_enter(tile, false) => Some(Tile::Floor),
            tile @ (Tile::Tree | Tile::Door) => Some(tile),
            tile => (tile == Tile::Wall && best_case.dynamite > 0).then_some(tile),
        };
        let area = belief.on_map;
        // A cell's tile is taken out of this grid when the cell joins a room.
        let mut unclaimed = Grid::over(area, None);
        area.cells().for_each(|cell| unclaimed[cell] = room_tile(cell));
        let mut room_of = Grid::over(area, None);
        let mut all = Vec::new();
        let mut cells = Vec::with_capacity(area.cell_count());
        for first in area.cells() {
            let Some(tile) = unclaimed[first] else { continue };
            let begin = cells.len();
            let mut claim = |cell, _| {
                let belongs = unclaimed.at(cell) == Some(tile);
                if belongs {
                    unclaimed[cell] = None;
                    room_of[cell] = Some(all.len() as u32);
                }
                belongs
            };
            if tile == Tile::Floor || (tile == Tile::Water && best_case.stones == 0) {
                breadth_first(&mut cells, [first], Cell::neighbours, claim);
            } else {
                claim(first, 0);
                cells.push(first);
            }
            all.push(Room {
                tile,
                cell: first,
                to_prize: NEVER,
                cells: begin..cells.len(),
                neighbours: 0..0,
            });
        }
        *effort -= (area.cell_count() / 4 + cells.len()) as i64;

        let mut neighbours = Vec::new();
        let mut linked_to = vec![RoomId::MAX; all.len()];
        for (id, room) in all.iter_mut().enumerate() {
            let begin = neighbours.len();
            linked_to[id] = id;
            for cell in &cells[room.cells.clone()] {
                for other in cell.neighbours().into_iter().filter_map(|near| room_of.at(near)) {
                    if std::mem::replace(&mut linked_to[other as RoomId], id) != id {
                        neighbours.push(other as RoomId);
                    }
                }
            }
            room.neighbours = begin..neighbours.len();
        }
        let supplies = best_case.supplies() - walker.bag.supplies();
        let home = room_of.at(HOME).map(|room| room as RoomId);
        let mut rooms = Self { all, walker, home, supplies, room_of, cells, neighbours };
        rooms.measure_to_prize(best_case, can_sail);
        rooms
    }

    pub fn at(&self, cell: Cell) -> Option<RoomId> {
        self.room_of.at(cell).map(|room| room as RoomId)
    }

    pub fn cells(&self, room: RoomId) -> &[Cell] {
        &self.cells[self.all[room].cells.clone()]
    }

    pub fn neighbours(&self, room: RoomId) -> &[RoomId] {
        &self.neighbours[self.all[room].neighbours.clone()]
    }

    pub fn none(&self) -> RoomSet {
        RoomSet::with_capacity(self.all.len())
    }

    /// Lists the rooms in which an item lies.
    pub fn holding(&self, item: Item) -> impl Iterator<Item = RoomId> {
        (0..self.all.len()).filter(move |&room| self.all[room].tile == Tile::Item(item))
    }

    /// Fills in each room's [`Room::to_prize`], supposing that every tool in sight is at hand.
    fn measure_to_prize(&mut self, best_case: Bag, can_sail: bool) {
        let tools = Bag { stones: 0, raft: false, ..best_case };
        let prizes = (0..self.all.len()).filter(|&room| is_prize(self.all[room].tile));
        let mut queue: VecDeque<_> = prizes.map(|room| (room, 0)).collect();
        while let Some((room, to_prize)) = queue.pop_front() {
            if self.all[room].to_prize != NEVER {
                continue;
            }
            self.all[room].to_prize = to_prize;
            let is_free = tools.can_enter(self.all[room].tile, can_sail);
            for &earlier in self.neighbours(room).iter().filter(|&&other| self.all[other].to_prize == NEVER) {
                if is_free {
                    queue.push_front((earlier, to_prize));
                } else {
                    queue.push_back((earlier, to_prize + 1));
                }
            }
        }
    }
}
