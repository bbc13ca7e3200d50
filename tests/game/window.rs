//! Playing in the real window.

use crate::{desktop::Desktop, support::hollow};

const STEP_BUTTON: (i32, i32) = (1022, 44);

/// The middle of a cell of the classic level, at 1280×720.
fn cell(x: i32, y: i32) -> (i32, i32) {
    (48 * x - 11, 48 * y + 161)
}

#[test]
fn clicks_place_both_hazards_and_the_record_is_what_run_prints() {
    let desktop = Desktop::open("play classic --seed 7 --record RECORD");
    desktop.click(cell(10, 0));
    desktop.click(cell(20, 3));
    desktop.xdotool("key period period period");
    desktop.wait_for_line("three steps", |line| line["turn"] == 3);
    desktop.click(cell(9, 5));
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
    desktop.xdotool("mousemove 400 400 click 3 key 1 equal equal equal equal");
    desktop.click((1000, 600));
    desktop.click(STEP_BUTTON);
    let record = desktop.wait_for_line("a step", |line| line["turn"] == 1);
    assert!(record.contains(r#"{"turn":1,"placed":[]"#), "{record}");
}

#[test]
fn the_menu_can_be_left_by_keyboard() {
    let mut desktop = Desktop::open("");
    desktop.xdotool("key Escape Return");
    assert_eq!(desktop.game.exit_code(), Some(0));
}
