//! The command line: one file for each subcommand.

mod odds;
mod output;
mod play;
mod run;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    sync::Arc,
};

use clap::{Args, Parser, Subcommand};

use crate::{
    board::{Script, Timed},
    level::{Level, LevelError, Library},
};

/// Heroes walk into danger by themselves; all you may do is place the hazards.
///
/// With no command, opens the menu.
#[derive(Parser)]
#[command(name = "hollow", version)]
struct Cli {
    /// Read the built-in levels from this folder instead
    #[arg(long, global = true, value_name = "DIR")]
    levels: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open a level in the window
    Play(play::Play),
    /// Play one game and print it
    Run(run::Run),
    /// Play many games and count the wins
    Odds(odds::Odds),
}

/// A level, and the hazards to place in it.
#[derive(Args)]
struct Setup {
    /// A .ron or .in file, or a built-in level's name, such as classic
    level: PathBuf,
    /// fireball:X,Y, rolling-fireball:X,Y or arrow-wall:X, then @TURN if not on turn 1
    #[arg(long, value_name = "PLACEMENT")]
    place: Vec<Timed>,
}

impl Setup {
    fn open(self, library: &Library) -> anyhow::Result<(Arc<Level>, Script)> {
        let level = library.open(&self.level)?;
        let script = Script::new(&level, self.place)?;
        Ok((level, script))
    }
}

pub fn main() -> ExitCode {
    dispatch(Cli::parse()).unwrap_or_else(|error| {
        if error.is::<output::ClosedPipe>() {
            return ExitCode::SUCCESS;
        }
        // If standard error has gone too, the exit status is all that is left to say it with.
        let _ = match error.downcast_ref() {
            Some(LevelError::Invalid(report)) => writeln!(io::stderr(), "{report}"),
            _ => writeln!(io::stderr(), "error: {error:#}"),
        };
        ExitCode::from(2)
    })
}

fn dispatch(cli: Cli) -> anyhow::Result<ExitCode> {
    let library = Library::new(cli.levels)?;
    match cli.command {
        None => play::menu(library)?,
        Some(Command::Play(play)) => play.execute(library)?,
        Some(Command::Run(run)) => run.execute(&library)?,
        Some(Command::Odds(odds)) => odds.execute(&library)?,
    }
    Ok(ExitCode::SUCCESS)
}
