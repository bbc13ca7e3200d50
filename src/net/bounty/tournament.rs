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

use super::{Bout, Ending, Link, entrant::Entrant, listen};
use crate::{
    board::Fate,
    level::Level,
    pieces::{Action, Tile},
};

/// A command line, split as a shell would split it.
#[derive(Clone)]
pub struct Agent {
    pub name: String,
    program: String,
    arguments: Vec<String>,
}

impl FromStr for Agent {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let words = shlex::split(name).ok_or("a quote in the command is not closed")?;
        let (program, arguments) = words.split_first().ok_or("the command is empty")?;
        Ok(Self { name: name.into(), program: program.clone(), arguments: arguments.into() })
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Outcome {
    Won,
    Died,
    OutOfMoves,
    OutOfTime,
    Quit,
}

#[derive(Clone, Serialize)]
pub struct Score {
    pub agent: String,
    pub map: String,
    pub outcome: Outcome,
    pub moves: usize,
    /// Why it lost, in words.
    pub reason: String,
    /// One letter a move, with `?` for any byte that is no action.
    pub actions: String,
}

type Loss = (Outcome, String);

/// Fails only if no game can be hosted: whatever the agent does is in the score.
pub fn host(agent: &Agent, map: &str, terms: &Arc<Level>, time: Duration) -> anyhow::Result<Score> {
    let listener = listen("127.0.0.1", 0)?;
    listener.set_nonblocking(true)?;
    let mut bout = Bout::new(terms);
    let mut actions = String::new();
    let deadline = Instant::now() + time;
    let result = match Entrant::start(&agent.program, &agent.arguments, listener.local_addr()?.port()) {
        Err(cause) => Err((Outcome::Quit, format!("could not be started: {cause}"))),
        Ok(entrant) => admit(&listener, &entrant, deadline)
            .and_then(|mut link| referee(&mut link, &mut bout, deadline, &mut actions))
            .map_err(|(outcome, reason)| match (outcome == Outcome::Quit).then(|| entrant.last_words()) {
                Some(Some(words)) => (outcome, format!("{reason}, saying: {words}")),
                _ => (outcome, reason),
            }),
    };
    let (outcome, reason) = result.err().unwrap_or((Outcome::Won, String::new()));
    Ok(Score { agent: agent.name.clone(), map: map.into(), outcome, moves: actions.len(), reason, actions })
}

fn admit(listener: &TcpListener, entrant: &Entrant, deadline: Instant) -> Result<Link, Loss> {
    loop {
        let had_exited = entrant.has_exited();
        match listener.accept().and_then(|(stream, _)| Link::new(stream)) {
            Ok(link) => return Ok(link),
            Err(_) if had_exited => return Err((Outcome::Quit, "exited without connecting".into())),
            Err(_) if Instant::now() > deadline => {
                return Err((Outcome::OutOfTime, "never connected".into()));
            }
            Err(_) => thread::sleep(Duration::from_millis(1)),
        }
    }
}

fn referee(link: &mut Link, bout: &mut Bout, deadline: Instant, actions: &mut String) -> Result<(), Loss> {
    let (outcome, reason) = loop {
        match bout.view().map(|view| link.ask(&view, Some(deadline))) {
            Ok(Ok(letter)) => {
                let action = Action::from_letter(letter);
                actions.push(action.letter().into());
                bout.act(action);
            }
            Ok(Err(error)) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock) => {
                break (Outcome::OutOfTime, "used up its time");
            }
            Ok(Err(_)) => break (Outcome::Quit, "closed the connection"),
            Err(Ending::Won(_)) => return Ok(()),
            Err(Ending::OutOfMoves(_)) => break (Outcome::OutOfMoves, "used up its moves"),
            Err(Ending::Lost(Some(Fate::Perished(Tile::Water)))) => break (Outcome::Died, "drowned"),
            Err(Ending::Lost(Some(Fate::Perished(_)))) => break (Outcome::Died, "walked off the map"),
            Err(Ending::Lost(Some(_))) => break (Outcome::Died, "was killed"),
            Err(Ending::Lost(None)) => break (Outcome::Died, "lost a hero that the level needs"),
        }
    };
    Err((outcome, reason.into()))
}
