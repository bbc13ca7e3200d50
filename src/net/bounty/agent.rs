//! The explorer as a Bounty agent, with a log of its thinking.

use std::io::Write;

use anyhow::Context;

use super::BountyConnection;
use crate::explorer::{Intention, Mind};

/// Why the explorer stopped playing.
pub enum AgentExit {
    Won {
        moves: u32,
    },
    /// The engine closed first: it had allowed too few moves.
    Stopped {
        moves: u32,
    },
    GaveUp(Intention),
}

pub fn play(mut connection: BountyConnection, mut log: impl Write) -> anyhow::Result<AgentExit> {
    let mut mind = Mind::default();
    let mut moves = 0;
    while let Some(view) = connection.view()? {
        let plans_before = mind.plans_made();
        mind.observe(&view);
        let action = mind.decide();
        if mind.plans_made() != plans_before || mind.intention().is_stuck() {
            let why = mind.intention();
            let bag = mind.walker().bag;
            let map = mind.draw();
            let entry = format!("Move {}: {why}\nBag: {bag}\n{map}\n", moves + 1);
            log.write_all(entry.as_bytes()).context("cannot write the log")?;
        }
        if mind.intention().is_stuck() {
            return Ok(AgentExit::GaveUp(mind.intention()));
        }
        connection.answer(action);
        mind.follow(action, mind.ahead());
        moves += 1;
    }
    Ok(if mind.is_home_with_gold() { AgentExit::Won { moves } } else { AgentExit::Stopped { moves } })
}
