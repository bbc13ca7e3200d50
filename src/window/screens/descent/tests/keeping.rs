//! No run is lost to another window, another descent or a save that fails.

use bevy::window::WindowCloseRequested;

use super::*;
use crate::level_file::Source;

const MENU: Opening = Opening::Menu { offline: false };

fn seed(window: &mut TestWindow) -> u64 {
    window.single::<Playing>().run().unwrap().start.seed
}

fn in_the_last_hall() -> TestWindow {
    let mut window = in_the_first_hall();
    pass_through(&mut window);
    window.press("Enter");
    wait_for(&mut window, DescentMode::Hall);
    window
}

fn close(window: &mut TestWindow) {
    window.world_mut().write_message(WindowCloseRequested { window: Entity::PLACEHOLDER });
    window.frame();
}

#[test]
fn a_window_that_was_left_in_a_hall_catches_up_and_rolls_nothing_back() {
    let mut left_open = in_the_first_hall();
    let mut other = left_open.beside(MENU);
    other.press("Enter Space Space Space");
    left_open.press("Space");
    assert!(left_open.turn() == 3 && left_open.shows("gone on in another window"));
    left_open.press("Space");
    other.come_back();
    assert_eq!(other.turn(), 4);
    assert!(board_matches_the_run(&mut other));
}

#[test]
fn a_window_that_was_left_at_the_gate_asks_before_it_ends_a_newer_run() {
    let mut left_open = TestWindow::on_the_menu().reopen(opening(None));
    let mut other = left_open.beside(opening(Some(7)));
    wait_for(&mut other, DescentMode::Hall);
    left_open.press("Enter");
    assert!(left_open.shows("Give up your run?") && left_open.shows("Its seed is 7"));
    left_open.press("ArrowLeft Enter");
    wait_for(&mut left_open, DescentMode::Hall);
    other.press("Space");
    other.frame();
    assert!(mode(&other) == DescentMode::Gate && other.shows("ended in another window"));
    assert_eq!(ends(&other), [RunEnd::GivenUp]);
}

#[test]
fn a_window_that_was_left_on_the_menu_continues_the_run_as_it_now_stands() {
    let mut other = in_the_first_hall();
    let mut left_open = other.beside(MENU);
    other.press("Space Space");
    left_open.press("Enter");
    assert_eq!(left_open.turn(), 2);
}

#[test]
fn each_descent_has_a_run_of_its_own() {
    let another = descent(&STROLL.replace("Stroll", "Amble"));
    let mut window = in_the_first_hall().reopen(Opening::Descent { descent: another, start: None });
    assert!(!window.shows("Continue"));
    window.press("Enter");
    wait_for(&mut window, DescentMode::Hall);
    let mut window = window.reopen(opening(None));
    window.press("Enter");
    assert_eq!((seed(&mut window), ends(&window)), (1, Vec::new()));
}

#[test]
fn a_file_with_the_built_in_descents_name_opens_none_of_its_ranks() {
    let name = &built_in_descent().name;
    let namesake = descent(&STROLL.replace("Stroll", name));
    let mut window =
        TestWindow::on_the_menu().reopen(Opening::Descent { descent: namesake, start: Some(1.into()) });
    wait_for(&mut window, DescentMode::Hall);
    pass_through(&mut window);
    window.press("Enter");
    wait_for(&mut window, DescentMode::Hall);
    play_to_the_end(&mut window);
    let history = window.resource::<Stored<RunHistory>>();
    let copy = Source::new("copy.ron", built_in_descent().texts.own.clone()).parse_descent().unwrap();
    let ranks = [built_in_descent(), &copy].map(|descent| history.highest_open_rank(&DescentId::of(descent)));
    assert_eq!(ranks, [1, 2]);
}

#[test]
fn a_win_that_the_history_cannot_take_is_kept_until_it_can() {
    let mut window = in_the_last_hall();
    let history = window.file("history.ron");
    fs::create_dir(&history).unwrap();
    play_to_the_end(&mut window);
    window.frame();
    assert!(window.shows("could not be saved"));
    let kept = fs::read(window.file("run.ron")).unwrap();
    let window = window.reopen(MENU);
    assert!(!window.shows("Continue"));
    fs::remove_dir(&history).unwrap();
    let window = window.reopen(MENU);
    assert_eq!(ends(&window), [RunEnd::Won]);

    // This is what a kill between the two files' saves leaves behind.
    fs::write(window.file("run.ron"), kept).unwrap();
    fs::write(window.file(".tmpAbC123"), "half").unwrap();
    let window = window.reopen(MENU);
    assert!(
        ends(&window) == [RunEnd::Won] && !window.shows("Continue") && !window.file(".tmpAbC123").exists()
    );
    assert!(!fs::read_to_string(window.file("run.ron")).unwrap().contains("Stroll"));
}

#[test]
fn quitting_tries_a_failed_save_again_and_asks_if_it_still_fails() {
    let mut window = in_the_first_hall();
    let file = window.file("run.ron");
    fs::remove_file(&file).unwrap();
    fs::create_dir(&file).unwrap();
    window.press("Space");
    close(&mut window);
    assert!(window.shows("Quit without saving?") && window.should_exit().is_none());
    window.press("Enter");
    fs::remove_dir(&file).unwrap();
    close(&mut window);
    assert!(window.should_exit().is_some() && fs::read_to_string(file).unwrap().contains("\"pass\""));
}

#[test]
fn a_run_that_is_given_up_counts_the_kills_of_its_last_hall() {
    let text = include_str!("../../../../../tests/fixtures/faults/boss-among-monsters.ron");
    let mut window =
        TestWindow::on_the_menu().reopen(Opening::Descent { descent: descent(text), start: Some(1.into()) });
    wait_for(&mut window, DescentMode::Hall);
    window.until("a kill", |window| {
        window.press("Space");
        window.single::<Playing>().hall().kills() > 0
    });
    window.press("Escape ArrowDown Enter ArrowLeft Enter");
    wait_for(&mut window, DescentMode::Hall);
    let past = &window.resource::<Stored<RunHistory>>().runs[0];
    assert_eq!((past.end, past.kills), (RunEnd::GivenUp, 1));
}
