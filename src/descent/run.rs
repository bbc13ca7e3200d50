//! A whole run: what carries over from hall to hall, and what the player may decide next.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Hall, Hero, Play, PlayedTurn, Reward,
    generator::{HallRequest, generate},
    hall::open_plays,
    rewards,
    stored::StoredRun,
    story,
};
use crate::{
    analysis::Monitor,
    board::{Outcome, Refusal},
    level::descent::Descent,
    level_file::PlayedHall,
    pieces::{Catalogue, Dice, Hazard},
};

/// These keep the dice of a run's halls apart from those of its rewards.
const FOR_A_HALL: u64 = 1;
const FOR_REWARDS: u64 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "StoredRun", try_from = "StoredRun")]
pub struct Run {
    pub descent: Arc<Descent>,
    pub start: RunStart,
    /// While a hall is being played, these are as they were when they came into it.
    pub party: Vec<Hero>,
    pub deck: Vec<Hazard>,
    /// The place of the present hall in the descent, counted from 0.
    pub depth: usize,
    pub hall: Hall,
    pub(super) stage: RunStage,
    /// The rewards among which the player is choosing.
    pub(super) offers: Vec<Reward>,
    /// Whether the generator found a way through the present hall, and saw that doing nothing costs dearly.
    pub is_proved_fair: bool,
    /// The rewards that have been taken since the present hall was won.
    pub rewards_taken: u32,
    /// There is one for each hall that has ended.
    pub records: Vec<HallRecord>,
    /// The halls that have ended, so that the run can be shared.
    pub played: Vec<PlayedHall>,
}

/// With the descent and the player's decisions, this settles the whole run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunStart {
    pub seed: u64,
    /// Ranks count from 1.
    pub rank: usize,
    pub is_daily: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RunStage {
    InAHall,
    Rewards,
    /// All the rewards have been taken, and the next hall is yet to be made.
    OnTheStairs,
    Won,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    Play(Play),
    Take(Reward),
}

/// How a hall went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HallRecord {
    pub name: String,
    pub is_won: bool,
    pub turns: u32,
    pub kills: usize,
    pub treasures: u32,
    /// The heroes' health at its end, all together.
    pub health: i32,
    /// What most deserves telling of it, as a sentence.
    pub highlight: String,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadDecision {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("{0}")]
    Misspelt(String),
    #[error("that is not one of the rewards on offer")]
    NotOffered,
}

impl Run {
    /// The rank must be one that the descent has.
    pub fn begin(descent: Arc<Descent>, start: RunStart, monitor: &Monitor) -> Self {
        let frailty = descent.handicap(start.rank).frailty;
        let party: Vec<_> =
            descent.heroes.iter().map(|&kind| Hero::new(&descent.pieces[kind], frailty)).collect();
        let deck = descent.deck.clone();
        let (hall, is_proved_fair) = make_hall(&descent, start, 0, &party, &deck, monitor);
        Self {
            descent,
            start,
            party,
            deck,
            depth: 0,
            hall,
            stage: RunStage::InAHall,
            offers: Vec::new(),
            is_proved_fair,
            rewards_taken: 0,
            records: Vec::new(),
            played: Vec::new(),
        }
    }

    pub fn pieces(&self) -> &Catalogue {
        &self.descent.pieces
    }

