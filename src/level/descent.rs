//! What a valid descent holds: the content from which its runs are made. `docs/descent.md` has the format.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Scenery;
use crate::pieces::{Catalogue, Hazard, Kind, Placement, Voice};

#[derive(Clone, Debug, PartialEq)]
pub struct Descent {
    /// The file as it was written. A saved run keeps it, so that no later edit can change that run.
    pub text: String,
    pub name: String,
    /// A file is never the built-in descent, whatever it is called and whatever it holds.
    pub is_built_in: bool,
    pub pieces: Arc<Catalogue>,
    pub heroes: Vec<Kind>,
    /// The cards that a run begins with.
    pub deck: Vec<Hazard>,
    /// The most cards that the hand holds.
    pub holds: usize,
    pub draw_every: u32,
    /// The cards that may be offered as rewards.
    pub cards: Vec<Hazard>,
    /// Each is a card, and the card that it can become.
    pub upgrades: Vec<(Hazard, Hazard)>,
    /// Offers are drawn from these, so one that is listed twice is twice as likely.
    pub rewards: Vec<RewardKind>,
    pub acts: Vec<Act>,
    /// These are the ranks above the first. Each adds to all those before it.
    pub ranks: Vec<Rank>,
    pub lesson: Option<Lesson>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RewardKind {
    Card,
    Upgrade,
    Removal,
    /// Every living hero gets this much health back.
    Rest(i32),
    /// One hero gains this much strength.
    Training(i32),
    /// One hero's health, and the most that it can be, rise by this much.
    Vigour(i32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Act {
    pub name: String,
    pub look: Scenery,
    /// A hall's monsters are drawn from these.
    pub monsters: Vec<Kind>,
    /// Each hall has one of each of these, off the way that the heroes would take by themselves.
    pub finds: Vec<Hazard>,
    /// Each hall has one of each of these, anywhere.
    pub props: Vec<Hazard>,
    pub music: Option<Tune>,
    pub halls: Vec<HallPlan>,
}

/// What the generator is asked to make.
#[derive(Clone, Debug, PartialEq)]
pub struct HallPlan {
    pub name: String,
    pub story: String,
    /// The number of columns of floor.
    pub width: i32,
    /// The number of walls across the hall, each of which has a way or two through it.
    pub walls: i32,
    pub monsters: usize,
    /// These stand in the hall too, whatever else is drawn.
    pub with: Vec<Kind>,
    /// With a boss, the hall has no stairs and is won by defeating it.
    pub boss: Option<Kind>,
    /// A player who does nothing must lose at least this much health.
    pub toll: i32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rank {
    pub words: String,
    /// Each hall has this many more monsters.
    pub monsters: usize,
    /// Each monster has this much more strength.
    pub strength: i32,
    /// Each monster has this much more health.
    pub health: i32,
    /// Each hero has this much less health.
    pub frailty: i32,
}

/// A hall that is drawn by hand, and what the player is told on each of its first turns.
#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    /// The text of a board level.
    pub hall: String,
    pub steps: Vec<LessonStep>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LessonStep {
    pub words: String,
    /// The card that must be played on this turn. With `None`, the player must pass.
    pub play: Option<Placement>,
}

/// A piece of music that loops.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tune {
    /// The length of a beat, in milliseconds.
    pub beat: u32,
    pub parts: Vec<TunePart>,
}

/// One instrument's line. A part that is shorter than the longest is repeated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TunePart {
    pub voice: Voice,
    /// A percentage.
    pub loudness: u8,
    /// The number of beats for which a note rings.
    pub rings: u32,
    /// There is one for each beat: a rest, or a pitch in semitones from the A above middle C.
    pub notes: Vec<Option<i32>>,
}

impl Descent {
    /// Lists every hall in order, each with its act.
    pub fn halls(&self) -> impl Iterator<Item = (&Act, &HallPlan)> {
        self.acts.iter().flat_map(|act| act.halls.iter().map(move |hall| (act, hall)))
    }

    pub fn highest_rank(&self) -> usize {
        self.ranks.len() + 1
    }

    /// Adds up all that makes this rank harder than the first. Ranks count from 1.
    pub fn handicap(&self, rank: usize) -> Rank {
        self.ranks.iter().take(rank - 1).fold(Rank::default(), |sum, next| Rank {
            words: next.words.clone(),
            monsters: sum.monsters + next.monsters,
            strength: sum.strength + next.strength,
            health: sum.health + next.health,
            frailty: sum.frailty + next.frailty,
        })
    }
}
