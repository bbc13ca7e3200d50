//! What must hold of any run, and helpers for tests that need one.

use std::{iter::repeat, sync::Arc};

use super::{
    bots::DescentBot,
    run::BadDecision,
    search::{best_way, idle_way},
    *,
};
use crate::{
    analysis::{Effort, Monitor},
    board::{Fate, News, Record, Refusal, transcript},
    level::descent::Descent,
    level_file::{Source, built_in_descent},
    pieces::{BadSite, Side, Tile},
};

/// Two empty halls, so that passing wins.
pub const STROLL: &str = r#"Descent(
    name: "Stroll", heroes: [Timmy], deck: [Ember, Ember, Lure, Frost], cards: [Keg, Oil], rewards: [Card, Card, Vigour(2)],
    define: (kinds: [(name: "Timmy", like: Timmy, gait: Wary)]),
    acts: [(name: "Only", monsters: [Troll], halls: [
        (name: "Porch", width: 10, monsters: 0, toll: 0), (name: "Cellar", width: 10, monsters: 0, toll: 0),
    ])],
    ranks: [(words: "Frailer.", frailty: 5)],
)"#;

pub fn descent(text: &str) -> Arc<Descent> {
    Source::new("test.ron", text.into()).parse_descent().unwrap()
}

fn begin(descent: &Arc<Descent>, seed: u64, rank: usize) -> Run {
    Run::begin(descent.clone(), RunStart { seed, rank, is_daily: false }, &Monitor::default())
}

fn choose(run: &Run, choice: &str) -> Result<Run, BadDecision> {
    run.after(run.read(choice)?, &Monitor::default())
}

fn pass_through(mut run: Run) -> Run {
    while run.stage() == RunStage::InAHall {
        run = choose(&run, "pass").unwrap();
    }
    run
}

/// Lists a bot's run as it stands before each decision, until it is over or has come to this depth.
fn played_by(bot: DescentBot, seed: u64, depth: usize) -> Vec<Run> {
    let mut player = bot.player(seed);
    let next = |run: &Run| {
        (!run.is_over() && run.depth < depth)
            .then(|| run.after(player.decide(run), &Monitor::default()).unwrap())
    };
    std::iter::successors(Some(begin(built_in_descent(), seed, 1)), next).collect()
}

fn hall(fields: &str) -> Hall {
    Hall::open(built_in_descent(), &format!("Board({fields})"), &[]).unwrap()
}

fn play(hall: &mut Hall, text: &str) -> Vec<String> {
    let turn = hall.play(run::read_play(text, &hall.level.pieces).unwrap()).unwrap();
    turn.feats.iter().map(Feat::words).collect()
}

/// Makes these plays until the hall is over, and returns all the news.
fn news_of(hall: &mut Hall, plays: impl IntoIterator<Item = Play>) -> Vec<News> {
    plays.into_iter().map_while(|play| hall.play(play).ok()).flat_map(|turn| turn.news).collect()
}

#[test]
fn a_run_goes_on_alike_whether_or_not_it_was_saved_and_loaded_before_each_decision() {
    let runs = played_by(DescentBot::Greedy, 7, 2);
    let mut player = DescentBot::Greedy.player(7);
    for pair in runs.windows(2) {
        let loaded: Run = ron::from_str(&ron::to_string(&pair[0]).unwrap()).unwrap();
        assert!(loaded == pair[0]);
        assert!(loaded.after(player.decide(&loaded), &Monitor::default()).unwrap() == pair[1]);
    }
    assert!(runs.last().unwrap().depth == 2 && runs[0].hall != begin(built_in_descent(), 8, 1).hall);
}

