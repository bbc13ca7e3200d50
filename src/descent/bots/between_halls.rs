//! How a bot chooses its rewards, its wares and its way.

use std::cmp::Reverse;

use crate::{
    descent::{Decision, DeckChange, Party, Reward, Run, Stop},
    level::descent::{Build, Descent, StopKind},
    pieces::{Dice, Hazard},
};

/// A bot takes new cards until it has this many.
const ENOUGH_CARDS: usize = 14;
/// It takes any card into a deck of no more than this many, and thins one that has more.
const THIN_DECK: usize = 8;
/// A bot would give this many coins for what it counts as one point.
const COINS_A_POINT: i32 = 6;

/// Which rewards a bot takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drafting {
    /// It drafts toward the build at this place in the descent's list.
    Toward(usize),
    /// It drafts toward whichever build the run's seed picks, or takes any card if the descent names none.
    Usual,
    /// It chooses as usual, but takes no card.
    Skip,
    /// It takes any one of the rewards that it can.
    Random,
}

impl Drafting {
    /// Reads `random`, `skip` or the name of a build.
    pub fn named(name: &str, descent: &Descent) -> anyhow::Result<Self> {
        match descent.builds.iter().position(|build| build.name.matches(name)) {
            _ if name.eq_ignore_ascii_case("random") => Ok(Self::Random),
            _ if name.eq_ignore_ascii_case("skip") => Ok(Self::Skip),
            Some(place) => Ok(Self::Toward(place)),
            None => {
                let builds = descent.builds.iter().map(|build| build.name.in_commands());
                let names: Vec<_> = builds.chain(["random", "skip"]).collect();
                anyhow::bail!("there is no such way to draft: choose from {}", names.join(", "))
            }
        }
    }

    /// Takes the offer that appeals most, unless none is worth its price.
    pub(super) fn decide(self, run: &Run, dice: &mut Dice) -> Decision {
        let merit = |&decision: &Decision| match decision {
            Decision::Take { offer, change } => {
                let offer = &run.offers()[offer];
                let rewards: i32 = offer.rewards.iter().map(|&reward| self.appeal(reward, change, run)).sum();
                COINS_A_POINT * rewards - offer.price as i32
            }
            Decision::Go(exit) => i32::from(best_exit(run) == Some(exit)),
            Decision::Skip | Decision::Play(_) => 0,
        };
        let open: Vec<_> =
            (0..run.offers().len()).filter(|&offer| !run.ways_to_take(offer).is_empty()).collect();
        if self == Self::Random && !open.is_empty() {
            let offer = dice.pick(&open);
            return dice.pick(&run.ways_to_take(offer));
        }
        run.decisions()
            .into_iter()
            .min_by_key(|decision| Reverse(merit(decision)))
            .expect("the run is not over")
    }

    fn build(self, run: &Run) -> Option<&Build> {
        let builds = &run.descent.builds;
        builds.get(if let Self::Toward(place) = self {
            place
        } else {
            run.start.seed.checked_rem(builds.len() as u64)? as usize
        })
    }

    /// Health comes first when it is low, then relics, then the build's cards, and then better ones.
    fn appeal(self, reward: Reward, change: Option<DeckChange>, run: &Run) -> i32 {
        let (party, build) = (&run.party, self.build(run));
        let urgency = if is_in_danger(party) { 2 } else { 1 };
        let is_wanted = |card: Hazard| {
            let plain = run.descent.upgrades.iter().find(|&&(_, to)| to == card).map(|&(from, _)| from);
            let is_in = |cards: &[Hazard]| cards.iter().any(|&own| own == card || Some(own) == plain);
            // A card that a maker has added, and that no build names, is for any of them.
            let is_for_any =
                is_in(&run.descent.cards) && !run.descent.builds.iter().any(|other| is_in(&other.cards));
            is_for_any || build.is_none_or(|build| is_in(&build.cards))
        };
        let copies = |card| party.deck.iter().filter(|&&held| held == card).count() as i32;
        let takes_cards = self != Self::Skip && party.deck.len() < ENOUGH_CARDS;
        match (reward, change.map(DeckChange::card)) {
            (Reward::Rest(amount), _) => {
                urgency * party.living().map(|hero| amount.min(hero.wounds())).sum::<i32>()
            }
            (Reward::Wound(amount), _) => -urgency * amount * party.living().count() as i32,
            (Reward::Vigour(_, amount), _) => urgency * amount + 1,
            (Reward::Revival(_, amount), _) => 10 + 2 * amount,
            (Reward::Training(..), _) => 4,
            (Reward::Gold(amount), _) => amount as i32 / COINS_A_POINT,
            (Reward::Relic(relic), _) if build.is_some_and(|build| build.relics.contains(&relic)) => 16,
            (Reward::Relic(_), _) => 12,
            (Reward::Card(_) | Reward::Copy, _) if self == Self::Skip => -99,
            (Reward::Card(card), _) | (Reward::Copy, Some(card)) if takes_cards && is_wanted(card) => {
                9 - copies(card).min(3)
            }
            (Reward::Card(card), _) if party.deck.len() <= THIN_DECK && !is_a_burden(card, &run.descent) => 2,
            (Reward::Upgrade, Some(card)) => {
                if is_wanted(card) {
                    7
                } else {
                    5
                }
            }
            (Reward::Removal, Some(card)) if is_a_burden(card, &run.descent) => 8,
            (Reward::Removal, Some(card)) if party.deck.len() > THIN_DECK && !is_wanted(card) => 2,
            (Reward::Card(_) | Reward::Copy | Reward::Upgrade | Reward::Removal, _) => -1,
        }
    }
}

/// Whether it is a card that comes only as the price of something else.
fn is_a_burden(card: Hazard, descent: &Descent) -> bool {
    !descent.different_cards().contains(&card) && descent.upgrades.iter().all(|&(_, to)| to != card)
}

fn is_in_danger(party: &Party) -> bool {
    party.heroes.iter().any(|hero| 2 * hero.health <= hero.full_health)
}

/// Returns the place of the exit that it would rather take, if it minds which.
pub(super) fn best_exit(run: &Run) -> Option<usize> {
    let is_in_danger = is_in_danger(&run.party);
    let appeal = |stop: Stop| match stop.kind {
        StopKind::Camp => {
            if is_in_danger {
                50
            } else {
                15
            }
        }
        StopKind::Shop => run.party.gold.min(45) as i32,
        StopKind::Event => 20,
        StopKind::Lair => {
            if is_in_danger {
                -10
            } else {
                10
            }
        }
        StopKind::Hall | StopKind::Boss => 0,
    };
    match run.exits()[..] {
        [upper, lower] if appeal(upper) != appeal(lower) => Some(usize::from(appeal(lower) > appeal(upper))),
        _ => None,
    }
}
