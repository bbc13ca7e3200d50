//! A run as it is stored.
//!
//! It holds the descent's own text and the present hall's, and names each piece. So it goes on unchanged in a
//! release that has other content, another generator or more built-in pieces.

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::{Hall, HallRecord, Hero, Run, RunStage, RunStart, run::read_play};
use crate::{
    level::limits,
    level_file::{PlayedHall, descent_of},
};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedRun {
    start: RunStart,
    party: Vec<SavedHero>,
    deck: Vec<String>,
    depth: usize,
    hall: String,
    /// The wounds with which each hero came into the hall.
    wounds: Vec<i32>,
    plays: Vec<String>,
    is_proved_fair: bool,
    rewards_taken: u32,
    records: Vec<HallRecord>,
    #[serde(default)]
    played: Vec<PlayedHall>,
    descent: String,
}

#[derive(Serialize, Deserialize)]
struct SavedHero {
    kind: String,
    health: i32,
    full_health: i32,
    strength: i32,
}

impl From<Run> for SavedRun {
    fn from(run: Run) -> Self {
        let pieces = &run.descent.pieces;
        let hero = |&Hero { kind, health, full_health, strength }| SavedHero {
            kind: pieces[kind].name.written().to_owned(),
            health,
            full_health,
            strength,
        };
        let PlayedHall { text, wounds, plays } = run.hall.as_played();
        Self {
            start: run.start,
            party: run.party.iter().map(hero).collect(),
            deck: run.deck.iter().map(|&card| pieces[card].name.written().to_owned()).collect(),
            depth: run.depth,
            hall: text,
            wounds,
            plays,
            is_proved_fair: run.is_proved_fair,
            rewards_taken: run.rewards_taken,
            records: run.records,
            played: run.played,
            descent: run.descent.text.clone(),
        }
    }
}

/// Whatever would keep the run from being played on is found here, so that the file counts as damaged.
impl TryFrom<SavedRun> for Run {
    type Error = anyhow::Error;

    fn try_from(saved: SavedRun) -> anyhow::Result<Self> {
        let descent = descent_of(saved.descent)?;
        let pieces = &descent.pieces;
        ensure!((1..=descent.highest_rank()).contains(&saved.start.rank), "there is no such rank");
        ensure!(saved.depth < descent.halls().count(), "there is no such hall");
        ensure!(saved.party.len() <= limits::PARTY && saved.deck.len() <= limits::LIST, "it is too large");
        let hero = |SavedHero { kind, health, full_health, strength }| {
            let kind = pieces.kind(&kind).map(|kind| kind.id).filter(|kind| descent.heroes.contains(kind));
            let is_sound = (0..=full_health).contains(&health)
                && [full_health, strength].iter().all(|number| (0..=limits::NUMBER as i32).contains(number));
            kind.filter(|_| is_sound).map(|kind| Hero { kind, health, full_health, strength })
        };
        let party: Vec<_> =
            saved.party.into_iter().map(hero).collect::<Option<_>>().context("a hero is wrong")?;
        let deck = saved.deck.iter().map(|name| Some(pieces.hazard(name)?.id));
        let deck = deck.collect::<Option<_>>().context("there is no such card")?;
        let mut hall = Hall::open(&descent, &saved.hall, &saved.wounds)?;
        // A hall that had others of its boss's kind may have been saved with turns from after the boss fell.
        for play in &saved.plays {
            if hall.is_won() {
                break;
            }
            hall.play(read_play(play, pieces)?)?;
        }
        let SavedRun { start, depth, is_proved_fair, rewards_taken, records, played, .. } = saved;
        let mut run =
            Self { descent, start, party, deck, depth, hall, is_proved_fair, rewards_taken, records, played };
        if run.hall.is_won() && run.records.len() == run.depth {
            run.leave_the_hall();
        }
        // A hero who falls in a hall is struck off the party only when that hall ends.
        let is_in_the_party = |&health: &i32| health > 0 || run.stage() == RunStage::InAHall;
        let living = run.party.iter().filter(|hero| hero.is_alive()).count();
        ensure!(
            living == run.hall.healths().into_iter().filter(is_in_the_party).count(),
            "a hero is missing"
        );
        Ok(run)
    }
}
