//! Reading a run of version 1. It held no position and no offers, so its hall is played again, this once.

use anyhow::ensure;
use serde::Deserialize;

use super::{StoredHero, check, read_deck, read_heroes};
use crate::{
    descent::{Hall, HallRecord, Party, Run, RunStage, spelling::read_play},
    level::descent::RunStart,
    level_file::{PlayedHall, descent_of},
};

#[derive(Deserialize)]
pub struct RunV1 {
    start: RunStart,
    party: Vec<StoredHero>,
    deck: Vec<String>,
    depth: usize,
    hall: String,
    wounds: Vec<i32>,
    plays: Vec<String>,
    is_proved_fair: bool,
    rewards_taken: u32,
    records: Vec<HallRecord>,
    #[serde(default)]
    played: Vec<PlayedHall>,
    descent: String,
}

impl RunV1 {
    pub fn upgrade(self) -> anyhow::Result<Run> {
        let descent = descent_of(self.descent.into())?;
        ensure!(self.depth < descent.stop_count(), "there is no such hall");
        let mut hall = Hall::open(&descent, &self.hall, &self.wounds)?;
        // A hall that had others of its boss's kind may have been saved with turns from after the boss fell.
        for play in &self.plays {
            if hall.is_won() {
                break;
            }
            hall.play(read_play(play, &descent.pieces)?)?;
        }
        let party = Party {
            heroes: read_heroes(self.party, &descent)?,
            deck: read_deck(&self.deck, &descent.pieces)?,
            relics: Vec::new(),
            gold: 0,
        };
        let mut run = Run {
            // Its descent's halls come one after another, so there is only one lane.
            route: self.start.route(&descent),
            path: vec![0; self.depth + 1],
            descent,
            start: self.start,
            party,
            hall,
            stage: RunStage::InAHall,
            is_vetted: self.is_proved_fair,
            records: self.records,
            played: self.played,
        };
        if run.hall.progress().outcome.is_some() {
            if run.records.len() == self.depth {
                run.leave_the_hall();
            }
            let has_all_its_rewards = self.rewards_taken >= run.rewards_earned();
            run.offer_rewards(if has_all_its_rewards { run.rewards_earned() } else { self.rewards_taken });
        }
        check(&run)?;
        Ok(run)
    }
}
