//! The explorer on maps that it was not tuned on: the share won, the moves, and the longest game's time.
//!
//! The maps are the generator's unfiltered drafts, which someone who knew the whole map could win.

use std::time::Instant;

use dragons_hollow::bench::hunts::{HuntKind, drafts, moves_to_win};

const SIZES: [(i32, i32); 6] = [(21, 15), (27, 19), (31, 21), (41, 25), (23, 23), (51, 31)];
const MAPS_A_KIND: usize = 300;

fn main() {
    for kind in [HuntKind::Islands, HuntKind::Maze, HuntKind::Vault] {
        let mut won = 0;
        let mut moves = 0;
        let mut slowest = 0.0_f64;
        for (seed, size) in (0..).zip(SIZES.into_iter().cycle()).take(MAPS_A_KIND) {
            let map = drafts(kind, size, seed).next().expect("there are drafts of every size");
            let began = Instant::now();
            if let Some(taken) = moves_to_win(&map) {
                won += 1;
                moves += taken;
            }
            slowest = slowest.max(began.elapsed().as_secs_f64());
        }
        println!("{kind:?}: won {won} of {MAPS_A_KIND} in {moves} moves; the slowest took {slowest:.2} s");
    }
}
