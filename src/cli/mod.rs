//! The command line: one file for each subcommand.

mod agent;
mod bounty;
mod check;
mod completions;
mod descent;
mod duel;
mod game_args;
mod generate;
mod network;
mod odds;
mod output;
mod play;
mod raid;
mod run;
mod saucer;
mod share;
mod solve;
mod tournament;
#[cfg_attr(not(feature = "window"), path = "windowless.rs")]
mod windowed;

use std::{path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};
use game_args::{GameArgs, OpenedSetup, SetupArgs};

use crate::level_file::Library;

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
    /// Open a level or a pack in the window, or watch a game
    Play(play::PlayArgs),
    /// Go down through nine halls, in the window, as JSON or by a bot
    Descent(descent::DescentArgs),
    /// Open the level editor
    Edit {
        /// A .ron or .in file, which need not exist yet, a built-in level's name, or a code
        file: Option<PathBuf>,
    },
    /// Print one word that holds a level, or a game of it
    Share(share::ShareArgs),
    /// Report the mistakes in level files
    Check(check::CheckArgs),
    /// Play one game and print it
    Run(run::RunArgs),
    /// Play many games and count the wins
    Odds(odds::OddsArgs),
    /// Find the fewest hazards that win, or for a hunt the fewest moves
    Solve(solve::SolveArgs),
    /// Print a new level
    #[command(subcommand)]
    Generate(generate::GenerateArgs),
    /// Be the Bounty engine, for an agent or for typed actions
    Bounty(bounty::BountyArgs),
    /// Be a Bounty agent: the explorer plays against an engine
    Agent(agent::AgentArgs),
    /// Run Bounty agents on maps and rank them, or mark a class
    Tournament(Box<tournament::TournamentArgs>),
    /// A tournament runs this in each sandbox, before the student's program.
    #[cfg(target_os = "linux")]
    #[command(hide = true)]
    InsideASandbox(crate::marking::InsideArgs),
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
    Interrupted = 130,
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
        Some(Command::Share(share)) => share.execute(&library)?,
        Some(Command::Check(check)) => check.execute(&library)?,
        Some(Command::Solve(solve)) => return solve.execute(&library),
        Some(Command::Run(run)) => run.execute(&library)?,
        Some(Command::Odds(odds)) => odds.execute(&library)?,
        Some(Command::Generate(generate)) => generate.execute()?,
        Some(Command::Bounty(bounty)) => return bounty.execute(library),
        Some(Command::Agent(agent)) => return agent.execute(),
        Some(Command::Tournament(tournament)) => return tournament.execute(&library),
        #[cfg(target_os = "linux")]
        Some(Command::InsideASandbox(inside)) => match inside.execute()? {},
        Some(Command::Saucer(saucer)) => saucer.execute(library)?,
        Some(Command::Duel(duel)) => duel.execute(library)?,
        Some(Command::Completions(completions)) => completions.execute()?,
    }
    Ok(CommandStatus::Yes)
}