    pub fn stage(&self) -> RunStage {
        self.stage
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage(), RunStage::Won | RunStage::Lost)
    }

    /// Counts the monsters that have died, those of a hall that is under way included.
    pub fn kills(&self) -> usize {
        let so_far = if self.stage() == RunStage::InAHall { self.hall.kills() } else { 0 };
        so_far + self.records.iter().map(|record| record.kills).sum::<usize>()
    }

    /// A hall earns one reward, and one more for each treasure that was taken in it.
    pub fn rewards_earned(&self) -> u32 {
        1 + self.hall.progress().treasures
    }

    pub fn offers(&self) -> Vec<Reward> {
        self.offers.clone()
    }

    /// Goes on to the stage that follows a turn or a reward.
    pub(super) fn move_to_the_next_stage(&mut self) {
        let is_last = self.depth + 1 == self.descent.halls().count();
        self.offers = if self.hall.is_won() && !is_last { self.draw_offers() } else { Vec::new() };
        self.stage = match self.hall.progress().outcome {
            None => RunStage::InAHall,
            Some(Outcome::Won) if is_last => RunStage::Won,
            Some(Outcome::Won) if self.offers.is_empty() => RunStage::OnTheStairs,
            Some(Outcome::Won) => RunStage::Rewards,
            Some(_) => RunStage::Lost,
        };
    }

    fn draw_offers(&self) -> Vec<Reward> {
        if self.rewards_taken >= self.rewards_earned() {
            return Vec::new();
        }
        let purpose = [FOR_REWARDS, self.depth as u64, self.rewards_taken.into()];
        rewards::offers(
            &self.descent,
            &self.party,
            &self.deck,
            &mut Dice::for_purpose(self.start.seed, &purpose),
        )
    }

    /// Lists all that the player may decide now.
    pub fn decisions(&self) -> Vec<Decision> {
        match self.stage() {
            RunStage::InAHall => open_plays(&mut self.hall.game()).into_iter().map(Decision::Play).collect(),
            _ => self.offers().into_iter().map(Decision::Take).collect(),
        }
    }

    /// Returns the run as it stands when the next decision is due. That takes a moment if a hall must be made.
    pub fn after(&self, decision: Decision, monitor: &Monitor) -> Result<Self, BadDecision> {
        Ok(self.just_after(decision)?.off_the_stairs(monitor))
    }

    /// Returns the run with this decision carried out, which may leave it on the stairs.
    pub fn just_after(&self, decision: Decision) -> Result<Self, BadDecision> {
        let mut run = self.clone();
        match decision {
            Decision::Play(play) => drop(run.play(play)?),
            Decision::Take(reward) if self.offers().contains(&reward) => {
                reward.give_to(&mut run.party, &mut run.deck);
                run.rewards_taken += 1;
                run.move_to_the_next_stage();
            }
            Decision::Take(_) => return Err(BadDecision::NotOffered),
        }
        Ok(run)
    }

    /// Plays one turn of the present hall.
    pub fn play(&mut self, play: Play) -> Result<PlayedTurn, Refusal> {
        let turn = self.hall.play(play)?;
        if self.hall.progress().outcome.is_some() {
            self.leave_the_hall();
            self.move_to_the_next_stage();
        }
        Ok(turn)
    }

    /// Makes the next hall and enters it, if the run is on the stairs.
    pub fn off_the_stairs(mut self, monitor: &Monitor) -> Self {
        if self.stage() == RunStage::OnTheStairs {
            self.depth += 1;
            self.rewards_taken = 0;
            self.stage = RunStage::InAHall;
            (self.hall, self.is_proved_fair) =
                make_hall(&self.descent, self.start, self.depth, &self.party, &self.deck, monitor);
        }
        self
    }

    pub(super) fn leave_the_hall(&mut self) {
        let hall = &self.hall;
        for (hero, health) in self.party.iter_mut().filter(|hero| hero.is_alive()).zip(hall.healths()) {
            hero.health = health;
        }
        self.played.push(hall.as_played());
        self.records.push(HallRecord {
            name: hall.level.name.clone(),
            is_won: hall.is_won(),
            turns: hall.progress().turn,
            kills: hall.kills(),
            treasures: hall.progress().treasures,
            health: self.party.iter().map(|hero| hero.health).sum(),
            highlight: story::highlight(hall),
        });
    }

    /// Writes a decision as the command line has it, such as `pass`, `fireball:3,2` or `take:keg`.
    pub fn spell(&self, decision: Decision) -> String {
        match decision {
            Decision::Play(play) => spell_play(play, self.pieces()),
            Decision::Take(reward) => reward.spell(self.pieces()),
        }
    }

    /// Reads what [`Self::spell`] writes, in any letter case.
    pub fn read(&self, text: &str) -> Result<Decision, BadDecision> {
        let text = text.trim();
        if self.stage() == RunStage::InAHall {
            return read_play(text, self.pieces()).map(Decision::Play);
        }
        let offer =
            self.offers().into_iter().find(|offer| offer.spell(self.pieces()).eq_ignore_ascii_case(text));
        offer.map(Decision::Take).ok_or(BadDecision::NotOffered)
    }
}

pub(super) fn spell_play(play: Play, pieces: &Catalogue) -> String {
    play.map_or("pass".into(), |placement| pieces.spell(placement))
}

pub(super) fn read_play(text: &str, pieces: &Catalogue) -> Result<Play, BadDecision> {
    match text.split_once(':') {
        None if text.eq_ignore_ascii_case("pass") => Ok(None),
        None if pieces.hazard(text).is_none() => {
            Err(BadDecision::Misspelt("write `pass`, or a card and its place, such as fireball:3,2".into()))
        }
        Some((name, _)) if pieces.hazard(name).is_none() => Err(Refusal::NotInHand.into()),
        _ => pieces.read_placement(text).map(Some).map_err(BadDecision::Misspelt),
    }
}

fn make_hall(
    descent: &Descent,
    start: RunStart,
    depth: usize,
    party: &[Hero],
    deck: &[Hazard],
    monitor: &Monitor,
) -> (Hall, bool) {
    let party = party.iter().copied().filter(|hero| hero.is_alive()).collect();
    let request = HallRequest { descent, depth, handicap: descent.handicap(start.rank), party, deck };
    generate(&request, &mut Dice::for_purpose(start.seed, &[FOR_A_HALL, depth as u64]), monitor)
}
