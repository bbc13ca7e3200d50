//! Samples small enough for a test. `scripts/bench` plays the full 400 matches.

use std::sync::Arc;

use rayon::prelude::*;

use super::*;
use crate::{
    board::view_of,
    explorer::Mind,
    level_file::Library,
    pieces::{Tile, View},
};

const MATCHES: u64 = 30;

fn arenas() -> Vec<Arc<Level>> {
    let library = Library::default();
    let arenas: Vec<_> =
        library.expand("duels".as_ref()).unwrap().map(|(name, _)| library.open(&name).unwrap()).collect();
    assert!(arenas.len() >= 4);
    arenas
}

/// Returns the percentage of matches that the hero wins, when each of its views passes through `filter_view`.
fn heroes_share<K: FnMut(&mut Game)>(
    arena: &Arc<Level>,
    filter_view: fn(&mut View),
    keeper: impl Fn(u64) -> K + Sync,
) -> u64 {
    let play = |seed| {
        let mut game = Game::new(arena, seed);
        let mut mind = Mind::default();
        let mut keeper = keeper(seed);
        let id = arena.first_explorer().unwrap();
        while game.outcome().is_none() {
            keeper(&mut game);
            let mut view = view_of(&mut game, id).unwrap();
            filter_view(&mut view);
            mind.observe(&view);
            let action = mind.decide();
            give(&mut game, Order::Act { id, action }).unwrap();
            let walker = |game: &Game| hero(game).map(|(walker, ..)| walker);
            let before = walker(&game);
            game.step();
            // Frost or a Boulder may have kept the hero from moving.
            let is_a_move = matches!(action, Action::Forward | Action::Left | Action::Right);
            let was_held = is_a_move && walker(&game) == before;
            mind.follow(if was_held { Action::Wait } else { action }, mind.ahead());
        }
        u64::from(game.outcome() == Some(Outcome::Won))
    };
    100 * (0..MATCHES).into_par_iter().map(play).sum::<u64>() / MATCHES
}

fn against(arena: &Arc<Level>, filter_view: fn(&mut View), strength: Strength) -> u64 {
    heroes_share(arena, filter_view, |seed| {
        let mut keeper = Keeper::new(arena, seed, strength);
        move |game: &mut Game| {
            if let Some(placement) = keeper.decide(game) {
                give(game, Order::Place(placement)).unwrap();
            }
        }
    })
}

#[test]
fn stronger_keepers_win_more() {
    for arena in arenas() {
        let [random, weak, strong] = [Strength::Random, Strength::Weak, Strength::Strong]
            .map(|strength| against(&arena, |_| {}, strength));
        assert!(random > 80 && weak > strong, "{}: {random}, {weak}, {strong}", arena.name);
    }
}

#[test]
fn neither_running_blind_nor_waiting_out_every_fire_wins() {
    for arena in arenas() {
        let blind = against(&arena, |view| view.flares.clear(), Strength::Middle);
        let patient = against(&arena, |view| view.turns_left = None, Strength::Middle);
        assert!(blind < 35 && patient < 50, "{}: {blind}, {patient}", arena.name);
    }
}

#[test]
fn no_single_trick_wins_for_the_keeper() {
    type Trick = fn(&Terrain, Walker, Cell) -> Cell;
    let gold: Trick =
        |map, hero, _| map.iter().find(|&(_, &tile)| tile == Tile::GOLD).map_or(hero.cell, |(cell, _)| cell);
    let corridor: Trick = |map, hero, _| {
        let is_corridor = |cell: &Cell| {
            map[*cell].is_footing()
                && cell.neighbours().iter().filter(|&&near| map.at(near).is_footing()).count() == 2
        };
        map.area()
            .cells()
            .filter(is_corridor)
            .min_by_key(|&cell| (cell.distance(Cell::new(map.width() / 2, map.height() / 2)), cell))
            .unwrap_or(hero.cell)
    };
    let tricks = [
        ("gold", gold),
        ("home", |_, _, home| home),
        ("corridor", corridor),
        ("next cell", |_, hero, _| hero.ahead()),
    ];
    for (arena, (name, trick)) in arenas().iter().flat_map(|arena| tricks.map(|trick| (arena, trick))) {
        // This keeper places as soon as it can, as near to its target as it may, and among equals nearest to
        // the hero.
        let keeper = |game: &mut Game| {
            let (walker, _, home) = hero(game).unwrap();
            let target = trick(game.resource::<Terrain>(), walker, home);
            let card = game.resource::<Hand>().first().copied();
            let mut cells: Vec<_> = target.around(2).cells().collect();
            cells.sort_by_key(|cell| (cell.distance(target), cell.distance(walker.cell)));
            cells.into_iter().any(|cell| {
                card.is_none_or(|card| give(game, Order::Place(arena.pieces[card].at(cell))).is_ok())
            });
        };
        let share = heroes_share(arena, |_| {}, |_| keeper);
        assert!(share > 50, "{}, {name}: {share}", arena.name);
    }
}
