//! `hollow odds`

use anyhow::Context;
use clap::{Args, value_parser};
use indicatif::HumanCount;
use serde_json::json;

use super::{Setup, output};
use crate::{analysis::odds::count_wins, level::Library};

#[derive(Args)]
pub struct Odds {
    #[command(flatten)]
    setup: Setup,
    /// How many games to play
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// The first game's seed; the others follow on
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many to play at once; the result is the same [default: one a core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

impl Odds {
    pub fn execute(self, library: &Library) -> anyhow::Result<()> {
        let Self { setup, games, seed, threads, json } = self;
        let (level, script) = setup.open(library)?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into());
        let pool = pool.build().context("cannot start the threads")?;
        let won = pool.install(|| {
            let bar = output::progress(games);
            count_wins(&level, &script, seed, games, || bar.inc(1))
        })?;
        if json {
            return output::print_json(&json!({ "games": games, "won": won }));
        }
        // Wilson's 95% interval, which stays honest when all or none were won.
        let (n, share, z) = (games as f64, won as f64 / games as f64, 1.96_f64);
        let middle = share + z * z / (2.0 * n);
        let spread = z * (share * (1.0 - share) / n + (z / (2.0 * n)).powi(2)).sqrt();
        let [low, high] = [-spread, spread].map(|side| 100.0 * (middle + side).abs() / (1.0 + z * z / n));
        output::print(&format!(
            "{}: won {} of {} games, {:.1}% (95% interval: {low:.1}% to {high:.1}%)\n",
            level.name,
            HumanCount(won),
            HumanCount(games),
            100.0 * share,
        ))
    }
}
