//! One turn, phase by phase. Each file here is one paragraph of `docs/rules.md`.

mod arrive;
mod burn;
mod duel;
mod explore;
mod judge;
mod march;
mod movement;
mod roll;
mod spawn;
mod sweep;

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
pub use duel::{Fuse, Fuses};
pub use explore::{Explore, view_of};
pub(super) use march::{March, Wary};
pub(super) use sweep::Sweep;

use super::{CurrentLevel, Progress, Roster};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Turn;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum TurnPhase {
    Spawn,
    /// Each gait writes its actors' next `Step`, from the board as it stands.
    Choose,
    /// This part of `Choose` holds the gaits that weigh up their surroundings, so that a level without them
    /// skips it.
    Ponder,
    Move,
    Arrive,
    /// This holds `Burn`, `Roll` and `Fuses`, so that one run condition skips them all.
    Hazards,
    Burn,
    Roll,
    /// A duel's marks are lit, and its fires go out.
    Fuses,
    Judge,
}

pub(super) fn plugin(app: &mut App) {
    use TurnPhase::*;

    let mut turn = Schedule::new(Turn);
    // A turn takes about a microsecond, far less than waking another thread.
    turn.set_executor(SingleThreadedExecutor::new());
    // A level with a seed must always play the same game, so no order may be left to the executor.
    turn.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
    turn.configure_sets((
        Spawn.before(Choose),
        // An actor has one gait, so no two gaits write the same `Step`.
        Choose.ambiguous_with(Choose),
        Ponder.in_set(Choose).run_if(any_match_filter::<Or<(With<Wary>, With<Explore>)>>),
        // The roster knows at once who has left, so despawning can wait for the turn's end.
        (Choose, Move, Arrive, Burn, Roll, Fuses, Judge).chain_ignore_deferred(),
        Hazards.run_if(hazards_strike),
        (Burn, Roll, Fuses).in_set(Hazards),
    ));
    app.add_schedule(turn).add_plugins((
        spawn::plugin,
        march::plugin,
        sweep::plugin,
        explore::plugin,
        movement::plugin,
        arrive::plugin,
        burn::plugin,
        roll::plugin,
        duel::plugin,
        judge::plugin,
    ));
}

fn hazards_strike(roster: Res<Roster>, progress: Res<Progress>, level: Res<CurrentLevel>) -> bool {
    (!roster.hazards().is_empty() || level.duel.is_some()) && progress.outcome.is_none()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Hand;

    #[test]
    fn a_rule_whose_order_is_left_open_is_refused() {
        let mut app = App::empty();
        app.add_plugins(crate::board::plugin);
        let build = |app: &mut App| {
            app.world_mut().schedule_scope(Turn, |world, turn| turn.initialize(world).is_ok())
        };
        assert!(build(&mut app));
        app.add_systems(Turn, (|mut hand: ResMut<Hand>| hand.clear()).in_set(TurnPhase::Fuses));
        assert!(!build(&mut app));
    }
}
