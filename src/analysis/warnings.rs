//! What is odd about a level that loads.

use std::{collections::HashSet, sync::Arc};

use super::solver::Solution;
use crate::{
    explorer::is_winnable,
    grid::{Area, Cell, Grid},
    level::{Finding, Goal, Level, Source},
    pieces::{Gait, Side, Tile, Walker},
};

pub fn unreachable_goal(source: &Source, level: &Arc<Level>) -> Option<Finding> {
    let explores = |role: &&crate::level::Role| role.stats.gait == Gait::Explore;
    let finds_a_way = |role: &crate::level::Role| {
        let start = role.area.cells().find(|&cell| level.map[cell].is_open_to(Side::Heroes));
        start.is_some_and(|cell| is_winnable(&without_other_goals(level), Walker::new(cell, role.heading)))
    };
    let help = match level.goal {
        _ if level.cast.iter().filter(explores).any(finds_a_way) => return None,
        Goal::Cave if can_march_to_the_cave(level) => return None,
        _ if level.has_explorer() => "the explorer needs a way there, and the tools or the boat for it",
        Goal::Cave => "heroes march east: they never turn back, and walls, trees, doors and water stop them",
        Goal::Gold => "only an Explorer can pick up gold: draw one with ^, >, v or <, or remove the gold",
    };
    Some(source.warning("map", "no hero can reach the goal", help))
}

pub fn wrong_par(source: &Source, level: &Level, solution: &Solution) -> Option<Finding> {
    let stated = level.par?;
    let (cause, help) = match solution.par() {
        Some(par) if par == stated as usize => return None,
        Some(par) => {
            let answer: String =
                solution.answers[0].iter().map(|order| format!(" --place {order}")).collect();
            (
                format!("the par is wrong: it is {par}, not {stated}"),
                format!("see it won with `hollow run {}{answer}`", source.path()),
            )
        }
        None if solution.is_proved() => {
            ("the par is wrong: no placing of the hand wins".into(), "remove it, or ease the level".into())
        }
        None => {
            ("the par could not be checked".into(), "the search is too large: try `placing: Before`".into())
        }
    };
    Some(source.warning("par", &cause, &help))
}

fn without_other_goals(level: &Level) -> crate::pieces::Map {
    let mut map = level.map.clone();
    for (cell, _) in level.map.iter().filter(|&(_, &tile)| tile == Tile::Cave && level.goal == Goal::Gold) {
        map[cell] = Tile::Floor;
    }
    map
}

/// By any luck of the dice, and with any sidestep along a column.
fn can_march_to_the_cave(level: &Level) -> bool {
    let is_hero = |kind: &crate::pieces::Kind| kind.side() == Side::Heroes;
    let cast = level.cast.iter().filter(|role| is_hero(&role.kind)).map(|role| role.area);
    let spawned =
        level.spawners.iter().filter(|it| it.chance > 0.0 && it.kinds.iter().any(is_hero)).map(|it| it.area);
    let mut waiting: Vec<_> = cast.chain(spawned).collect::<HashSet<Area>>().into_iter().collect();
    let mut met = Grid::over(level.map.area(), false);
    while let Some(area) = waiting.pop() {
        for cell in area.cells().filter(|&cell| level.map.at(cell).is_open_to(Side::Heroes)) {
            if level.map[cell] == Tile::Cave {
                return true;
            }
            if !std::mem::replace(&mut met[cell], true) {
                waiting.push(Area::between(cell + Cell::new(0, -1), cell + Cell::new(1, 1)));
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    fn warns(path: &str, text: &str) -> bool {
        let source = Source::new(path, text.into());
        unreachable_goal(&source, &Arc::new(source.parse().unwrap())).is_some()
    }

    #[test]
    fn a_goal_is_out_of_reach_behind_a_wall_to_the_west_or_without_its_tool() {
        let timmy = |map| format!("(map: {map}, cast: [(kind: Timmy, at: (1, 0))])");
        for (map, warned) in [
            (r#"["  *E"]"#, true),
            (r#"["E   "]"#, true),
            (r#"["   g"]"#, true),
            (r#"["  *E", "** *"]"#, false),
        ] {
            assert_eq!(warns("a.ron", &timmy(map)), warned, "{map}");
        }
        assert_eq!([">Tg", "a>Tg", "d>**g"].map(|map| warns("a.in", map)), [true, false, true]);
    }
}
