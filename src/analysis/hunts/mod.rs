//! Treasure hunts made from a seed.

mod builder;
mod islands;
mod maze;
mod pioneer;
mod vault;

use std::sync::Arc;

use builder::MapBuilder;

use crate::{
    board::{Game, Outcome},
    level::Level,
    level_file::Source,
    pieces::{Action, Dice, Edition},
};

/// Every kind of hunt fits in a map of this width and height.
pub const SMALLEST_SIDE: i32 = 11;

/// The generator gives up after this many attempts, which is far more than any kind needs at any size.
const MOST_ATTEMPTS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum HuntKind {
    /// Seas and lakes to cross, and the gold locked up
    Islands,
    /// Corridors with trees and doors in them
    Maze,
    /// Chambers with just enough dynamite or stones in them, to be spent in the right order
    Vault,
}

/// A map that can be won.
pub struct HuntDraft {
    /// This is the text of a `.in` file.
    pub map: String,
    /// These win it, though not in the fewest moves.
    pub winning_actions: Vec<Action>,
}

/// Yields maps that are winnable by construction, for someone who knows the whole map.
pub fn drafts(
    kind: HuntKind,
    edition: Edition,
    (width, height): (i32, i32),
    seed: u64,
) -> impl Iterator<Item = HuntDraft> {
    let mut dice = Dice::new(seed);
    let draw = match kind {
        HuntKind::Islands => islands::draw,
        HuntKind::Maze => maze::draw,
        HuntKind::Vault => vault::draw,
    };
    let attempt = move || {
        let mut builder = MapBuilder::new(width, height, edition, dice.split());
        let stops = draw(&mut builder)?;
        builder.finish(&stops)
    };
    std::iter::repeat_with(attempt).take(MOST_ATTEMPTS).flatten()
}

/// Returns the first draft that the explorer wins, seeing only its views.
pub fn generate(kind: HuntKind, edition: Edition, size: (i32, i32), seed: u64) -> Option<String> {
    drafts(kind, edition, size, seed).map(|draft| draft.map).find(|map| moves_to_win(map, edition).is_some())
}

fn game(map: &str, edition: Edition) -> Option<Game> {
    let level: Level = Source::new("hunt.in", map.into()).parse().ok()?;
    Some(Game::without_news(&Arc::new(level.in_edition(edition).ok()?), 0))
}

pub fn moves_to_win(map: &str, edition: Edition) -> Option<u32> {
    let mut game = game(map, edition)?;
    (game.finish() == Outcome::Won).then(|| game.turn())
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;
    use strum::VariantArray;

    use super::*;
    use crate::board::{Order, give};

    fn kinds_and_editions() -> impl Iterator<Item = (HuntKind, Edition)> {
        HuntKind::value_variants()
            .iter()
            .flat_map(|&kind| Edition::VARIANTS.iter().map(move |&edition| (kind, edition)))
    }

    #[test]
    fn every_kind_comes_in_the_size_asked_for_and_by_its_seed() {
        for (kind, edition) in kinds_and_editions() {
            for (width, height) in [(SMALLEST_SIDE, SMALLEST_SIDE), (80, SMALLEST_SIDE), (12, 30)] {
                let generate = |seed| generate(kind, edition, (width, height), seed).unwrap();
                let map = generate(1);
                assert_eq!(
                    map.lines().map(str::len).collect::<Vec<_>>(),
                    vec![width as usize; height as usize]
                );
                assert_eq!(map, generate(1));
                assert_ne!(map, generate(2));
            }
        }
    }

    #[test]
    fn a_drafts_own_actions_win_it() {
        for (kind, edition) in kinds_and_editions() {
            for HuntDraft { map, winning_actions } in drafts(kind, edition, (25, 17), 3).take(8) {
                let mut game = game(&map, edition).unwrap();
                for action in winning_actions {
                    if game.outcome().is_none() {
                        give(&mut game, Order::Act { id: 0, action }).unwrap();
                        game.step();
                    }
                }
                assert_eq!(game.outcome(), Some(Outcome::Won), "{edition}:\n{map}");
            }
        }
    }

    #[test]
    fn the_explorer_wins_most_drafts() {
        for (kind, edition) in kinds_and_editions() {
            let drafts = drafts(kind, edition, (25, 17), 5).take(12);
            let won = drafts.filter(|draft| moves_to_win(&draft.map, edition).is_some()).count();
            assert!(won >= 8, "{kind:?} in {edition}: {won} of 12");
        }
    }
}
