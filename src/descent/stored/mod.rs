//! A run as it is stored: the position, the offers and the pieces as they were resolved, all by name.
//!
//! Reading one plays no turn and draws no reward. So it goes on unchanged in a release that has other content,
//! another generator or other built-in pieces.

mod reward;
mod version_1;

use std::sync::Arc;

use anyhow::{Context, ensure};
use reward::StoredReward;
use serde::{Deserialize, Serialize};
pub use version_1::RunV1;

use super::{Hall, HallRecord, Hero, Run, RunStage, RunStart, run::read_play, story::HallStory};
use crate::{
    board::{Chronicle, Position},
    level::{descent::Descent, limits},
    level_file::{PlayedHall, descent_of, with_resolved, write_all_resolved},
    pieces::{Catalogue, Hazard},
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredRun {
    start: RunStart,
    party: Vec<StoredHero>,
    deck: Vec<String>,
    depth: usize,
    stage: RunStage,
    offers: Vec<StoredReward>,
    rewards_taken: u32,
    hall: PlayedHall,
    position: Position,
    chronicle: Chronicle,
    story: HallStory,
    is_proved_fair: bool,
    records: Vec<HallRecord>,
    played: Vec<PlayedHall>,
    /// The descent's file as it was when the run began.
    descent: String,
    pieces: String,
}

#[derive(Serialize, Deserialize)]
struct StoredHero {
    kind: String,
    health: i32,
    full_health: i32,
    strength: i32,
}

impl From<Run> for StoredRun {
    fn from(run: Run) -> Self {
        let pieces = &run.descent.pieces;
        let hero = |&Hero { kind, health, full_health, strength }| StoredHero {
            kind: pieces[kind].name.written().to_owned(),
            health,
            full_health,
            strength,
        };
        Self {
            start: run.start,
            party: run.party.iter().map(hero).collect(),
            deck: run.deck.iter().map(|&card| pieces[card].name.written().to_owned()).collect(),
            depth: run.depth,
            stage: run.stage,
            offers: run.offers.iter().map(|&offer| StoredReward::of(offer, pieces)).collect(),
            rewards_taken: run.rewards_taken,
            hall: run.hall.as_played(),
            position: Position::of(&run.hall.now),
            chronicle: run.hall.chronicle,
            story: run.hall.story,
            is_proved_fair: run.is_proved_fair,
            records: run.records,
            played: run.played,
            descent: run.descent.text.clone(),
            pieces: write_all_resolved(pieces),
        }
    }
}

/// Whatever would keep the run from being played on is found here, so that the file counts as damaged.
impl TryFrom<StoredRun> for Run {
    type Error = anyhow::Error;

    fn try_from(stored: StoredRun) -> anyhow::Result<Self> {
        let mut descent = descent_of(stored.descent)?;
        let pieces = with_resolved(&descent.pieces, &stored.pieces)?;
        if pieces != *descent.pieces {
            Arc::make_mut(&mut descent).pieces = pieces.into();
        }
        let pieces = &descent.pieces;
        let opening = Hall::open(&descent, &stored.hall.text, &stored.hall.wounds)?;
        let hall = Hall {
            plays: stored.hall.plays.iter().map(|play| read_play(play, pieces)).collect::<Result<_, _>>()?,
            now: stored.position.in_level(&opening.level, opening.now.level().seed)?,
            chronicle: stored.chronicle,
            story: stored.story,
            ..opening
        };
        let party = read_party(stored.party, &descent)?;
        let deck = read_deck(&stored.deck, pieces)?;
        let offers = stored.offers.iter().map(|offer| offer.read(pieces));
        let offers = offers.collect::<Option<_>>().context("a reward is wrong")?;
        let StoredRun { start, depth, stage, rewards_taken, is_proved_fair, records, played, .. } = stored;
        let run = Self {
            descent,
            start,
            party,
            deck,
            depth,
            hall,
            stage,
            offers,
            is_proved_fair,
            rewards_taken,
            records,
            played,
        };
        check(&run)?;
        Ok(run)
    }
}

fn read_party(party: Vec<StoredHero>, descent: &Descent) -> anyhow::Result<Vec<Hero>> {
    let hero = |StoredHero { kind, health, full_health, strength }| {
        let kind =
            descent.pieces.kind(&kind).map(|kind| kind.id).filter(|kind| descent.heroes.contains(kind));
        let is_sound = (0..=full_health).contains(&health)
            && [full_health, strength].iter().all(|number| (0..=limits::NUMBER as i32).contains(number));
        kind.filter(|_| is_sound).map(|kind| Hero { kind, health, full_health, strength })
    };
    party.into_iter().map(hero).collect::<Option<_>>().context("a hero is wrong")
}

fn read_deck(deck: &[String], pieces: &Catalogue) -> anyhow::Result<Vec<Hazard>> {
    deck.iter().map(|name| Ok(pieces.hazard(name).context("there is no such card")?.id)).collect()
}

/// Checks that the parts of a run fit each other.
fn check(run: &Run) -> anyhow::Result<()> {
    let halls = run.descent.halls().count();
    ensure!((1..=run.descent.highest_rank()).contains(&run.start.rank), "there is no such rank");
    ensure!(run.depth < halls, "there is no such hall");
    ensure!(run.party.len() <= limits::PARTY && run.deck.len() <= limits::LIST, "it is too large");
    let (is_over, is_last) = (run.hall.progress().outcome.is_some(), run.depth + 1 == halls);
    let fits_its_hall = match run.stage {
        RunStage::InAHall => !is_over,
        RunStage::Rewards | RunStage::OnTheStairs => run.hall.is_won() && !is_last,
        RunStage::Won => run.hall.is_won() && is_last,
        RunStage::Lost => is_over && !run.hall.is_won(),
    };
    ensure!(fits_its_hall && run.offers.is_empty() != (run.stage == RunStage::Rewards), "its stage is wrong");
    // A hero who falls in a hall is struck off the party only when that hall ends.
    let is_in_the_party = |&health: &i32| health > 0 || run.stage == RunStage::InAHall;
    let living = run.party.iter().filter(|hero| hero.is_alive()).count();
    ensure!(living == run.hall.healths().into_iter().filter(is_in_the_party).count(), "a hero is missing");
    Ok(())
}
