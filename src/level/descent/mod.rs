//! What a valid descent holds: the content from which its runs are made. `docs/descent-format.md` has the format.

mod acts;
mod music;
mod offers;

use std::sync::Arc;

pub use acts::{Act, GoalPlan, HALL_ROWS, HallPlan, StopKind, StopPlan};
pub use music::{Tune, TunePart};
pub use offers::{Encounter, OfferPlan, RewardKind};

use crate::pieces::{Catalogue, Hazard, Kind, Placement, Relic};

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
    /// These hold in every hall, and are not among the party's own relics.
    pub rules: Vec<Relic>,
    /// These hold too in a hall that is entered while a hero lies fallen.
    pub grief: Vec<Relic>,
    /// The cards that may be offered as rewards.
    pub cards: Vec<Hazard>,
    /// The relics that may be.
    pub relics: Vec<Relic>,
    /// Each is a card, and the card that it can become.
    pub upgrades: Vec<(Hazard, Hazard)>,
    /// Offers are drawn from these, so one that is listed twice is twice as likely.
    pub rewards: Vec<RewardKind>,
    /// A lair or a boss earns one more choice, which is drawn from these.
    pub prizes: Vec<RewardKind>,
    pub shop: Option<Encounter>,
    pub camp: Option<Encounter>,
    pub events: Vec<Encounter>,
    pub goals: Vec<GoalPlan>,
    pub acts: Vec<Act>,
    /// These are the ranks above the first. Each adds to all those before it.
    pub ranks: Vec<Rank>,
    pub lesson: Option<Lesson>,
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

impl Descent {
    /// Counts the stops that a run makes on its way to the end.
    pub fn stop_count(&self) -> usize {
        self.acts.iter().map(|act| act.route.len()).sum()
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
