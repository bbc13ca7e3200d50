//! Saving a run and sharing it.

use super::*;
use crate::{
    board::{Record, transcript},
    level_file::{Shared, SharedRun},
};

fn reloaded(run: &Run) -> Run {
    ron::from_str(&ron::to_string(run).unwrap()).unwrap()
}

#[test]
fn a_run_goes_on_alike_whether_or_not_it_was_saved_and_loaded_before_each_decision() {
    let runs = played_by(DescentBot::Greedy, 7, 4);
    let mut player = DescentBot::Greedy.player(7);
    for pair in runs.windows(2) {
        let loaded = reloaded(&pair[0]);
        assert!(loaded == pair[0]);
        assert!(after(&loaded, player.decide(&loaded)) == pair[1]);
    }
    assert!(runs.last().unwrap().path.len() == 5 && runs[0].hall != begin(built_in_descent(), 8, 1).hall);
}

#[test]
fn a_run_with_any_hero_and_all_the_relics_and_cards_reads_back_on_every_turn() {
    let descent = built_in_descent();
    for (seed, party) in (0..).zip([[0, 1], [2, 3], [4, 5]]) {
        let mut run = Run::begin(
            descent.clone(),
            RunStart { heroes: descent.names_of(&party), rank: 10, ..seed.into() },
        );
        (run.party.relics, run.party.deck) = (descent.relics.clone(), descent.different_cards());
        run.hall = run.hall_request().unwrap().make_for(&run.party).0;
        let mut player = DescentBot::Random.player(seed);
        while run.is_in_a_hall() {
            run.decide(player.decide(&run)).unwrap();
            assert!(reloaded(&run) == run);
        }
        assert_eq!(records_of(&run.shared(), descent).unwrap().len(), 1);
    }
}

#[test]
fn a_saved_run_that_could_not_be_played_on_is_refused() {
    let saved = ron::to_string(&choose(&begin(&descent(STROLL), 1, 1), "pass").unwrap()).unwrap();
    for (sound, damaged) in [
        ("rank:1", "rank:0"),
        ("path:[0]", "path:[1]"),
        ("path:[0]", "path:[]"),
        ("plan:1", "plan:2"),
        ("relics:[]", "relics:[\"Helm\"]"),
        ("health:15,", "health:0,"),
        ("kind:\"Timmy\"", "kind:\"Troll\""),
        ("deck:[\"Ember\"", "deck:[\"Amber\""),
        ("wounds:[0]", "wounds:[15]"),
        ("[\"pass\"]", "[\"kegg:3,3\"]"),
        ("stage:InAHall", "stage:AtAFork"),
        ("next_id:2", "next_id:0"),
        ("at:(x:2", "at:(x:200"),
        ("{\"Wary\"", "{\"Weary\""),
        ("(kinds: [", "(kinds: [["),
        ("Board(", "Board(("),
        ("acts: [", "axe: ["),
    ] {
        assert!(saved.contains(sound), "{sound}");
        assert!(ron::from_str::<Run>(&saved.replacen(sound, damaged, 1)).is_err(), "{damaged}");
    }
}

#[test]
fn a_card_of_any_valid_name_can_be_dealt_played_and_saved() {
    for name in ["a²", "ΟΔΟΣ", "Straße"] {
        let own = format!("define: (hazards: [(name: \"{name}\")], ");
        let text =
            STROLL.replace("Ember, Ember, Lure, Frost", &format!("{name:?}")).replace("define: (", &own);
        let run = begin(&descent(&text), 1, 1);
        let run = choose(&run, &run.spell(run.decisions()[1])).unwrap();
        assert!(ron::from_str::<Run>(&ron::to_string(&run).unwrap()).unwrap() == run, "{name}");
    }
}

fn shared_in_version_1() -> SharedRun {
    let code = include_str!("../../../tests/fixtures/run-v1.code");
    let Ok(Shared::Run(shared)) = Shared::from_code(code) else { panic!("it holds a run") };
    shared
}

#[test]
fn each_hall_of_a_run_that_was_shared_in_version_1_plays_as_it_did() {
    let shared = shared_in_version_1();
    let descent = shared.descent().unwrap();
    let mut endings = Vec::new();
    for played in &shared.halls {
        let mut hall = Hall::open(&descent, &played.text, &played.wounds).unwrap();
        for play in &played.plays {
            hall.play(read_play(play, &descent.pieces).unwrap()).unwrap();
        }
        endings.push((hall.is_won(), hall.progress().turn, hall.kills(), hall.healths()));
    }
    assert_eq!(endings, [(true, 12, 1, vec![0, 4]), (false, 4, 0, vec![0])]);
}

