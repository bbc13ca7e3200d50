//! Where to look next: the cell that shows the most that is worth seeing, for the fewest moves.

use super::{
    Belief, Intention,
    plan::Leg,
    route::{Label, MOVE, Router},
    w,
};
use crate::{
    grid::{Cell, Grid},
    pieces::{Bag, Item, SIGHT, Tile},
};

/// With no effort to spare, it looks only this much further than the first cell of any worth.
const SHORT_HORIZON: u32 = 12 * MOVE;

pub fn best_leg(belief: &Belief, bag: Bag, mut router: Router) -> Option<Leg> {
    let patience = w(10) as u64;
    let most_worth = (16 * w(0)).max(w(8)) as u64;
    let mut best: Option<(u64, Label)> = None;
    let mut visited = Grid::over(belief.seen, false);
    while let Some(label) = router.next() {
        let beats = |worth: u64| {
            best.is_none_or(|(most, old)| {
                worth * (u64::from(old.cost) + patience) > most * (u64::from(label.cost) + patience)
            })
        };
        let too_far =
            best.is_some_and(|(_, old)| !router.has_effort_left() && label.cost > old.cost + SHORT_HORIZON);
        if too_far || !beats(most_worth) {
            break;
        }
        if !std::mem::replace(&mut visited[label.cell], true) {
            let worth =
                (view_worth(belief, label.cell, label.afloat) + item_worth(belief, bag, label.cell)) as u64;
            if worth > 0 && beats(worth) {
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
        Some(Tile::Item(Item::Dynamite)) => w(6),
        Some(Tile::Item(tool @ (Item::Axe | Item::Key))) if bag.count(tool) == 0 => w(7),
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
        let (walkable, across) = (on_foot & bit(cell) != 0, by_water & bit(cell) != 0);
        if belief.is_past_the_edge(cell) {
            return i32::from(walkable || (across && afloat));
        }
        let access = match (walkable, across) {
            (true, _) => return if belief.land.contains(cell) { w(0) } else { w(0) * w(13) / 100 },
            (_, true) if afloat => w(1),
            (_, true) => w(2),
            _ => w(3),
        };
        let place = if belief.land.contains(cell) {
            100
        } else if belief.is_beyond(belief.land, cell) {
            w(5)
        } else if across && afloat {
            w(4)
        } else {
            w(15)
        };
        (access * place / 100).max(1)
    };
    from.around(SIGHT).cells().filter(|&cell| unseen & bit(cell) != 0).map(worth).sum()
}
