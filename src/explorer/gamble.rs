//! What to spend when no way is known to win: whatever shows the most, and leaves the explorer best off.

use super::{
    Belief, crossing,
    rooms::{RoomId, RoomSet, Rooms},
    scout,
    search::{Breadth, SpendSearch, wealth},
    situation::Situation,
    spend::Spend,
    way::WinningWay,
};
use crate::pieces::{Item, Tile};

// These are in hundredths of a stick or a stone, as wealth is.
/// Ground that leads on into the unseen is worth this much more than a look over a wall.
const NEW_GROUND: i32 = 350;
const NEW_SEA: i32 = 300;
/// Needing one stick or stone fewer for the prize is worth less than having it, since it is good for nothing else.
const NEARER: i32 = 40;
/// Using up the last tree of a place costs this much. Among others, it costs a share of it.
const LAST_TREE: i32 = 120;
const MAROONED: i32 = 260;
/// A map with a door is likely to have its key, so dynamite is better spent on ground that has none.
const NEEDS_ONLY_A_KEY: i32 = 100;
/// A gamble that costs no more than this is as good as free.
const TRIFLE: i32 = 45;
/// So it is taken before any other.
const FOR_FREE: i32 = 400;

/// What could be seen from a room.
#[derive(Clone, Copy, Default)]
struct RoomOutlook {
    /// This counts the unseen cells that could be entered from the room.
    openings: i32,
    /// This is the worth of the best view from it.
    view: i32,
}

/// A situation as a gamble, with the steps that lead to its first sight of something new.
struct Prospect {
    merit: i32,
    steps: usize,
    /// Whether it only gives a view, and leads to no ground or sea that goes on.
    is_blind: bool,
}

pub fn best(belief: &Belief, rooms: &Rooms, limit: i64, effort: &mut i64) -> Option<WinningWay> {
    let start = Situation::new(rooms, &[], |_| *effort -= 1);
    let (prospect, mut steps) = best_prospect(belief, rooms, &start, limit, effort)?;
    let lays_a_stone = start.walker.bag.stones > 0 && rooms.all[steps[0]].tile == Tile::Water;
    if prospect.is_blind && lays_a_stone {
        steps = crossing::best_stone(belief, rooms, &start, effort).map_or(steps, |room| vec![room]);
    }
    WinningWay::without_waste(rooms, &steps, &[], |situation| situation.steps == steps, effort)
}

/// Whether no gamble leads to any ground that has been seen.
pub fn would_be_blind(belief: &Belief, rooms: &Rooms, limit: i64, effort: &mut i64) -> bool {
    let start = Situation::new(rooms, &[], |_| *effort -= 1);
    best_prospect(belief, rooms, &start, limit, effort).is_none_or(|(prospect, _)| prospect.is_blind)
}

fn best_prospect(
    belief: &Belief,
    rooms: &Rooms,
    start: &Situation,
    limit: i64,
    effort: &mut i64,
) -> Option<(Prospect, Vec<RoomId>)> {
    let outlook = |room| {
        if start.inside.contains(room) { RoomOutlook::default() } else { outlook(belief, rooms, room) }
    };
    let outlooks: Vec<_> = (0..rooms.all.len()).map(outlook).collect();
    let rooms_with = |test: fn(&RoomOutlook) -> bool| -> RoomSet {
        (0..outlooks.len()).filter(|&room| test(&outlooks[room])).collect()
    };
    let openings = rooms_with(|outlook| outlook.openings > 0);
    let views = rooms_with(|outlook| outlook.view > 0);
    let open_ground: RoomSet = openings.ones().filter(|&room| rooms.all[room].tile == Tile::Floor).collect();
    let stones: Vec<_> = rooms.holding(Item::Stone).collect();
    let judge = Judge { rooms, start, outlooks: &outlooks, stones: &stones };

    let mut best: Option<(Prospect, Vec<RoomId>)> = None;
    let searches = [(Breadth::Trips, &open_ground), (Breadth::Steps, &open_ground), (Breadth::Trips, &views)];
    for (breadth, sights) in searches {
        let share = limit / searches.len() as i64;
        let mut search = SpendSearch::new(rooms, start, breadth, Some(sights), share);
        let mut work = 0;
        while let Some(situation) = search.advance() {
            if let Some(appraisal) = judge.appraise(&situation.steps, &mut work)
                && best.as_ref().is_none_or(|(best, _)| appraisal.merit > best.merit)
            {
                let steps = situation.steps[..appraisal.steps].to_vec();
                best = Some((appraisal, steps));
            }
            search.effort -= std::mem::take(&mut work);
        }
        *effort -= share - search.effort;
    }
    best
}

fn outlook(belief: &Belief, rooms: &Rooms, room: RoomId) -> RoomOutlook {
    let afloat = rooms.all[room].tile.is_wet();
    let mut outlook = RoomOutlook::default();
    for &cell in rooms.cells(room).iter().filter(|&&cell| belief.unseen_around(cell) > 0) {
        let is_an_opening = |next: &_| belief.tile(*next).is_none() && !belief.is_past_the_edge(*next);
        outlook.openings += cell.neighbours().into_iter().filter(is_an_opening).count() as i32;
        outlook.view = outlook.view.max(scout::view_worth(belief, &rooms.walker, cell, afloat));
    }
    outlook
}

