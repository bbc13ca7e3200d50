//! A game played ahead in a world of its own: where everyone will go, and where they will be hurt.

use std::{collections::BTreeMap, sync::Arc};

use super::Monitor;
use crate::{
    board::{Fate, Game, News, Order, Outcome, Roster, Timed, Who, give},
    grid::Cell,
    level::Level,
};

/// A forecast stops after this many turns, since more could not be read off a timeline.
const MOST_TURNS: u32 = 60;
const EFFORT: u64 = 4_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// Each actor's journey is kept under the actor's id.
    pub journeys: BTreeMap<u32, Journey>,
    pub turns: u32,
    /// This is `None` if the game goes on beyond the turns that were played.
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Journey {
    pub who: Who,
    /// Each turn's number, with the cell where the actor ends that turn or leaves the board.
    pub stops: Vec<(u32, Cell)>,
    /// Each wound is a turn, a cell, and all the damage that the actor takes there on that turn.
    pub wounds: Vec<(u32, Cell, i32)>,
    pub fate: Option<Fate>,
}

impl Forecast {
    /// Plays the level ahead with these placements. One that the rules refuse is passed over.
    pub fn of(level: &Arc<Level>, seed: u64, placements: &[Timed], monitor: &Monitor) -> Self {
        let mut game = Game::new(level, seed);
        let mut forecast = Self::default();
        let mut effort = monitor.allow(EFFORT);
        loop {
            forecast.turns = game.turn();
            forecast.outcome = game.outcome();
            forecast.note(&game);
            if forecast.outcome.is_some()
                || forecast.turns == MOST_TURNS
                || effort.pay_for(&mut game).is_none()
            {
                return forecast;
            }
            for order in placements.iter().filter(|order| order.turn == forecast.turns + 1) {
                let _ = give(&mut game, Order::Place(order.placement));
            }
            game.step();
        }
    }

    fn note(&mut self, game: &Game) {
        let turn = game.turn();
        for actor in game.resource::<Roster>().actors().iter().map(|&actor| game.entity(actor)) {
            let (&who, &cell) = actor.components::<(&Who, &Cell)>();
            self.journey(who).stops.push((turn, cell));
        }
        for news in game.news() {
            match news {
                News::Hit(hit) => {
                    let wounds = &mut self.journey(hit.target).wounds;
                    match wounds.last_mut().filter(|(when, cell, _)| (*when, *cell) == (turn, hit.cell)) {
                        Some((_, _, damage)) => *damage = damage.saturating_add(hit.damage),
                        None => wounds.push((turn, hit.cell, hit.damage)),
                    }
                }
                News::Gone { who, cell, fate } => {
                    let journey = self.journey(who);
                    journey.stops.push((turn, cell));
                    journey.fate = Some(fate);
                }
                _ => {}
            }
        }
    }

    fn journey(&mut self, who: Who) -> &mut Journey {
        self.journeys.entry(who.id).or_insert(Journey {
            who,
            stops: Vec::new(),
            wounds: Vec::new(),
            fate: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::{Value, json};

    use super::*;
    use crate::{
        analysis::solver::tests::small_board,
        board::{Script, transcript},
    };

    proptest! {
        #![proptest_config(crate::seeded(60))]

        #[test]
        fn the_forecast_equals_the_game(level in small_board(), seed: u64, site: prop::sample::Index, late: bool) {
            let placement = *site.get(&level.hand[0].sites(&level.map).collect::<Vec<_>>());
            let order = Timed { placement, turn: if late && level.placing == crate::level::Placing::Anytime { 3 } else { 1 } };
            let forecast = Forecast::of(&level, seed, &[order], &Monitor::default());

            let mut game = Game::new(&level, seed);
            let script = Script::new(&level, vec![order]).unwrap();
            transcript::catch_up(&mut game);
            while game.outcome().is_none() {
                script.step(&mut game).unwrap();
                let line: Value = serde_json::from_str(transcript::catch_up(&mut game).lines().next().unwrap()).unwrap();
                for actor in line["actors"].as_array().unwrap() {
                    let journey = &forecast.journeys[&(actor["id"].as_u64().unwrap() as u32)];
                    let (_, cell) = journey.stops[game.turn() as usize];
                    let so_far = journey.wounds.iter().filter(|&&(turn, ..)| turn <= game.turn());
                    let hurt: i32 = so_far.map(|&(.., damage)| damage).sum();
                    let health = level.cast[journey.who.id as usize].stats.health - hurt;
                    prop_assert_eq!(json!([actor["x"], actor["y"], actor["health"]]), json!([cell.x, cell.y, health]));
                }
            }
            prop_assert_eq!((forecast.turns, forecast.outcome), (game.turn(), game.outcome()));
        }
    }
}
