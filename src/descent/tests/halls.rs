//! The rules that a hall adds to the board's.

use std::iter::repeat;

use super::*;
use crate::{
    board::{Fate, Refusal},
    grid::Cell,
    pieces::{BadSite, Side, Tile},
};

#[test]
fn the_forecast_is_just_what_the_next_three_turns_bring() {
    let mut wounds_seen = 0;
    for run in played_by(DescentBot::Random, 5, 9).iter().filter(|run| run.is_in_a_hall()) {
        let Some(&Decision::Play(play)) = run.decisions().last() else { unreachable!() };
        let forecast = run.hall.forecast(play).unwrap();
        let mut hall = run.hall.clone();
        let news = news_of(&mut hall, [play, None, None]);
        for journey in forecast.journeys.values() {
            let damage = |news: &News| match news {
                News::Hit(hit) if hit.target == journey.who => hit.damage,
                _ => 0,
            };
            let foreseen = journey.damage_after(0);
            assert_eq!(foreseen, news.iter().map(damage).sum::<i32>());
            wounds_seen += foreseen;
        }
        assert_eq!(forecast.outcome, hall.progress().outcome);
    }
    assert!(wounds_seen > 0);
}

#[test]
fn an_outlook_is_how_things_stand_three_turns_on() {
    for run in played_by(DescentBot::Random, 5, 2).iter().filter(|run| run.is_in_a_hall()) {
        let outlooks = run.hall.outlooks();
        assert_eq!(
            outlooks.iter().map(|&(play, _)| Decision::Play(play)).collect::<Vec<_>>(),
            run.decisions()
        );
        for &(play, outlook) in outlooks.iter().step_by(17) {
            let mut hall = run.hall.clone();
            news_of(&mut hall, [play, None, None]);
            assert_eq!((outlook.health, outlook.gold), (hall.healths().iter().sum(), hall.gold()));
        }
    }
}

#[test]
fn every_listed_choice_is_taken_and_any_other_is_refused_with_its_reason() {
    let run = begin(&descent(STROLL), 1, 1);
    let hand = run.hall.hand();
    for decision in run.decisions() {
        assert_eq!(run.read(&run.spell(decision).to_uppercase()), Ok(decision));
        assert_eq!(after(&run, decision).hall.plays.len(), 1);
    }
    let refusal = |run: &Run, text: &str| choose(run, text).unwrap_err();
    let in_a_wall = format!("{}:0,0", run.pieces()[hand[0]].name);
    assert_eq!(refusal(&run, &in_a_wall), Refusal::Site(BadSite::On(Tile::Wall)).into());
    assert_eq!(refusal(&run, "keg:3,3"), Refusal::NotInHand.into());
    assert!(refusal(&run, "ember").to_string().contains("ember:X,Y"));
    assert!(refusal(&run, "").to_string().contains("write `pass`"));
    assert_eq!(refusal(&pass_through(run), "pass"), BadDecision::NotOffered);
}

#[test]
fn a_treasure_buys_a_second_reward_and_a_fallen_hero_stays_behind() {
    let mut run = begin(built_in_descent(), 1, 1);
    run.hall = hall(
        r#"map: ["   E", "****", "   E"], hazards: [(kind: Chest, at: (1, 0))],
           cast: [(kind: Timmy, at: (0, 0)), (kind: Harold, at: (0, 2)), (kind: Sentinel, at: (1, 2), strength: 99)]"#,
    );
    let mut run = pass_through(run);
    assert_eq!(run.records[0].highlight, "The sentinel slays Harold!");
    assert_eq!(run.records[0].killers, ["sentinel"]);
    for _ in 0..2 {
        assert_eq!(run.path.len(), 1);
        run = after(&run, run.decisions()[0]);
    }
    assert_eq!(run.hall.level.cast.iter().filter(|role| role.side == Side::Heroes).count(), 1);
}

#[test]
fn kills_combinations_rescues_and_narrow_escapes_are_noticed() {
    let mut hall = hall(
        r#"map: ["    E   ", "    E   "], hand: [Ember, Ember], hazards: [(kind: Keg, at: (6, 0))],
           cast: [(kind: Timmy, at: (0, 0), health: 2), (kind: Sentinel, at: (2, 0)),
                  (kind: Sentinel, at: (7, 0), health: 6), (kind: Sentinel, at: (7, 1), health: 6)]"#,
    );
    assert_eq!(play(&mut hall, "ember:6,0"), ["It catches fire!"]);
    assert_eq!(play(&mut hall, "ember:2,0"), ["Two at a stroke!", "Timmy cheats death!"]);
    assert!(play(&mut hall, "pass").is_empty());
    assert_eq!(play(&mut hall, "pass"), ["A narrow escape for Timmy!"]);
}

#[test]
fn the_lesson_does_what_it_says_and_one_that_cannot_be_played_is_refused() {
    let descent = built_in_descent();
    let lesson = descent.lesson.as_ref().unwrap();
    let mut hall = Hall::open(descent, &lesson.hall, &[]).unwrap();
    let news = news_of(&mut hall, lesson.steps.iter().map(|step| step.play).chain(repeat(None)));
    let is_a_kill = |news: &&News| matches!(news, News::Gone { fate: Fate::Killed(_), .. });
    assert_eq!(news.iter().filter(is_a_kill).count(), 4);
    assert_eq!((hall.is_won(), hall.healths(), hall.gold()), (true, vec![17, 12], 6));

    let error = check_lesson(&self::descent(&descent.texts.own.replace("\"arrow-wall:6\"", "\"lure:6,1\"")))
        .unwrap_err();
    assert_eq!(format!("{error:#}"), "step 3 of the lesson cannot be played: that hazard is not in the hand");
}

