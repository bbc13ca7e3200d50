//! The mind alone, on a bare map with fixed fire and no board.

use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::{
    level_file::{Source, built_in_pieces},
    pieces::{Effect, Map, Sight},
};

struct Trip {
    mind: Mind,
    map: Map,
    start: Walker,
    walker: Walker,
    fires: Vec<Cell>,
    health: i32,
    moves: u32,
    blasts: Vec<Cell>,
}

impl Trip {
    fn new(rows: &[&str]) -> Self {
        let level = Source::new("trip.in", rows.join("\n")).parse().unwrap();
        let start = Walker::new(level.cast[0].area.min, level.cast[0].heading).under(level.edition);
        Self {
            mind: Mind::new(start.builds_rafts),
            map: level.map,
            start,
            walker: start,
            fires: Vec::new(),
            health: 15,
            moves: 0,
            blasts: Vec::new(),
        }
    }

    fn with_fire(self, cells: &[(i32, i32)]) -> Self {
        Self { fires: cells.iter().map(|&(x, y)| Cell::new(x, y)).collect(), ..self }
    }

    fn heat(&self, cell: Cell) -> i32 {
        let fireball = built_in_pieces().hazard("Fireball").unwrap();
        let reach = self.fires.iter().flat_map(|&fire| fireball.reach(fire, &self.map));
        reach.filter(|touch| touch.cell == cell).map(|touch| touch.damage).sum()
    }

    /// Takes `action`, or else the mind's choice.
    fn step(&mut self, action: Option<Action>) {
        let sight = |cell| Sight { tile: self.map.at(cell), heat: self.heat(cell), blows: 0 };
        self.mind.observe(&View {
            sights: View::cells(self.walker).map(sight),
            health: self.health,
            flares: Vec::new(),
            turns_left: None,
        });
        let action = action.unwrap_or_else(|| self.mind.decide());
        let ahead = self.map.at(self.walker.ahead());
        self.mind.follow(action, ahead);
        match self.walker.act(action, ahead, |cell, tile| self.map[cell] = tile) {
            Effect::Perished(tile) => panic!("it stepped {}", tile.whereabouts()),
            Effect::Blasted(_) => self.blasts.push(self.walker.ahead()),
            Effect::Nothing => assert!(self.mind.intention().is_stuck(), "{action:?} did nothing"),
            _ => {}
        }
        self.health -= self.heat(self.walker.cell);
        self.moves += 1;
    }

    /// Plays to the end, and returns the moves that it took to win or the reason for stopping.
    fn finish(&mut self) -> Result<u32, Intention> {
        while !(self.walker.bag.gold && self.walker.cell == self.start.cell) {
            self.step(None);
            assert!(
                self.moves < 3000 && self.health > 0,
                "after {} moves:\n{}",
                self.moves,
                self.mind.draw()
            );
            if self.mind.intention().is_stuck() {
                return Err(self.mind.intention());
            }
        }
        Ok(self.moves)
    }
}

#[test]
fn it_counts_turns_and_so_takes_no_staircase() {
    // Four steps and one turn each way, and two turns about.
    assert_eq!(Trip::new(&[">  ", "   ", "  g"]).finish(), Ok(11));
}

#[test]
fn it_fetches_each_tool_for_the_next() {
    assert!(Trip::new(&["a  > Tk", "****-**", "****  g"]).finish().is_ok());
}

#[test]
fn it_crosses_from_lake_to_lake_and_back() {
    assert!(Trip::new(&[">B~~~~  B~~~B~~ g"]).finish().is_ok());
}

#[test]
fn it_keeps_its_dynamite_until_it_has_a_whole_plan() {
    let mut trip = Trip::new(&["a*d>          *g"]);
    assert!(trip.finish().is_ok());
    assert_eq!(trip.blasts, [Cell::new(14, 0)]);
}

#[test]
fn it_spends_dynamite_on_more_dynamite() {
    let mut trip = Trip::new(&["dd*d> **g"]);
    assert!(trip.finish().is_ok());
    assert_eq!(trip.blasts[0], Cell::new(2, 0));
}

#[test]
fn it_gambles_only_when_nothing_is_left_to_see() {
    let mut trip = Trip::new(&["       d>*    g"]);
    while trip.blasts.is_empty() {
        trip.step(None);
    }
    assert!(trip.mind.seen().any(|cell| cell == Cell::new(0, 8)), "it has not seen the far end");
    assert!(trip.finish().is_ok());
}

#[test]
fn it_goes_on_over_stones_that_it_had_left_lying_for_a_raft_that_is_gone() {
    let rows: Vec<_> = include_str!("../../tests/fixtures/faults/timid-raft.in").lines().collect();
    assert!(Trip::new(&rows).finish().is_ok());
}

#[test]
fn it_does_not_gather_a_hoard_of_dynamite() {
    let mut rows = vec!["dddddddddddddddddddd"; 12];
    rows.extend([
        "         ^          ",
        "                    ",
        "                    ",
        "         g          ",
    ]);
    let mut trip = Trip::new(&rows);
    assert!(trip.finish().is_ok() && trip.moves < 120, "{}", trip.moves);
}

