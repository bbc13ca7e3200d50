//! `hollow descent`

mod content;
mod protocol;
mod report;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::ensure;
use clap::{ArgGroup, Args, ValueEnum, value_parser};
use rayon::prelude::*;

use super::{output, windowed};
use crate::{
    descent::{
        bots::{BotResults, DescentBot, Drafting, trials::Trials},
        check_lesson,
    },
    level::{
        descent::{Descent, RunStart},
        fresh_seed, printable,
    },
    level_file::{Library, Pack, Shared, built_in_descent},
};

const MOST_HALLS_ON_TRIAL: u64 = 100_000;

#[derive(Args)]
#[command(group(ArgGroup::new("windowless").multiple(true)))]
pub struct DescentArgs {
    /// Another descent: its file, its code or the pack that holds it. A run's code plays that run's seed [default: the built-in one]
    file: Option<PathBuf>,
    /// The run's dice; with --bot, the first run's [default: fresh, or 0 for a bot]
    #[arg(long)]
    seed: Option<u64>,
    /// How hard the run is, from 1; the window offers only the ranks that you have opened [default: 1]
    #[arg(long, value_parser = value_parser!(u16).range(1..), requires = "windowless")]
    rank: Option<u16>,
    /// The heroes, such as wren,odo; the window offers only those that you have earned [default: the first party]
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "windowless")]
    party: Vec<String>,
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
    /// The build that the bot drafts toward, or `random`, or `skip` to take no cards [default: a build for each seed]
    #[arg(long, value_name = "BUILD", requires = "bot")]
    draft: Option<String>,
    /// Instead of runs, let the bot try these on as many matched halls, for each build or for the one of --draft
    #[arg(long, requires = "bot", conflicts_with_all = ["rank", "party"])]
    trial: Option<Trial>,
    /// List the heroes, cards, relics, monsters, bosses and builds, and play nothing
    #[arg(long, conflicts_with_all = ["bot", "seed", "rank", "party", "forecasts", "music"])]
    content: bool,
    /// Write each act's music into this folder as a WAV file, and play nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["windowless", "seed"])]
    music: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Trial {
    /// Each card and each relic
    Pieces,
    /// Each pair of a build's cards
    Pairs,
}

impl DescentArgs {
    pub fn execute(self, library: Library) -> anyhow::Result<()> {
        let (descent, of_the_code) = match &self.file {
            Some(file) => open(file, &library)?,
            None => (built_in_descent().clone(), None),
        };
        check_lesson(&descent)?;
        let asked = self.seed.map(RunStart::from).or(of_the_code);
        let mut start =
            asked.clone().unwrap_or_else(|| if self.bot.is_some() { 0 } else { fresh_seed() }.into());
        start.rank = self.rank.map_or(start.rank, usize::from);
        if !self.party.is_empty() {
            start.heroes.clone_from(&self.party);
        }
        start.party_in(&descent)?;
        match (self.bot, &self.music) {
            _ if self.content => content::print(&descent, self.json),
            (Some(bot), _) => self.measure(bot, &descent, &start),
            (None, Some(folder)) => windowed::write_music(&descent, folder),
            (None, None) if self.json => protocol::play(descent, start, self.forecasts),
            (None, None) => windowed::descent(library, self.file, descent, asked),
        }
    }

    fn measure(&self, bot: DescentBot, descent: &Arc<Descent>, first: &RunStart) -> anyhow::Result<()> {
        let drafting =
            self.draft.as_ref().map_or(Ok(Drafting::Usual), |name| Drafting::named(name, descent))?;
        let seeds = (0..self.runs).map(|nth| first.seed.wrapping_add(nth));
        if let Some(trial) = self.trial {
            ensure!(self.runs <= MOST_HALLS_ON_TRIAL, "a trial may have at most {MOST_HALLS_ON_TRIAL} halls");
            return self.try_out(trial, drafting, &Trials { bot, descent, seeds: seeds.collect() });
        }
        let bar = output::progress(self.runs);
        let play = |seed| {
            let results = bot.play_a_run(descent, RunStart { seed, ..first.clone() }, drafting);
            bar.inc(1);
            results
        };
        let results = seeds.par_bridge().map(play).reduce(BotResults::default, BotResults::plus);
        drop(bar);
        if self.json {
            output::print_json(&report::as_json(&results))
        } else {
            output::print(&report::in_words(&results))
        }
    }

    /// Prints a line for each thing that was tried, as each build is done with.
    fn try_out(&self, trial: Trial, drafting: Drafting, trials: &Trials) -> anyhow::Result<()> {
        let builds = match drafting {
            Drafting::Toward(place) => &trials.descent.builds[place..=place],
            Drafting::Usual => &trials.descent.builds,
            Drafting::Skip | Drafting::Random => anyhow::bail!("with --trial, --draft must name a build"),
        };
        ensure!(!builds.is_empty(), "a trial is of a descent's `builds`, and this one names none");
        for build in builds {
            let results = match trial {
                Trial::Pieces => trials.of_pieces(build),
                Trial::Pairs => trials.of_pairs(build),
            };
            for result in results {
                if self.json {
                    output::print_json(&result)?
                } else {
                    output::print(&report::on_a_trial(&result))?
                }
            }
        }
        Ok(())
    }
}

/// Opens a descent, with the start that its code asks for if it has one.
fn open(name: &Path, library: &Library) -> anyhow::Result<(Arc<Descent>, Option<RunStart>)> {
    if let Some(pack) = library.whole_pack(name)? {
        return Ok((the_descent_in(pack)?, None));
    }
    match library.shared(name)? {
        Shared::Run(run) => Ok((run.descent()?, Some(run.start))),
        Shared::Start(start) => Ok((built_in_descent().clone(), Some(start))),
        shared => {
            let game = shared.into_game()?;
            Ok((game.source.parse_descent()?, game.seed.map(RunStart::from)))
        }
    }
}

fn the_descent_in(pack: Pack) -> anyhow::Result<Arc<Descent>> {
    let sources = pack.into_sources().filter_map(|(name, source)| Some((name, source.ok()?)));
    match &sources.filter(|(_, source)| source.is_a_descent()).take(2).collect::<Vec<_>>()[..] {
        [] => anyhow::bail!("that pack has no descent: `hollow play` opens it"),
        [(_, source)] => Ok(source.parse_descent()?),
        [(name, _), ..] => {
            anyhow::bail!(
                "that pack has several descents: name one, such as {}",
                printable(&name.to_string_lossy())
            )
        }
    }
}
