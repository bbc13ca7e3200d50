//! Where to lay a stone when no land is in sight to lay it toward.
//!
//! The explorer imagines every round island that could lie in the unseen without covering any water that it has seen.
//! Given that the map can be won, one of those is within reach of its stones. It lays the stone that keeps the most of them so.

use super::{
    Belief,
    rooms::{RoomId, Rooms},
    situation::Situation,
};
use crate::{grid::Cell, pieces::Tile};

const RADII: [i32; 3] = [2, 3, 4];
/// More stones than this would reach islands in any direction.
const FURTHEST: i32 = 8;
// An island counts so many times over for each of these. They were fitted on generated maps.
const GLIMPSED: i64 = 300;
const TAKES_EVERY_STONE: i64 = 3;
const WASTES_NO_STONE: i64 = 4;

struct Island {
    middle: Cell,
    radius: i32,
    /// This is how likely it is beside the others.
    weight: i64,
}

impl Island {
    fn covers(radius: i32, offset: Cell) -> bool {
        offset.x.pow(2) + offset.y.pow(2) <= radius.pow(2) + 1
    }

    fn cells(middle: Cell, radius: i32) -> impl Iterator<Item = Cell> {
        middle.around(radius).cells().filter(move |&cell| Self::covers(radius, cell - middle))
    }

    /// Counts the stones that lead to it, the one in this cell included.
    fn stones_from(&self, cell: Cell) -> i32 {
        let (x, y) = ((cell.x - self.middle.x).abs(), (cell.y - self.middle.y).abs());
        let half_width = |row: i32| (self.radius.pow(2) + 1 - row * row).isqrt();
        (0..=self.radius).map(|row| (y - row).abs() + (x - half_width(row)).max(0)).min().unwrap_or(0).max(1)
    }
}

/// Returns the water in which to lay the next stone, if any island could be reached.
pub fn best_stone(belief: &Belief, rooms: &Rooms, start: &Situation, effort: &mut i64) -> Option<RoomId> {
    let stones = (start.walker.bag.stones as i32).min(FURTHEST);
    let shore: Vec<_> = start.border.ones().filter(|&room| rooms.all[room].tile == Tile::Water).collect();
    let cell_of = |room: RoomId| rooms.all[room].cell;
    let mut chances = vec![0; shore.len()];
    let mut needs = Vec::new();
    for island in islands(belief, rooms, start, stones, effort) {
        needs.clear();
        needs.extend(shore.iter().map(|&room| island.stones_from(cell_of(room))));
        *effort -= shore.len() as i64 / 4;
        let Some(&fewest) = needs.iter().min().filter(|&&fewest| fewest <= stones) else { continue };
        // A map seldom has stones to spare: either all of them are for this crossing, or the rest are for the next.
        let weight = island.weight * if fewest == stones { TAKES_EVERY_STONE } else { 1 };
        for (chance, &need) in chances.iter_mut().zip(&needs).filter(|&(_, &need)| need <= stones) {
            *chance += weight * if need == fewest { WASTES_NO_STONE } else { 1 };
        }
    }
    let merit = |&(room, chance): &(RoomId, i64)| (chance, -cell_of(room).steps_to(rooms.walker.cell));
    shore
        .iter()
        .copied()
        .zip(chances)
        .filter(|&(_, chance)| chance > 0)
        .max_by_key(merit)
        .map(|(room, _)| room)
}

fn islands(belief: &Belief, rooms: &Rooms, start: &Situation, stones: i32, effort: &mut i64) -> Vec<Island> {
    let mut islands = Vec::new();
    for radius in RADII {
        for middle in belief
            .land
            .grown(stones + radius + 1)
            .cells()
            .filter(|&cell| belief.tile(cell) != Some(Tile::Water))
        {
            *effort -= 1;
            // Land that has been seen, and cannot be reached, is likely to be a part of more.
            let mut glimpsed = 0;
            let mut is_possible = |cell| match belief.tile(cell) {
                None => !belief.is_past_the_edge(cell),
                Some(Tile::Water | Tile::OffMap | Tile::SteppingStone) => false,
                Some(_) => {
                    glimpsed += 1;
                    rooms.at(cell).is_none_or(|room| !start.inside.contains(room))
                }
            };
            if Island::cells(middle, radius).all(&mut is_possible) && belief.tile(middle).is_none() {
                let weight = if glimpsed > 0 { GLIMPSED } else { 1 };
                islands.push(Island { middle, radius, weight });
            }
        }
    }
    islands
}