#[test]
fn its_last_stick_is_not_spent_on_a_room_that_a_key_would_open() {
    for rows in [
        ["    *     *    ", " k  * d>  -   g", "    *     *    "],
        ["    *     *    ", "g   -  <d *  k ", "    *     *    "],
    ] {
        assert!(Trip::new(&rows).finish().is_ok(), "{rows:?}");
    }
}

#[test]
fn it_lays_stones_straight_toward_where_an_island_could_be() {
    let rows = [
        "~~~~~~~~~~~~~~~",
        "~ o  ~~~~    ~~",
        "~ ooo~~~~     ~",
        "~ >  ~~~~  g  ~",
        "~    ~~~~     ~",
        "~    ~~~~    ~~",
        "~~~~~~~~~~~~~~~",
    ];
    assert!(Trip::new(&rows).finish().is_ok());
}

#[test]
fn the_solver_proves_its_answer_only_if_its_effort_allows() {
    let moves = |rows: &[&str], effort| {
        let Trip { map, start, .. } = Trip::new(rows);
        let HuntSolution { actions, is_proved } = solve(&map, start, effort);
        (actions.map(|actions| actions.len()), is_proved)
    };
    assert_eq!(moves(&[">k-  g"], 1_000), (Some(13), true));
    assert_eq!(moves(&[">d**g"], 1_000), (None, true));
    let blasting = ["d>d * g", "    *  ", "    *  "];
    assert_eq!((moves(&blasting, 1_000), moves(&blasting, 0).1), ((Some(13), true), false));
}

/// Finds the fewest moves by trying every action in every state.
fn fewest_moves(map: &Map, start: Walker) -> Option<usize> {
    let mut met = HashSet::new();
    let mut states = vec![(start, map.clone())];
    for moves in 0.. {
        if states.iter().any(|(walker, _)| walker.bag.gold && walker.cell == start.cell) {
            return Some(moves);
        }
        states.first()?;
        for (walker, map) in std::mem::take(&mut states) {
            for &action in <Action as strum::VariantArray>::VARIANTS {
                let (mut walker, mut map, ahead) = (walker, map.clone(), map.at(walker.ahead()));
                let effect = walker.act(action, ahead, |cell, tile| map[cell] = tile);
                let tiles: Vec<_> = map.iter().map(|(_, &tile)| tile).collect();
                if !matches!(effect, Effect::Perished(_))
                    && met.insert((walker.cell, walker.heading, walker.bag, walker.afloat, tiles))
                {
                    states.push((walker, map));
                }
            }
        }
    }
    None
}

#[test]
fn the_solver_agrees_with_trying_everything() {
    let mut dice = crate::pieces::Dice::new(1);
    let mut wins = 0;
    for nth in 0..150 {
        let (gold, symbols) =
            if nth % 2 == 0 { ('$', &b"     **~~T-akdo"[..]) } else { ('g', &b"     **~~T-akdB"[..]) };
        let mut cells: Vec<_> = (0..15).map(|_| char::from(dice.pick(symbols))).collect();
        (cells[5], cells[14]) = ('>', gold);
        let rows: Vec<String> = cells.chunks(5).map(String::from_iter).collect();
        let Trip { map, start, .. } = Trip::new(&rows.iter().map(String::as_str).collect::<Vec<_>>());
        let HuntSolution { actions, is_proved } = solve(&map, start, 1_000_000);
        wins += usize::from(actions.is_some());
        assert_eq!(
            (actions.map(|actions| actions.len()), is_proved),
            (fewest_moves(&map, start), true),
            "{rows:#?}"
        );
    }
    assert!((30..120).contains(&wins), "{wins}");
}

#[test]
fn it_says_why_it_stops() {
    assert_eq!(Trip::new(&[">  ~~~~g"]).finish(), Err(Intention::SawNoGoal));
    assert_eq!(Trip::new(&[">  Tg"]).finish(), Err(Intention::GoalOutOfReach));
    let mut burning = Trip::new(&[">        g"]).with_fire(&[(3, 0), (4, 0)]);
    burning.health = 3;
    assert_eq!(burning.finish(), Err(Intention::BarredByFire));
}

#[test]
fn it_walks_around_fire_if_it_can_and_through_if_it_must() {
    let mut open = Trip::new(&[">      g", "        ", "        "]).with_fire(&[(3, 0)]);
    assert_eq!((open.finish().is_ok(), open.health), (true, 15));
    let mut narrow = Trip::new(&[">      g", "~~~~~~~~"]).with_fire(&[(3, 1)]);
    assert_eq!((narrow.finish().is_ok(), narrow.health), (true, 3));
}

