//! A run outlasts a second window and a slip of the mouse.

use std::fs;

use super::Desktop;
use crate::support::wait_for;

fn turns_saved(desktop: &Desktop) -> usize {
    let run = fs::read_to_string(desktop.scratch.path("dragons-hollow/run.ron")).unwrap_or_default();
    run.matches("\"pass\"").count()
}

fn pass(desktop: &Desktop) {
    let before = turns_saved(desktop);
    desktop.xdotool("key space");
    wait_for("the turn to be saved", || turns_saved(desktop) == before + 1);
}

#[test]
fn a_window_that_was_left_open_does_not_roll_a_run_back() {
    let mut left_open = Desktop::open("descent --seed 1");
    left_open.find("Pass");
    pass(&left_open);
    let other = left_open.second_window("descent --seed 1");
    other.find("Pass");
    pass(&other);
    pass(&other);
    left_open.xdotool("key space");
    left_open.find("This run has gone on in another window");
    left_open.settle();
    assert_eq!(turns_saved(&left_open), 3);
    pass(&left_open);
}

#[test]
fn no_number_of_clicks_in_one_place_gives_a_run_up() {
    let mut desktop = Desktop::open("descent --seed 1");
    desktop.find("Pass");
    pass(&desktop);
    desktop.xdotool("key Escape");
    for name in ["New run", "Go"] {
        let place = desktop.find(name);
        for _ in 0..3 {
            desktop.click(place);
            desktop.find("Give up your run?");
        }
        desktop.xdotool("key Return");
        desktop.settle();
    }
    assert_eq!(turns_saved(&desktop), 1);
    desktop.click_on("New run");
    desktop.click_on("Give it up");
    wait_for("a new run", || turns_saved(&desktop) == 0);
    let history = fs::read_to_string(desktop.scratch.path("dragons-hollow/history.ron")).unwrap();
    assert_eq!(history.matches("GivenUp").count(), 1);
}
