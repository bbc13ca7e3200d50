//! Whether any hero can get to the goal, leaving foes and fire aside.

use std::{collections::VecDeque, sync::Arc};

use super::Effort;
use crate::{
    board::{
        Game, Outcome,
        behaviours::hunt,
        effects::{attract, push, repel, teleport},
    },
    explorer::finds_a_way,
    grid::{Cell, Grid, breadth_first},
    level::{Goal, Level, Role},
    pieces::{Bag, Conduct, Item, Map, Side, Tile, Walker},
};

/// One search of the whole map by the explorer's planner costs at most about this many turns.
const EFFORT_A_PLAN: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reachability {
    Possible,
    /// It is proved that no hero can.
    Impossible,
    /// No way was found, and neither was a proof that there is none.
    NotKnown,
}

pub fn of_the_goal(level: &Arc<Level>, effort: &mut Effort) -> Reachability {
    // A monster that must be defeated can be burnt from anywhere.
    if matches!(level.goal, Goal::Defeat(_)) || can_march_to_the_cave(level, &level.map) {
        return Reachability::Possible;
    }
    let explorable = explorable(level);
    let goal = if level.goal == Goal::Gold { Tile::GOLD } else { Tile::Cave };
    let mut cleared = level.map.clone();
    for (cell, _) in level.map.iter().filter(|&(cell, tile)| explorable[cell] && tile.is_obstacle()) {
        cleared[cell] = Tile::Floor;
    }
    let may_explore_to_it = level.map.iter().any(|(cell, &tile)| tile == goal && explorable[cell]);
    if !may_explore_to_it && !can_march_to_the_cave(level, &cleared) && !may_be_helped(level) {
        Reachability::Impossible
    } else if is_planned(level, effort) || is_won_unaided(level, effort) {
        Reachability::Possible
    } else {
        Reachability::NotKnown
    }
}

/// Whether an effect may put a hero, or make one, where none could walk.
fn may_be_helped(level: &Level) -> bool {
    let possible = level.possible_pieces();
    let moving = [&push::EFFECT, &repel::EFFECT, &attract::EFFECT, &teleport::EFFECT];
    let moves = |conduct: &Conduct| moving.iter().any(|effect| conduct.has_effect(&effect.term));
    possible.brought_on.iter().any(|&kind| level.pieces[kind].side == Side::Heroes)
        || possible.conducts(&level.pieces).any(moves)
}

fn explorers(level: &Level) -> impl Iterator<Item = &Role> {
    level.cast.iter().filter(|role| role.stats.explores())
}

/// Whether some explorer, shown the whole map, finds a way.
fn is_planned(level: &Level, effort: &mut Effort) -> bool {
    // The planner takes the cave for a prize, which it is not on a map with gold.
    let mut map = level.map.clone();
    for (cell, _) in level.map.iter().filter(|&(_, &tile)| tile == Tile::Cave && level.goal == Goal::Gold) {
        map[cell] = Tile::Floor;
    }
    let start = |role: &Role| {
        let cell = role.area.cells().find(|&cell| map[cell].is_open_to(Side::Heroes))?;
        Some(Walker::new(cell, role.heading).under(level.edition))
    };
    let mut afforded =
        explorers(level).filter_map(start).take_while(|_| effort.spend(EFFORT_A_PLAN).is_some());
    afforded.any(|start| finds_a_way(&map, start))
}

/// Seeing a little at a time, an explorer can win a map that is too much to plan all at once.
fn is_won_unaided(level: &Arc<Level>, effort: &mut Effort) -> bool {
    effort.finish(&mut Game::without_news(level, level.seed.unwrap_or(0))) == Some(Outcome::Won)
}

/// Whether a marching hero could get to the cave, with any luck of the dice and any sidestep along a column.
fn can_march_to_the_cave(level: &Level, map: &Map) -> bool {
    let cast = level.cast.iter().filter(|role| role.side == Side::Heroes).map(|role| role.area);
    let spawned = level
        .spawners
        .iter()
        .filter(|spawner| spawner.may_bring_a_hero())
        .map(|spawner| spawner.roles[0].area);
    let mut entrances = Grid::over(map.area(), false);
    for area in cast.chain(spawned) {
        entrances.fill(area, true);
    }
    let starts = map.area().cells().filter(|&cell| entrances[cell]);
    let may_turn_back =
        level.roles().any(|role| role.side == Side::Heroes && role.stats.gait == &hunt::BEHAVIOUR);
    let steps = |cell: Cell| cell.around(1).cells().filter(move |next| may_turn_back || next.x >= cell.x);
    let mut met = Grid::over(map.area(), false);
    let mut reached = Vec::new();
    breadth_first(&mut reached, starts, steps, |cell, _| {
        map.at(cell).is_open_to(Side::Heroes) && !std::mem::replace(&mut met[cell], true)
    });
    level.goal == Goal::Cave && reached.iter().any(|&cell| map[cell] == Tile::Cave)
}

