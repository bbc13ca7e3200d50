//! Every input becomes an order, and one system obeys or refuses it. A hazard lands as soon as it
//! is ordered, which between two turns is the same as landing at the start of the next.

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    AllHazards, CurrentLevel, Explore, Fuse, Hand, Meter, News, Pile, Progress, Terrain, Who,
    hazards::HazardCommands,
};
use crate::{
    level::{Level, Placing, Role},
    pieces::{Action, BadSite, Hazard, Placement, Tile, Touch},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Place(Placement),
    /// Sets what this explorer does next turn, whatever its own mind would have chosen.
    Act {
        id: u32,
        action: Action,
    },
}

/// Why the rules do not obey an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the game is over")]
    GameOver,
    #[error("this level takes hazards only before turn 1")]
    TooLate,
    #[error("that hazard is not in the hand")]
    NotInHand,
    #[error(transparent)]
    Site(#[from] BadSite),
    #[error("the same hazard is already there")]
    Repeat,
    #[error("no more hazards may be marked or burning at once")]
    TooMany,
    #[error("a hazard may not reach the gold or home")]
    Sanctuary,
    #[error("there is no such explorer")]
    NoExplorer,
}

/// Says whether a placement would be obeyed, without making it.
#[derive(SystemParam)]
pub struct Placer<'w, 's> {
    level: Res<'w, CurrentLevel>,
    progress: Res<'w, Progress>,
    terrain: Res<'w, Terrain>,
    hand: Res<'w, Hand>,
    hazards: AllHazards<'w, 's>,
}

impl Placer<'_, '_> {
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Checks that this kind of hazard may be placed at all just now, wherever it would go.
    pub fn allows(&self, hazard: Hazard) -> Result<(), Refusal> {
        let played = || self.hazards.iter().filter(|(_, fuse)| fuse.is_played);
        if self.progress.outcome.is_some() {
            Err(Refusal::GameOver)
        } else if !self.hand.contains(&hazard) {
            Err(Refusal::NotInHand)
        } else if self.level.placing == Placing::Before && self.progress.turn > 0 {
            Err(Refusal::TooLate)
        } else if self.level.duel.as_ref().is_some_and(|rules| played().count() >= rules.most) {
            Err(Refusal::TooMany)
        } else {
            Ok(())
        }
    }

    pub fn check(&self, placement: Placement) -> Result<(), Refusal> {
        self.allows(placement.hazard)?;
        self.level.pieces.check_site(placement, &self.terrain)?;
        let is_sacred = |Touch { cell, .. }| {
            let is_home = |role: &Role| role.stats.explores() && role.area.min == cell;
            self.terrain.at(cell) == Tile::GOLD || self.level.cast.iter().any(is_home)
        };
        if self.level.duel.is_some() && self.level.pieces.reach(placement, &self.terrain).any(is_sacred) {
            return Err(Refusal::Sanctuary);
        }
        if self.hazards.iter().any(|(other, _)| other == placement) {
            return Err(Refusal::Repeat);
        }
        Ok(())
    }
}

impl Fuse {
    /// Returns the fuse of a card that is played after this many turns. A duel adds its warning, and lets
    /// nothing burn for longer than its rules say.
    pub fn of_a_card(hazard: Hazard, level: &Level, turns_played: u32) -> Self {
        let hazard = &level.pieces[hazard];
        let Some(rules) = &level.duel else {
            return Self { is_played: true, ..Self::new(hazard, turns_played) };
        };
        let Self { from, until, .. } = Self::new(hazard, turns_played + rules.warning - 1);
        Self { from, until: Some(until.unwrap_or(u32::MAX).min(from + rules.burns - 1)), is_played: true }
    }
}

pub(super) fn obey(
    In(order): In<Order>,
    mut params: ParamSet<(Placer, ResMut<Hand>, HazardCommands)>,
    mut pile: ResMut<Pile>,
    mut explorers: Query<(&Who, &mut Explore)>,
) -> Result<(), Refusal> {
    let hazards = params.p2();
    let compared =
        hazards.level.hand.len() + 4 * hazards.roster().hazards().len() + hazards.terrain.height() as usize;
    hazards.roster().meter.add(Meter::ORDER);
    hazards.roster().meter.add_scan(2 * compared);
    match order {
        Order::Place(placement) => {
            params.p0().check(placement)?;
            params.p1().play(placement.hazard);
            let mut hazards = params.p2();
            pile.extend(hazards.level.deck.is_some().then_some(placement.hazard));
            hazards.land(placement, Fuse::of_a_card(placement.hazard, &hazards.level, hazards.progress.turn));
            hazards.board.news.write(News::Placed(placement));
        }
        Order::Act { .. } if hazards.progress.outcome.is_some() => return Err(Refusal::GameOver),
        Order::Act { id, action } => {
            let (_, mut explore) =
                explorers.iter_mut().find(|(who, _)| who.id == id).ok_or(Refusal::NoExplorer)?;
            explore.order = Some(action);
            params.p2().board.news.write(News::Ordered(action));
        }
    }
    Ok(())
}
