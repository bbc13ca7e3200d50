//! Which stops a run makes, and how the way between them is chosen.

use std::collections::BTreeSet;

use super::*;
use crate::level::descent::StopKind;

#[test]
fn every_stop_can_be_reached_and_no_hall_comes_twice_in_an_act() {
    for seed in 0..20 {
        let Run { route, descent, .. } = begin(built_in_descent(), seed, 1);
        let mut reached = BTreeSet::from([Place::default()]);
        let mut halls = BTreeSet::new();
        for (depth, row) in route.0.iter().enumerate() {
            for (lane, stop) in row.iter().enumerate() {
                let place = Place { depth, lane };
                assert!(
                    reached.contains(&place) && (!stop.kind.is_a_hall() || halls.insert(stop.name(&descent)))
                );
                let exits = route.exits(place);
                assert_eq!(exits.len(), route.0.get(depth + 1).map_or(0, Vec::len).min(2));
                reached.extend(exits);
            }
        }
    }
}

#[test]
fn the_first_hero_down_chooses_the_next_stop() {
    for (rows, lane) in [([0, 2], 0), ([2, 0], 1)] {
        let mut run = begin(&descent(TOUR), 1, 1);
        let [first, second] = rows;
        let text = format!(
            r#"Board(map: ["   E", "****", "   E"], cast: [(kind: Timmy, at: (0, {second})), (kind: Harold, at: (1, {first}))])"#
        );
        run.hall = Hall::open(&run.descent, &text, &[]).unwrap();
        assert_eq!(choose(&pass_through(run), "skip").unwrap().path, [0, lane]);
    }
}

#[test]
fn a_stop_with_no_stairs_asks_which_way_to_go() {
    let run = choose(&touring_to("Stall"), "skip").unwrap();
    assert_eq!(choices(&run), ["go:1", "go:2"]);
    assert_eq!(choose(&run, "go:2").unwrap().stop(), run.exits()[1]);
    assert_eq!(choose(&run, "go:3"), Err(BadDecision::NotOffered));
}

#[test]
fn an_acts_boss_is_known_from_its_first_stop_and_each_comes_on_some_seed() {
    let mut met = BTreeSet::new();
    for seed in 0..20 {
        let run = begin(built_in_descent(), seed, 1);
        let last = run.route.0[run.route.depths_of(0).end - 1][0];
        assert_eq!((last.kind, run.boss_ahead()), (StopKind::Boss, last.hall(&run.descent).unwrap().boss()));
        met.extend(run.route.0.iter().flatten().filter_map(|stop| stop.hall(&run.descent)?.boss()));
    }
    assert_eq!(met.len(), 6);
}

#[test]
fn wounds_and_rewards_are_carried_into_the_next_hall_and_the_last_hall_wins() {
    let mut run = begin(&descent(STROLL), 1, 2);
    run.hall = Hall::open(&run.descent, &run.hall.text, &[4]).unwrap();
    let run = pass_through(run);
    assert_eq!((run.party.heroes[0].health, run.offers().len()), (6, 3));
    assert_eq!(choose(&run, "take:keg").unwrap().hall.level.cards().count(), 5);
    let run = choose(&run, "toughen:timmy").unwrap();
    assert_eq!((run.path.len(), run.hall.healths(), run.party.heroes[0].full_health), (2, vec![8], 12));
    let run = pass_through(run);
    assert!(run.is_won() && run.decisions().is_empty());
    assert_eq!(story::ending(&run), "Timmy came through Cellar, and home.");
}
