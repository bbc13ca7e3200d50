use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::{
    board::ScriptChecker,
    level_file::{Library, Source, built_in_pieces},
};

fn all(level: &Arc<Level>) -> Solution {
    solve(level, level.seed.unwrap_or(0), usize::MAX, &mut Effort::of(USUAL_EFFORT))
}

fn in_words(answers: &[Answer]) -> BTreeSet<BTreeSet<String>> {
    answers.iter().map(|answer| answer.iter().map(|order| order.spell(built_in_pieces())).collect()).collect()
}

/// Gives an answer's outcome and last turn, as `run` plays it.
fn replayer(level: &Arc<Level>) -> impl FnMut(&[Timed]) -> Option<(Outcome, u32)> {
    let mut game = Game::without_news(level, 0);
    let mut checker = ScriptChecker::new(level);
    move |answer| {
        game.restart(level, level.seed.unwrap_or(0));
        let script = answer.iter().copied().collect();
        checker.check(&script).ok()?;
        let outcome = script.finish(&mut game).ok()?;
        Some((outcome, game.turn()))
    }
}

fn orders(level: &Level, turns: u32) -> Vec<Timed> {
    let sites = BTreeSet::from_iter(&level.hand)
        .into_iter()
        .flat_map(|&hazard| level.pieces[hazard].sites(&level.map));
    let last = if level.placing == Placing::Before { 1 } else { turns };
    sites.flat_map(|placement| (1..=last).map(move |turn| Timed { placement, turn })).collect()
}

/// Whether the level is won by a player who only ever keeps the placement that puts off the loss longest.
fn falls_to_greed(level: &Arc<Level>) -> bool {
    let mut replay = replayer(level);
    let mut kept = Vec::new();
    level.hand.iter().any(|_| {
        let merit = |order| {
            let (outcome, turn) = replay(&[&kept[..], &[order]].concat())?;
            Some(((outcome == Outcome::Won, turn), order))
        };
        let tries: Vec<_> = orders(level, level.turns).into_iter().filter_map(merit).collect();
        let &((won, _), best) = tries.iter().rev().max_by_key(|&&(merit, _)| merit).unwrap();
        kept.push(best);
        won
    })
}

#[test]
fn the_two_known_puzzles_have_just_their_known_answers() {
    for (text, answer) in [
        (include_str!("../../../tests/fixtures/bodyguard.ron"), &["fireball:2,1", "fireball:3,3"][..]),
        (include_str!("../../../tests/fixtures/fashionably-late.ron"), &["fireball:1,3"]),
    ] {
        let solution = all(&Arc::new(Source::new("known.ron", text.into()).parse().unwrap()));
        assert_eq!(in_words(&solution.answers), [answer.iter().map(|&order| order.into()).collect()].into());
    }
}

#[test]
fn a_search_that_runs_out_proves_nothing() {
    let hopeless = Level::of(
        r#"map: ["    *E"], cast: [(kind: Timmy, at: (0, 0))], hand: [Fireball, Fireball], turns: 9"#,
    );
    assert!(all(&hopeless).is_proved() && all(&hopeless).par().is_none());
    assert!(!solve(&hopeless, 0, 1, &mut Effort::of(200)).is_proved());
}

#[test]
fn the_campaign_keeps_its_promises() {
    let library = Library::default();
    let levels: Vec<_> =
        library.expand("campaign".as_ref()).unwrap().map(|(name, _)| library.open(&name).unwrap()).collect();
    let mut pars = Vec::new();
    let mut answered_with = BTreeSet::new();
    let mut beyond_greed = 0;
    for (nth, level) in levels.iter().enumerate() {
        let solution = all(level);
        let name = &level.name;
        let par = solution.par().unwrap();
        assert!(solution.complete && par > 0 && level.par == Some(par as u32), "{name}");
        assert!(nth < 3 || solution.answers.len() <= 3, "{name}");
        assert!(
            level.is_puzzle() && level.hand.len() <= 3 && level.story.is_some() && level.hint.is_some(),
            "{name}"
        );
        pars.push(par);
        answered_with.extend(solution.answers[0].iter().map(|order| order.placement.hazard));
        beyond_greed += usize::from(par >= 2 && !falls_to_greed(level));
    }
    let at_least = |least| pars.iter().filter(|&&par| par >= least).count();
    assert_eq!((pars.len(), answered_with.len()), (36, 9));
    assert_eq!(levels.chunk_by(|a, b| a.chapter == b.chapter).count(), 6);
    assert!(
        at_least(2) >= 12 && at_least(3) >= 4 && 2 * beyond_greed >= at_least(2),
        "{pars:?}, {beyond_greed}"
    );
}

const CARDS: [&str; 8] =
    ["Fireball", "ArrowWall", "RollingFireball", "Ember", "Lure", "Frost", "Boulder", "Keg"];

