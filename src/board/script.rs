//! Placements decided in advance, each for its turn.

use std::{fmt, str::FromStr, sync::Arc};

use super::{Game, Order, Outcome, Progress, Refusal, Roster, Terrain, give};
use crate::{
    level::Level,
    pieces::{BadSite, Placement, Tile},
};

/// A placement and the turn for it. It is written `fireball:2,3@5`, and the turn is 1 if left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timed {
    pub placement: Placement,
    pub turn: u32,
}

impl fmt::Display for Timed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.turn {
            1 => write!(f, "{}", self.placement),
            turn => write!(f, "{}@{turn}", self.placement),
        }
    }
}

impl FromStr for Timed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (placement, turn) = text.split_once('@').unwrap_or((text, "1"));
        let turn = turn.trim().parse().ok().filter(|&turn| turn > 0);
        Ok(Self { placement: placement.parse()?, turn: turn.ok_or("after @ comes a turn, from 1")? })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot place {} on turn {}: {why}", .order.placement, .order.turn)]
pub struct ScriptError {
    order: Timed,
    why: Refusal,
}

/// A game's placements, in order of turn and within a turn as they were given.
#[derive(Clone, Debug, Default)]
pub struct Script(Vec<Timed>);

impl Script {
    /// Refuses what no game of this level could allow, so that a mistake is reported whichever
    /// turns the dice let the game reach.
    pub fn new(level: &Level, orders: Vec<Timed>) -> Result<Self, ScriptError> {
        ScriptChecker::new(level).check(orders)
    }

    pub fn orders(&self) -> &[Timed] {
        &self.0
    }

    /// Makes the coming turn's placements, and plays it.
    pub fn step(&self, game: &mut Game) -> Result<(), ScriptError> {
        let turn = game.turn() + 1;
        for &order in self.0.iter().filter(|order| order.turn == turn) {
            give(game, Order::Place(order.placement)).map_err(|why| ScriptError { order, why })?;
        }
        game.step();
        Ok(())
    }

    pub fn finish(&self, game: &mut Game) -> Result<Outcome, ScriptError> {
        let last = self.0.last().map_or(0, |order| order.turn);
        while game.turn() < last && game.outcome().is_none() {
            self.step(game)?;
        }
        Ok(game.finish())
    }
}

/// Checks scripts before they are played, by having the rules obey them on a copy of the level with no one on
/// it.
pub struct ScriptChecker {
    level: Arc<Level>,
    game: Game,
    /// Whether the real game has an explorer, who may clear an obstacle or move a boat.
    may_change: bool,
}

impl ScriptChecker {
    pub fn new(level: &Level) -> Self {
        let empty = Arc::new(Level { cast: Vec::new(), spawners: Vec::new(), ..level.clone() });
        Self { game: Game::without_news(&empty, 0), level: empty, may_change: level.has_explorer() }
    }

    /// Does the same as [`Script::new`], and is quicker when there are many scripts for one level.
    pub fn check(&mut self, mut orders: Vec<Timed>) -> Result<Script, ScriptError> {
        orders.sort_by_key(|order| order.turn);
        self.game.restart(&self.level, 0);
        for &order in &orders {
            self.play_until(order.turn - 1);
            self.place(order.placement).map_err(|why| ScriptError { order, why })?;
        }
        Ok(Script(orders))
    }

    /// Returns the work that checking has taken since this was last called. See [`Game::take_work`].
    pub fn take_work(&mut self) -> u64 {
        self.game.take_work()
    }

    /// Plays up to that turn. Once the hazards have come to rest, the remaining turns are skipped.
    fn play_until(&mut self, turn: u32) {
        while self.game.turn() < turn {
            let before = self.hazards();
            self.game.step();
            let is_at_rest = self.hazards() == before;
            let mut progress = self.game.resource_mut::<Progress>();
            // With no heroes this game is lost at once, though the real one may go on.
            progress.outcome = None;
            if is_at_rest {
                progress.turn = turn;
            }
        }
    }

    fn hazards(&self) -> Vec<Placement> {
        let hazards = self.game.resource::<Roster>().hazards();
        hazards.iter().filter_map(|&hazard| self.game.get(hazard).copied()).collect()
    }

