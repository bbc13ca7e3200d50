mod choosing;
mod keeping;
mod looking;
mod makers;
mod returning;

use std::fs;

use bevy::prelude::*;

use super::{DescentMode, hall::CardChoice, playing::Playing};
use crate::{
    board::Snapshot,
    descent::{
        Run,
        tests::{STROLL, descent},
    },
    grid::Cell,
    level_file::built_in_descent,
    window::{
        Opening,
        platform::{LoopedSound, Stored},
        saves::{DescentId, KeptRun, RunEnd, RunHistory},
        state::Screen,
        testing::TestWindow,
    },
};

fn mode(window: &TestWindow) -> DescentMode {
    **window.resource::<State<DescentMode>>()
}

fn wait_for(window: &mut TestWindow, wanted: DescentMode) {
    window.until("the next mode", |window| mode(window) == wanted);
    window.frame();
}

fn opening(seed: Option<u64>) -> Opening {
    Opening::Descent { descent: descent(STROLL), start: seed.map(Into::into) }
}

fn in_the_first_hall() -> TestWindow {
    let mut window = TestWindow::on_the_menu().reopen(opening(Some(1)));
    wait_for(&mut window, DescentMode::Hall);
    window
}

fn play_to_the_end(window: &mut TestWindow) {
    window.until("the hall's end", |window| {
        window.press("Space");
        window.shows("Onward")
    });
}

fn pass_through(window: &mut TestWindow) {
    play_to_the_end(window);
    window.press("Space");
}

fn ends(window: &TestWindow) -> Vec<RunEnd> {
    window.resource::<Stored<RunHistory>>().runs.iter().map(|past| past.end).collect()
}

/// Lists where the cards of this hall have been put, with the one that is only being tried last.
fn cards_down(window: &mut TestWindow) -> Vec<Cell> {
    let tried = window.single::<CardChoice>().tried;
    let played = &window.single::<Playing>().hall().plays;
    played.iter().chain([&tried]).flatten().map(|placement| placement.cell).collect()
}

fn board_matches_the_run(window: &mut TestWindow) -> bool {
    Snapshot::take(&window.single::<Playing>().hall().game()) == Snapshot::take(window.world())
}

#[test]
fn a_card_can_be_moved_and_taken_back_until_the_turn_is_ended_and_no_later() {
    let mut window = in_the_first_hall();
    window.press("Digit1");
    window.click(2, 2);
    window.click(3, 2);
    assert_eq!(cards_down(&mut window), [Cell::new(3, 2)]);
    window.press("KeyZ");
    assert!(cards_down(&mut window).is_empty() && board_matches_the_run(&mut window));
    window.press("Digit2");
    window.click(3, 3);
    window.press("Space KeyZ");
    window.click(3, 3);
    assert_eq!((window.turn(), cards_down(&mut window).len()), (1, 1));
    assert!(board_matches_the_run(&mut window));
}

#[test]
fn ending_the_turn_plays_the_card_that_the_forecast_shows() {
    let mut window = in_the_first_hall();
    window.press("Digit1");
    window.point_at(2, 0);
    assert!(window.shows("that is in a wall"));
    window.point_at(2, 1);
    assert!(window.shows("End the turn"));
    window.press("Space");
    assert!(cards_down(&mut window) == [Cell::new(2, 1)] && board_matches_the_run(&mut window));
}

#[test]
fn continue_resumes_the_run_at_its_last_ended_turn_even_between_halls() {
    let mut window = in_the_first_hall();
    window.press("Digit1 ArrowLeft Space Space Digit1 Enter");
    let placed = cards_down(&mut window)[..1].to_vec();
    let mut window = window.reopen(Opening::Menu { offline: false });
    window.press("Enter");
    assert_eq!((mode(&window), window.turn(), cards_down(&mut window)), (DescentMode::Hall, 2, placed));
    pass_through(&mut window);
    let mut window = window.reopen(Opening::Menu { offline: false });
    window.press("Enter");
    window.frame();
    assert!(mode(&window) == DescentMode::Choosing && window.shows("Next: Cellar"));
}

#[test]
fn a_win_tells_its_story_opens_the_next_rank_and_leaves_no_run_to_continue() {
    let mut window = in_the_first_hall();
    pass_through(&mut window);
    window.press("Escape Enter");
    window.frame();
    window.press("ArrowRight Enter");
    wait_for(&mut window, DescentMode::Hall);
    play_to_the_end(&mut window);
    window.press("Escape");
    assert!(
        window.shows("Timmy came through Cellar") && window.shows("Porch") && window.shows("Rank 2 is open")
    );
    let window = window.reopen(opening(None));
    assert!(window.shows("Rank 2 of 2") && !window.shows("Continue"));
    assert_eq!(ends(&window), [RunEnd::Won]);
}

