//! What `run` and `odds` do with a Saucer Shoot level.

use std::sync::Arc;

use clap::Args;
use serde_json::json;

use super::output;
use crate::{
    analysis::raids::{self, Autopilot},
    level::Raid,
    net::saucer::{RaidOutcome, RaidResult},
    pieces::craft::TICKS_A_SECOND,
    saucer::{Controls, Sky, wingman},
};

const USUAL_TICKS: u32 = 5 * 60 * TICKS_A_SECOND;

#[derive(Args)]
pub struct RaidArgs {
    /// In a raid, stop after this many ticks, of which a second has 30 [default: 9000]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// In a raid, the two ships do nothing, instead of being flown by bots
    #[arg(long)]
    idle: bool,
}

pub struct RaidSetup {
    pub raid: Arc<Raid>,
    pub pilot: Autopilot,
    pub ticks: u32,
}

impl RaidArgs {
    pub fn are_given(&self) -> bool {
        self.ticks.is_some() || self.idle
    }

    pub fn for_raid(&self, raid: Arc<Raid>) -> RaidSetup {
        let pilot: Autopilot = if self.idle { |_, _| Controls::default() } else { wingman::controls };
        RaidSetup { raid, pilot, ticks: self.ticks.unwrap_or(USUAL_TICKS) }
    }
}

impl RaidSetup {
    /// Flies one raid, and prints a line for each second of it.
    pub fn run(&self, seed: u64, json: bool) -> anyhow::Result<()> {
        let print = |line: serde_json::Value, words: String| {
            if json { output::print_json(&line) } else { output::print(&(words + "\n")) }
        };
        print(json!({ "level": self.raid.name, "seed": seed }), format!("{}, seed {seed}", self.raid.name))?;
        let mut last = Sky::default();
        for sky in raids::fly(&self.raid, seed, self.pilot, self.ticks) {
            let (tick, score, saucers) = (sky.tally.tick, sky.tally.score, sky.saucers.len());
            if tick.is_multiple_of(TICKS_A_SECOND) {
                let hearts: Vec<_> = sky.ships.iter().map(|ship| ship.hearts).collect();
                let words =
                    format!("Tick {tick:>5}  score {score:>5}  saucers {saucers:>3}  hearts {hearts:?}");
                print(json!({ "tick": tick, "score": score, "saucers": saucers, "hearts": hearts }), words)?;
            }
            last = sky;
        }
        print_result(
            &RaidResult::of(&last, RaidOutcome::of(last.tally).unwrap_or(RaidOutcome::Stopped)),
            json,
        )
    }
}

pub fn print_result(result: &RaidResult, json: bool) -> anyhow::Result<()> {
    let how = match result.outcome {
        RaidOutcome::Won => "Won",
        RaidOutcome::GameOver => "Game over",
        RaidOutcome::Stopped => "Stopped",
        RaidOutcome::PeerLeft => "The other player left",
    };
    if json {
        output::print_json(result)
    } else {
        output::print(&format!("{how} after {} ticks, with a score of {}.\n", result.ticks, result.score))
    }
}
