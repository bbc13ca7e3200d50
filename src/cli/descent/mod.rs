//! `hollow descent`

mod protocol;
mod report;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::ensure;
use clap::{ArgGroup, Args, value_parser};
use rayon::prelude::*;

use super::{output, windowed};
use crate::{
    descent::{
        RunStart,
        bots::{BotResults, DescentBot},
        check_lesson,
    },
    level::{descent::Descent, fresh_seed},
    level_file::{Library, Shared, Source, built_in_descent, is_a_code},
};

#[derive(Args)]
#[command(group(ArgGroup::new("windowless").multiple(true)))]
pub struct DescentArgs {
    /// A descent of your own, as a .ron file, or the code of a run, which may be in a file [default: the built-in one]
    file: Option<PathBuf>,
    /// The run's dice; with --bot, the first run's [default: fresh, or 0 for a bot]
    #[arg(long)]
    seed: Option<u64>,
    /// How hard the run is, from 1; the window offers only the ranks that you have opened
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..), requires = "windowless")]
    rank: u16,
    /// With no window, print each state as a line of JSON and read each choice as a line
    #[arg(long, group = "windowless")]
    json: bool,
    /// With --json, also tell for each choice in a hall how things would stand three turns on
    #[arg(long, requires = "json", conflicts_with = "bot")]
    forecasts: bool,
    /// Let a bot play, and print how it did
    #[arg(long, group = "windowless")]
    bot: Option<DescentBot>,
    /// How many runs the bot plays, on consecutive seeds
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u64).range(1..), requires = "bot")]
    runs: u64,
    /// Write each act's music into this folder as a WAV file, and play nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["windowless", "seed"])]
    music: Option<PathBuf>,
}

impl DescentArgs {
    pub fn execute(mut self, library: Library) -> anyhow::Result<()> {
        let descent = match self.file.as_deref().map(open).transpose()? {
            Some((descent, seed)) => {
                self.seed = self.seed.or(seed);
                descent
            }
            None => built_in_descent().clone(),
        };
        check_lesson(&descent)?;
        let rank = usize::from(self.rank);
        let highest = descent.highest_rank();
        ensure!(rank <= highest, "there is no rank {rank}: the highest of {} is {highest}", descent.name);
        let start = |seed| RunStart { seed, rank, is_daily: false };
        match (self.bot, self.music) {
            (Some(bot), _) => {
                let results = measure(bot, &descent, start(self.seed.unwrap_or(0)), self.runs);
                if self.json {
                    output::print_json(&results)
                } else {
                    output::print(&report::in_words(&results))
                }
            }
            (None, Some(folder)) => windowed::write_music(&descent, &folder),
            (None, None) if self.json => {
                protocol::play(descent, start(self.seed.unwrap_or_else(fresh_seed)), self.forecasts)
            }
            (None, None) => windowed::descent(library, descent, self.seed),
        }
    }
}

/// Opens a descent's file, or the code of a run, which may be in a file too and comes with its seed.
fn open(name: &Path) -> anyhow::Result<(Arc<Descent>, Option<u64>)> {
    let shared = if is_a_code(name) {
        Shared::from_code(&name.to_string_lossy())?
    } else {
        let source = Source::read(name)?;
        match source.code() {
            Some(shared) => shared?,
            None => return Ok((source.parse_descent()?, None)),
        }
    };
    let Shared::Run(run) = shared else {
        anyhow::bail!("that code is a level, not a run: open it with `hollow play`");
    };
    Ok((run.descent()?, Some(run.seed)))
}

fn measure(bot: DescentBot, descent: &Arc<Descent>, first: RunStart, runs: u64) -> BotResults {
    let bar = output::progress(runs);
    let play = |nth| {
        let results = bot.play_a_run(descent, RunStart { seed: first.seed.wrapping_add(nth), ..first });
        bar.inc(1);
        results
    };
    (0..runs).par_bridge().map(play).reduce(BotResults::default, BotResults::plus)
}