#[test]
fn a_card_that_has_been_refused_does_not_pass_the_turn_until_it_is_put_back() {
    let mut window = in_the_first_hall();
    window.press("Digit1");
    window.click(2, 0);
    window.press("Space");
    assert!(window.turn() == 0 && window.shows("You are holding a card"));
    window.press("KeyZ Space");
    assert_eq!((window.turn(), cards_down(&mut window).len()), (1, 0));
}

#[test]
fn a_new_run_ends_the_saved_one_only_when_the_player_says_so() {
    let mut window = in_the_first_hall().reopen(opening(Some(2)));
    window.press("ArrowRight ArrowDown Enter");
    assert!(window.shows("Give up your run?") && window.shows("Rank 1 of 2"));
    window.press("Enter Enter Enter");
    assert!(mode(&window) == DescentMode::Gate && ends(&window).is_empty() && !window.shows("Give up"));
    window.press("Enter ArrowLeft Enter");
    wait_for(&mut window, DescentMode::Hall);
    assert_eq!(ends(&window), [RunEnd::GivenUp]);
    assert_eq!(window.single::<Playing>().run().unwrap().start.seed, 2);
}

#[test]
fn a_damaged_run_is_set_aside_and_the_player_is_told() {
    let window = in_the_first_hall();
    let file = window.file("run.ron");
    let damaged = fs::read_to_string(&file).unwrap().replace("rank: 1", "rank: 7");
    fs::write(&file, &damaged).unwrap();
    let window = window.reopen(Opening::Menu { offline: false });
    assert!(window.shows("Your run file was damaged") && !window.shows("Continue"));
    assert_eq!(fs::read_to_string(window.file("run.damaged-1")).unwrap(), damaged);
}

#[test]
fn a_new_player_is_led_through_the_lesson_once() {
    let mut window = TestWindow::on_the_menu();
    window.press("Enter Space Space");
    assert!(window.turn() == 1 && window.shows("First put the Ember on the marked cell"));
    window.press("Digit1");
    window.click(3, 3);
    window.press("Space");
    assert!(window.turn() == 2 && window.shows("A Porc is coming"));
    window.press("Escape Escape Enter");
    assert_eq!((window.screen(), mode(&window)), (Screen::Descent, DescentMode::Gate));
}

#[test]
fn an_acts_music_plays_in_its_halls_and_not_at_the_gate() {
    let descent = built_in_descent().clone();
    let mut window = TestWindow::on_the_menu().reopen(Opening::Descent { descent, start: Some(1.into()) });
    window.until("the music", |window| window.resource::<LoopedSound>().samples.is_some());
    window.press("Escape");
    assert!(window.resource::<LoopedSound>().samples.is_none());
}

#[test]
fn a_reward_is_kept_by_a_player_who_leaves_at_once() {
    let mut window = in_the_first_hall();
    pass_through(&mut window);
    window.press("Enter Escape");
    let mut window = window.reopen(opening(Some(1)));
    wait_for(&mut window, DescentMode::Hall);
    let run = window.single::<Playing>().run().unwrap().clone();
    assert!(
        run.path.len() == 2
            && (run.party.deck.len() == 5 || run.party.heroes[0].full_health == 17)
            && ends(&window).is_empty()
    );
}

#[test]
fn the_first_formats_of_a_run_and_of_the_history_open_whole_and_play_on() {
    let window = TestWindow::on_the_menu();
    fs::write(window.file("run.ron"), include_str!("../../../../../tests/fixtures/run-v1.ron")).unwrap();
    fs::write(window.file("history.ron"), include_str!("../../../../../tests/fixtures/history-v1.ron"))
        .unwrap();
    let mut window = window.reopen(Opening::Menu { offline: false });
    assert_eq!(ends(&window), [RunEnd::Won, RunEnd::Lost, RunEnd::GivenUp]);
    window.press("Enter");
    let hall = window.single::<Playing>().hall().clone();
    assert_eq!((hall.level.name.as_str(), hall.progress().turn, hall.healths()), ("The Drain", 2, vec![9]));
    pass_through(&mut window);
    assert!(window.shows("The Pantry") && window.shows("Timmy slays the sentinel!"));
}

impl TestWindow {
    /// Opens a window in which this run has been saved, and continues it.
    pub fn continuing(run: Run) -> Self {
        let window = Self::on_the_menu();
        let kept = ron::to_string(&KeptRun::new(DescentId::of(&run.descent), run)).unwrap();
        fs::write(window.file("run.ron"), format!("(version: 2, under_way: [{kept}])")).unwrap();
        let mut window = window.reopen(Opening::Menu { offline: false });
        window.press("Enter");
        window.frame();
        window
    }
}
