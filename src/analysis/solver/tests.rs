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
        let outcome = checker.check(answer.into()).ok()?.finish(&mut game).ok()?;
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
