//! One turn, phase by phase. Each file here is one rule of `docs/rules.md`, `duel.md` or `descent.md`.
//!
//! The schedule holds only the systems that its game needs, so a level pays for no others.

pub(super) mod arrive;
mod burn;
mod deal;
mod draw;
mod enter;
mod fuses;
mod judge;
pub(super) mod movement;
mod quarry;
mod spawn;
mod stairs;

use std::{collections::BTreeSet, sync::Arc};

use bevy::{
    ecs::{
        schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor},
        system::ScheduleSystem,
    },
    prelude::*,
};
use strum::VariantArray;

use super::{
    CurrentLevel, Progress, Roster, behaviours, reactions, statuses,
    triggers::{self, Moment, Sense},
};
use crate::{
    level::{Goal, Level},
    pieces::{PhasedSystem, Status},
};

/// The phases of a turn, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub(super) enum TurnPhase {
    Spawn,
    /// Pieces react to the cards that have landed.
    Prepare,
    /// Each gait writes its actors' next `Step`, from the board as it stands.
    Choose,
    /// A step that has been chosen may be taken away.
    Hinder,
    Move,
    Arrive,
    /// Pieces react to the steps and the blows.
    Act,
    Burn,
    /// Frost takes hold.
    Grip,
    /// Pieces react to the hazards' strikes.
    React,
    /// Hazards that roll do so.
    Drift,
    /// Spent hazards go out, marks are lit, and statuses wear off.
    Fuses,
    Judge,
}

impl TurnPhase {
    pub fn runs<M>(self, system: impl IntoScheduleConfigs<ScheduleSystem, M>) -> PhasedSystem {
        PhasedSystem { phase: self.intern(), system: system.into_configs() }
    }
}

/// The turn's schedule for one world.
#[derive(Resource, Default)]
pub(super) struct Rules {
    schedule: Schedule,
    /// This only ever grows, since a system that finds nothing to do is cheaper than building the schedule.
    needs: Needs,
    /// The last level whose needs were added.
    level: Option<Arc<Level>>,
}

#[derive(Clone, Default, PartialEq)]
struct Needs {
    /// The names of the behaviours.
    behaviours: BTreeSet<&'static str>,
    has_spawners: bool,
    has_entrances: bool,
    has_quarry: bool,
    has_stairs: bool,
    has_deck: bool,
    is_duel: bool,
    has_hazards: bool,
    has_statuses: bool,
    hears_news: bool,
    /// The moments at which some trigger looks at the board.
    moments: BTreeSet<Moment>,
}

impl Rules {
    /// Makes sure that the schedule can play this game to its end, if no more orders are given.
    pub fn prepare(&mut self, world: &World) {
        let level = &world.resource::<CurrentLevel>().level;
        let is_known_level = self.level.as_ref().is_some_and(|known| Arc::ptr_eq(known, level));
        let gains_hazards = !self.needs.has_hazards && world.resource::<Roster>().has_hazards();
        if is_known_level && !gains_hazards {
            return;
        }
        let mut needs = self.needs.clone();
        needs.has_hazards |= gains_hazards;
        needs.add(level);
        if needs != self.needs || self.level.is_none() {
            self.schedule = needs.schedule();
            self.needs = needs;
        }
        self.level = Some(level.clone());
    }

    /// Plays one turn. Call [`Self::prepare`] first, and again after each order or change of game.
    pub fn play_turn(&mut self, world: &mut World) {
        self.schedule.run(world);
    }
}

impl Needs {
    fn add(&mut self, level: &Level) {
        self.has_spawners |= !level.spawners.is_empty();
        self.has_quarry |= matches!(level.goal, Goal::Defeat(_));
        self.has_entrances |= !level.entrances.is_empty();
        self.has_stairs |= level.goal == Goal::Stairs;
        self.has_deck |= level.deck.is_some();
        self.is_duel |= level.duel.is_some();
        self.behaviours.extend(level.roles().map(|role| role.stats.gait.name));
        let (pieces, mut possible) = (&level.pieces, level.possible_pieces());
        // A seat of a duel is not told the cast, so anything may turn up on its board.
        if self.is_duel {
            self.behaviours.extend(behaviours::ALL.iter().map(|behaviour| behaviour.name));
            possible.kinds.extend(pieces.kinds.iter().map(|kind| kind.id));
            possible.hazards.extend(pieces.hazards.iter().map(|hazard| hazard.id));
            possible.statuses.extend((0..pieces.statuses.len() as u16).map(Status));
        }
        self.behaviours.extend(possible.brought_on.iter().map(|&kind| pieces[kind].stats.gait.name));
        self.has_statuses |= !possible.statuses.is_empty();
        self.hears_news |= triggers::any_listens_in(pieces);
        // A reaction of any other piece may bring a hazard on in the middle of a turn.
        let hazards = std::mem::take(&mut possible.hazards);
        self.has_hazards |= possible.conducts(pieces).any(|conduct| !conduct.reactions.is_empty());
        if self.has_hazards {
            possible.hazards = hazards;
        }
        for conduct in possible.conducts(pieces) {
            self.behaviours.extend(conduct.behaviours.iter().map(|behaviour| behaviour.name));
            for reaction in &conduct.reactions {
                if let Sense::Looks(moment, _) = triggers::ALL[reaction.trigger.place].sense {
                    self.moments.insert(moment);
                }
            }
        }
    }

