//! The one rule by which a careful bot chooses its rewards, its wares and its way.

use std::cmp::Reverse;

use crate::{
    descent::{Decision, DeckChange, Party, Reward, Run, Stop},
    level::descent::StopKind,
};

/// A bot takes new cards until it has this many.
const ENOUGH_CARDS: usize = 10;
/// A bot would give this many coins for what it counts as one point.
const COINS_A_POINT: i32 = 4;

/// Takes the offer that appeals most, unless none is worth its price.
pub(super) fn decide(run: &Run) -> Decision {
    let merit = |&decision: &Decision| match decision {
        Decision::Take { offer, change } => {
            let offer = &run.offers()[offer];
            let rewards: i32 = offer.rewards.iter().map(|&reward| appeal(reward, change, &run.party)).sum();
            COINS_A_POINT * rewards - offer.price as i32
        }
        Decision::Go(exit) => i32::from(best_exit(run) == Some(exit)),
        Decision::Skip | Decision::Play(_) => 0,
    };
    run.decisions().into_iter().min_by_key(|decision| Reverse(merit(decision))).expect("the run is not over")
}

/// Health comes first when it is low, then relics, then better cards, and then more of them.
fn appeal(reward: Reward, change: Option<DeckChange>, party: &Party) -> i32 {
    let urgency = if is_in_danger(party) { 2 } else { 1 };
    let copies = |change: DeckChange| party.deck.iter().filter(|&&card| card == change.card()).count() as i32;
    match reward {
        Reward::Rest(amount) => urgency * party.living().map(|hero| amount.min(hero.wounds())).sum::<i32>(),
        Reward::Wound(amount) => -urgency * amount * party.living().count() as i32,
        Reward::Vigour(_, amount) => urgency * amount + 1,
        Reward::Revival(_, amount) => 10 + 2 * amount,
        Reward::Relic(_) => 12,
        Reward::Upgrade => 6 + change.map_or(0, copies).min(2),
        Reward::Card(_) if party.deck.len() < ENOUGH_CARDS => 5,
        Reward::Training(..) => 4,
        Reward::Gold(amount) => amount as i32 / COINS_A_POINT,
        Reward::Card(_) | Reward::Removal | Reward::Copy => 1,
    }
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
