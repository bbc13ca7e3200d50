//! One turn, phase by phase. Each file here is one rule of `docs/rules.md`, `duel.md` or `descent.md`.
//!
//! A turn runs only the systems that its game needs, so a level pays for no others.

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

use bevy::prelude::*;

use super::{
    CurrentLevel, Progress, Roster, behaviours,
    reactions::{self, HolderFinder},
    statuses,
    triggers::{self, Moment, Sense},
};
use crate::{
    level::{Goal, Level},
    pieces::{PhasedSystem, Status, TurnPhase},
};

/// The turn's systems for one world.
///
/// A level with a seed must always play the same game, so they run in one fixed order. They are a plain list, since
/// building and running a `Schedule` would take longer than the short games of a search do.
#[derive(Default)]
pub(super) struct Rules {
    systems: Vec<PhasedSystem>,
    /// This only ever grows, since a system that finds nothing to do is cheaper than readying the systems anew.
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
    /// Makes sure that the systems can play this game to its end, if no more orders are given.
    pub fn prepare(&mut self, world: &mut World) {
        let level = &world.resource::<CurrentLevel>().level;
        let is_known_level = self.level.as_ref().is_some_and(|known| Arc::ptr_eq(known, level));
        let gains_hazards = !self.needs.has_hazards && world.resource::<Roster>().has_hazards();
        if is_known_level && !gains_hazards {
            return;
        }
        let mut needs = self.needs.clone();
        needs.has_hazards |= gains_hazards;
        needs.add(level);
        let is_the_first = self.level.replace(level.clone()).is_none();
        if needs != self.needs || is_the_first {
            self.systems = needs.systems();
            self.needs = needs;
            for PhasedSystem { system, .. } in &mut self.systems {
                system.initialize(world);
            }
        }
    }

    /// Plays one turn. Call [`Self::prepare`] first, and again after each order or change of game.
    pub fn play_turn(&mut self, world: &mut World) {
        let place_of = |phase| self.systems.partition_point(|system| system.phase < phase);
        let [prepare, act, judge] = [TurnPhase::Prepare, TurnPhase::Act, TurnPhase::Judge].map(place_of);
        // A newcomer moves at once.
        run_then_apply(&mut self.systems[..prepare], world);
        run_then_apply(&mut self.systems[prepare..act], world);
        // A hero's arrival wins the game before anything else can happen.
        if act < judge && world.resource::<Progress>().outcome.is_none() {
            run_then_apply(&mut self.systems[act..judge], world);
        }
        run_then_apply(&mut self.systems[judge..], world);
    }
}

/// Runs these systems in order, and then applies their commands. The roster knows who has left, so those can wait,
/// except that a reaction works on the world itself.
fn run_then_apply(systems: &mut [PhasedSystem], world: &mut World) {
    let mut applied = 0;
    for place in 0..systems.len() {
        if systems[place].system.is_exclusive() {
            apply_commands(&mut systems[applied..place], world);
            applied = place;
        }
        systems[place].system.run_without_applying_deferred((), world).expect("a game has begun");
    }
    apply_commands(&mut systems[applied..], world);
}

fn apply_commands(systems: &mut [PhasedSystem], world: &mut World) {
    for PhasedSystem { system, .. } in systems.iter_mut().filter(|phased| phased.system.has_deferred()) {
        system.apply_deferred(world);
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

    /// Lists the systems phase by phase, and within a phase in the order in which they are given here.
    fn systems(&self) -> Vec<PhasedSystem> {
        use Moment::*;

        let looks = |moment| self.moments.contains(&moment);
        let react = |moment| {
            move |world: &mut World, finder: &mut HolderFinder| reactions::react(world, finder, moment)
        };
        let core = [
            (self.has_spawners, TurnPhase::Spawn.runs(spawn::spawn)),
            (self.has_entrances, TurnPhase::Spawn.runs(enter::enter)),
            (self.hears_news, TurnPhase::Prepare.runs(reactions::listen)),
            (looks(BeforeSteps), TurnPhase::Prepare.runs(react(BeforeSteps))),
            (self.has_quarry, TurnPhase::Hinder.runs(quarry::keep_on_the_board)),
            (true, TurnPhase::Move.runs(movement::take_steps)),
            (true, TurnPhase::Arrive.runs(arrive::arrive)),
            (self.hears_news || looks(AfterSteps), TurnPhase::Act.runs(react(AfterSteps))),
            (looks(AsHazardsStrike), TurnPhase::Burn.runs(reactions::note_touches)),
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
        let mut systems: Vec<_> = core.chain(used.flat_map(|behaviour| (behaviour.systems)())).collect();
        systems.sort_by_key(|system| system.phase);
        systems
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::*;

    #[test]
    fn a_game_runs_no_system_for_what_it_does_not_use() {
        let mut game = game(r#"map: ["    E"], cast: [(kind: Timmy, at: (0, 0))], hand: [RollingFireball]"#);
        let mut rules = Rules::default();
        let mut count = |game: &mut Game| {
            rules.prepare(game);
            rules.systems.len()
        };
        assert_eq!(count(&mut game), 4, "march, move, arrive and judge");
        place(&mut game, "rolling-fireball:3,0").unwrap();
        assert_eq!(count(&mut game), 7, "and burn, roll and fuses");
    }
}
