//! A duel's keeper. It tries each likely place in a world of its own, against its own guess at the
//! hero, and strikes when the hero's best answer would cost it enough.

mod guess;
mod response;
#[cfg(test)]
mod tests;

use bevy::prelude::World;
use guess::{Guess, look};
use response::{HeroResponse, Prices};

use super::Effort;
use crate::{
    board::{
        AllHazards, CurrentLevel, Explore, Game, Hand, Health, Order, Outcome, Progress, Roster, Snapshot,
        Terrain, give,
    },
    grid::{Cell, Grid},
    level::Level,
    pieces::{Action, Catalogue, Dice, Hazard, HazardDefinition, Map, Placement, Walker},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Strength {
    /// Tries a place or two, and expects the hero to walk straight on
    Weak,
    /// Tries a few places, and expects the hero to dodge
    #[default]
    Middle,
    /// Tries every place near the hero's path
    Strong,
    /// Places anywhere at all
    Random,
}

/// Being dead or out of time costs the hero this much.
const DECISIVE: i32 = 100_000;
/// Until it has seen the gold, the hero is taken to have this percentage of its time to spare.
const SPARE_TIME: i32 = 25;
/// A card is played only if it costs the hero this many moves or wounds.
const LEAST_WORTH: i32 = 4;
/// A card must be worth more than usual while the hero is still searching, since its way is less certain.
const LEAST_WORTH_WHEN_UNSURE: i32 = 8;

pub struct Keeper {
    strength: Strength,
    dice: Dice,
    /// What the hero has seen, which anyone watching could tell.
    seen: Grid<bool>,
    /// A game of the keeper's own, in which it tries placements out.
    sandbox: Game,
}

impl Keeper {
    pub fn new(level: &std::sync::Arc<Level>, seed: u64, strength: Strength) -> Self {
        // The keeper's dice must not be those that drew the gold's site.
        Self {
            strength,
            dice: Dice::new(!seed),
            seen: Grid::over(level.map.area(), false),
            sandbox: Game::without_news(level, 0),
        }
    }

    /// Returns the work that trying placements has taken since this was last called. See [`Game::take_work`].
    pub fn take_work(&mut self) -> u64 {
        self.sandbox.take_work()
    }

    /// Chooses a hazard to place, if any is worth it. Call it before every turn, so that it sees all that the
    /// hero does.
    pub fn decide(&mut self, world: &World) -> Option<Placement> {
        let (walker, health, home) = hero(world)?;
        look(&mut self.seen, walker.cell);
        let level = world.resource::<CurrentLevel>();
        let hand = world.resource::<Hand>();
        let turn = world.resource::<Progress>().turn;
        let rules = level.duel.as_ref()?;
        if hand.is_empty()
            || AllHazards::in_world(world).filter(|(_, fuse)| fuse.is_played).count() >= rules.most
        {
            return None;
        }
        let terrain = world.resource::<Terrain>();
        let now = Snapshot::take(world).without_minds();
        let mut effort = Effort::of(match self.strength {
            Strength::Weak => 16,
            Strength::Middle => 40,
            Strength::Strong => 800,
            Strength::Random => return self.place_anywhere(&level.pieces[hand[0]], terrain, now),
        });

        let guess = Guess::new(terrain, &self.seen, walker, home);
        let turns_left = level.turns.saturating_sub(turn) as i32;
        let moves_left = guess.moves_left(walker);
        let spare = if guess.is_sure { turns_left - moves_left } else { turns_left * SPARE_TIME / 100 };
        let scorer = PlacementScorer {
            guess: &guess,
            now,
            turns: rules.warning + rules.burns - 1,
            prices: Prices {
                a_move: 1_000 / (spare + 1).clamp(1, 1_000),
                a_wound: 1_000 / health.min(1_000),
            },
            dodges: self.strength != Strength::Weak,
        };
        // A card is kept for a better moment, unless the next would be lost or the match is nearly over.
        let is_wasting = hand.len() >= rules.holds && rules.refill - turn % rules.refill <= 3;
        let is_last_chance = guess.is_sure && moves_left < 6 * (1 + hand.len() as i32);
        let least_worth = if is_wasting || is_last_chance {
            1
        } else if guess.is_sure {
            LEAST_WORTH
        } else {
            LEAST_WORTH_WHEN_UNSURE
        };

        let unhindered = scorer.cost(&mut self.sandbox, None)?;
        let mut best = None;
        let mut cost_to_beat = unhindered + least_worth * scorer.prices.a_move.min(scorer.prices.a_wound) - 1;
        for placement in self.candidates(hand, &level.pieces, walker.cell, &guess) {
            let cost = effort
                .spend(scorer.turns.into())
                .and_then(|()| scorer.cost(&mut self.sandbox, Some(placement)));
            if let Some(cost) = cost.filter(|&cost| cost > cost_to_beat) {
                best = Some(placement);
                cost_to_beat = cost;
            }
        }
        best
    }

    fn place_anywhere(
        &mut self,
        hazard: &HazardDefinition,
        terrain: &Terrain,
        now: Snapshot,
    ) -> Option<Placement> {
        let sites: Vec<_> = hazard.sites(terrain).collect();
        let placement = *sites.get(self.dice.below(sites.len()))?;
        self.sandbox.resume(&now);
        give(&mut self.sandbox, Order::Place(placement)).ok().map(|()| placement)
    }

    /// Lists the placements near the hero's path. They are shuffled, so that the keeper cannot be learnt by
    /// heart.
    fn candidates(
        &mut self,
        hand: &[Hazard],
        pieces: &Catalogue,
        hero: Cell,
        guess: &Guess,
    ) -> Vec<Placement> {
        let near_the_path =
            || [&hero].into_iter().chain(guess.path.iter().take(7)).flat_map(|cell| cell.around(1).cells());
        let mut placements: Vec<_> = hand
            .iter()
            .flat_map(|&hazard| near_the_path().map(move |cell| pieces[hazard].at(cell)))
            .collect();
        placements.sort();
        placements.dedup();
        let mut lots: Vec<_> =
            placements.into_iter().map(|placement| (self.dice.below(usize::MAX), placement)).collect();
        lots.sort();
        lots.into_iter().map(|(_, placement)| placement).collect()
    }
}

/// Returns the cells that the hero is likely to go through next, as a keeper would guess them.
pub fn likely_path(map: &Map, seen: &Grid<bool>, hero: Walker, home: Cell) -> Vec<Cell> {
    let mut path = Guess::new(map, seen, hero, home).path;
    path.dedup();
    path.retain(|&cell| cell != hero.cell);
    path
}

/// Works out what a placement would cost the hero, by playing the next few turns.
struct PlacementScorer<'a> {
    guess: &'a Guess,
    now: Snapshot,
    turns: u32,
    prices: Prices,
    /// Whether the hero is expected to heed the marks.
    dodges: bool,
}

