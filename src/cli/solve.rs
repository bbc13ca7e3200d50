//! `hollow solve`

use std::{path::PathBuf, sync::Arc};

use clap::Args;
use serde_json::json;

use super::{CommandStatus, bounty::EditionArg, check::counted, output};
use crate::{
    analysis::solver::{USUAL_EFFORT, solve},
    explorer::{self, HuntSolution},
    level::Level,
    level_file::Library,
    net::bounty::{BountyEnding, BountyGame, explorer_moves},
    pieces::Action,
};

/// Looking at a state of a hunt is about as much work as this many turns.
const TURNS_A_STATE: u64 = 5;

#[derive(Args)]
pub struct SolveArgs {
    /// A .ron or .in file, a built-in level's name, or a code
    level: PathBuf,

    /// The dice [default: a code's, else the level's own, else 0]
    #[arg(long)]
    seed: Option<u64>,

    #[command(flatten)]
    edition: EditionArg,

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
        if level.has_explorer() || self.edition.edition.is_some() {
            let hunt = BountyGame::prepare_level(&level, self.edition.edition, None)?;
            if let Some(solution) =
                output::searching("searching", |_| solve_a_hunt(&hunt, self.effort / TURNS_A_STATE))
            {
                return self.print_a_hunts(&solution, &hunt);
            }
        }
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

    fn print_a_hunts(&self, solution: &HuntSolution, hunt: &Arc<Level>) -> anyhow::Result<CommandStatus> {
        let letter = |&action: &Action| char::from(hunt.edition.letter(action));
        let actions: Option<String> =
            solution.actions.as_ref().map(|actions| actions.iter().map(letter).collect());
        let (moves, proved, explorers) =
            (actions.as_ref().map(String::len), solution.is_proved, explorer_moves(hunt));
        if self.json {
            output::print_json(&json!({
                "solvable": moves.is_some(), "par": moves.map(|_| 0), "proved": proved, "placements": [], "complete": proved,
                "moves": moves, "actions": actions, "explorer_moves": explorers,
            }))?;
        } else {
            let summary = match (moves, proved) {
                (Some(moves), true) => format!("won in {}, and no fewer", counted(moves, "move")),
                (Some(moves), false) => {
                    format!("won in {}; fewer may do, and --effort looks further", counted(moves, "move"))
                }
                (None, true) => "cannot be won".into(),
                (None, false) => "not known: no win was found, and --effort looks further".into(),
            };
            let in_the_fog = explorers.map_or("does not win it".into(), |moves| format!("takes {moves}"));
            let more = actions.map(|actions| {
                format!("  {actions}\nThe explorer, which sees only 5×5 cells, {in_the_fog}.\n")
            });
            output::print(&format!("{}: {summary}\n{}", hunt.name, more.unwrap_or_default()))?;
        }
        Ok(if moves.is_some() { CommandStatus::Yes } else { CommandStatus::No })
    }
}

/// Solves a hunt by its terrain alone, and plays the answer by the whole rules. With monsters or hazards about, that proves
/// nothing, and if they spoil the answer there is none.
fn solve_a_hunt(hunt: &Arc<Level>, effort: u64) -> Option<HuntSolution> {
    let mut game = BountyGame::new(hunt);
    let solution = explorer::solve(&hunt.map, game.walker(), effort);
    let is_bare = hunt.cast.len() == 1
        && hunt.spawners.is_empty()
        && hunt.entrances.is_empty()
        && hunt.hazards.is_empty();
    for &action in solution.actions.iter().flatten() {
        if game.view().is_ok() {
            game.act(action);
        }
    }
    match game.view() {
        Err(BountyEnding::Won(_)) => {
            Some(HuntSolution { is_proved: solution.is_proved && is_bare, ..solution })
        }
        // No way was found, or the one that was is longer than the level allows.
        _ if is_bare => Some(HuntSolution { actions: None, ..solution }),
        _ => None,
    }
}
