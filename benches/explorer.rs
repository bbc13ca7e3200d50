//! The explorer on maps that it was not tuned on: the games won and lost, the moves, and the longest game's time.
//!
//! The maps are the generator's unfiltered drafts. They are winnable by construction for someone who knows the whole
//! map, and the explorer has no say in which are kept. Some can be won only by a lucky guess.

use std::time::Instant;

use dragons_hollow::bench::{
    Edition,
    hunts::{HuntKind, drafts, moves_to_win},
};
use strum::VariantArray;

const SIZES: [(i32, i32); 6] = [(21, 15), (27, 19), (31, 21), (41, 25), (23, 23), (51, 31)];
const MAPS_A_KIND: usize = 120;

fn main() {
    for &edition in Edition::VARIANTS {
        for kind in [HuntKind::Islands, HuntKind::Maze, HuntKind::Vault] {
            let mut lost = Vec::new();
            let mut moves = 0;
            let mut slowest = 0.0_f64;
            for (seed, size) in (0..).zip(SIZES.into_iter().cycle()).take(MAPS_A_KIND) {
                let draft = drafts(kind, edition, size, seed).next().expect("there are drafts of every size");
                let began = Instant::now();
                match moves_to_win(&draft.map, edition) {
                    Some(taken) => moves += taken,
                    None => lost.push(seed),
                }
                slowest = slowest.max(began.elapsed().as_secs_f64());
            }
            let won = MAPS_A_KIND - lost.len();
            println!(
                "{edition} {kind:?}: won {won} of {MAPS_A_KIND} in {moves} moves, the slowest in {slowest:.2} s; lost seeds {lost:?}"
            );
        }
    }
}
