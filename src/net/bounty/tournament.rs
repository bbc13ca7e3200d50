//! One agent on one map, within limits, with a named reason for a loss.

use std::{
    io::ErrorKind,
    net::TcpListener,
    str::FromStr,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use serde::Serialize;

use super::{BountyConnection, BountyEnding, BountyGame, process::AgentProcess};
use crate::{
    board::Fate,
    level::Level,
    net::listen,
    pieces::{Action, Tile},
};

/// The command line that starts an agent, split as a shell would split it.
#[derive(Clone)]
pub struct AgentCommand {
    pub name: String,
    program: String,
    arguments: Vec<String>,
}

impl FromStr for AgentCommand {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        // On Windows a backslash is part of a path, and escapes nothing.
        let escaped = if cfg!(windows) { name.replace('\\', "\\\\") } else { name.into() };
        let words = shlex::split(&escaped).ok_or("a quote in the command is not closed")?;
        let (program, arguments) = words.split_first().ok_or("the command is empty")?;
        Ok(Self { name: name.into(), program: program.clone(), arguments: arguments.into() })
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum AgentOutcome {
    Won,
    Died,
    OutOfMoves,
    OutOfTime,
    Quit,
}

/// The result of one game, as a row of the CSV or a line of JSON.
#[derive(Clone, Serialize)]
pub struct Score {
    pub agent: String,
    pub map: String,
    pub outcome: AgentOutcome,
    pub moves: usize,
    /// This says in words why the agent lost, and is empty if it won.
    pub reason: String,
    /// This has one letter for each move, with `?` for any byte that is no action.
    pub actions: String,
}

type Loss = (AgentOutcome, String);

/// Plays one game with an agent. It fails only if no game can be hosted: whatever the agent does is in the
/// score.
pub fn host(agent: &AgentCommand, map: &str, level: &Arc<Level>, time: Duration) -> anyhow::Result<Score> {
    let listener = listen("127.0.0.1", 0)?;
    listener.set_nonblocking(true)?;
    let mut game = BountyGame::new(level);
    let mut actions = String::new();
    let deadline = Instant::now() + time;
    let result = match AgentProcess::start(&agent.program, &agent.arguments, listener.local_addr()?.port()) {
        Err(cause) => Err((AgentOutcome::Quit, format!("could not be started: {cause}"))),
        Ok(process) => admit(&listener, &process, deadline)
            .and_then(|mut connection| referee(&mut connection, &mut game, deadline, &mut actions))
            .map_err(|(outcome, reason)| {
                match (outcome == AgentOutcome::Quit).then(|| process.last_error_line()) {
                    Some(Some(words)) => (outcome, format!("{reason}, saying: {words}")),
                    _ => (outcome, reason),
                }
            }),
    };
    let (outcome, reason) = result.err().unwrap_or((AgentOutcome::Won, String::new()));
    Ok(Score { agent: agent.name.clone(), map: map.into(), outcome, moves: actions.len(), reason, actions })
}

fn admit(
    listener: &TcpListener,
    process: &AgentProcess,
    deadline: Instant,
) -> Result<BountyConnection, Loss> {
    loop {
        let had_exited = process.has_exited();
        match listener.accept().and_then(|(stream, _)| BountyConnection::new(stream)) {
            Ok(connection) => return Ok(connection),
            Err(_) if had_exited => return Err((AgentOutcome::Quit, "exited without connecting".into())),
            Err(_) if Instant::now() > deadline => {
                return Err((AgentOutcome::OutOfTime, "never connected".into()));
            }
            Err(_) => thread::sleep(Duration::from_millis(1)),
        }
    }
}

fn referee(
    connection: &mut BountyConnection,
    game: &mut BountyGame,
    deadline: Instant,
    actions: &mut String,
) -> Result<(), Loss> {
    let (outcome, reason) = loop {
        match game.view().map(|view| connection.ask(&view, Some(deadline))) {
            Ok(Ok(letter)) => {
                let action = Action::from_letter(letter);
                actions.push(action.letter().into());
                game.act(action);
            }
            Ok(Err(error)) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock) => {
                break (AgentOutcome::OutOfTime, "used up its time");
            }
            Ok(Err(_)) => break (AgentOutcome::Quit, "closed the connection"),
            Err(BountyEnding::Won(_)) => return Ok(()),
            Err(BountyEnding::OutOfMoves(_)) => break (AgentOutcome::OutOfMoves, "used up its moves"),
            Err(BountyEnding::Lost(Some(Fate::Perished(Tile::Water)))) => {
                break (AgentOutcome::Died, "drowned");
            }
            Err(BountyEnding::Lost(Some(Fate::Perished(_)))) => {
                break (AgentOutcome::Died, "walked off the map");
            }
            Err(BountyEnding::Lost(Some(_))) => break (AgentOutcome::Died, "was killed"),
            Err(BountyEnding::Lost(None)) => break (AgentOutcome::Died, "lost a hero that the level needs"),
        }
    };
    Err((outcome, reason.into()))
}
