//! Dragon's Hollow. A module imports only from those listed below it; see `docs/architecture.md`.
//!
//! What the project promises is its command line and its file formats, not this library.

#![cfg_attr(
    any(not(feature = "window"), target_family = "wasm"),
    allow(dead_code, unused_imports, reason = "these builds use only a part; the full one reports the rest")
)]

#[cfg(not(target_family = "wasm"))]
mod cli;

#[cfg(feature = "window")]
mod window;

#[cfg(not(target_family = "wasm"))]
mod marking;

mod net;

mod descent;

mod analysis;

mod level_file;

mod board;

mod saucer;

mod explorer;

mod level;

mod pieces;

mod grid;

mod files;

#[cfg(not(target_family = "wasm"))]
pub use cli::main;
#[cfg(target_family = "wasm")]
pub use window::show_panics_on_the_page;

/// What `benches/` times from inside.
#[cfg(not(target_family = "wasm"))]
pub mod bench {
    #[cfg(feature = "window")]
    pub use crate::window::{Opening, prepare};
    pub use crate::{
        analysis::{Monitor, forecast::Forecast, hunts, keeper, warnings},
        board::{Game, Order, give},
        descent::{Decision, HallRequest, Party, Run, bots::DescentBot},
        level::Level,
        level_file::{Library, Shared, SharedGame, Source, built_in_descent},
        pieces::{Dice, Edition},
        saucer::{Controls, Flight, Seat},
    };
}

/// Said wherever a window cannot be opened.
const NO_WINDOW_NEEDED: &str = "these commands need no display: run, odds, check, share, solve, generate, bounty, agent, tournament, \
     descent with --json or --bot, and saucer and duel with --headless";

/// Settings for a property test that tries the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
