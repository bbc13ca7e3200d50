//! A duel's keeper. It tries each likely place in a world of its own, against its own guess at the
//! hero, and strikes when the hero's best answer would cost it enough.

mod guess;
#[cfg(test)]
mod tests;

use bevy::prelude::World;
use guess::{Guess, Reaction};

use super::Effort;
use crate::{
    board::{
        Explore, Fuses, Game, Hand, Health, Order, Outcome, Progress, Roster, Setting, Snapshot, Terrain,
        give,
    },
    grid::{Cell, Grid},
    level::Level,
    pieces::{Dice, Hazard, Placement, SIGHT, Walker},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Strength {
    /// Tries a place or two, and expects the hero to walk straight on
    Weak,
    /// Tries the hero's path, and expects it to dodge
    #[default]
    Middle,
    /// Tries every place near the path, and waits for a good one
    Strong,
    /// Places anywhere at all
    Random,
}

/// A hero who is dead or out of time has lost this many moves, and one who is home has gained as many.
const DECISIVE: i32 = 1_000;

pub struct Keeper {
    strength: Strength,
    dice: Dice,
    /// What the hero has seen, which anyone watching could tell.
    seen: Grid<bool>,
    rehearsal: Game,
}

impl Keeper {
    pub fn new(level: &std::sync::Arc<Level>, seed: u64, strength: Strength) -> Self {
        // Its dice must not be those that drew the gold's site.
        Self {
            strength,
            dice: Dice::new(!seed),
            seen: Grid::over(level.map.area(), false),
            rehearsal: Game::new(level, 0),
        }
    }

    /// To be asked before every turn.
    pub fn decide(&mut self, world: &World) -> Option<Placement> {
        let (walker, health, home) = hero(world)?;
        walker
            .cell
            .around(SIGHT)
            .cells()
            .for_each(|cell| self.seen.get_mut(cell).into_iter().for_each(|it| *it = true));
        let (level, hand, turn) =
            (world.resource::<Setting>(), world.resource::<Hand>(), world.resource::<Progress>().turn);
        let rules = level
            .duel
            .as_ref()
            .filter(|rules| !hand.is_empty() && world.resource::<Fuses>().len() < rules.most)?;
        let (terrain, now) = (world.resource::<Terrain>(), Snapshot::take(world).without_minds());
        let guess = Guess::new(terrain, &self.seen, walker, home);

        let (turns, reactions, patience): (_, &[_], _) = match self.strength {
            Strength::Weak => (30, &[Reaction::Run], 2),
            Strength::Middle => (150, &Reaction::ALL, 4),
            Strength::Strong => (1_500, &Reaction::ALL, 5),
            Strength::Random => {
                let sites: Vec<_> = hand[0].sites(terrain).collect();
                let placement = *sites.get(self.dice.below(sites.len()))?;
                self.rehearsal.resume(now);
                return give(&mut self.rehearsal, Order::Place(placement)).ok().map(|()| placement);
            }
        };
        let turns_left = level.turns.saturating_sub(turn) as i32;
        let outlook = Outlook {
            guess: &guess,
            now,
            horizon: rules.warning + rules.burns - 1,
            dread: (turns_left / 4 / health).max(1),
        };
        let is_wasting = hand.len() >= rules.holds && rules.refill - turn % rules.refill <= 3;
        let is_last_chance = walker.bag.gold && guess.path.len() < 10;
        let unhindered = self.loss(&outlook, None, reactions, i32::MIN, &mut Effort::of(u64::MAX))?;
        let (mut best, mut bar) =
            (None, unhindered + if is_wasting || is_last_chance { 0 } else { patience });

        let mut effort = Effort::of(turns);
        for placement in self.candidates(hand, walker.cell, &guess) {
            if let Some(loss) =
                self.loss(&outlook, Some(placement), reactions, bar, &mut effort).filter(|&loss| loss > bar)
            {
                (best, bar) = (Some(placement), loss);
            }
        }
        best
    }

    /// In an order of its own each time, so that it cannot be learnt by heart.
    fn candidates(&mut self, hand: &[Hazard], hero: Cell, guess: &Guess) -> Vec<Placement> {
        let radius = i32::from(self.strength == Strength::Strong);
        let cells = || {
            [hero]
                .into_iter()
                .chain(guess.path.iter().copied().take(6))
                .flat_map(|cell| cell.around(radius).cells())
        };
        let mut placements: Vec<_> =
            hand.iter().flat_map(|&hazard| cells().map(move |cell| hazard.at(cell))).collect();
        placements.sort();
        placements.dedup();
        placements.sort_by_cached_key(|_| self.dice.below(usize::MAX));
        placements
    }

    /// What the hero's best reaction would cost it, in moves. It stops at one that costs `enough` or less.
    fn loss(
        &mut self,
        outlook: &Outlook,
        placement: Option<Placement>,
        reactions: &[Reaction],
        enough: i32,
        effort: &mut Effort,
    ) -> Option<i32> {
        let (game, mut least) = (&mut self.rehearsal, i32::MAX);
        for &reaction in reactions {
            effort.spend(outlook.horizon.into())?;
            game.resume(outlook.now.clone());
            placement.map_or(Ok(()), |placement| give(game, Order::Place(placement))).ok()?;
            least = least.min(outlook.play(game, reaction));
            if least <= enough {
                break;
            }
        }
        Some(least)
    }
}

struct Outlook<'a> {
    guess: &'a Guess,
    now: Snapshot,
    horizon: u32,
    /// The moves that a point of health is worth.
    dread: i32,
}

impl Outlook<'_> {
    fn play(&self, game: &mut Game, reaction: Reaction) -> i32 {
        let (id, course) =
            (game.resource::<Setting>().first_explorer().unwrap_or(0), self.guess.course(game, reaction));
        for _ in 0..self.horizon {
            let Some((walker, ..)) = hero(game) else { break };
            let action = course.next(game, walker);
            let _ = give(game, Order::Act { id, action });
            game.step();
        }
        match (game.outcome(), hero(game)) {
            (Some(Outcome::Won), _) => game.turn() as i32 - DECISIVE,
            (None, Some((walker, health, _))) => self.guess.moves_left(walker) - health * self.dread,
            _ => DECISIVE,
        }
    }
}

/// With its health and its home.
fn hero(world: &World) -> Option<(Walker, i32, Cell)> {
    let hero = world.entity(*world.resource::<Roster>().heroes().first()?);
    let explore = hero.get::<Explore>()?;
    Some((explore.walker, hero.get::<Health>()?.now.max(1), explore.start.cell))
}
