//! One agent on one map, within limits, with a named reason for a loss.

use std::time::Duration;

use super::{
    AgentOutcome, Entrant, Limits, MarkingMap, Runner, Score,
    running::{AgentProcess, Launch, LaunchPurpose, Notes, Overrun, Remains, Started, cause},
    score::Failure,
    trail::Trail,
};
use crate::net::bounty::{BountyConnection, BountyEnding, BountyGame};

/// A crashing agent closes its socket first, and needs a moment to finish its sentence.
const TO_FINISH_CRASHING: Duration = Duration::from_secs(1);
/// An agent whose game is over has this long to write out what it has printed.
const TO_TIDY_UP: Duration = Duration::from_millis(200);
/// An agent that never answered has this long to show that one more byte wakes it.
const TO_WAKE: Duration = Duration::from_millis(500);
/// A game is watched from this many moves before it went wrong.
const LEAD_IN: usize = 20;

/// How the playing of a game came to an end.
enum GameStop {
    CouldNotStart(String),
    ExitedUnconnected,
    NeverConnected(Overrun),
    Overran(Overrun),
    WaitedForA25thByte,
    Disconnected,
    Over(BountyEnding),
}

/// Plays one game with an agent. It fails only if no game can be hosted: whatever the agent does is in the score.
pub fn host(
    entrant: &Entrant,
    map: &MarkingMap,
    runner: &Runner,
    limits: Limits,
) -> anyhow::Result<(Score, Notes)> {
    let started = match &entrant.command {
        Ok(command) => {
            runner.start(&Launch { command, place: &entrant.place, purpose: LaunchPurpose::Game, limits })?
        }
        Err(obstacle) => Err(obstacle.clone()),
    };
    let mut trail = Trail::default();
    let (stop, remains) = match started {
        Ok(started) => play(started, map, &mut trail)?,
        Err(obstacle) => (GameStop::CouldNotStart(obstacle), Remains::default()),
    };
    let (outcome, failure, mut reason) = judge(stop, &remains);
    if outcome != AgentOutcome::Won && trail.has_a_line_end_after_each_move() {
        reason += "; it sends a newline after each move, and that counts as a move too";
    }
    let edition = map.level.edition;
    let moves = trail.moves.len();
    let rut = trail.rut().filter(|_| outcome != AgentOutcome::Won);
    let score = Score {
        agent: entrant.name.clone(),
        map: map.name(),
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
        command: entrant.what_is_run(),
    };
    let mut notes = Notes::new();
    remains.output.add_notes_to(&mut notes);
    remains.errors.add_notes_to(&mut notes);
    Ok((score, notes))
}

fn play(started: Started, map: &MarkingMap, trail: &mut Trail) -> anyhow::Result<(GameStop, Remains)> {
    let Started { mut process, listener } = started;
    listener.set_nonblocking(true)?;
    let accept = || listener.accept().and_then(|(stream, _)| BountyConnection::new(stream)).ok();
    let stop = match process.wait_for(accept) {
        Ok(Some(mut connection)) => match referee(&mut connection, &mut process, map, trail) {
            Ok(stop) => stop,
            Err(Overrun::Waiting(_)) if trail.moves.is_empty() && wakes(&mut connection, &mut process) => {
                GameStop::WaitedForA25thByte
            }
            Err(overrun) => GameStop::Overran(overrun),
        },
        Ok(None) => GameStop::ExitedUnconnected,
        Err(overrun) => GameStop::NeverConnected(overrun),
    };
    let grace = match stop {
        GameStop::Disconnected => TO_FINISH_CRASHING,
        GameStop::Over(_) => TO_TIDY_UP,
        _ => Duration::ZERO,
    };
    Ok((stop, process.end(grace)))
}

fn referee(
    connection: &mut BountyConnection,
    process: &mut AgentProcess,
    map: &MarkingMap,
    trail: &mut Trail,
) -> Result<GameStop, Overrun> {
    let mut game = BountyGame::new(&map.level);
    let stop = loop {
        match game.view() {
            Err(ending) => break GameStop::Over(ending),
            Ok(view) => {
                trail.see(&view);
                connection.queue(&view.to_wire(map.level.edition));
            }
        }
        let Ok(letter) = process.watchdog.wait_for(|time| connection.answer_within(time))? else {
            break GameStop::Disconnected;
        };
        process.note_a_move();
        trail.play(&mut game, letter, map.level.edition);
    };
    // Without a last look, an agent that has just passed a limit would be caught only sometimes.
    process.watchdog.check()?;
    Ok(stop)
}

/// Whether an agent that has lost by waiting stirs when it is sent one more byte.
fn wakes(connection: &mut BountyConnection, process: &mut AgentProcess) -> bool {
    connection.queue(b"\n");
    process.watchdog.allow(TO_WAKE);
    process.watchdog.wait_for(|time| connection.answer_within(time)).is_ok()
}

fn judge(stop: GameStop, remains: &Remains) -> (AgentOutcome, Option<Failure>, String) {
    use {AgentOutcome::*, Failure::*};
    let words = &remains.errors.last_words;
    let crash = cause::crash(remains.status, words);
    let saying = |what: &str| match crash.clone().or(words.last_line()) {
        Some(said) => format!("{what}, saying: {said}"),
        None => what.into(),
    };
    match (stop, &crash) {
        (GameStop::CouldNotStart(cause), _) => {
            (Quit, Some(NeverStarted), format!("could not be started: {cause}"))
        }
        (GameStop::ExitedUnconnected, _) => (Quit, Some(NeverStarted), saying("exited without connecting")),
        (GameStop::NeverConnected(overrun @ (Overrun::Megabytes(_) | Overrun::Processes(_))), _) => {
            (Quit, Some(NeverStarted), format!("never connected, and {overrun}"))
        }
        (GameStop::NeverConnected(overrun), _) => {
            (OutOfTime, Some(NeverStarted), format!("never connected, and {overrun}"))
        }
        (GameStop::Disconnected, Some(crash)) => (Quit, Some(Crashed), format!("crashed: {crash}")),
        (GameStop::Disconnected, None) => (Quit, Some(GaveUp), saying("closed the connection")),
        (GameStop::Overran(overrun @ (Overrun::Megabytes(_) | Overrun::Processes(_))), _) => {
            (Quit, Some(Crashed), overrun.to_string())
        }
        // One of its threads or processes has died, and another has kept the connection open.
        (GameStop::Overran(_), Some(crash)) => {
            (OutOfTime, Some(Crashed), format!("used up its time after a crash: {crash}"))
        }
        (GameStop::Overran(overrun), None) => (OutOfTime, None, overrun.to_string()),
        (GameStop::WaitedForA25thByte, _) => {
            (OutOfTime, None, "waited for a 25th byte, but a view has 24 and no line end".into())
        }
        (GameStop::Over(ending), _) => {
            let outcome = match ending {
                BountyEnding::Won(_) => Won,
                BountyEnding::OutOfMoves(_) => OutOfMoves,
                BountyEnding::Lost(_) => Died,
            };
            (outcome, None, ending.cause_of_loss().unwrap_or_default().into())
        }
    }
}