#[test]
fn it_carries_on_from_wherever_it_was_led() {
    let mut trip = Trip::new(&["g  >  a", "    T  "]);
    for letter in "FFFRFRFC".bytes() {
        trip.step(Some(Action::from_letter(letter)));
    }
    assert!(trip.finish().is_ok() && trip.walker.bag.axe);
}

#[test]
fn it_blasts_toward_open_floor_and_not_into_a_pocket() {
    let map = include_str!("../../tests/fixtures/faults/poor-guess.in");
    assert!(Trip::new(&map.lines().collect::<Vec<_>>()).finish().is_ok());
}

#[test]
fn a_map_strewn_with_dynamite_takes_bounded_effort() {
    let map = include_str!("../../tests/fixtures/faults/slow-agent.in");
    let mut trip = Trip::new(&map.lines().collect::<Vec<_>>());
    assert!(trip.finish().is_ok() && trip.mind.effort_spent() < 20_000_000);
}

#[test]
fn one_causeway_serves_two_islets() {
    assert!(Trip::new(&["~~~~o~~", ">oo~~~g", "~~~~~~~"]).finish().is_ok());
}

#[test]
fn it_does_not_land_where_there_is_no_tree_to_leave_by() {
    let mut trip = Trip::new(&["~~~~~~~~~~~~", ">aT~~$~~~T~~", "~~~~~~~~~~~~"]);
    assert!(trip.finish().is_err() && !trip.walker.bag.gold);
}

#[test]
fn it_leaves_a_stone_until_the_raft_has_sailed() {
    let rows = ["*******~~~~~~", "*$~-  o~~~~kT", "****>aT~~~~~~"];
    assert!(Trip::new(&rows).finish().is_ok());
}

#[test]
fn it_keeps_the_tree_that_it_will_need_for_a_second_voyage() {
    let rows = ["~~~~~~~~~~~~~~~", "Tk~~~aT  ~~~-$*", "~~~~~> T ~~~T**", "~~~~~~~~~~~~~~~"];
    assert!(Trip::new(&rows).finish().is_ok());
}

/// Whether a map can be won, by trying every action from every state. It is `None` if there are too many.
fn can_be_won(map: &Map, start: Walker) -> Option<bool> {
    let mut met = HashSet::new();
    let mut waiting = vec![(map.clone(), start)];
    while let Some((map, walker)) = waiting.pop() {
        (met.len() < 3_000).then_some(())?;
        let tries = Heading::ALL.into_iter().flat_map(|heading| {
            [Action::Forward, Action::Chop, Action::Open, Action::Blast]
                .map(|action| (Walker { heading, ..walker }, action))
        });
        for (mut walker, action) in tries {
            let ahead = map.at(walker.ahead());
            if matches!(
                action.effect(ahead, walker.bag, walker.afloat),
                Effect::Nothing | Effect::Perished(_)
            ) {
                continue;
            }
            let mut map = map.clone();
            walker.act(action, ahead, |cell, tile| map[cell] = tile);
            if walker.bag.gold && walker.cell == start.cell {
                return Some(true);
            }
            let tiles: Vec<_> = map.iter().map(|(_, &tile)| tile).collect();
            if met.insert((tiles, walker.cell, walker.afloat, walker.bag.raft, walker.bag.dynamite)) {
                waiting.push((map, walker));
            }
        }
    }
    Some(false)
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    /// `Trip` itself checks that it never drowns, wastes a move or goes on for ever.
    #[test]
    fn it_wins_whatever_needs_no_dynamite_and_otherwise_stops_by_itself(
        mut rows in prop::collection::vec("[ ]{0,2}( | | | | | | |\\*|\\*|~|~|T|-|B|a|k|d){8,11}", 7),
        has_dynamite: bool,
    ) {
        rows[3].replace_range(2..3, ">");
        rows[6].replace_range(7..8, "g");
        let rows: Vec<_> = rows.iter().map(|row| row.replace('d', if has_dynamite { "d" } else { " " })).collect();
        let mut trip = Trip::new(&rows.iter().map(String::as_str).collect::<Vec<_>>());
        let winnable = finds_a_way(&trip.map, trip.start);
        let won = trip.finish().is_ok();
        prop_assert!(won == winnable || (has_dynamite && winnable), "{}", rows.join("\n"));
    }

    #[test]
    fn shown_a_whole_map_it_finds_a_way_just_when_there_is_one(
        mut rows in prop::collection::vec("( | | | |\\*|\\*|~|~|~|~|~|T|T|-|o|d){6}", 4),
        gold in "g|\\$",
    ) {
        rows[0].replace_range(..2, ">a");
        rows[3].replace_range(5.., &gold);
        let mut trip = Trip::new(&rows.iter().map(String::as_str).collect::<Vec<_>>());
        let is_found = finds_a_way(&trip.map, trip.start);
        let truth = can_be_won(&trip.map, trip.start);
        prop_assert!(truth.is_none_or(|truth| truth == is_found), "{}", rows.join("\n"));
        prop_assert!(trip.finish().is_err() || is_found, "{}", rows.join("\n"));
    }
}
