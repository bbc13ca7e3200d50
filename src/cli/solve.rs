//! `hollow solve`

use std::{path::PathBuf, sync::Arc};

use clap::Args;
use serde_json::json;

use super::{CommandStatus, check::counted, output};
use crate::{
    analysis::solver::{USUAL_EFFORT, solve},
    level_file::Library,
};

#[derive(Args)]
pub struct SolveArgs {
    /// A .ron or .in file, a built-in level's name, or a code
    level: PathBuf,

    /// The dice [default: a code's, else the level's own, else 0]
    #[arg(long)]
    seed: Option<u64>,

    /// Every answer at par, not just the first
    #[arg(long)]
    all: bool,

    /// Give up after as much work as this many turns of a small board
    #[arg(long, value_name = "TURNS", default_value_t = USUAL_EFFORT)]
    effort: u64,

    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

impl SolveArgs {
    pub fn execute(self, library: &Library) -> anyhow::Result<CommandStatus> {
        let game = library.game(&self.level)?;
        let level = Arc::new(game.source.parse()?);
        anyhow::ensure!(level.duel.is_none(), "a duel is no puzzle: `hollow odds` plays it bot against bot");
        let seed = self.seed.or(game.seed).or(level.seed).unwrap_or(0);
        let wanted = if self.all { usize::MAX } else { 1 };
        let solution = output::searching("searching", |monitor| {
            solve(&level, seed, wanted, &mut monitor.allow(self.effort))
        });

        let par = solution.par();
        let proved = solution.is_proved();
        let complete = solution.complete;
        let mut answers: Vec<Vec<_>> = solution
            .answers
            .iter()
            .map(|answer| answer.iter().map(|order| order.spell(&level.pieces)).collect())
            .collect();
        if !complete {
            let missing = if proved { "there may be more answers" } else { "nothing is proved" };
            output::remark(&format!(
                "the search is too large and stopped at its bound, so {missing}; --effort raises it"
            ));
        }
        if self.json {
            if par.is_none() {
                answers.push(Vec::new());
            }
            for placements in answers {
                let line = json!({"solvable": par.is_some(), "par": par, "proved": proved, "placements": placements, "complete": complete});
                output::print_json(&line)?;
            }
        } else {
            let summary = match par {
                Some(0) => "won with no hazard at all".into(),
                Some(par) if self.all => format!("par {par}, with {}", counted(answers.len(), "answer")),
                Some(par) => format!("par {par}"),
                None if proved => "no placing of the hand wins".into(),
                None => "not known: no answer was found".into(),
            };
            let flags = |answer: &Vec<String>| format!("  --place {}\n", answer.join(" --place "));
            let lines: String = answers.iter().filter(|answer| !answer.is_empty()).map(flags).collect();
            output::print(&format!("{}: {summary}\n{lines}", level.name))?;
        }
        Ok(if par.is_some() { CommandStatus::Yes } else { CommandStatus::No })
    }
}