struct Judge<'a> {
    rooms: &'a Rooms,
    start: &'a Situation,
    outlooks: &'a [RoomOutlook],
    stones: &'a [RoomId],
}

impl Judge<'_> {
    /// Returns `None` if the steps would show nothing new.
    fn appraise(&self, steps: &[RoomId], work: &mut i64) -> Option<Prospect> {
        let rooms = self.rooms;
        let mut situation = self.start.clone();
        *work += 8 + rooms.all.len() as i64 / 32;
        let (mut promise, mut tolls, mut travel) = (0, 0, 0);
        let mut first_sight = None;
        for (nth, &room) in steps.iter().enumerate() {
            let before = situation.walker;
            let (mut openings, mut view) = (0, 0);
            let entry = situation.step(rooms, room, |reached| {
                *work += 2;
                openings += self.outlooks[reached].openings;
                view = view.max(self.outlooks[reached].view);
            })?;
            // A stone laid in the sea touches the unseen, but it will take another to go on.
            let is_a_dead_end =
                rooms.all[room].tile != Tile::Floor && openings == self.outlooks[room].openings;
            let way_on = match (situation.walker.afloat, openings) {
                (_, 0) => 0,
                (true, _) => NEW_SEA,
                _ if is_a_dead_end => 0,
                _ => NEW_GROUND + 10 * openings.min(8),
            };
            if view > 0 {
                promise = promise.max(way_on + (view / 20).min(40));
                first_sight.get_or_insert(nth);
            }
            let wastes_a_tree = before.bag.raft && entry.spends().any(|spend| spend == Spend::Tree);
            if wastes_a_tree || entry.spends().any(|spend| spend == Spend::Launch) {
                tolls += LAST_TREE / (1 + self.trees_near(&situation, room));
            }
            if entry.spends().any(|spend| spend == Spend::Dynamite) && self.a_key_would_do(&situation) {
                tolls += NEEDS_ONLY_A_KEY;
            }
            if first_sight.is_none_or(|first| first == nth) {
                travel += before.cell.steps_to(situation.walker.cell);
            }
        }
        let stones_lying = self.stones.iter().filter(|&&stone| {
            situation.tile(rooms, stone) != Tile::Floor
                && !self.start.border.contains(stone)
                && situation.border.contains(stone)
        });
        let stones_lifted = self.stones.iter().filter(|&&stone| {
            situation.tile(rooms, stone) == Tile::Floor && self.start.border.contains(stone)
        });
        let stones = stones_lying.count() as i32 - stones_lifted.count() as i32;
        let loss = wealth(self.start) - wealth(&situation) - 100 * stones + tolls + self.peril(&situation)
            - self.peril(self.start);
        let steps = first_sight? + 1;
        let nearer = self.start.to_prize.saturating_sub(situation.to_prize).min(8) as i32;
        let merit = promise + NEARER * nearer - loss - travel.min(60) - 2 * steps.min(20) as i32
            + if loss <= TRIFLE { FOR_FREE } else { 0 };
        Some(Prospect { merit, steps, is_blind: promise < NEW_SEA })
    }

    /// Whether a door leads from where the explorer is to ground that this situation has gained without a key.
    fn a_key_would_do(&self, situation: &Situation) -> bool {
        let is_gained = |room: RoomId| situation.inside.contains(room) && !self.start.inside.contains(room);
        let mut doors = self.start.border.ones().filter(|&room| self.rooms.all[room].tile == Tile::Door);
        !situation.walker.bag.key
            && doors.any(|door| {
                self.rooms
                    .neighbours(door)
                    .iter()
                    .any(|&room| is_gained(room) && self.rooms.all[room].tile == Tile::Floor)
            })
    }

    /// Counts the trees that still stand on the land beside a room, up to the few that matter.
    fn trees_near(&self, situation: &Situation, room: RoomId) -> i32 {
        const ENOUGH: i32 = 5;
        let mut met = self.rooms.none();
        let mut waiting = vec![room];
        let mut trees = 0;
        while let Some(room) = waiting.pop().filter(|_| trees < ENOUGH) {
            for &next in self.rooms.neighbours(room) {
                let tile = situation.tile(self.rooms, next);
                if tile != Tile::Water && situation.walker.bag.can_enter(tile, false) && !met.put(next) {
                    trees += i32::from(tile == Tile::Tree);
                    waiting.push(next);
                }
            }
        }
        trees.min(ENOUGH)
    }

    /// Prices being ashore and away from home, by what it will take to put to sea again.
    fn peril(&self, situation: &Situation) -> i32 {
        let is_home = self.rooms.home.is_some_and(|home| situation.inside.contains(home));
        let Some(here) = situation.inside.minimum().filter(|_| !is_home && !situation.walker.afloat) else {
            return 0;
        };
        match self.trees_near(situation, here) + i32::from(situation.walker.bag.raft) {
            0 => MAROONED,
            rafts => LAST_TREE / rafts,
        }
    }
}
