//! Where to look next: the cell that shows the most that is worth seeing, for the fewest moves.

use super::{
    Belief, Intention,
    plan::Leg,
    route::{Label, MOVE, Router},
};
use crate::{
    grid::{Cell, Grid},
    pieces::{Bag, Item, SIGHT, Tile},
};

/// With no effort to spare, the search looks only this much further than the first cell of any worth.
const SHORT_HORIZON: u32 = 12 * MOVE;

/// This is added to every way's cost, so that a near cell of little worth does not always win.
const BASE_COST: u64 = 2 * MOVE as u64;

// An unseen cell is worth one of these four, by how it could be entered. They were tuned on generated maps.
const ON_FOOT: i32 = 100;
const UNDER_SAIL: i32 = 75;
const BEHIND_A_WALL: i32 = 45;
const ACROSS_WATER: i32 = 30;
/// A cell at sea, outside all the land seen so far, keeps this percentage of its worth.
const OPEN_SEA: i32 = 60;
/// A cell between the land and a known edge of the map keeps this percentage of its worth.
const RIM: i32 = 30;
const DYNAMITE: i32 = 9 * ON_FOOT;
const TOOL: i32 = 16 * ON_FOOT;
/// The search stops where even a cell of this worth would be too far to beat the best so far.
const MOST_WORTH: u64 = (TOOL + 2 * ON_FOOT) as u64;

pub fn best_leg(belief: &Belief, bag: Bag, mut router: Router) -> Option<Leg> {
    let mut best: Option<(u64, Label)> = None;
    let mut visited = Grid::over(belief.seen, false);
    while let Some(label) = router.next() {
        let beats = |worth: u64| {
            best.is_none_or(|(most, old)| {
                worth * (u64::from(old.cost) + BASE_COST) > most * (u64::from(label.cost) + BASE_COST)
            })
        };
        let too_far =
            best.is_some_and(|(_, old)| !router.has_effort_left() && label.cost > old.cost + SHORT_HORIZON);
        if too_far || !beats(MOST_WORTH) {
            break;
        }
        if !std::mem::replace(&mut visited[label.cell], true) {
            let worth =
                (view_worth(belief, label.cell, label.afloat) + item_worth(belief, bag, label.cell)) as u64;
            if worth > 0 && beats(worth) && router.allows_retreat(label) {
                best = Some((worth, label));
            }
        }
    }
    let (_, label) = best?;
    let item = belief.tile(label.cell).filter(|_| item_worth(belief, bag, label.cell) > 0);
    Some(router.leg(label, item.map_or(Intention::Scout, Intention::Fetch)))
}

fn item_worth(belief: &Belief, bag: Bag, cell: Cell) -> i32 {
    match belief.tile(cell) {
        Some(Tile::Item(Item::Dynamite)) => DYNAMITE,
        Some(Tile::Item(tool @ (Item::Axe | Item::Key))) if bag.count(tool) == 0 => TOOL,
        _ => 0,
    }
}

/// A set of the 25 cells in view, one bit each, in rows of 6 so that none wraps onto the next.
type Patch = u32;

fn view_worth(belief: &Belief, from: Cell, afloat: bool) -> i32 {
    if belief.unseen_around(from) == 0 {
        return 0;
    }
    let bit = |cell: Cell| -> Patch { 1 << ((cell.y - from.y + SIGHT) * 6 + cell.x - from.x + SIGHT) };
    let (mut unseen, mut dry, mut wet) = (0, 0, 0);
    for cell in from.around(SIGHT).cells() {
        match belief.tile(cell) {
            None => unseen |= bit(cell),
            Some(Tile::OffMap | Tile::Wall) => {}
            Some(Tile::Water) => wet |= bit(cell),
            Some(_) => dry |= bit(cell),
        }
    }
    let spread = |patch: Patch| patch | patch << 1 | patch >> 1 | patch << 6 | patch >> 6;
    let flood = |mut reached: Patch, open: Patch| {
        while spread(reached) & open & !reached != 0 {
            reached |= spread(reached) & open;
        }
        reached
    };
    let by_water = flood(bit(from), unseen | dry | wet);
    let on_foot =
        if afloat { flood(by_water & dry & spread(unseen), unseen) } else { flood(bit(from), unseen | dry) };

    let worth = |cell: Cell| {
        let walkable = on_foot & bit(cell) != 0;
        let across = by_water & bit(cell) != 0;
        if belief.is_past_the_edge(cell) {
            return i32::from(walkable || (across && afloat));
        }
        let access = match (walkable, across) {
            (true, _) => return ON_FOOT,
            (_, true) if afloat => UNDER_SAIL,
            (_, true) => ACROSS_WATER,
            _ => BEHIND_A_WALL,
        };
        let place = if belief.land.contains(cell) {
            100
        } else if belief.is_beyond(belief.land, cell) {
            RIM
        } else if across && afloat {
            OPEN_SEA
        } else {
            100
        };
        (access * place / 100).max(1)
    };
    from.around(SIGHT).cells().filter(|&cell| unseen & bit(cell) != 0).map(worth).sum()
}
