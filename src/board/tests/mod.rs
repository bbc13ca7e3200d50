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

/// Returns a hero's first steps from (0, 2) in an open field, which has a Sentinel at (6, 0).
pub(super) fn walk<const TURNS: usize>(gait: &str, hazards: &str) -> [(i32, i32); TURNS] {
    let mut game = game(&format!(
        r#"map: ["        E", "         ", "         ", "         ", "         "], hazards: [{hazards}],
           cast: [(kind: Timmy, at: (0, 2), gait: {gait}), (kind: Sentinel, at: (6, 0))],
           define: (hazards: [(name: Spark, lasts: 2), (name: Tonic, shape: ["0"], fire: false, behaviours: [Heals(1)])])"#
    ));
    [(); TURNS].map(|()| {
        game.step();
        places(&game)[0]
    })
}

/// Returns where three Sentinels stand once a hazard at (2, 2) has done this to each of them.
pub(super) fn after_a_gust(effect: &str, span: &str) -> Vec<(i32, i32)> {
    let mut game = game(&format!(
        r#"map: ["      E", "       ", "       "], hazards: [(kind: Gust, at: (2, 2))],
           cast: [(kind: Sentinel, at: (1, 1)), (kind: Sentinel, at: (2, 2)), (kind: Sentinel, at: (3, 2)),
                  (kind: Timmy, at: (6, 2), gait: Guard)],
           define: (hazards: [(
               name: Gust, shape: ["0"], spans: {span}, behaviours: [When(Every(1), On(Everyone(Monsters), {effect}))],
           )])"#
    ));
    game.step();
    places(&game)[..3].to_vec()
}

/// Returns the gold after each of four turns, if a relic pays 1 for this trigger and that card is played first.
pub(super) fn gold_by_turn(trigger: &str, fields: &str, card: Option<&str>) -> [u32; 4] {
    let level = Level::of(&format!(
        r#"map: ["        E"], cast: [(kind: Timmy, at: (0, 0))], relics: [Wages], {fields},
           define: (
               relics: [(name: Wages, behaviours: [When({trigger}, Gold(1))])],
               hazards: [(name: Slow, delay: 1, lasts: 2), (name: Tonic, shape: ["0"], behaviours: [Heals(1)])],
           )"#
    ));
    let mut game = Game::new(&level, 0);
    if let Some(card) = card {
        give(&mut game, Order::Place(level.pieces.read_placement(card).unwrap())).unwrap();
    }
    [(); 4].map(|()| {
        game.step();
        game.resource::<Progress>().gold
    })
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
