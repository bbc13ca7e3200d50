//! The belief map with distance left out: stretches of land and water, and the single obstacles and
//! boats between them. That is all that matters to where dynamite should go.

use std::ops::Range;

use super::{Belief, belief::is_prize};
use crate::{
    grid::{Cell, Grid, breadth_first},
    pieces::{Bag, Tile, Walker},
};

pub type RoomId = usize;

#[derive(Clone, Copy, PartialEq)]
pub enum RoomKind {
    Land,
    Water,
    Boat,
    Obstacle(Tile),
    Unseen,
}

pub struct Room {
    pub kind: RoomKind,
    /// This is any one of the room's cells.
    pub cell: Cell,
    pub size: usize,
    /// The items that lie in the room. The emerald counts as gold.
    pub loot: Bag,
    exits: Range<usize>,
}

pub struct Rooms {
    pub all: Vec<Room>,
    pub start: RoomId,
    exits: Vec<RoomId>,
}

impl Rooms {
    pub fn new(belief: &Belief, walker: Walker, effort: &mut i64) -> Self {
        let area = belief.on_map.grown(3);
        let kind_of = |cell| match belief.tile(cell) {
            None => (!belief.is_past_the_edge(cell)).then_some(RoomKind::Unseen),
            Some(Tile::OffMap) => None,
            Some(Tile::Water) => Some(RoomKind::Water),
            Some(Tile::Boat) => Some(RoomKind::Boat),
            Some(tile) if walker.bag.can_enter(tile, false) => Some(RoomKind::Land),
            Some(tile) => Some(RoomKind::Obstacle(tile)),
        };
        // A cell's kind is taken out of this grid when the cell joins a room.
        let mut unclaimed = Grid::over(area, None);
        area.cells().for_each(|cell| unclaimed[cell] = kind_of(cell));
        let mut room_of = Grid::over(area, None);
        let mut all = Vec::new();
        // The cells of all the rooms are listed here, one room after another.
        let mut cells = Vec::with_capacity(area.cell_count());
        for first in area.cells() {
            let Some(kind) = unclaimed[first] else { continue };
            let begin = cells.len();
            let mut claim = |cell, _| {
                let belongs = unclaimed.at(cell) == Some(kind);
                if belongs {
                    unclaimed[cell] = None;
                    room_of[cell] = Some(all.len() as u32);
                }
                belongs
            };
            if matches!(kind, RoomKind::Boat | RoomKind::Obstacle(_)) {
                claim(first, 0);
                cells.push(first);
            } else {
                breadth_first(&mut cells, [first], Cell::neighbours, claim);
            }
            let mut loot = Bag::default();
            for &cell in &cells[begin..] {
                match belief.tile(cell) {
                    Some(tile) if is_prize(tile) => loot.gold = true,
                    Some(Tile::Item(item)) => loot.add(item),
                    _ => {}
                }
            }
            all.push(Room { kind, cell: first, size: cells.len() - begin, loot, exits: 0..0 });
        }
        *effort -= cells.len() as i64 / 2;

        let mut exits = Vec::new();
        let mut linked_to = vec![RoomId::MAX; all.len()];
        let mut cells = &cells[..];
        for (id, room) in all.iter_mut().enumerate() {
            let begin = exits.len();
            linked_to[id] = id;
            for cell in cells.split_off(..room.size).unwrap_or_default() {
                for other in cell.neighbours().into_iter().filter_map(|near| room_of.at(near)) {
                    if std::mem::replace(&mut linked_to[other as RoomId], id) != id {
                        exits.push(other as RoomId);
                    }
                }
            }
            room.exits = begin..exits.len();
        }
        Self { all, start: room_of[walker.cell].expect("it stands somewhere") as RoomId, exits }
    }

    /// Lists the rooms that can be entered from this one, including obstacles that must first be cleared.
    pub fn exits(&self, from: RoomId) -> impl Iterator<Item = RoomId> {
        self.touching(from).filter(move |&to| self.leads(from, to))
    }

    pub fn entrances(&self, to: RoomId) -> impl Iterator<Item = RoomId> {
        self.touching(to).filter(move |&from| self.leads(from, to))
    }

    /// Counts the rooms that touch this one, which bounds both its exits and its entrances.
    pub fn exit_count(&self, room: RoomId) -> usize {
        self.all[room].exits.len()
    }

    fn touching(&self, room: RoomId) -> impl Iterator<Item = RoomId> {
        self.exits[self.all[room].exits.clone()].iter().copied()
    }

    fn leads(&self, from: RoomId, to: RoomId) -> bool {
        match (self.all[from].kind, self.all[to].kind) {
            (RoomKind::Unseen, _) => false,
            (from, RoomKind::Water) => Bag::default().can_enter(Tile::Water, from == RoomKind::Boat),
            _ => true,
        }
    }
}