    fn schedule(&self) -> Schedule {
        use Moment::*;

        let looks = |moment| self.moments.contains(&moment);
        // A reaction works on the world itself, so all that was commanded before it must have been done.
        let react =
            |moment| (ApplyDeferred, move |world: &mut World| reactions::react(world, moment)).chain();
        let core = [
            (self.has_spawners, TurnPhase::Spawn.runs(spawn::spawn)),
            (self.has_entrances, TurnPhase::Spawn.runs(enter::enter)),
            (self.hears_news, TurnPhase::Prepare.runs(reactions::listen)),
            (looks(BeforeSteps), TurnPhase::Prepare.runs(react(BeforeSteps))),
            (self.has_quarry, TurnPhase::Hinder.runs(quarry::keep_on_the_board)),
            (true, TurnPhase::Move.runs(movement::take_steps)),
            (true, TurnPhase::Arrive.runs(arrive::arrive)),
            (self.hears_news || looks(AfterSteps), TurnPhase::Act.runs(react(AfterSteps))),
            (looks(AsHazardsStrike), TurnPhase::Burn.runs((ApplyDeferred, reactions::note_touches).chain())),
            (self.has_hazards, TurnPhase::Burn.runs(burn::burn)),
            (
                self.hears_news || looks(AsHazardsStrike) || looks(AfterHazards),
                TurnPhase::React.runs(react(AfterHazards)),
            ),
            (self.has_statuses, TurnPhase::Fuses.runs(statuses::wear_off)),
            (self.has_hazards, TurnPhase::Fuses.runs(fuses::put_out_and_light)),
            (self.is_duel, TurnPhase::Fuses.runs(deal::deal)),
            (self.has_deck, TurnPhase::Fuses.runs(draw::draw)),
            (self.has_stairs, TurnPhase::Judge.runs(stairs::win_if_all_are_down)),
            (self.has_quarry, TurnPhase::Judge.runs(quarry::win_if_defeated)),
            (true, TurnPhase::Judge.runs(judge::judge)),
            (self.hears_news, TurnPhase::Judge.runs(reactions::stop_listening)),
        ];
        let core = core.into_iter().filter_map(|(is_needed, system)| is_needed.then_some(system));
        let used = behaviours::ALL.iter().filter(|behaviour| self.behaviours.contains(behaviour.name));
        schedule_of(core.chain(used.flat_map(|behaviour| (behaviour.systems)())).collect())
    }
}

/// A system's place among those of its phase.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct PlaceInTurn(usize);

/// Runs the systems phase by phase, and within a phase in the order in which they are given.
fn schedule_of(mut systems: Vec<PhasedSystem>) -> Schedule {
    use TurnPhase::*;

    let mut schedule = Schedule::default();
    // A turn takes about a microsecond, far less than waking another thread.
    schedule.set_executor(SingleThreadedExecutor::new());
    // A level with a seed must always play the same game, so no order may be left to the executor.
    schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
    systems.sort_by_key(|system| TurnPhase::VARIANTS.iter().position(|phase| phase.intern() == system.phase));
    for (place, PhasedSystem { phase, system }) in systems.into_iter().enumerate() {
        schedule.add_systems(system.in_set(phase).in_set(PlaceInTurn(place)));
        let (this, next) = (PlaceInTurn(place), PlaceInTurn(place + 1));
        // A newcomer moves at once. The roster knows who has left, so other commands wait for the turn's end.
        let is_spawning = phase == Spawn.intern();
        schedule.configure_sets(if is_spawning {
            this.before(next)
        } else {
            this.before_ignore_deferred(next)
        });
        // A hero's arrival wins the game before anything else can happen.
        if [Act, Burn, Grip, React, Drift, Fuses].iter().any(|later| later.intern() == phase) {
            schedule.configure_sets(this.in_set(WhileUndecided));
        }
    }
    schedule.configure_sets(WhileUndecided.run_if(|progress: Res<Progress>| progress.outcome.is_none()));
    schedule
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct WhileUndecided;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Hand, tests::*};

    #[test]
    fn a_rule_whose_order_is_left_open_is_refused() {
        let mut game = game(r#"map: [">g"], duel: ()"#);
        let mut rules = Rules::default();
        rules.prepare(&game);
        assert!(rules.schedule.initialize(&mut game).is_ok());
        rules.schedule.add_systems((|mut hand: ResMut<Hand>| hand.clear()).in_set(TurnPhase::Fuses));
        assert!(rules.schedule.initialize(&mut game).is_err());
    }

    #[test]
    fn a_game_runs_no_system_for_what_it_does_not_use() {
        let mut game = game(r#"map: ["    E"], cast: [(kind: Timmy, at: (0, 0))], hand: [RollingFireball]"#);
        let mut rules = Rules::default();
        let mut count = |game: &Game| {
            rules.prepare(game);
            rules.schedule.graph().systems.len()
        };
        assert_eq!(count(&game), 4, "march, move, arrive and judge");
        place(&mut game, "rolling-fireball:3,0").unwrap();
        assert_eq!(count(&game), 7, "and burn, roll and fuses");
    }
}
