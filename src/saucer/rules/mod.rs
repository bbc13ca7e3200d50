//! One tick, phase by phase. Each file here is one paragraph of `docs/saucer.md`.

mod attack;
mod cards;
mod crash;
mod guns;
mod steer;
mod victory;
mod waves;
mod wreck;

use std::sync::Arc;

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
pub(super) use waves::launch;

use super::{Controls, Seat, Tally};
use crate::{
    level::Raid,
    pieces::{Dice, craft::TICKS_A_SECOND},
};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tick;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum TickPhase {
    Count,
    Steer,
    Shoot,
    Cards,
    Wreck,
    Attack,
    Crash,
    Waves,
    Victory,
}

#[derive(Resource, Deref)]
pub(super) struct CurrentRaid(pub Arc<Raid>);

/// Holds each seat's controls for the tick that is being played.
#[derive(Resource, Default)]
pub(super) struct TickControls(pub [Controls; 2]);

impl TickControls {
    pub fn of(&self, seat: Seat) -> Controls {
        self.0[seat as usize]
    }
}

/// The state that only the host has. Without it, the same rules predict a guest's sky.
#[derive(Resource)]
pub(super) struct HostState {
    pub dice: Dice,
    /// The wave of each saucer that is to enter this tick, or of a boss that waits for room.
    pub owed: Vec<u16>,
}

pub(super) fn plugin(app: &mut App) {
    use TickPhase::*;

    let mut tick = Schedule::new(Tick);
    tick.set_executor(SingleThreadedExecutor::new());
    tick.configure_sets((
        (Count, Steer, Shoot, Cards, Wreck, Attack, Crash, Waves, Victory)
            .chain()
            .run_if(|tally: Single<&Tally>| !tally.has_ended()),
        (Crash, Waves, Victory).run_if(resource_exists::<HostState>),
    ));
    app.add_schedule(tick).init_resource::<TickControls>().add_systems(Tick, count.in_set(Count));
    app.add_plugins((
        steer::plugin,
        guns::plugin,
        cards::plugin,
        wreck::plugin,
        attack::plugin,
        crash::plugin,
        waves::plugin,
        victory::plugin,
    ));
}

/// Each second survived scores a point.
fn count(mut tally: Single<&mut Tally>) {
    tally.tick = tally.tick.saturating_add(1);
    tally.score = tally.score.saturating_add(tally.tick.is_multiple_of(TICKS_A_SECOND).into());
}
