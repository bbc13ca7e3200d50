//! Playing in the real window.

use serde_json::Value;

use super::Desktop;
use crate::support::{hollow, json_lines, wait_for};

#[test]
fn clicks_place_both_hazards_and_the_record_is_what_run_prints() {
    let desktop = Desktop::open("play classic --seed 7 --record RECORD");
    desktop.click(desktop.cell(10, 0));
    desktop.click(desktop.cell(20, 3));
    desktop.xdotool("key period period period");
    desktop.wait_for_line("three steps", |line| line["turn"] == 3);
    desktop.click(desktop.cell(9, 5));
    desktop.xdotool("key f f space");
    let record = desktop.wait_for_line("the outcome", |line| line["outcome"].is_string());
    assert_eq!(record, hollow("run classic --seed 7 --json --place fireball:20,3 --place arrow-wall:9@4"));
}

#[test]
fn the_keys_alone_place_rewind_and_restart() {
    let desktop = Desktop::open("play classic --seed 3 --record RECORD");
    let run = |options: &str| hollow(&format!("run classic --seed 3 --json {options}"));
    desktop.xdotool("key 2 Left Left Return period period");
    let record = desktop.wait_for_line("two steps", |line| line["turn"] == 2);
    assert!(run("--place arrow-wall:12").starts_with(&record), "{record}");

    desktop.xdotool("key z");
    desktop.wait_for_line("a rewind", |line| line["turn"] == 1);
    desktop.xdotool("key r");
    desktop.wait_for_line("a restart", |line| line["turn"] == 0);
    desktop.xdotool("key period");
    let record = desktop.wait_for_line("a step", |line| line["turn"] == 1);
    assert!(run("").starts_with(&record), "{record}");
}

#[test]
fn a_click_on_a_panel_never_reaches_the_board_under_it() {
    let desktop = Desktop::open("play crossings/1-the-pillared-hall --seed 1 --record RECORD");
    // So close that open floor lies under every panel.
    desktop.xdotool("key equal equal equal equal");
    desktop.click_on("The tale so far");
    desktop.click_on("Step");
    let record = desktop.wait_for_line("a step", |line| line["turn"] == 1);
    assert!(record.contains(r#"{"turn":1,"placed":[]"#), "{record}");
}

#[test]
fn the_menu_can_be_left_by_keyboard() {
    let mut desktop = Desktop::open("");
    desktop.xdotool("key Escape Return");
    assert_eq!(desktop.game.exit_code(), Some(0));
}

/// The cells that the explorer passes through.
fn trail(record: &str) -> Vec<(i64, i64)> {
    let cell = |line: &Value| line["actors"][0]["x"].as_i64().zip(line["actors"][0]["y"].as_i64());
    json_lines(record).iter().filter_map(cell).collect()
}

#[test]
fn a_hazard_clicked_onto_the_planned_path_sends_the_explorer_another_way() {
    // With the gold in hand it knows its whole way, so its plan is the way that it takes when let be.
    let unhindered = trail(&hollow("run hunts/1-first-steps --json"));
    let at_the_gold = unhindered.iter().position(|&cell| cell == (17, 4)).unwrap();
    let (x, y) = *unhindered[at_the_gold..].iter().find(|&&(x, _)| x == 8).unwrap();

    let desktop = Desktop::open("play hunts/1-first-steps --record RECORD");
    desktop.xdotool(&format!("key{}", " period".repeat(at_the_gold)));
    desktop.wait_for_line("the gold", |line| line["turn"] == at_the_gold);
    desktop.click(desktop.cell(x as i32, y as i32));
    desktop.xdotool("key f f f space");
    let record = desktop.wait_for_line("the outcome", |line| line["outcome"] == "won");
    assert!(record.contains(&format!("fireball:{x},{y}")) && !record.contains("damage"), "{record}");
    assert!(!trail(&record)[at_the_gold..].contains(&(x, y)));
}

#[test]
fn the_player_takes_the_explorer_over_and_hands_it_back() {
    let desktop = Desktop::open("play hunts/1-first-steps --record RECORD");
    desktop.xdotool("key w Tab a a a a Tab f f f f space");
    let record = desktop.wait_for_line("the outcome", |line| line["outcome"] == "won");
    assert_eq!(trail(&record)[..5], [trail(&record)[0]; 5]);
    let alone = json_lines(&hollow("run hunts/1-first-steps --json")).pop().unwrap()["turns"].as_u64();
    assert!(json_lines(&record).pop().unwrap()["turns"].as_u64() > alone);
}

#[test]
fn an_outside_agent_is_shown_taking_the_gold() {
    let desktop = Desktop::open("bounty -s -i hunts/1-first-steps -p 0 --watch");
    let port = desktop.printed("stderr", "listening on port ");
    hollow(&format!("agent -p {port} --log {}", desktop.scratch.path("log")));
    desktop.xdotool("key f f f f");
    desktop.find("gold");
    desktop.printed("stdout", "Game Won in ");
}

#[test]
fn a_puzzle_solved_with_clicks_is_still_solved_after_a_restart() {
    let mut desktop = Desktop::open("play campaign/04-passing-place --record RECORD");
    // The first goes astray, and is picked up and moved.
    for (x, y) in [(4, 4), (4, 4), (5, 1), (6, 2)] {
        desktop.click(desktop.cell(x, y));
        desktop.settle();
    }
    desktop.xdotool("key f f space");
    desktop.wait_for_line("a win", |line| line["outcome"] == "won");
    desktop.settle();

    desktop.reopen("");
    desktop.xdotool("key Right Return");
    let (_, row) = desktop.find("4. ");
    let stars_in_the_row =
        |name| desktop.find_all(name).into_iter().filter(|&(_, y)| (y - row).abs() < 8).count();
    assert_eq!((stars_in_the_row("prize"), stars_in_the_row("prize_unwon")), (3, 0));
}

#[test]
fn a_run_that_is_killed_goes_on_from_its_last_ended_turn() {
    let mut desktop = Desktop::open("descent --seed 1");
    desktop.find("The Threshold");
    desktop.xdotool("key space space");
    let file = desktop.scratch.path("dragons-hollow/run.ron");
    let passes = || std::fs::read_to_string(&file).map_or(0, |text| text.matches("\"pass\"").count());
    wait_for("two turns to be saved", || passes() == 2);
    desktop.reopen("");
    desktop.click_on("Continue");
    desktop.find("In 1 turn");
    desktop.xdotool("key space");
    wait_for("a third", || passes() == 3);
}
