//! A game played ahead in a world of its own: where everyone will go, and where they will be hurt.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::Monitor;
use crate::{
    board::{
        Cause, Change, CurrentLevel, Fate, Game, Hit, News, Order, Outcome, Progress, Reason, Reasons,
        Roster, Script, Snapshot, Timed, Who, give,
    },
    grid::Cell,
    level::Level,
    pieces::{Kind, Placement, Relic, Side},
};

/// A forecast stops after this many turns, since more could not be read off a timeline.
const MOST_TURNS: u32 = 60;
const EFFORT: u64 = 4_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// Each actor's journey is kept under the actor's id.
    pub journeys: BTreeMap<u32, Journey>,
    /// The hazards that other pieces will bring on, each with the turn on which that happens.
    pub unleashed: Vec<(u32, Placement)>,
    /// Each is a turn, and a relic that is at work in it.
    pub relics: BTreeSet<(u32, Relic)>,
    /// The game's progress before the first turn, and then after each.
    pub progress: Vec<Progress>,
    pub turns: u32,
    /// This is `None` if the game goes on beyond the turns that were played.
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Journey {
    pub who: Who,
    /// Each turn's number, with the cell where the actor ends that turn or leaves the board.
    pub stops: Vec<(u32, Cell)>,
    pub wounds: Vec<Wound>,
    /// Each is a turn, and the health that it gets back then.
    pub heals: Vec<(u32, i32)>,
    /// Each is a turn, and a cell whose heat it weighs for that turn's step. Only a game with [`Reasons`] has any.
    pub weighed: Vec<(u32, Cell)>,
    /// What it will take off the floor, and on which turn.
    pub finds: Vec<(u32, Placement)>,
    /// Each is a turn, and a cell that an effect moves it from on that turn.
    pub moved_from: Vec<(u32, Cell)>,
    /// Each is a turn, and the kind that it becomes then.
    pub becomes: Vec<(u32, Kind)>,
    pub fate: Option<Fate>,
}

/// The damage that one cause does to an actor, in one hit or in several in a row. It is never 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wound {
    pub turn: u32,
    pub cell: Cell,
    pub by: Cause,
    pub damage: i32,
}

impl Journey {
    /// Adds up the damage that it takes after this turn.
    pub fn damage_after(&self, turn: u32) -> i32 {
        let later = self.wounds.iter().filter(|wound| wound.turn > turn);
        later.map(|wound| wound.damage).fold(0, i32::saturating_add)
    }

    /// Returns the health that it loses after this turn, less what it gets back. That is negative if it gains.
    pub fn loss_after(&self, turn: u32) -> i32 {
        let later = self.heals.iter().filter(|&&(when, _)| when > turn);
        later.map(|&(_, health)| health).fold(self.damage_after(turn), i32::saturating_sub)
    }

    pub fn damage_on(&self, turn: u32) -> i32 {
        self.damage_after(turn - 1) - self.damage_after(turn)
    }

    /// Returns the turn on which it is killed, if it is.
    pub fn death(&self) -> Option<u32> {
        let &(turn, _) = self.stops.last()?;
        matches!(self.fate, Some(Fate::Killed(_) | Fate::Perished(_))).then_some(turn)
    }
}

impl Forecast {
    /// Plays the level ahead with these placements. One that the rules refuse is passed over.
    pub fn of(level: &Arc<Level>, seed: u64, placements: &[Timed], monitor: &Monitor) -> Self {
        let mut game = Game::new(level, seed);
        game.init_resource::<Reasons>();
        let mut forecast = Self::default();
        let script: Script = placements.iter().copied().collect();
        let mut effort = monitor.allow(EFFORT);
        loop {
            forecast.note_places(&game);
            forecast.note_news(&game);
            if forecast.outcome.is_some()
                || forecast.turns == MOST_TURNS
                || effort.pay_for(&mut game).is_none()
            {
                return forecast;
            }
            script.step_regardless(&mut game);
        }
    }

    /// Plays the game on from where it stands, with no more orders, for at most this many turns.
    pub fn ahead(game: &mut Game, turns: u32) -> Self {
        let mut forecast = Self::default();
        forecast.note_places(game);
        for _ in 0..turns {
            if forecast.outcome.is_none() {
                game.step();
                forecast.note_places(game);
                forecast.note_news(game);
            }
        }
        forecast
    }

    pub fn journeys_of(&self, side: Side) -> impl Iterator<Item = &Journey> {
        self.journeys.values().filter(move |journey| journey.who.side == side)
    }

    /// Returns the game's progress before this turn and after it, if it is one that was played.
    pub fn progress_on(&self, turn: u32) -> Option<[Progress; 2]> {
        self.progress.windows(2).find(|pair| pair[1].turn == turn).map(|pair| [pair[0], pair[1]])
    }

    fn note_places(&mut self, game: &Game) {
        let turn = game.turn();
        self.turns = turn;
        self.outcome = game.outcome();
        self.progress.push(*game.resource());
        for actor in game.resource::<Roster>().actors().iter().map(|&actor| game.entity(actor)) {
            let (&who, &cell) = actor.components::<(&Who, &Cell)>();
            let reason = game.get_resource::<Reasons>().and_then(|reasons| reasons.get(&who.id));
            let journey = self.journey(who);
            journey.stops.push((turn, cell));
            journey
                .weighed
                .extend(reason.iter().flat_map(|reason| &reason.weighed).map(|&(cell, _)| (turn, cell)));
        }
    }

