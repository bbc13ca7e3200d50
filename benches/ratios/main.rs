//! What `scripts/bench` cannot time from outside. It prints one figure: the one that is named.

mod board;
mod descent;
#[path = "../../tests/game/relay.rs"]
#[expect(dead_code, reason = "only the tests cut the connection")]
mod relay;
mod saucer;

use std::time::Instant;

fn main() {
    let figure = match std::env::args().nth(1).as_deref() {
        Some("saucer-tick") => saucer::tick(10_000) / saucer::tick(1_000),
        Some("saucer-bytes") => saucer::bytes_a_second(&std::env::args().nth(2).expect("a level")),
        Some("large-level") => board::load_check_and_play(240, 2_000) / board::load_check_and_play(24, 200),
        Some("forecast") => board::slowest_forecast(),
        Some("hall") => descent::slowest_hall(),
        Some("hall-forecast") => descent::slowest_forecast(),
        Some("same-halls") => descent::share_of_halls_that_differ(),
        Some("wounds") => descent::wins_when_wounded(),
        Some("steering") => descent::wins_by_steering(),
        Some("keeper") => board::slowest_decision(),
        other => return eprintln!("no figure is named {other:?}: run scripts/bench"),
    };
    println!("{figure}");
}

/// The fastest of a few runs, which is the one least disturbed by other work.
fn seconds(mut work: impl FnMut()) -> f64 {
    let run = |_| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64()
    };
    (0..7).map(run).fold(f64::MAX, f64::min)
}
