//! Helpers for the rules' tests.

mod any_game;
mod placed_hazards;
mod strategies;

pub use strategies::{any_level, any_level_with_triggers, any_placements};

use super::actor::Actor;
pub(super) use super::*;
pub(super) use crate::{
    grid::Cell,
    level::Level,
    pieces::{Hazard, Kind, Tile},
};

pub(super) fn game(fields: &str) -> Game {
    Game::new(&Level::of(fields), 0)
}

/// Plays a turn, and returns its news.
pub(super) fn step(game: &mut Game) -> Vec<News> {
    game.step();
    game.news().collect()
}

pub(super) fn actors(game: &Game) -> Vec<Actor> {
    let roster = game.resource::<Roster>();
    roster.actors().iter().map(|&actor| Actor::of(game.entity(actor)).unwrap()).collect()
}

pub(super) fn places(game: &Game) -> Vec<(i32, i32)> {
    actors(game).iter().map(|actor| (actor.cell.x, actor.cell.y)).collect()
}

pub(super) fn healths(game: &Game) -> Vec<i32> {
    actors(game).iter().map(|actor| actor.health.now).collect()
}

/// Returns each hit as its target's id and the damage.
pub(super) fn hits(news: &[News]) -> Vec<(u32, i32)> {
    let hit = |news: &News| match news {
        News::Hit(hit) => Some((hit.target.id, hit.damage)),
        _ => None,
    };
    news.iter().filter_map(hit).collect()
}

pub(super) fn fates(news: &[News]) -> Vec<(u32, Fate)> {
    let fate = |news: &News| match news {
        News::Gone { who, fate, .. } => Some((who.id, *fate)),
        _ => None,
    };
    news.iter().filter_map(fate).collect()
}

pub(super) fn place(game: &mut Game, placement: &str) -> Result<(), Refusal> {
    give(game, Order::Place(placement.parse().unwrap()))
}

#[test]
fn the_manuals_example_of_an_effect_is_the_real_one() {
    let (_, rest) = include_str!("../../../docs/architecture.md").split_once("```rust\n").unwrap();
    let (example, _) = rest.split_once("```").unwrap();
    assert!(include_str!("../effects/heal.rs").contains(example));
}