#[test]
fn a_hall_is_won_when_its_boss_falls_although_others_of_its_kind_live() {
    let descent = descent(include_str!("../../../tests/fixtures/faults/boss-among-monsters.ron"));
    let run = pass_through(begin(&descent, 1, 1));
    assert!(run.is_won());
    assert!(run.kills() < 5, "some of the four others are left");
}

#[test]
fn the_hero_who_needs_a_potion_drinks_it() {
    let text = r#"Board(map: ["   E"], first_served: Neediest, hazards: [(kind: Potion, at: (1, 0))],
        cast: [(kind: Timmy, at: (0, 0), health: 15), (kind: Harold, at: (0, 0), health: 15)])"#;
    for (wounds, healths) in [([1, 5], [14, 13]), ([5, 1], [13, 14])] {
        let mut hall = Hall::open(built_in_descent(), text, &wounds).unwrap();
        play(&mut hall, "pass");
        assert_eq!(hall.healths(), healths);
    }
    assert!(begin(built_in_descent(), 1, 1).hall.text.contains("first_served: Neediest"));
}

#[test]
fn in_a_ring_everyone_comes_in_again_at_the_other_end() {
    let mut hall = hall(
        r#"map: ["    ", "****", "    ", "****", "    "], wraps: true, defeat: Sentinel,
           cast: [(kind: Timmy, at: (3, 0)), (kind: Porc, at: (0, 2)), (kind: Sentinel, at: (1, 4))]"#,
    );
    let ends = |hall: &Hall| -> Vec<_> {
        hall.forecast(None).unwrap().journeys.values().map(|journey| journey.stops[1].1).collect()
    };
    assert_eq!(ends(&hall), [Cell::new(0, 0), Cell::new(3, 2), Cell::new(1, 4)]);
    play(&mut hall, "pass");
    assert_eq!(ends(&hall), [Cell::new(1, 0), Cell::new(2, 2), Cell::new(1, 4)]);
}

/// Lists the gold after each turn of a walk over two Plates.
fn gold_for_a_goal(needs: u32, plates: &str) -> [u32; 4] {
    let mut hall = hall(&format!(
        r#"map: ["    E"], cast: [(kind: Timmy, at: (0, 0))], hazards: [{plates}], goal: (words: "Tread", needs: {needs}, gold: 5)"#
    ));
    [(); 4].map(|()| {
        play(&mut hall, "pass");
        hall.gold()
    })
}

const PLATES: &str = "(kind: Plate, at: (1, 0)), (kind: Plate, at: (2, 0))";

#[test]
fn a_goal_pays_as_soon_as_enough_has_been_counted() {
    assert_eq!([2, 3].map(|needs| gold_for_a_goal(needs, PLATES)), [[0, 5, 5, 5], [0; 4]]);
}

#[test]
fn a_goal_of_avoiding_something_pays_at_the_stairs() {
    assert_eq!(["", PLATES].map(|plates| gold_for_a_goal(0, plates)), [[0, 0, 0, 5], [0; 4]]);
}

#[test]
fn a_hall_is_settled_only_when_no_card_could_change_it() {
    let one_way = r#"map: ["     E", "     E", "     E"]"#;
    let two_ways = r#"map: ["     E", "     *", "     E"]"#;
    for (map, at, rest, is_settled) in [
        (one_way, (0, 0), "hand: [Ember]", true),
        (one_way, (0, 0), "hand: [Ember], hazards: [(kind: Coin, at: (4, 2))]", false),
        (one_way, (2, 0), "hand: [Ember], hazards: [(kind: Coin, at: (1, 2))]", true),
        (one_way, (0, 0), "hand: [Ember], entrances: [(kind: Porc, at: (4, 2), turn: 3)]", false),
        (one_way, (0, 0), "hand: [Salve]", false),
        (two_ways, (0, 0), "hand: [Ember]", false),
        (two_ways, (4, 1), "hand: [Ember]", false),
        (two_ways, (4, 0), "hand: [Ember]", true),
    ] {
        let text = format!("Board({map}, cast: [(kind: Timmy, at: {at:?})], {rest})");
        assert_eq!(Hall::open(built_in_descent(), &text, &[2]).unwrap().is_settled(), is_settled, "{text}");
    }
}

#[test]
fn the_heroes_walk_out_of_a_settled_hall_unasked() {
    let empty = descent(&STROLL.replace("with: [Statue], ", ""));
    let run = choose(&begin(&empty, 1, 1), "pass").unwrap();
    assert!(run.records[0].is_won && run.records[0].turns >= 10);
}

#[test]
fn passing_draws_a_fresh_hand_and_playing_a_card_does_not() {
    let mut hall = hall(
        r#"map: ["         E"], cast: [(kind: Timmy, at: (0, 0))], relics: [FreshHand],
           hand: [Ember, Lure, Keg, Tar, Frost, Gust, Mine]"#,
    );
    let hands = ["pass", "frost:8,0"].map(|text| {
        play(&mut hall, text);
        hall.hand().iter().map(|&card| hall.level.pieces[card].name.written()).collect::<Vec<_>>().join(" ")
    });
    assert_eq!(hands, ["Tar Frost Gust", "Tar Gust Mine"]);
}
