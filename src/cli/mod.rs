//! The command line: one file for each subcommand.

mod agent;
mod bounty;
mod check;
mod completions;
mod descent;
mod duel;
mod generate;
mod network;
mod odds;
mod output;
mod play;
mod run;
mod saucer;
mod solve;
mod tournament;
#[cfg_attr(not(feature = "window"), path = "windowless.rs")]
mod windowed;

use std::{path::PathBuf, process::ExitCode, sync::Arc};

use clap::{Args, Parser, Subcommand};

use crate::{
    analysis::{Strategy, keeper::Strength},
    board::{Script, Timed},
    level::Level,
    level_file::Library,
};

/// Heroes walk into danger by themselves; all you may do is place the hazards.
///
/// With no command, opens the menu.
#[derive(Parser)]
#[command(name = "hollow", version)]
struct CliArgs {
    /// Read the built-in levels from this folder instead
    #[arg(long, global = true, value_name = "DIR")]
    levels: Option<PathBuf>,
    /// Offer no hosting or joining in the menu's games
    #[arg(long)]
    offline: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open a level in the window
    Play(play::PlayArgs),
    /// Go down through nine halls, in the window, as JSON or by a bot
    Descent(descent::DescentArgs),
    /// Open the level editor
    Edit {
        /// A .ron or .in file, which need not exist yet, or a built-in level's name
        file: Option<PathBuf>,
    },
    /// Report the mistakes in level files
    Check(check::CheckArgs),
    /// Play one game and print it
    Run(run::RunArgs),
    /// Play many games and count the wins
    Odds(odds::OddsArgs),
    /// Find the fewest hazards that win
    Solve(solve::SolveArgs),
    /// Print a new level
    #[command(subcommand)]
    Generate(generate::GenerateArgs),
    /// Be the Bounty engine, for an agent or for typed actions
    Bounty(bounty::BountyArgs),
    /// Be a Bounty agent: the explorer plays against an engine
    Agent(agent::AgentArgs),
    /// Run Bounty agents on maps, and rank them
    Tournament(tournament::TournamentArgs),
    /// Host or join a game of Saucer Shoot
    Saucer(saucer::SaucerArgs),
    /// Host or join a duel
    Duel(duel::DuelArgs),
    /// Print a script that completes these commands in a shell
    Completions(completions::CompletionsArgs),
}

/// How a command ended, if it did not fail. This is its exit status.
enum CommandStatus {
    Yes = 0,
    No = 1,
}

/// A level, and the hazards to place in it.
#[derive(Args)]
struct SetupArgs {
    /// A .ron or .in file, or a built-in level's name, such as classic
    level: PathBuf,
    /// A hazard and its place, such as fireball:X,Y or arrow-wall:X, then @TURN if not on turn 1
    #[arg(long, value_name = "PLACEMENT")]
    place: Vec<String>,

    /// In a duel, the bot that places them [default: middle]
    #[arg(long, conflicts_with = "place")]
    keeper: Option<Strength>,
}

impl SetupArgs {
    fn open(self, library: &Library) -> anyhow::Result<(Arc<Level>, Strategy)> {
        let level = library.open(&self.level)?;
        anyhow::ensure!(
            level.duel.is_some() || self.keeper.is_none(),
            "--keeper is for duels, and {} is none",
            level.name
        );
        anyhow::ensure!(
            level.duel.is_none() || self.place.is_empty(),
            "in a duel a bot places the hazards: choose it with --keeper"
        );
        let read = |text: &String| {
            Timed::read(text, &level.pieces)
                .map_err(|why| anyhow::anyhow!("cannot read --place {text:?}: {why}"))
        };
        let placements = self.place.iter().map(read).collect::<Result<_, _>>()?;
        let strategy = match level.duel {
            Some(_) => Strategy::Keeper(self.keeper.unwrap_or_default()),
            None => Strategy::Script(Script::new(&level, placements)?),
        };
        Ok((level, strategy))
    }
}

pub fn main() -> ExitCode {
    match dispatch(CliArgs::parse()) {
        Ok(answer) => ExitCode::from(answer as u8),
        Err(error) if error.is::<output::ClosedPipe>() => ExitCode::SUCCESS,
        Err(error) => {
            output::complain(&error);
            ExitCode::from(2)
        }
    }
}

fn dispatch(cli: CliArgs) -> anyhow::Result<CommandStatus> {
    anyhow::ensure!(!cli.offline || cli.command.is_none(), "--offline is for the menu, and takes no command");
    let library = Library::new(cli.levels)?;
    match cli.command {
        None => windowed::menu(library, cli.offline)?,
        Some(Command::Play(play)) => play.execute(library)?,
        Some(Command::Descent(descent)) => descent.execute(library)?,
        Some(Command::Edit { file }) => windowed::edit(library, file)?,
        Some(Command::Check(check)) => check.execute(&library)?,
        Some(Command::Solve(solve)) => return solve.execute(&library),
        Some(Command::Run(run)) => run.execute(&library)?,
        Some(Command::Odds(odds)) => odds.execute(&library)?,
        Some(Command::Generate(generate)) => generate.execute()?,
        Some(Command::Bounty(bounty)) => return bounty.execute(library),
        Some(Command::Agent(agent)) => return agent.execute(),
        Some(Command::Tournament(tournament)) => tournament.execute(&library)?,
        Some(Command::Saucer(saucer)) => saucer.execute(library)?,
        Some(Command::Duel(duel)) => duel.execute(library)?,
        Some(Command::Completions(completions)) => completions.execute()?,
    }
    Ok(CommandStatus::Yes)
}