impl PlacementScorer<'_> {
    /// Returns the cost to the hero once the fire has burnt out, or `None` if the rules refuse the placement.
    fn cost(&self, game: &mut Game, placement: Option<Placement>) -> Option<i32> {
        game.resume(&self.now);
        if let Some(placement) = placement {
            give(game, Order::Place(placement)).ok()?;
        }
        let id = game.resource::<CurrentLevel>().first_explorer()?;
        let last_turn = game.turn() + self.turns;
        let Prices { a_move, a_wound } = self.prices;
        let mut response = HeroResponse::new(
            self.guess,
            game,
            Prices { a_move, a_wound: a_wound * i32::from(self.dodges) },
            last_turn,
        );
        let mut cost = 0;
        while let Some((walker, health, _)) = hero(game).filter(|_| game.outcome().is_none()) {
            let moves_left = self.guess.moves_left(walker);
            cost = (game.turn() as i32 + moves_left) * a_move - health * a_wound;
            if game.turn() == last_turn || moves_left == 0 {
                return Some(cost);
            }
            let (_, choice) = response.best(walker, game.turn());
            let action = match choice {
                Action::Forward => {
                    walker.toward(walker.heading, game.resource::<Terrain>().at(walker.ahead()))
                }
                action => action,
            };
            give(game, Order::Act { id, action }).ok()?;
            game.step();
        }
        Some(if game.outcome() == Some(Outcome::Won) { cost } else { cost + DECISIVE })
    }
}

/// Finds the hero, and returns it with its health and its home.
fn hero(world: &World) -> Option<(Walker, i32, Cell)> {
    let hero = world.entity(*world.resource::<Roster>().heroes().first()?);
    let explore = hero.get::<Explore>()?;
    Some((explore.walker, hero.get::<Health>()?.now.max(1), explore.start.cell))
}
