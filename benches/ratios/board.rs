use std::{hint::black_box, sync::Arc, time::Instant};

use dragons_hollow::bench::{
    Forecast, Game, Level, Library, Monitor, Order, Source, give,
    keeper::{Keeper, Strength},
    warnings,
};

use crate::seconds;

/// On a map 250 cells wide, with pillars to walk round.
pub fn load_check_and_play(rows: usize, actors: usize) -> f64 {
    let row = |y: usize| {
        let cells: String =
            (0..249).map(|x| if x % 7 == 0 && (x + y) % 5 == 1 { '*' } else { ' ' }).collect();
        cells + "E"
    };
    let role = |nth: usize| {
        let (x, y) = (1 + 7 * (nth / rows) * 3, nth % rows);
        format!("(kind: {}, at: ({x}, {y})),\n", ["Timmy", "Dorc"][nth % 2])
    };
    let map: Vec<_> = (0..rows).map(row).collect();
    let cast: String = (0..actors).map(role).collect();
    let text = format!("Board(map: {map:#?}, cast: [{cast}])");
    seconds(|| {
        let source = Source::decode("large.ron", text.as_bytes()).unwrap();
        let level = Arc::new(source.parse().unwrap());
        black_box(warnings::check(&source, &level, &Monitor::default()));
        Game::new(&level, 0).step();
    })
}

/// In seconds, of the campaign's puzzles.
pub fn slowest_forecast() -> f64 {
    let forecast = |level| seconds(|| drop(black_box(Forecast::of(&level, 1, &[], &Monitor::default()))));
    shelf("campaign").map(forecast).fold(0.0, f64::max)
}

/// The strong keeper's, as a share of the arena's turn clock, over 20 matches on each.
pub fn slowest_decision() -> f64 {
    let mut slowest = 0.0_f64;
    for (arena, seed) in shelf("duels").flat_map(|arena| (0..20).map(move |seed| (arena.clone(), seed))) {
        let mut game = Game::new(&arena, seed);
        let mut keeper = Keeper::new(&arena, seed, Strength::Strong);
        let clock = f64::from(arena.duel.as_ref().unwrap().clock);
        while game.outcome().is_none() {
            let began = Instant::now();
            let placement = keeper.decide(&game);
            slowest = slowest.max(began.elapsed().as_secs_f64() / clock);
            if let Some(placement) = placement {
                give(&mut game, Order::Place(placement)).unwrap();
            }
            game.step();
        }
    }
    slowest
}

fn shelf(name: &str) -> impl Iterator<Item = Arc<Level>> {
    let library = Library::default();
    library.expand(name.as_ref()).unwrap().map(move |(name, _)| library.open(&name).unwrap())
}
