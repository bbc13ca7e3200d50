//! One agent on one map, within limits, with a named reason for a loss.

use std::{
    io::ErrorKind,
    net::TcpListener,
    sync::{Arc, OnceLock},
    thread,
    time::{Duration, Instant},
};

use super::{
    AgentOutcome, Entrant, Score, cause,
    process::{AgentProcess, POLL, Remains},
    score::Failure,
    trail::Trail,
};
use crate::{
    board::Fate,
    level::Level,
    level_file::Source,
    net::{
        bounty::{BountyConnection, BountyEnding, BountyGame, explorer_moves},
        listen,
    },
    pieces::Tile,
};

/// A crashing agent closes its socket first, and needs a moment to finish its sentence.
const TO_FINISH_CRASHING: Duration = Duration::from_secs(1);
/// An agent whose game is over has this long to write out what it has printed.
const TO_TIDY_UP: Duration = Duration::from_millis(200);
/// A game is watched from this many moves before it went wrong.
const LEAD_IN: usize = 20;

pub struct MarkingMap {
    pub name: String,
    pub source: Source,
    pub level: Arc<Level>,
    explorer_moves: OnceLock<Option<u32>>,
}

impl MarkingMap {
    pub fn new(name: String, source: Source, level: Arc<Level>) -> Self {
        Self { name, source, level, explorer_moves: OnceLock::new() }
    }

    pub fn explorer_moves(&self) -> Option<u32> {
        *self.explorer_moves.get_or_init(|| explorer_moves(&self.level))
    }
}

pub struct MarkedGame {
    pub score: Score,
    pub(super) trail: Trail,
}

/// How the playing of a game came to an end.
enum GameStop {
    CouldNotStart(String),
    ExitedUnconnected,
    NeverConnected,
    OutOfTime,
    Disconnected,
    Over(BountyEnding),
}

/// Plays one game with an agent. It fails only if no game can be hosted: whatever the agent does is in the
/// score.
pub fn host(entrant: &Entrant, map: &MarkingMap, time: Duration) -> anyhow::Result<MarkedGame> {
    let listener = listen("127.0.0.1", 0)?;
    listener.set_nonblocking(true)?;
    let port = listener.local_addr()?.port();
    let mut trail = Trail::default();
    let deadline = Instant::now() + time;
    let command = entrant.obstacle.clone().map_or_else(|| entrant.command(port), Err);
    let (stop, remains) =
        match command.and_then(|command| AgentProcess::start(command).map_err(|cause| cause.to_string())) {
            Err(cause) => (GameStop::CouldNotStart(cause), Remains::default()),
            Ok(process) => {
                let stop = match admit(&listener, &process, deadline) {
                    Ok(connection) => referee(connection, &map.level, deadline, &mut trail),
                    Err(stop) => stop,
                };
                let grace = match stop {
                    GameStop::Disconnected => TO_FINISH_CRASHING,
                    GameStop::Over(_) => TO_TIDY_UP,
                    _ => Duration::ZERO,
                };
                (stop, process.end(grace))
            }
        };
    let (outcome, failure, reason) = judge(stop, &remains);
    let edition = map.level.edition;
    let moves = trail.moves.len();
    let rut = trail.rut().filter(|_| outcome != AgentOutcome::Won);
    let score = Score {
        agent: entrant.name.clone(),
        map: map.name.clone(),
        outcome,
        moves,
        reason,
        actions: trail.moves.iter().map(|&(action, _)| char::from(edition.letter(action))).collect(),
        failure,
        edition: edition.year(),
        cpu_seconds: remains.processor_time.as_millis() as f64 / 1000.0,
        explorer_moves: map.explorer_moves(),
        saw_prize: trail.saw_prize,
        took_prize: trail.took_prize(),
        loop_from: rut.map(|rut| rut.from),
        loop_length: rut.map(|rut| rut.length),
        watch_from: rut.map_or(moves, |rut| rut.from).saturating_sub(LEAD_IN),
        stdout: remains.output.text(),
        stderr: remains.errors.text(),
    };
    Ok(MarkedGame { score, trail })
}

fn admit(
    listener: &TcpListener,
    process: &AgentProcess,
    deadline: Instant,
) -> Result<BountyConnection, GameStop> {
    loop {
        let had_exited = process.has_exited();
        match listener.accept().and_then(|(stream, _)| BountyConnection::new(stream)) {
            Ok(connection) => return Ok(connection),
            Err(_) if had_exited => return Err(GameStop::ExitedUnconnected),
            Err(_) if Instant::now() > deadline => return Err(GameStop::NeverConnected),
            Err(_) => thread::sleep(POLL),
        }
    }
}

fn referee(
    mut connection: BountyConnection,
    level: &Arc<Level>,
    deadline: Instant,
    trail: &mut Trail,
) -> GameStop {
    let mut game = BountyGame::new(level);
    loop {
        let view = match game.view() {
            Ok(view) => view,
            Err(ending) => return GameStop::Over(ending),
        };
        trail.see(&view);
        match connection.ask(&view.to_wire(level.edition), Some(deadline)) {
            Ok(letter) => {
                let action = level.edition.action(letter);
                game.act(action);
                trail.moves.push((action, game.walker()));
            }
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock) => {
                return GameStop::OutOfTime;
            }
            Err(_) => return GameStop::Disconnected,
        }
    }
}

fn judge(stop: GameStop, remains: &Remains) -> (AgentOutcome, Option<Failure>, String) {
    use AgentOutcome::*;
    let words = &remains.errors.last_words;
    let crash = cause::crash(remains.status, words);
    let saying = |what: &str| match crash.clone().or(words.last_line()) {
        Some(said) => format!("{what}, saying: {said}"),
        None => what.into(),
    };
    let died = |how: &str| (Died, None, how.into());
    match (stop, &crash) {
        (GameStop::CouldNotStart(cause), _) => {
            (Quit, Some(Failure::NeverStarted), format!("could not be started: {cause}"))
        }
        (GameStop::ExitedUnconnected, _) => {
            (Quit, Some(Failure::NeverStarted), saying("exited without connecting"))
        }
        (GameStop::NeverConnected, _) => (OutOfTime, Some(Failure::NeverStarted), "never connected".into()),
        (GameStop::Disconnected, Some(crash)) => (Quit, Some(Failure::Crashed), format!("crashed: {crash}")),
        (GameStop::Disconnected, None) => (Quit, Some(Failure::GaveUp), saying("closed the connection")),
        // One of its threads or processes has died, and another has kept the connection open.
        (GameStop::OutOfTime, Some(crash)) => {
            (OutOfTime, Some(Failure::Crashed), format!("used up its time after a crash: {crash}"))
        }
        (GameStop::OutOfTime, None) => (OutOfTime, None, "used up its time".into()),
        (GameStop::Over(BountyEnding::Won(_)), _) => (Won, None, String::new()),
        (GameStop::Over(BountyEnding::OutOfMoves(_)), _) => (OutOfMoves, None, "used up its moves".into()),
        (GameStop::Over(BountyEnding::Lost(Some(Fate::Perished(Tile::Water)))), _) => died("drowned"),
        (GameStop::Over(BountyEnding::Lost(Some(Fate::Perished(_)))), _) => died("walked off the map"),
        (GameStop::Over(BountyEnding::Lost(Some(_))), _) => died("was killed"),
        (GameStop::Over(BountyEnding::Lost(None)), _) => died("lost a hero that the level needs"),
    }
}
