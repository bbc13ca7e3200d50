//! What a valid descent holds: the content from which its runs are made. `docs/descent-format.md` has the format.

mod acts;
mod heroes;
mod music;
mod offers;
mod start;

use std::{collections::BTreeSet, sync::Arc};

pub use acts::{Act, DrawnHall, GoalPlan, HALL_ROWS, HallDesign, HallPlan, HallRecipe, StopKind, StopPlan};
pub use heroes::{Deed, HeroPlan, Unlock};
pub use music::{Tune, TunePart};
pub use offers::{Encounter, OfferPlan, RewardKind};
pub use start::RunStart;

use crate::pieces::{Catalogue, Hazard, Kind, PieceName, Placement, Relic};

#[derive(Clone, Debug, PartialEq)]
pub struct Descent {
    pub texts: DescentTexts,
    pub name: String,
    pub story: Option<String>,
    /// A file is never the built-in descent, whatever it is called and whatever it holds.
    pub is_built_in: bool,
    pub pieces: Arc<Catalogue>,
    pub heroes: Vec<HeroPlan>,
    /// This many of those go down together. The first of them are the first party.
    pub party_size: usize,
    /// The cards that a run begins with, besides its heroes' own.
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
    /// A day's run begins with one of these.
    pub twists: Vec<Relic>,
    pub builds: Vec<Build>,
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

/// All that a descent was read from. A saved run keeps these, so that no later edit or release can change that run.
#[derive(Clone, Debug, PartialEq)]
pub struct DescentTexts {
    pub own: String,
    /// The `pack.ron` whose pieces it may use.
    pub pack: Option<String>,
    /// The descent that it is `like`.
    pub model: Option<String>,
}

/// These are the texts of a descent that stands alone.
impl From<String> for DescentTexts {
    fn from(own: String) -> Self {
        Self { own, pack: None, model: None }
    }
}

/// Cards and relics that are meant to work together. Only the bots know of it, and it tells them what to draft.
#[derive(Clone, Debug, PartialEq)]
pub struct Build {
    pub name: PieceName,
    pub cards: Vec<Hazard>,
    pub relics: Vec<Relic>,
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
    /// Each price is this many percent higher.
    pub prices: u32,
    /// These hold in every hall.
    pub rules: Vec<Relic>,
    /// These are added to the first deck.
    pub cards: Vec<Hazard>,
    /// These stand in every hall but a boss's.
    pub with: Vec<Kind>,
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

    /// Names the heroes at these places, in the descent's order.
    pub fn names_of(&self, places: &[usize]) -> Vec<String> {
        let chosen = self.heroes.iter().enumerate().filter(|(place, _)| places.contains(place));
        chosen.map(|(_, hero)| self.pieces[hero.kind].name.written().into()).collect()
    }

    /// Lists each card that a run may begin with or be offered at random, once. Upgrades are not among them.
    pub fn different_cards(&self) -> Vec<Hazard> {
        let of_the_heroes = self.heroes.iter().flat_map(|hero| &hero.cards);
        let mut seen = BTreeSet::new();
        self.deck
            .iter()
            .chain(of_the_heroes)
            .chain(&self.cards)
            .copied()
            .filter(|&card| seen.insert(card))
            .collect()
    }

    pub fn bosses(&self) -> impl Iterator<Item = Kind> {
        self.acts.iter().flat_map(|act| &act.halls).filter_map(HallPlan::boss)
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
            prices: sum.prices + next.prices,
            rules: [sum.rules, next.rules.clone()].concat(),
            cards: [sum.cards, next.cards.clone()].concat(),
            with: [sum.with, next.with.clone()].concat(),
        })
    }
}
