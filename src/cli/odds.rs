//! `hollow odds`

use anyhow::Context;
use clap::{Args, value_parser};
use indicatif::HumanCount;
use serde_json::json;

use super::{OpenedSetup, SetupArgs, game_args::AnySetup, output, raid::RaidSetup};
use crate::{
    analysis::{
        Strategy,
        odds::{count_wins, with_placement},
        raids,
    },
    board::{Refusal, Script, ScriptChecker},
    grid::{Cell, Grid},
    level::Level,
    level_file::Library,
    pieces::{HazardDefinition, Span},
};

#[derive(Args)]
pub struct OddsArgs {
    #[command(flatten)]
    setup: SetupArgs,
    /// How many games to play [default: 10000, or 100 of a raid]
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The first game's seed; the others follow on
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Try this hazard in every place on turn 1, such as fireball or arrow-wall
    #[arg(long, value_name = "KIND")]
    map: Option<String>,

    /// How many to play at once; the result is the same [default: one a core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

impl OddsArgs {
    pub fn execute(self, library: &Library) -> anyhow::Result<()> {
        let Self { setup, games, seed, map, threads, json } = self;
        let setup = setup.open(library)?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into());
        let pool = pool.build().context("cannot start the threads")?;
        let OpenedSetup { level, strategy, .. } = match setup {
            AnySetup::Board(setup) => setup,
            AnySetup::Raid(RaidSetup { raid, pilot, ticks }, _) => {
                anyhow::ensure!(map.is_none(), "a raid has no odds map");
                let games = games.unwrap_or(100);
                let won = pool.install(|| {
                    let bar = output::progress(games);
                    raids::count_wins(&raid, pilot, ticks, (seed, games), || bar.inc(1))
                });
                return print_odds(&format!("{}, within {ticks} ticks", raid.name), won, games, json);
            }
        };
        let games = games.unwrap_or(10_000);
        if let Some(name) = map {
            let hazard = level
                .pieces
                .read_hazard(&name)
                .map_err(|why| anyhow::anyhow!("cannot map {name:?}: {why}"))?;
            let Strategy::Script(script) = &strategy else {
                anyhow::bail!("a duel has no odds map: a bot places its hazards")
            };
            return pool.install(|| chart(&level, script, hazard, (seed, games), json));
        }
        let won = pool.install(|| {
            let bar = output::progress(games);
            count_wins(&level, &strategy, seed, games, || bar.inc(1))
        })?;
        print_odds(&level.name, won, games, json)
    }
}

fn print_odds(name: &str, won: u64, games: u64, json: bool) -> anyhow::Result<()> {
    if json {
        return output::print_json(&json!({ "games": games, "won": won }));
    }
    // This is Wilson's 95% interval, which stays honest when all or none were won.
    let n = games as f64;
    let share = won as f64 / n;
    let z = 1.96_f64;
    let middle = share + z * z / (2.0 * n);
    let spread = z * (share * (1.0 - share) / n + (z / (2.0 * n)).powi(2)).sqrt();
    let [low, high] = [-spread, spread].map(|side| 100.0 * (middle + side).abs() / (1.0 + z * z / n));
    output::print(&format!(
        "{name}: won {} of {} games, {:.1}% (95% interval: {low:.1}% to {high:.1}%)\n",
        HumanCount(won),
        HumanCount(games),
        100.0 * share,
    ))
}

fn chart(
    level: &Level,
    script: &Script,
    hazard: &HazardDefinition,
    (seed, games): (u64, u64),
    json: bool,
) -> anyhow::Result<()> {
    let mut checker = ScriptChecker::new(level);
    let script_for = |placement| Some((placement, with_placement(&mut checker, script, placement)?));
    let tries: Vec<_> = hazard.sites(&level.map).filter_map(script_for).collect();
    anyhow::ensure!(!tries.is_empty(), "cannot map {}: {}", hazard.name.in_commands(), Refusal::NotInHand);
    let bar = output::progress(games.saturating_mul(tries.len() as u64));
    let mut shares = Vec::new();
    for (placement, script) in tries {
        let won = count_wins(level, &Strategy::Script(script), seed, games, || bar.inc(1))?;
        shares.push((100.0 * won as f64 / games as f64, placement));
        if json {
            bar.suspend(|| {
                output::print_json(
                    &json!({ "place": level.pieces.spell(placement), "games": games, "won": won }),
                )
            })?;
        }
    }
    drop(bar);
    if json {
        return Ok(());
    }
    let mut grid = Grid::over(level.map.area(), None);
    for &(share, placement) in &shares {
        grid[placement.cell] = Some(share);
    }
    let entry =
        |cell| grid[cell].map_or(format!("{:>4}", level.map[cell].symbol()), |share| format!("{share:>4.0}"));
    let columns = || 0..if hazard.span == Span::Row { 1 } else { grid.width() };
    let rows = 0..if hazard.span == Span::Column { 1 } else { grid.height() };
    let table: String = rows
        .map(|y| format!("{y:>3}{}\n", columns().map(|x| entry(Cell::new(x, y))).collect::<String>()))
        .collect();
    let (best, place) =
        shares.into_iter().max_by(|(one, _), (other, _)| one.total_cmp(other)).expect("it is not empty");
    output::print(&format!(
        "{}: percentage won of {} games, by the place of one {}\n   {}\n{table}The best is {}, with {best:.1}%.\n",
        level.name,
        HumanCount(games),
        hazard.name,
        columns().map(|x| format!("{x:>4}")).collect::<String>(),
        level.pieces.spell(place),
    ))
}