    /// Places a hazard. If an explorer could have cleared the place by now, it is taken to have done so.
    fn place(&mut self, placement: Placement) -> Result<(), Refusal> {
        let result = give(&mut self.game, Order::Place(placement));
        let could_be_mended = match result {
            Err(Refusal::Site(BadSite::On(tile))) => tile.is_obstacle(),
            Err(Refusal::Site(BadSite::NoFooting)) => true,
            _ => false,
        };
        if could_be_mended && self.may_change && self.game.turn() > 0 {
            self.game.resource_mut::<Terrain>()[placement.cell()] = Tile::Floor;
            return give(&mut self.game, Order::Place(placement));
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use strum::VariantArray;

    use super::*;
    use crate::{grid::Cell, pieces::Hazard};

    fn refusal(fields: &str, orders: &[&str]) -> Option<Refusal> {
        let level = Level::of(&format!(
            r#"map: ["*   E"], cast: [(kind: Timmy, at: (1, 0))],
               hand: [Fireball, Fireball, RollingFireball, RollingFireball], {fields}"#
        ));
        let orders = orders.iter().map(|order| order.parse().unwrap()).collect();
        Script::new(&level, orders).err().map(|error| error.why)
    }

    #[test]
    fn a_mistake_is_found_even_on_a_turn_that_never_comes() {
        use crate::pieces::Tile::Wall;
        assert_eq!(refusal("", &["fireball:0,0@99"]), Some(Refusal::Site(BadSite::On(Wall))));
        assert_eq!(refusal("", &["arrow-wall:1@99"]), Some(Refusal::NotInHand(Hazard::ArrowWall)));
        assert_eq!(
            refusal("", &["fireball:1,0", "fireball:1,0@99"]),
            Some(Refusal::Repeat(Hazard::Fireball))
        );
        assert_eq!(refusal("placing: Before", &["fireball:1,0@99"]), Some(Refusal::TooLate));
        assert_eq!(refusal("", &["fireball:1,0@99"]), None);
    }

    #[test]
    fn a_rolling_fireball_frees_its_place() {
        assert_eq!(refusal("", &["rolling-fireball:3,0", "rolling-fireball:3,0@2"]), None);
        assert!(refusal("", &["rolling-fireball:3,0", "rolling-fireball:3,0"]).is_some());
    }

    #[test]
    fn a_rolling_fireball_takes_the_place_that_it_rolls_to() {
        let repeat = Some(Refusal::Repeat(Hazard::RollingFireball));
        assert_eq!(refusal("", &["rolling-fireball:3,0", "rolling-fireball:2,0@2"]), repeat);
        assert_eq!(refusal("", &["rolling-fireball:3,0", "rolling-fireball:2,0@4000000000"]), None);
    }

    #[test]
    fn a_tree_may_have_been_felled_after_turn_one() {
        let level = Level::of(r#"map: ["a>Tg"], hand: [Fireball]"#);
        let is_allowed = |order: &str| Script::new(&level, vec![order.parse().unwrap()]).is_ok();
        assert!(is_allowed("fireball:2,0@9") && !is_allowed("fireball:2,0"));
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn a_script_is_refused_exactly_when_its_game_would_refuse_it(
            orders in prop::collection::vec((prop::sample::select(Hazard::VARIANTS), 1..6, 1..4_u32), 1..4),
        ) {
            // Timmy is walled in, so the game outlasts every order.
            let level = Level::of(
                r#"map: ["*:    ", "******", " *E***"], cast: [(kind: Timmy, at: (0, 2))], turns: 5,
                   hazards: [(kind: RollingFireball, at: (5, 0))],
                   hand: [Fireball, Fireball, ArrowWall, RollingFireball, RollingFireball]"#,
            );
            let mut orders: Vec<_> =
                orders.into_iter().map(|(hazard, x, turn)| Timed { placement: hazard.at(Cell::new(x, 0)), turn }).collect();
            orders.sort_by_key(|order| order.turn);
            let played = Script(orders.clone()).finish(&mut Game::new(&level, 0));
            prop_assert_eq!(Script::new(&level, orders).err(), played.err());
        }
    }
}
