//! Every input becomes an order, and one system obeys or refuses it. A hazard lands as soon as it
//! is ordered, which between two turns is the same as landing at the start of the next.

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    CurrentLevel, Explore, Fuse, Fuses, Hand, Meter, News, Progress, Terrain, Who, roster::RosterCommands,
};
use crate::{
    level::{Placing, Role},
    pieces::{Action, BadSite, Gait, Hazard, Placement, Tile},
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
    #[error("that {0:?} is not in the hand")]
    NotInHand(Hazard),
    #[error(transparent)]
    Site(#[from] BadSite),
    #[error("the same {0:?} is already there")]
    Repeat(Hazard),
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
    fuses: Res<'w, Fuses>,
    standing: Query<'w, 's, &'static Placement>,
}

impl Placer<'_, '_> {
    /// Checks that this kind of hazard may be placed at all just now, wherever it would go.
    pub fn allows(&self, hazard: Hazard) -> Result<(), Refusal> {
        if self.progress.outcome.is_some() {
            Err(Refusal::GameOver)
        } else if !self.hand.contains(&hazard) {
            Err(Refusal::NotInHand(hazard))
        } else if self.level.placing == Placing::Before && self.progress.turn > 0 {
            Err(Refusal::TooLate)
        } else if self.level.duel.as_ref().is_some_and(|rules| self.fuses.len() >= rules.most) {
            Err(Refusal::TooMany)
        } else {
            Ok(())
        }
    }

    pub fn check(&self, placement: Placement) -> Result<(), Refusal> {
        self.allows(placement.hazard())?;
        placement.check_site(&self.terrain)?;
        let is_sacred = |(cell, _)| {
            let is_home = |role: &Role| role.stats.gait == Gait::Explore && role.area.min == cell;
            self.terrain.at(cell) == Tile::GOLD || self.level.cast.iter().any(is_home)
        };
        if self.level.duel.is_some() && placement.reach(&self.terrain).any(is_sacred) {
            return Err(Refusal::Sanctuary);
        }
        if self
            .standing
            .iter()
            .chain(self.fuses.iter().map(|fuse| &fuse.placement))
            .any(|&other| other == placement)
        {
            return Err(Refusal::Repeat(placement.hazard()));
        }
        Ok(())
    }
}

pub(super) fn obey(
    In(order): In<Order>,
    mut params: ParamSet<(Placer, ResMut<Hand>, ResMut<Fuses>)>,
    level: Res<CurrentLevel>,
    progress: Res<Progress>,
    terrain: Res<Terrain>,
    mut explorers: Query<(&Who, &mut Explore)>,
    mut commands: RosterCommands,
) -> Result<(), Refusal> {
    commands.meter.add(Meter::ORDER);
    match order {
        Order::Place(placement) => {
            let compared = level.hand.len() + commands.roster.hazards().len() + terrain.height() as usize;
            commands.meter.add_scan(2 * compared);
            params.p0().check(placement)?;
            let mut hand = params.p1();
            if let Some(card) = hand.iter().position(|&held| held == placement.hazard()) {
                hand.remove(card);
            }
            match &level.duel {
                Some(rules) => params.p2().push(Fuse::new(placement, progress.turn, rules)),
                None => commands.spawn_hazard(placement, &terrain),
            }
            commands.news.write(News::Placed(placement));
        }
        Order::Act { .. } if progress.outcome.is_some() => return Err(Refusal::GameOver),
        Order::Act { id, action } => {
            let (_, mut explore) =
                explorers.iter_mut().find(|(who, _)| who.id == id).ok_or(Refusal::NoExplorer)?;
            explore.order = Some(action);
        }
    }
    Ok(())
}