/// Marks every cell that an explorer could ever stand in, and perhaps some more.
///
/// It is too generous on purpose, so that a cell outside it is proved to be out of reach: the explorers
/// pool all that they find, each way is given all of the dynamite, and one stone or axe crosses any water.
fn explorable(level: &Level) -> Grid<bool> {
    let mut tools = Bag::default();
    loop {
        let (cells, found) = explorable_with(level, tools);
        if (found.axe, found.key, found.stones > 0) == (tools.axe, tools.key, tools.stones > 0) {
            return cells;
        }
        tools = Bag { dynamite: 0, ..found };
    }
}

/// Spreads out from the explorers, one blast at a time while the dynamite lasts. Also returns their finds.
fn explorable_with(level: &Level, tools: Bag) -> (Grid<bool>, Bag) {
    let map = &level.map;
    let starts = explorers(level).flat_map(|role| role.area.cells());
    let starts = starts.filter(|&cell| map[cell].is_open_to(Side::Heroes));
    let mut queue: VecDeque<(Cell, u32)> = starts.map(|cell| (cell, 0)).collect();
    let mut cells = Grid::over(map.area(), false);
    let mut found = tools;
    let crosses_water = tools.stones > 0 || (tools.axe && level.edition.has_rafts());
    while let Some((cell, blasts)) = queue.pop_front() {
        if blasts > found.dynamite || std::mem::replace(&mut cells[cell], true) {
            continue;
        }
        if let Tile::Item(item @ (Item::Axe | Item::Key | Item::Dynamite | Item::Stone)) = map[cell] {
            found.add(item);
        }
        for next in cell.neighbours() {
            if tools.can_enter(map.at(next), map[cell].is_wet() || crosses_water) {
                queue.push_front((next, blasts));
            } else if map.at(next).is_obstacle() {
                queue.push_back((next, blasts + 1));
            }
        }
    }
    (cells, found)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Reachability::*, *};
    use crate::level_file::Source;

    fn reach_within(turns: u64, path: &str, text: &str) -> Reachability {
        of_the_goal(&Arc::new(Source::new(path, text.into()).parse().unwrap()), &mut Effort::of(turns))
    }

    fn reach(path: &str, text: &str) -> Reachability {
        reach_within(1_000_000, path, text)
    }

    #[test]
    fn a_goal_is_out_of_reach_behind_a_wall_to_the_west_or_without_its_tool() {
        for (map, expected) in [
            (r#"["  *E"]"#, Impossible),
            (r#"["E   "]"#, Impossible),
            (r#"["   g"]"#, Impossible),
            (r#"["  *E", "** *"]"#, Possible),
        ] {
            assert_eq!(
                reach("a.ron", &format!("(map: {map}, cast: [(kind: Timmy, at: (1, 0))])")),
                expected,
                "{map}"
            );
        }
        let hunts = [">Tg", "a>Tg", "d>**g", ">~g", ">B~g"].map(|map| reach("a.in", map));
        assert_eq!(hunts, [Impossible, Possible, Impossible, Impossible, Possible]);
        let crossings = [">o~g", ">aT~$T", ">T~$", ">aT~$"].map(|map| reach("a.in", map));
        assert_eq!(crossings, [Possible, Possible, Impossible, NotKnown]);
    }

    #[test]
    fn a_goal_behind_a_wall_is_not_called_impossible_where_a_hero_may_be_carried_over() {
        let level = r#"(map: ["   * E"], cast: [(kind: Timmy, at: (0, 0))], hand: [Portal, Portal],
            define: (hazards: [(name: Portal, shape: ["0"], behaviours: [When(Touches(Anyone), Teleport(Portal))])]))"#;
        assert_eq!(reach("a.ron", level), NotKnown);
    }

    #[test]
    fn a_map_too_rich_to_plan_is_never_called_impossible() {
        let map = include_str!("../../tests/fixtures/faults/false-warning.in");
        assert_eq!((reach("a.in", map), reach_within(0, "a.in", map)), (Possible, NotKnown));
        assert_ne!(reach("a.ron", include_str!("../../tests/fixtures/faults/dynamite-grid.ron")), Impossible);
    }

    #[test]
    fn an_explorer_may_start_anywhere_in_its_rectangle() {
        let level = r#"(map: [" * g"], cast: [(kind: Explorer, at: (0, 0), to: (2, 0))])"#;
        assert_ne!(reach("a.ron", level), Impossible);
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn a_map_that_the_planner_wins_is_never_called_impossible(
            mut rows in prop::collection::vec("( | | |\\*|\\*|~|~|T|-|B|a|k|d){9}", 5),
        ) {
            rows[2].replace_range(1..2, ">");
            rows[4].replace_range(7..8, "g");
            let level = Arc::new(Source::new("a.in", rows.join("\n")).parse().unwrap());
            let is_impossible = of_the_goal(&level, &mut Effort::of(0)) == Impossible;
            prop_assert!(!(is_impossible && is_planned(&level, &mut Effort::of(EFFORT_A_PLAN))), "{rows:#?}");
        }
    }
}
