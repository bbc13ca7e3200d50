//! Treasure hunts made from a seed.

mod builder;
mod islands;
mod maze;
mod vault;

use std::sync::Arc;

use builder::MapBuilder;

use crate::{
    board::{Game, Outcome},
    level::Level,
    level_file::Source,
    pieces::Dice,
};

/// Every kind of hunt fits in a map of this width and height.
pub const SMALLEST_SIDE: i32 = 11;

/// The generator gives up after this many attempts, which is far more than any kind needs at any size.
const MOST_ATTEMPTS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum HuntKind {
    /// Boats, lakes, and tools behind one another's locks
    Islands,
    /// Corridors with trees and doors in them
    Maze,
    /// Rock with just enough dynamite in it, to be spent in the right order
    Vault,
}

/// Yields `.in` maps, each of which could be won by someone who knew all of it.
pub fn drafts(kind: HuntKind, (width, height): (i32, i32), seed: u64) -> impl Iterator<Item = String> {
    let mut dice = Dice::new(seed);
    let draw = match kind {
        HuntKind::Islands => islands::draw,
        HuntKind::Maze => maze::draw,
        HuntKind::Vault => vault::draw,
    };
    let attempt = move || {
        let mut builder = MapBuilder::new(width, height, dice.split());
        draw(&mut builder)?;
        builder.finish()
    };
    std::iter::repeat_with(attempt).take(MOST_ATTEMPTS).flatten()
}

/// Returns the first draft that the explorer wins, seeing only its views.
pub fn generate(kind: HuntKind, size: (i32, i32), seed: u64) -> Option<String> {
    drafts(kind, size, seed).find(|map| moves_to_win(map).is_some())
}

pub fn moves_to_win(map: &str) -> Option<u32> {
    let level: Level = Source::new("hunt.in", map.into()).parse().ok()?;
    let mut game = Game::without_news(&Arc::new(level), 0);
    (game.finish() == Outcome::Won).then(|| game.turn())
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    #[test]
    fn every_kind_comes_in_the_size_asked_for_and_by_its_seed() {
        for &kind in HuntKind::value_variants() {
            for (width, height) in [(SMALLEST_SIDE, SMALLEST_SIDE), (80, SMALLEST_SIDE), (12, 30)] {
                let map = generate(kind, (width, height), 1).unwrap();
                assert_eq!(
                    map.lines().map(str::len).collect::<Vec<_>>(),
                    vec![width as usize; height as usize]
                );
                assert_eq!(map, generate(kind, (width, height), 1).unwrap());
                assert_ne!(map, generate(kind, (width, height), 2).unwrap());
            }
        }
    }

    #[test]
    fn the_explorer_wins_nearly_every_draft() {
        for &kind in HuntKind::value_variants() {
            let won = drafts(kind, (27, 19), 5).take(40).filter(|map| moves_to_win(map).is_some()).count();
            assert!(won >= 39, "{kind:?}: {won} of 40");
        }
    }
}
