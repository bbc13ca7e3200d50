//! Placements decided in advance, each for its turn.

use std::{collections::HashSet, fmt, str::FromStr};

use super::{Game, Order, Outcome, Refusal, give};
use crate::{
    level::{Level, Placing},
    pieces::{BadSite, Hazard, Placement},
};

/// Written `fireball:2,3@5`; the turn is 1 if left out.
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

/// In order of turn, and within a turn as given.
#[derive(Clone, Debug, Default)]
pub struct Script(Vec<Timed>);

impl Script {
    /// Refuses what no game of this level could allow, so that a mistake is reported whichever
    /// turns the dice let the game reach.
    pub fn new(level: &Level, mut orders: Vec<Timed>) -> Result<Self, ScriptError> {
        orders.sort_by_key(|order| order.turn);
        let mut hand = level.hand.clone();
        // A RollingFireball has left its place by the next turn; the others never do.
        let claim = |placement: Placement, turn| {
            (placement, (placement.hazard() == Hazard::RollingFireball).then_some(turn))
        };
        let mut taken: HashSet<_> = level.hazards.iter().map(|&standing| claim(standing, 1)).collect();
        for &order in &orders {
            let Timed { placement, turn } = order;
            let refuse = |why| Err(ScriptError { order, why });
            let may_be_cleared = turn > 1 && level.has_explorer();
            match hand.iter().position(|&held| held == placement.hazard()) {
                Some(card) => hand.swap_remove(card),
                None => return refuse(Refusal::NotInHand(placement.hazard())),
            };
            match placement.check_site(&level.map) {
                Err(BadSite::On(tile)) if tile.is_obstacle() && may_be_cleared => {}
                Err(BadSite::NoFooting) if may_be_cleared => {}
                Err(site) => return refuse(site.into()),
                Ok(()) => {}
            }
            if turn > 1 && level.placing == Placing::Before {
                return refuse(Refusal::TooLate);
            }
            if !taken.insert(claim(placement, turn)) {
                return refuse(Refusal::Repeat(placement.hazard()));
            }
        }
        Ok(Self(orders))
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

#[cfg(test)]
mod tests {
    use super::*;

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
}
