//! How a run sets out.

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::{Descent, HeroPlan};
use crate::{
    level::printable,
    pieces::{Dice, Relic},
};

/// A day's seed is this and the number of that day, which is more than any fresh seed.
const FIRST_DAILY_SEED: u64 = 1_000_000_000;
/// These keep a day's dice apart from those of its halls.
const FOR_THE_PARTY: u64 = 4;
const FOR_THE_TWIST: u64 = 5;

/// With the descent and the player's decisions, this settles the whole run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunStart {
    pub seed: u64,
    /// Ranks count from 1.
    pub rank: usize,
    /// A day's run has a twist.
    pub is_daily: bool,
    /// The party's names. With none, it is the descent's first party.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heroes: Vec<String>,
    /// The score of the friend whose code this run came from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score_to_beat: Option<u32>,
}

/// A seed alone is played by the first party, at the first rank.
impl From<u64> for RunStart {
    fn from(seed: u64) -> Self {
        Self { seed, rank: 1, is_daily: false, heroes: Vec::new(), score_to_beat: None }
    }
}

impl RunStart {
    /// Days count from 1970. A day's party may have heroes that the player has not earned.
    pub fn of_the_day(day: u64, descent: &Descent) -> Self {
        let seed = FIRST_DAILY_SEED + day;
        let mut places: Vec<_> = (0..descent.heroes.len()).collect();
        Dice::for_purpose(seed, &[FOR_THE_PARTY]).shuffle(&mut places);
        Self { is_daily: true, heroes: descent.names_of(&places[..descent.party_size]), ..seed.into() }
    }

    /// Returns the day that it is the run of, if it is a day's.
    pub fn day(&self) -> Option<u64> {
        self.seed.checked_sub(FIRST_DAILY_SEED).filter(|_| self.is_daily)
    }

    pub fn twist(&self, descent: &Descent) -> Option<Relic> {
        let has_one = self.is_daily && !descent.twists.is_empty();
        has_one.then(|| Dice::for_purpose(self.seed, &[FOR_THE_TWIST]).pick(&descent.twists))
    }

    /// Returns the party's places among the descent's heroes, in order. Fails if the descent has no such party or rank.
    pub fn party_in(&self, descent: &Descent) -> anyhow::Result<Vec<usize>> {
        let Descent { name, heroes, party_size, pieces, .. } = descent;
        let (rank, highest) = (self.rank, descent.highest_rank());
        ensure!((1..=highest).contains(&rank), "there is no rank {rank}: the highest of {name} is {highest}");
        if self.heroes.is_empty() {
            return Ok((0..*party_size).collect());
        }
        ensure!(
            self.heroes.len() == *party_size,
            "a party of {name} has {party_size}, and not {}",
            self.heroes.len()
        );
        let name_of = |hero: &HeroPlan| &pieces[hero.kind].name;
        let place_of = |wanted: &String| {
            heroes.iter().position(|hero| name_of(hero).matches(wanted)).with_context(|| {
                let names: Vec<_> = heroes.iter().map(|hero| name_of(hero).in_commands()).collect();
                let wanted: String = printable(wanted).chars().take(40).collect();
                format!("there is no hero called {wanted:?}: choose from {}", names.join(", "))
            })
        };
        let mut places: Vec<_> = self.heroes.iter().map(place_of).collect::<Result<_, _>>()?;
        places.sort();
        ensure!(places.windows(2).all(|pair| pair[0] != pair[1]), "a hero cannot be in a party twice");
        Ok(places)
    }
}
