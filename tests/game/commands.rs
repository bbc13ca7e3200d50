//! `run` and `odds`.

use std::{io::Read, process::Stdio};

use serde_json::json;

use crate::support::{Scratch, command, hollow, json_lines};

const VERSION_1: &str = "tests/fixtures/board-v1.ron";

/// A level with a seed must play the same game in every release. If this fails, mend the rules.
#[test]
fn whole_games_are_pinned() {
    let game = |options| hollow(&format!("run {VERSION_1} --json {options}"));
    insta::assert_snapshot!(
        game("--seed 7 --place fireball:20,3 --place arrow-wall:9@4") + &game("--seed 1")
    );
}

/// The explorer's choices are part of the game too.
#[test]
fn a_whole_hunt_is_pinned() {
    let lines = json_lines(&hollow("run tests/fixtures/hunt.in --json"));
    let cell = |line: &serde_json::Value| {
        line["actors"].get(0).map(|actor| format!("{},{}", actor["x"], actor["y"]))
    };
    insta::assert_snapshot!(lines.iter().filter_map(cell).collect::<Vec<_>>().join(" "));
}

#[test]
fn json_has_a_header_a_line_for_each_turn_and_the_outcome() {
    let scratch = Scratch::new();
    let level = r#"Board(name: "Hall", map: ["  E"], cast: [(kind: Timmy, at: (0, 0))], hand: [Fireball])"#;
    let level = scratch.write("hall.ron", level);
    let timmy =
        |x, health| json!({"id": 0, "kind": "timmy", "side": "heroes", "x": x, "y": 0, "health": health});
    let burn = json!({"target": 0, "by": "fireball", "damage": 2, "x": 1, "y": 0});
    assert_eq!(
        json_lines(&hollow(&format!("run {level} --seed 7 --place fireball:0,0 --json"))),
        [
            json!({"level": "Hall", "seed": 7, "width": 3, "height": 1, "hand": ["fireball"]}),
            json!({"turn": 0, "placed": [], "actors": [timmy(0, 15)], "hits": []}),
            json!({"turn": 1, "placed": ["fireball:0,0"], "actors": [timmy(1, 13)], "hits": [burn]}),
            json!({"turn": 2, "placed": [], "actors": [], "hits": []}),
            json!({"outcome": "won", "turns": 2}),
        ]
    );
}

#[test]
fn run_draws_the_board_with_its_hazards() {
    let text = hollow("run classic --seed 7 --place fireball:5,3 --place arrow-wall:12");
    assert!(text.contains("*   +F+     V ") && text.contains("You raise an Arrow Wall."), "{text}");
}

#[test]
fn odds_counts_the_games_that_run_plays_on_any_number_of_threads() {
    let setup = "classic --place fireball:23,4 --place arrow-wall:3@9 --json";
    let outcome = |seed| json_lines(&hollow(&format!("run {setup} --seed {seed}"))).pop().unwrap();
    let wins: Vec<_> = (100..124).map(|seed| usize::from(outcome(seed)["outcome"] == "won")).collect();
    assert!(wins.contains(&0) && wins.contains(&1));
    for (games, threads) in (1..=wins.len()).zip([1, 2, 7].into_iter().cycle()) {
        let odds = hollow(&format!("odds {setup} --seed 100 --games {games} --threads {threads}"));
        assert_eq!(json_lines(&odds), [json!({"games": games, "won": wins[..games].iter().sum::<usize>()})]);
    }
}

#[test]
fn a_folder_of_levels_replaces_the_built_in_ones() {
    let scratch = Scratch::new();
    scratch.write("classic.ron", include_str!("../../levels/classic.ron").replace("Dragon's", "Edited"));
    assert!(hollow(&format!("--levels {} run classic", scratch.path(""))).starts_with("Edited Hollow"));
}

#[test]
fn a_closed_pipe_ends_the_command_silently() {
    let scratch = Scratch::new();
    let endless = scratch.write("stuck.ron", r#"Board(map: [" *E"], cast: [(kind: Timmy, at: (0, 0))])"#);
    let mut run = command(&format!("run {endless} --json"));
    let mut child = run.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    let script = hollow("completions bash");
    assert!(script.contains("tournament") && script.contains("--text-port"), "{script}");
}

#[test]
fn run_draws_only_the_turns_that_change_something() {
    let scratch = Scratch::new();
    let stuck = scratch.write("stuck.ron", r#"Board(map: ["  *E"], cast: [(kind: Timmy, at: (0, 0))])"#);
    let text = hollow(&format!("run {stuck}"));
    let turns: Vec<_> =
        text.lines().filter_map(|line| line.strip_prefix("Turn ")?.split(' ').next()).collect();
    assert_eq!(turns, ["0", "1", "10000"]);
}

#[test]
fn the_fireball_of_the_manuals_first_level_is_worth_placing() {
    let page = include_str!("../../docs/levels.md");
    let first = page.split("```ron\n").nth(1).unwrap().split("```").next().unwrap();
    let placement = page.split("`--place ").nth(1).unwrap().split('`').next().unwrap();
    let scratch = Scratch::new();
    let level = scratch.write("mine.ron", first);
    let twentieths = |flags: &str| {
        let odds = json_lines(&hollow(&format!("odds {level} --json {flags}"))).remove(0);
        (20.0 * odds["won"].as_f64().unwrap() / odds["games"].as_f64().unwrap()).round()
    };
    assert_eq!([twentieths(""), twentieths(&format!("--place {placement}"))], [5.0, 8.0]);
}