#[test]
fn every_hall_punishes_idleness_has_a_way_through_and_keeps_its_finds_off_the_idle_path() {
    let runs = played_by(DescentBot::Greedy, 3, 9);
    let openings: Vec<_> = runs.iter().filter(|run| run.hall.plays.is_empty()).collect();
    for run in &openings {
        let (_, plan) = run.descent.halls().nth(run.depth).unwrap();
        let health: i32 = run.hall.healths().iter().sum();
        let heroes = run.hall.healths().len();
        let idle = idle_way(&run.hall);
        assert!(
            run.is_proved_fair
                && (idle.survivors < heroes || !idle.is_won || idle.health <= health - plan.toll)
        );
        let unaided = news_of(&mut run.hall.clone(), repeat(None));
        assert!(!unaided.iter().any(|news| matches!(news, News::Found { .. })), "{}", plan.name);

        let way = best_way(&run.hall, generator::BREADTH, &mut Effort::of(100_000), |way| way.is_won);
        let mut hall = run.hall.clone();
        let mut plays = way.plays.into_iter();
        while hall.play(plays.next().flatten()).is_ok() {}
        assert!(hall.is_won(), "{}", plan.name);
    }
    assert!(openings.len() > 3);
}

#[test]
fn the_forecast_is_just_what_the_next_three_turns_bring() {
    let mut wounds_seen = 0;
    for run in played_by(DescentBot::Random, 5, 9).iter().filter(|run| run.stage() == RunStage::InAHall) {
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
fn every_listed_choice_is_taken_and_any_other_is_refused_with_its_reason() {
    let run = begin(&descent(STROLL), 1, 1);
    let hand = run.hall.hand();
    for decision in run.decisions() {
        assert_eq!(run.read(&run.spell(decision).to_uppercase()), Ok(decision));
        assert_eq!(run.after(decision, &Monitor::default()).unwrap().hall.plays.len(), 1);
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
fn wounds_and_rewards_are_carried_into_the_next_hall_and_the_last_hall_wins() {
    let mut run = begin(&descent(STROLL), 1, 2);
    run.hall = Hall::open(&run.descent, &run.hall.text, &[4]).unwrap();
    let run = pass_through(run);
    assert_eq!((run.stage(), run.party[0].health, run.offers().len()), (RunStage::Rewards, 6, 3));
    assert_eq!(choose(&run, "take:keg").unwrap().hall.level.cards().count(), 5);
    let run = choose(&run, "toughen:timmy").unwrap();
    assert_eq!((run.depth, run.hall.healths(), run.party[0].full_health), (1, vec![8], 12));
    let run = pass_through(run);
    assert!(run.stage() == RunStage::Won && run.decisions().is_empty());
    assert_eq!(story::ending(&run), "Timmy came through Cellar, and home.");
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
    for _ in 0..2 {
        assert_eq!(run.depth, 0);
        run = run.after(run.decisions()[0], &Monitor::default()).unwrap();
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
    assert_eq!(news.iter().filter(is_a_kill).count(), 2);
    assert_eq!((hall.is_won(), hall.healths(), hall.progress().treasures), (true, vec![15, 15], 1));

    let error =
        check_lesson(&self::descent(&descent.text.replace("\"arrow-wall:6\"", "\"lure:6,1\""))).unwrap_err();
    assert_eq!(format!("{error:#}"), "step 3 of the lesson cannot be played: that hazard is not in the hand");
}

#[test]
fn a_hall_that_cannot_be_made_fair_is_given_up_on_and_not_called_fair() {
    let hopeless = STROLL.replace("monsters: 0, toll: 0", "monsters: 0, boss: Dragon");
    let harmless = STROLL.replace("toll: 0", "toll: 1");
    for (text, is_fair) in [(STROLL, true), (&hopeless, false), (&harmless, false)] {
        assert_eq!(begin(&descent(text), 1, 1).is_proved_fair, is_fair);
    }
}

#[test]
fn a_saved_run_that_could_not_be_played_on_is_refused() {
    let saved = ron::to_string(&choose(&begin(&descent(STROLL), 1, 1), "pass").unwrap()).unwrap();
    for (sound, damaged) in [
        ("rank:1", "rank:0"),
        ("depth:0", "depth:2"),
        ("health:15,", "health:0,"),
        ("kind:\"Timmy\"", "kind:\"Troll\""),
        ("deck:[\"Ember\"", "deck:[\"Amber\""),
        ("wounds:[0]", "wounds:[15]"),
        ("[\"pass\"]", "[\"kegg:3,3\"]"),
        ("stage:InAHall", "stage:Rewards"),
        ("next_id:1", "next_id:0"),
        ("at:(x:2", "at:(x:200"),
        ("{\"Wary\"", "{\"Weary\""),
        ("(kinds: [", "(kinds: [["),
        ("Board(", "Board(("),
        ("Descent(", "Decent("),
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

#[test]
fn a_hall_is_won_when_its_boss_falls_although_others_of_its_kind_live() {
    let descent = descent(include_str!("../../tests/fixtures/faults/boss-among-monsters.ron"));
    let run = pass_through(begin(&descent, 1, 1));
    assert_eq!(run.stage(), RunStage::Won);
    assert!(run.kills() < 5, "some of the four others are left");
}

#[test]
fn each_hall_of_a_run_that_was_shared_in_version_1_plays_as_it_did() {
    use crate::level_file::Shared;

    let code = include_str!("../../tests/fixtures/run-v1.code");
    let Ok(Shared::Run(shared)) = Shared::from_code(code) else { panic!("it holds a run") };
    let descent = shared.descent().unwrap();
    let mut endings = Vec::new();
    for played in &shared.halls {
        let mut hall = Hall::open(&descent, &played.text, &played.wounds).unwrap();
        for play in &played.plays {
            hall.play(super::run::read_play(play, &descent.pieces).unwrap()).unwrap();
        }
        endings.push((hall.is_won(), hall.progress().turn, hall.kills(), hall.healths()));
    }
    assert_eq!(endings, [(true, 12, 1, vec![0, 4]), (false, 4, 0, vec![0])]);
}

/// Adds one to each digit below 9 in the built-in descent's pieces, rewards and dealing, and drops a piece.
fn rebalanced() -> Arc<Descent> {
    let mut is_in_a_number = false;
    let (content, pieces) = built_in_descent().text.rsplit_once("    define: (").unwrap();
    let raise = |word: &str| {
        let fields = ["health: ", "strength: ", "armour: ", "lasts: ", "delay: ", "shape: [", "Heals("];
        let is_rule =
            std::mem::replace(&mut is_in_a_number, fields.iter().any(|field| word.ends_with(field)));
        let raised = |letter| if ('0'..='8').contains(&letter) { (letter as u8 + 1) as char } else { letter };
        if is_rule { word.chars().map(raised).collect() } else { word.to_owned() }
    };
    let pieces: String = pieces.split_inclusive([' ', '[', '(']).map(raise).collect();
    let content = content
        .replace("holds: 3", "holds: 2")
        .replace("draw_every: 2", "draw_every: 3")
        .replace("(3)", "(4)");
    let descent = descent(&format!("{content}    define: ({pieces}").replace("Potion", "Flask"));
    assert_ne!(
        descent.pieces.kind("Porc").unwrap().stats,
        built_in_descent().pieces.kind("Porc").unwrap().stats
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
    let quoted = |descent: &Descent| ron::to_string(&descent.text).unwrap();
    let (old, new) = (quoted(built_in_descent()), quoted(&rebalanced()).replace("Flask", "Potion"));
    let mut player = DescentBot::Greedy.player(7);
    for pair in runs
        .windows(2)
        .filter(|pair| pair[0].stage() == RunStage::InAHall && pair[1].stage() == RunStage::InAHall)
    {
        // Only what it inherits is changed. How its cards are dealt is the run's own.
        let new = new.replace("holds: 2", "holds: 3").replace("draw_every: 3", "draw_every: 2");
        let loaded: Run = ron::from_str(&ron::to_string(&pair[0]).unwrap().replace(&old, &new)).unwrap();
        assert_ne!(loaded.descent.text, pair[0].descent.text);
        let next = loaded.just_after(player.decide(&loaded)).unwrap();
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
