//! Reading a run of version 1. It held no position and no offers, so its hall is played again, this once.

use anyhow::ensure;
use serde::Deserialize;

use super::{StoredHero, check, read_deck, read_party};
use crate::{
    descent::{Hall, HallRecord, Run, RunStage, RunStart, run::read_play},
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
        let descent = descent_of(self.descent)?;
        ensure!(self.depth < descent.halls().count(), "there is no such hall");
        let mut hall = Hall::open(&descent, &self.hall, &self.wounds)?;
        // A hall that had others of its boss's kind may have been saved with turns from after the boss fell.
        for play in &self.plays {
            if hall.is_won() {
                break;
            }
            hall.play(read_play(play, &descent.pieces)?)?;
        }
        let mut run = Run {
            party: read_party(self.party, &descent)?,
            deck: read_deck(&self.deck, &descent.pieces)?,
            descent,
            start: self.start,
            depth: self.depth,
            hall,
            stage: RunStage::InAHall,
            offers: Vec::new(),
            is_proved_fair: self.is_proved_fair,
            rewards_taken: self.rewards_taken,
            records: self.records,
            played: self.played,
        };
        if run.hall.is_won() && run.records.len() == run.depth {
            run.leave_the_hall();
        }
        run.move_to_the_next_stage();
        check(&run)?;
        Ok(run)
    }
}
