//! What is odd about a level that loads.

use std::sync::Arc;

use super::{
    Effort, Monitor,
    reach::{self, Reachability},
    solver::{Solution, solve},
};
use crate::{
    level::{Goal, Level},
    level_file::{Finding, Source},
};

/// A check may take this much effort, which is about a second of work on any level.
const EFFORT: u64 = 800_000;

/// Returns every warning about a level.
pub fn check(source: &Source, level: &Arc<Level>, monitor: &Monitor) -> Vec<Finding> {
    let effort = &mut monitor.allow(EFFORT);
    let goal = unreachable_goal(source, level, effort);
    let solution = level.par.map(|_| solve(level, level.seed.unwrap_or(0), 1, effort));
    // An answer shows that the goal can be reached.
    let goal = goal.filter(|_| solution.as_ref().and_then(Solution::par).is_none());
    goal.into_iter().chain(solution.and_then(|solution| wrong_par(source, level, &solution))).collect()
}

pub fn unreachable_goal(source: &Source, level: &Arc<Level>, effort: &mut Effort) -> Option<Finding> {
    let help = match (reach::of_the_goal(level, effort), level.goal) {
        (Reachability::Possible, _) => return None,
        (Reachability::NotKnown, _) => {
            let help = "a short search found no way, and no proof that there is none";
            return Some(source.warning("map", "it is not known whether a hero can reach the goal", help));
        }
        _ if level.has_explorer() => {
            "the explorer needs a way there, and the tools, stones, boat or raft for it"
        }
        (_, Goal::Cave | Goal::Stairs | Goal::Defeat(_)) => {
            "heroes march east: they never turn back, and walls, trees, doors and water stop them"
        }
        (_, Goal::Gold) => {
            "only an Explorer can pick up gold: draw one with ^, >, v or <, or remove the gold"
        }
    };
    Some(source.warning("map", "no hero can reach the goal", help))
}

pub fn wrong_par(source: &Source, level: &Level, solution: &Solution) -> Option<Finding> {
    let stated = level.par?;
    let (cause, help) = match solution.par() {
        Some(par) if par == stated as usize => return None,
        Some(par) => {
            let answer: String =
                solution.answers[0].iter().map(|order| format!(" --place {}", order.spell(&level.pieces))).collect();
            (
                format!("the par is wrong: it is {par}, not {stated}"),
                format!("see it won with `hollow run {}{answer}`", source.path()),
            )
        }
        None if solution.is_proved() => {
            ("the par is wrong: no placing of the hand wins".into(), "remove it, or ease the level".into())
        }
        None => {
            ("the par could not be checked".into(), "the search is too large: `hollow solve` searches for longer, and `placing: Before` makes it smaller".into())
        }
    };
    Some(source.warning("par", &cause, &help))
}