    fn note_news(&mut self, game: &Game) {
        let turn = game.turn();
        for news in game.news() {
            self.relics.extend(
                news.relics_at_work(&game.resource::<CurrentLevel>().pieces).map(|relic| (turn, relic)),
            );
            match news {
                News::Unleashed(placement) => self.unleashed.push((turn, placement)),
                News::Found { who, placement } => self.journey(who).finds.push((turn, placement)),
                News::Befell { who, change: Change::Moved(from), .. } => {
                    self.journey(who).moved_from.push((turn, from))
                }
                News::Befell { who, change: Change::Healed(health), .. } => {
                    self.journey(who).heals.push((turn, health))
                }
                News::Befell { who, change: Change::Became(_), .. } => {
                    self.journey(who).becomes.push((turn, who.kind))
                }
                News::Hit(Hit { target, by, damage: damage @ 1.., cell }) => {
                    let wounds = &mut self.journey(target).wounds;
                    match wounds.last_mut().filter(|last| (last.turn, last.cell, last.by) == (turn, cell, by))
                    {
                        Some(last) => last.damage = last.damage.saturating_add(damage),
                        None => wounds.push(Wound { turn, cell, by, damage }),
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
            heals: Vec::new(),
            weighed: Vec::new(),
            finds: Vec::new(),
            moved_from: Vec::new(),
            becomes: Vec::new(),
            fate: None,
        })
    }
}

/// Returns why each actor would take its next step, by its id, if that hazard were placed first.
pub fn reasons(level: &Arc<Level>, now: Snapshot, placement: Option<Placement>) -> BTreeMap<u32, Reason> {
    let mut game = Game::without_news(level, 0);
    game.resume(&now);
    game.init_resource::<Reasons>();
    if let Some(placement) = placement {
        // A hazard that the rules refuse makes no difference.
        let _ = give(&mut game, Order::Place(placement));
    }
    game.step();
    BTreeMap::clone(game.resource::<Reasons>())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::{Value, json};

    use super::*;
    use crate::board::{
        tests::{any_level, any_level_with_triggers, any_placements},
        transcript,
    };

    proptest! {
        #![proptest_config(crate::seeded(60))]

        #[test]
        fn the_forecast_equals_the_game(level in any_level(), seed: u64, tries in any_placements()) {
            let timed = |(turn, (name, cell))| Timed { placement: level.pieces.hazard(name).unwrap().at(cell), turn };
            let orders: Vec<_> = (1..).zip(tries).map(timed).collect();
            let forecast = Forecast::of(&level, seed, &orders, &Monitor::default());

            let mut game = Game::new(&level, seed);
            transcript::catch_up(&mut game);
            for order in &orders[..forecast.turns as usize] {
                let _ = give(&mut game, Order::Place(order.placement));
                game.step();
                let line: Value = serde_json::from_str(transcript::catch_up(&mut game).lines().next().unwrap()).unwrap();
                for actor in line["actors"].as_array().unwrap() {
                    let journey = &forecast.journeys[&(actor["id"].as_u64().unwrap() as u32)];
                    let &(_, cell) = journey.stops.iter().find(|&&(turn, _)| turn == game.turn()).unwrap();
                    let hurt = journey.damage_after(0) - journey.damage_after(game.turn());
                    let role = level.cast.get(journey.who.id as usize);
                    let health = role.map_or(&level.pieces[journey.who.kind].stats, |role| &role.stats).health - hurt;
                    prop_assert_eq!(json!([actor["x"], actor["y"], actor["health"]]), json!([cell.x, cell.y, health]));
                }
            }
            prop_assert_eq!((forecast.turns, forecast.outcome), (game.turn(), game.outcome()));
        }

        #[test]
        fn the_forecast_follows_any_triggers_and_relics(
            level in any_level_with_triggers(), seed: u64, tries in any_placements(),
        ) {
            let timed = |(turn, (name, cell))| Timed { placement: level.pieces.hazard(name).unwrap().at(cell), turn };
            let orders: Vec<_> = (1..).zip(tries).map(timed).collect();
            let forecast = Forecast::of(&level, seed, &orders, &Monitor::default());

            let mut game = Game::new(&level, seed);
            for order in &orders[..forecast.turns as usize] {
                let _ = give(&mut game, Order::Place(order.placement));
                game.step();
                let hits: Vec<_> = game.news().filter_map(|news| if let News::Hit(hit) = news { Some(hit) } else { None }).collect();
                for &actor in game.resource::<Roster>().actors() {
                    let (who, &cell) = game.entity(actor).components::<(&Who, &Cell)>();
                    let journey = &forecast.journeys[&who.id];
                    prop_assert!(journey.stops.contains(&(game.turn(), cell)), "{journey:?}");
                    let foreseen = journey.wounds.iter().filter(|wound| wound.turn == game.turn()).map(|wound| wound.damage);
                    let suffered = hits.iter().filter(|hit| hit.target.id == who.id).map(|hit| hit.damage);
                    prop_assert_eq!(foreseen.sum::<i32>(), suffered.sum::<i32>());
                }
            }
            prop_assert_eq!((forecast.turns, forecast.outcome), (game.turn(), game.outcome()));
        }
    }
}