/// That code holds the whole of the descent that was built in at the time.
#[test]
fn a_run_of_version_1_plays_on_to_its_end_under_its_own_descent_from_a_hall_a_reward_or_the_stairs() {
    let shared = shared_in_version_1();
    let (hall, text) = (&shared.halls[0], shared.descent.as_ref().unwrap());
    let hero = |kind, health| format!("(kind: \"{kind}\", health: {health}, full_health: 15, strength: 5)");
    let record = r#"(name: "The Threshold", is_won: true, turns: 12, kills: 1, treasures: 0, health: 4, highlight: "")"#;
    for (turns, healths, records, rewards_taken) in
        [(0, [15, 15], "", 0), (12, [0, 4], record, 0), (12, [0, 4], record, 9)]
    {
        let saved = format!(
            "(start: (seed: 1, rank: 1, is_daily: false), party: [{}, {}], deck: [\"Ember\", \"Fireball\", \"Lure\"], depth: 0,
              hall: {:?}, wounds: [0, 0], plays: {:?}, is_proved_fair: true, rewards_taken: {rewards_taken},
              records: [{records}], descent: {text:?})",
            hero("Timmy", healths[0]),
            hero("Harold", healths[1]),
            hall.text,
            &hall.plays[..turns],
        );
        let mut run = reloaded(&ron::from_str::<RunV1>(&saved).unwrap().upgrade().unwrap());
        assert_eq!(run.offers().len(), if turns > 0 && rewards_taken == 0 { 3 } else { 0 });
        let mut player = DescentBot::Greedy.player(1);
        while !run.is_over() {
            run.decide(player.decide(&run)).unwrap();
        }
        assert!(run.descent.stop_count() == 9 && run.records[1].name == "The Dripping Gallery");
    }
}

/// Adds one to each digit below 9 in the built-in descent's pieces, rewards and dealing, and drops a piece.
fn rebalanced() -> Arc<Descent> {
    let mut is_in_a_number = false;
    let (content, pieces) = built_in_descent().texts.own.rsplit_once("    define: (").unwrap();
    let raise = |word: &str| {
        let fields = ["health: ", "strength: ", "armour: ", "lasts: ", "delay: ", "shape: [", "Heals("];
        let is_rule =
            std::mem::replace(&mut is_in_a_number, fields.iter().any(|field| word.ends_with(field)));
        let raised = |letter| if ('0'..='8').contains(&letter) { (letter as u8 + 1) as char } else { letter };
        if is_rule { word.chars().map(raised).collect() } else { word.to_owned() }
    };
    let pieces: String = pieces.split_inclusive([' ', '[', '(']).map(raise).collect();
    let content = content.replace("holds: 3", "holds: 2").replace("draw_every: 1", "draw_every: 3");
    let descent = descent(&format!("{content}    define: ({pieces}").replace("Potion", "Flask"));
    assert_ne!(
        descent.pieces.kind("Dorc").unwrap().stats,
        built_in_descent().pieces.kind("Dorc").unwrap().stats
    );
    descent
}

#[test]
fn a_shared_run_tells_the_same_tale_after_a_rebalance() {
    let run = played_by(DescentBot::Greedy, 7, 3).pop().unwrap();
    let shared = run.shared();
    let tale = |descent: &Descent| -> Vec<_> {
        let turns = shared.halls.iter().map(|hall| hall.plays.len());
        let records = records_of(&shared, descent).unwrap().into_iter().zip(turns);
        let lines = |(record, turns): (Record, usize)| {
            let mut game = record.opening();
            let turn = |_| {
                record.script.step(&mut game).unwrap();
                transcript::catch_up(&mut game)
            };
            (0..turns).map(turn).collect::<String>()
        };
        records.map(lines).collect()
    };
    let before = tale(built_in_descent());
    assert!(before[0].ends_with(&format!("{{\"outcome\":\"won\",\"turns\":{}}}\n", run.records[0].turns)));
    assert_eq!(tale(&rebalanced()), before);
}

#[test]
fn a_shared_run_of_the_built_in_descent_holds_no_art_or_music() {
    let shared = begin(built_in_descent(), 1, 1).shared();
    let written = format!("{shared:?}");
    assert!(["sprite", "sound", "music"].iter().all(|field| !written.contains(field)), "{written}");
}

#[test]
fn a_saved_run_keeps_the_rules_of_its_pieces_whatever_they_would_inherit_now() {
    let runs = played_by(DescentBot::Greedy, 7, 1);
    let quoted = |descent: &Descent| ron::to_string(&descent.texts.own).unwrap();
    let (old, new) = (quoted(built_in_descent()), quoted(&rebalanced()).replace("Flask", "Potion"));
    let mut player = DescentBot::Greedy.player(7);
    for pair in runs.windows(2).filter(|pair| pair[0].is_in_a_hall() && pair[1].is_in_a_hall()) {
        // Only what it inherits is changed. How its cards are dealt is the run's own.
        let new = new.replace("holds: 2", "holds: 3").replace("draw_every: 3", "draw_every: 1");
        let loaded: Run = ron::from_str(&ron::to_string(&pair[0]).unwrap().replace(&old, &new)).unwrap();
        assert_ne!(loaded.descent.texts, pair[0].descent.texts);
        let next = after(&loaded, player.decide(&loaded));
        assert_eq!(
            (next.hall.chronicle.clone(), next.hall.healths()),
            (pair[1].hall.chronicle.clone(), pair[1].hall.healths())
        );
    }
}

#[test]
fn loading_a_run_neither_plays_its_hall_again_nor_draws_its_offers_again() {
    let run = pass_through(begin(&descent(STROLL), 1, 1));
    let saved = ron::to_string(&run).unwrap();
    let altered = saved
        .replace("\"pass\"", "\"keg:3,3\"")
        .replace("Vigour(2)]", "Vigour(7)]")
        .replace("seed:1", "seed:2");
    let loaded: Run = ron::from_str(&altered).unwrap();
    assert!(loaded.descent != run.descent && loaded.hall.plays != run.hall.plays);
    assert_eq!((loaded.offers(), loaded.hall.chronicle.clone()), (run.offers(), run.hall.chronicle.clone()));
    assert_eq!(loaded.hall.healths(), run.hall.healths());
}