prop_compose! {
    fn small_board()(
        rows in prop::collection::vec("[ ]( | | | |:|\\*){3} E", 3),
        (row, health, strength) in (0..3, 1..9, 4..12),
        gait in prop::sample::select(&["Wary", "March"][..]),
        hand in prop::collection::vec(prop::sample::select(&CARDS[..]), 2),
        anytime in prop::bool::weighted(0.25),
    ) -> Arc<Level> {
        Level::of(&format!(
            "map: {rows:?}, hand: {hand:?}, seed: 3, turns: 6, placing: {},
             cast: [(kind: Timmy, at: (0, {row}), health: {health}, gait: {gait}), (kind: Dragon, at: (4, 0)),
                    (kind: Borc, at: (4, {row}), strength: {strength}, gait: Wary)]",
            if anytime { "Anytime" } else { "Before" },
        ))
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn the_solver_equals_brute_force(level in small_board()) {
        let mut replay = replayer(&level);
        let orders = orders(&level, 6);
        let singles = || orders.iter().map(|&order| vec![order]);
        let pairs = || singles().flat_map(|first| orders.iter().map(move |&second| vec![first[0], second]));
        let mut winners = |tries: &mut dyn Iterator<Item = Answer>| {
            let wins = |answer: &Answer| replay(answer).is_some_and(|(outcome, _)| outcome == Outcome::Won);
            Some(tries.filter(wins).collect::<Vec<_>>()).filter(|wins| !wins.is_empty())
        };
        let expected = winners(&mut [vec![]].into_iter()).or_else(|| winners(&mut singles())).or_else(|| winners(&mut pairs()));
        let solution = all(&level);
        prop_assert_eq!(in_words(&solution.answers), in_words(&expected.unwrap_or_default()));
        prop_assert_eq!(in_words(&solution.answers).len(), solution.answers.len());
    }
}

#[test]
fn an_answer_that_wins_in_only_one_order_is_found_in_that_order() {
    let text = include_str!("../../../tests/fixtures/faults/solver-order.ron");
    let level = Arc::new(Source::new("a.ron", text.into()).parse().unwrap());
    let spelt = |answer: &Answer| answer.iter().map(|order| order.spell(&level.pieces)).collect::<Vec<_>>();
    assert!(all(&level).answers.iter().any(|answer| spelt(answer) == ["log:1,0", "spark:2,0"]));
}

#[test]
fn an_answer_may_put_a_potion_where_one_has_been_drunk() {
    let text = include_str!("../../../tests/fixtures/faults/potion-twice.ron");
    let level = Arc::new(Source::new("a.ron", text.into()).parse().unwrap());
    let (answers, mut replay) = (all(&level).answers, replayer(&level));
    assert!(answers.iter().any(|answer| answer[0].placement == answer[1].placement));
    assert!(answers.iter().all(|answer| replay(answer).is_some_and(|(outcome, _)| outcome == Outcome::Won)));
}

prop_compose! {
    fn own_hazard()(
        shape in prop::sample::select(&["0", "1", "4", "12"][..]),
        (is_solid, is_fire) in any::<(bool, bool)>(),
        lasts in 1..5,
        delay in prop::sample::select(&[0, 0, 0, 1][..]),
        behaviour in prop::sample::select(
            &["", "Rolls", "Rolls", "Rolls", "Heals(3)", "Freezes", "Kindles(B)", "Rolls, Kindles(A)"][..],
        ),
    ) -> String {
        let shape = format!("{shape:>0$}", shape.len() | 1);
        format!("shape: [{shape:?}], solid: {is_solid}, fire: {is_fire}, lasts: {lasts}, delay: {delay}, behaviours: [{behaviour}]")
    }
}

prop_compose! {
    fn corridor_with_its_own_pieces()(
        (first, second) in (own_hazard(), own_hazard()),
        hand in prop::collection::vec(prop::sample::select(&["A", "B"][..]), 2),
        healths in prop::array::uniform3(1..5),
        is_timmy_burning in any::<bool>(),
        placing in prop::sample::select(&["Before", "Before", "Anytime"][..]),
    ) -> Arc<Level> {
        let [timmy, near, far] = healths;
        let ember = if is_timmy_burning { "(kind: Ember, at: (4, 0))" } else { "" };
        Level::of(&format!(
            r#"define: (hazards: [(name: A, {first}), (name: B, {second})]), map: ["*  * E"],
               cast: [(kind: Timmy, at: (4, 0), gait: Guard, health: {timmy}),
                      (kind: Porc, at: (1, 0), gait: Guard, health: {near}),
                      (kind: Porc, at: (2, 0), gait: Guard, health: {far})],
               hazards: [{ember}], hand: {hand:?}, placing: {placing}, defeat: Porc, turns: 4, seed: 1"#
        ))
    }
}

/// Plays the orders straight through the rules, with no check beforehand.
fn wins_unchecked(game: &mut Game, level: &Arc<Level>, answer: &[Timed]) -> bool {
    game.restart(level, 1);
    let mut waiting = answer.iter().peekable();
    while game.outcome().is_none() {
        while let Some(order) = waiting.next_if(|order| order.turn == game.turn() + 1) {
            if give(game, Order::Place(order.placement)).is_err() {
                return false;
            }
        }
        game.step();
    }
    waiting.peek().is_none() && game.outcome() == Some(Outcome::Won)
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn with_its_own_pieces_too_it_agrees_with_trying_every_order(level in corridor_with_its_own_pieces()) {
        let mut game = Game::without_news(&level, 1);
        let orders = orders(&level, 4);
        let mut tries: Vec<Answer> = vec![Vec::new()];
        let mut expected = BTreeSet::new();
        for _ in 0..=level.hand.len() {
            let wins = tries.iter().filter(|answer| wins_unchecked(&mut game, &level, answer));
            expected.extend(wins.map(|answer| BTreeSet::from_iter(answer.clone())));
            if !expected.is_empty() {
                break;
            }
            tries = tries.iter().flat_map(|answer| orders.iter().map(|&order| [&answer[..], &[order]].concat())).collect();
        }
        let solution = all(&level);
        prop_assert!(solution.complete);
        prop_assert_eq!(solution.answers.len(), expected.len());
        let mut replay = replayer(&level);
        for answer in solution.answers {
            prop_assert_eq!(replay(&answer).map(|(outcome, _)| outcome), Some(Outcome::Won));
            prop_assert!(expected.contains(&BTreeSet::from_iter(answer)));
        }
    }
}
