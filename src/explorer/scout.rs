//! Where to look next: the cell that shows the most that is worth seeing, for the fewest moves.

use super::{
    Belief, Intention,
    plan::Leg,
    route::{Label, MOVE, Router},
};
use crate::{
    grid::{Cell, Grid, breadth_first},
    pieces::{Item, SIGHT, Tile, Walker},
};

/// With no effort to spare, the search looks only this much further than the first cell of any worth.
const SHORT_HORIZON: u32 = 12 * MOVE;

/// This is added to every way's cost, so that a near cell of little worth does not always win.
const BASE_COST: u64 = 2 * MOVE as u64;

// An unseen cell is worth one of these, by how it could be entered. They were tuned on generated maps.
const ON_FOOT: i32 = 100;
const UNDER_SAIL: i32 = 75;
const BEHIND_A_WALL: i32 = 55;
const ACROSS_WATER: i32 = 30;
/// This is for a cell across water while no stone is known.
const OUT_OF_REACH: i32 = 15;
/// This is for a cell with only water beside it, which is most likely water too.
const OFFSHORE: i32 = 20;
/// A cell at sea, outside all the land seen so far, keeps this percentage of its worth.
const OPEN_SEA: i32 = 60;
/// A cell keeps this percentage if it is outside the land and is seen from the shore, or is near the map's edge.
const RIM: i32 = 30;
const SUPPLY: i32 = 9 * ON_FOOT;
const ENOUGH_SUPPLIES: i32 = 12;
const TOOL: i32 = 16 * ON_FOOT;
/// No view is worth more than this, since the cell that it is seen from was itself seen from nearby.
const BEST_VIEW: i32 = 14 * ON_FOOT;
/// The explorer fells trees on its way only while this many would be left on the same land.
const TREES_KEPT: u32 = 4;

pub fn best_leg(belief: &Belief, walker: &Walker, mut router: Router) -> Option<Leg> {
    let lying = [Item::Axe, Item::Key, Item::Dynamite, Item::Stone]
        .into_iter()
        .filter(|&item| belief.count(Tile::Item(item)) > 0);
    let most_worth = (BEST_VIEW
        + lying.map(|item| item_worth(walker, Some(Tile::Item(item)))).max().unwrap_or(0) / 2)
        as u64;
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
        if too_far || !beats(most_worth) {
            break;
        }
        let cell = label.walker.cell;
        if !std::mem::replace(&mut visited[cell], true) {
            let worth =
                view_worth(belief, walker, cell, label.walker.afloat) + item_worth(walker, belief.tile(cell));
            if worth > 0 && beats(worth as u64) && router.allows_retreat(label) {
                best = Some((worth as u64, label));
            }
        }
    }
    let (_, label) = best?;
    let item = belief.tile(label.walker.cell).filter(|&tile| item_worth(walker, Some(tile)) > 0);
    Some(router.leg(label, item.map_or(Intention::Scout, Intention::Fetch)))
}

fn item_worth(walker: &Walker, tile: Option<Tile>) -> i32 {
    match tile {
        Some(Tile::Item(Item::Dynamite)) => supply_worth(walker.bag.dynamite),
        Some(Tile::Item(Item::Stone)) if !walker.builds_rafts => supply_worth(walker.bag.stones),
        Some(Tile::Item(tool @ (Item::Axe | Item::Key))) if walker.bag.count(tool) == 0 => TOOL,
        _ => 0,
    }
}

/// Each stick or stone is worth less than the last. One that is passed by is still there if a plan should need it.
fn supply_worth(held: u32) -> i32 {
    SUPPLY * (ENOUGH_SUPPLIES - held as i32).max(0) / ENOUGH_SUPPLIES
}

/// Counts the trees that the explorer can fell on its way, and still have some for rafts.
pub fn spare_trees(belief: &Belief, walker: Walker, effort: &mut i64) -> u32 {
    const PLENTY: u32 = TREES_KEPT + 8;
    // The first tree is not lost, since it becomes the raft.
    let first = u32::from(!walker.bag.raft);
    if !walker.builds_rafts || !walker.bag.axe || walker.afloat || belief.count(Tile::Tree) == 0 {
        return 0;
    } else if belief.count(Tile::Tree) <= TREES_KEPT {
        return first;
    }
    let mut met = Grid::over(belief.seen, false);
    let mut land = Vec::new();
    let mut trees = 0;
    breadth_first(&mut land, [walker.cell], Cell::neighbours, |cell, _| {
        let Some(tile) = belief.tile(cell).filter(|&tile| walker.bag.can_enter(tile, false)) else {
            return false;
        };
        let is_new = trees < PLENTY && !std::mem::replace(&mut met[cell], true);
        trees += u32::from(is_new && tile == Tile::Tree);
        is_new
    });
    *effort -= land.len() as i64 / 2;
    trees.saturating_sub(TREES_KEPT).max(first)
}

/// A set of the 25 cells in view, one bit each, in rows of 6 so that none wraps onto the next.
type Patch = u32;

/// Returns the worth of what would come into view from a cell.
pub fn view_worth(belief: &Belief, walker: &Walker, from: Cell, afloat: bool) -> i32 {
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

    let has_stones = belief.best_bag(*walker).stones > 0;
    let is_offshore = |cell: Cell| {
        let beside = spread(bit(cell));
        beside & wet != 0 && beside & dry == 0
    };
    let worth = |cell: Cell| {
        let walkable = on_foot & bit(cell) != 0;
        let across = by_water & bit(cell) != 0;
        if belief.is_past_the_edge(cell) {
            return i32::from(walkable || (across && afloat));
        }
        let access = match (walkable, across) {
            (true, _) if !afloat && is_offshore(cell) => return OFFSHORE,
            (true, _) => return ON_FOOT,
            (_, true) if afloat => UNDER_SAIL,
            (_, true) if has_stones => ACROSS_WATER,
            (_, true) => OUT_OF_REACH,
            _ => BEHIND_A_WALL,
        };
        let place = match (across, afloat) {
            _ if belief.land.contains(cell) => 100,
            _ if belief.is_beyond(belief.land, cell) => RIM,
            (true, true) => OPEN_SEA,
            (true, false) => RIM,
            (false, _) => 100,
        };
        (access * place / 100).max(1)
    };
    from.around(SIGHT).cells().filter(|&cell| unseen & bit(cell) != 0).map(worth).sum()
}
