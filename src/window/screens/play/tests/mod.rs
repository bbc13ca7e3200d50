//! Tests of placing hazards, moving through time, and what the screen shows of a level.

mod devices;
mod hinting;
mod hunts;

use bevy::{input::ButtonState::Pressed, prelude::*};

use super::{PlayMode, hints::Hints, odds_map::OddsMap};
use crate::{
    analysis::{
        Effort,
        solver::{USUAL_EFFORT, solve},
    },
    board::{Explore, Order, Outcome, Progress},
    grid::{Cell, Heading},
    level_file::Library,
    pieces::{Hazard, Placement},
    window::{
        platform::{FileChanged, Stored},
        playback::Playback,
        playback::give_order,
        saves::Achievements,
        session::{Aim, Clock, Fog, FogCover, ShownForecast, ShownReason, cards},
        state::{Overlay, Screen},
        testing::TestWindow,
    },
};

/// Timmy walks east and is lost to the Dragon, unless a Fireball steers him round it.
const PUZZLE: &str = r#"Board(hand: [Fireball, ArrowWall], par: 1, hint: "Steer him.", turns: 20,
    map: ["          E", "          E", "          E", "          E"],
    cast: [(kind: Timmy, at: (0, 3), gait: Wary), (kind: Dragon, at: (8, 3), gait: Wary, health: 99, strength: 99)])"#;
const CROSSING: &str = r#"Board(hand: [Fireball, ArrowWall],
    map: ["                    E", "                    E"], cast: [(kind: Timmy, at: (0, 0))])"#;
const HUNT: &str = r#"Board(map: ["**********", "*>      g*", "*        *", "**********"])"#;

#[test]
fn each_kind_of_level_is_played_in_its_own_mode() {
    for (text, mode, own_words) in [
        (CROSSING, PlayMode::Crossing, "Odds"),
        (PUZZLE, PlayMode::Puzzle, "Forecast"),
        (HUNT, PlayMode::Hunt, "Take over"),
    ] {
        let window = TestWindow::playing(text);
        assert_eq!(**window.resource::<State<PlayMode>>(), mode);
        for words in ["Odds", "Forecast", "Take over"] {
            assert_eq!(window.shows(words), words == own_words, "{words} in {mode:?}");
        }
    }
}

#[test]
fn rewinding_takes_back_a_fresh_hazard_first_and_then_a_turn() {
    let mut window = TestWindow::playing(CROSSING);
    window.click(15, 0);
    window.press("Period Period");
    window.click(17, 1);
    assert_eq!(window.placed(), ["fireball:15,0", "arrow-wall:17@3"]);
    for (turn, hazards) in [(2, 1), (1, 1), (0, 1), (0, 0), (0, 0)] {
        window.press("KeyZ");
        assert_eq!((window.turn(), window.count::<Placement>()), (turn, hazards));
    }
}

#[test]
fn a_click_on_a_placed_hazard_lifts_it_into_the_hand() {
    let mut window = TestWindow::playing(PUZZLE);
    window.click(4, 1);
    window.click(9, 0);
    window.press("Period Period");
    window.click(4, 1);
    assert_eq!((window.turn(), window.single::<Aim>().hazard), (0, Some(Hazard::named("Fireball"))));
    window.click(5, 2);
    assert_eq!(window.placed(), ["arrow-wall:9", "fireball:5,2"]);
}

#[test]
fn in_a_game_of_chance_a_hazard_cannot_be_lifted_once_a_turn_has_been_played() {
    let mut window = TestWindow::playing(CROSSING);
    window.click(15, 0);
    window.press("Digit0 Period");
    window.click(15, 0);
    assert_eq!((window.turn(), window.placed()), (1, vec!["fireball:15,0".into()]));
}

#[test]
fn seeking_back_keeps_a_later_hazard_and_places_it_again_on_its_turn() {
    let mut window = TestWindow::playing(PUZZLE);
    window.press("Period Period");
    window.click(9, 0);
    window.press("Backspace");
    assert_eq!((window.turn(), window.count::<Placement>()), (0, 0));
    assert_eq!(window.placed(), ["fireball:9,0@3"]);
    window.press("Period Period");
    assert_eq!(window.count::<Placement>(), 1);
}

#[test]
fn keys_and_clicks_within_one_frame_keep_their_order() {
    let mut window = TestWindow::playing(CROSSING);
    window.send_key(KeyCode::Digit2, Pressed);
    window.send_drag((12, 0), (12, 0));
    window.send_key(KeyCode::Period, Pressed);
    window.send_drag((16, 1), (16, 1));
    window.frame();
    assert_eq!(window.placed(), ["arrow-wall:12", "fireball:16,1@2"]);
}

#[test]
fn the_help_stops_the_clock_and_takes_the_keys_and_clicks() {
    let mut window = TestWindow::playing(CROSSING);
    window.press("Space F1 Period KeyR");
    window.click(15, 0);
    for _ in 0..20 {
        window.frame();
    }
    assert!(window.shows("How to play") && window.resource::<Playback>().is_untouched());
    window.press("Escape");
    assert_eq!((window.screen(), **window.resource::<State<Overlay>>()), (Screen::Play, Overlay::None));
    window.until("a turn", |window| window.turn() > 0);
}

#[test]
fn a_second_hazard_can_be_placed_where_the_first_has_rolled_from() {
    let mut window = TestWindow::playing(include_str!("../../../../../tests/fixtures/faults/roll-twice.ron"));
    window.click(6, 1);
    window.press("Period Period");
    window.click(6, 1);
    assert_eq!(window.placed(), ["rolling-fireball:6,1", "rolling-fireball:6,1@3"]);
}

#[test]
fn nothing_is_called_copied_or_playable_unless_it_is() {
    let mut window = TestWindow::editing("a.ron", "Board(map: [\" E\"], cast: [(kind: Tommy, at: (0, 0))])");
    assert!(
        window.copy().starts_with("hollow") && window.shows("has mistakes") && !window.shows("can play it")
    );
    let mut window = TestWindow::playing(PUZZLE);
    window.lose_the_clipboard();
    window.press("ControlLeft+KeyC");
    assert!(window.shows("would not take") && !window.shows("copied"));
}

#[test]
fn pointing_at_a_walker_says_when_it_moves_and_why_it_steps_as_it_does() {
    let mut window = TestWindow::playing(PUZZLE);
    window.click(2, 3);
    window.press("Digit0");
    window.point_at(0, 3);
    window.until("the reason", |window| window.shows("Goes straight: no cell"));
    assert!(window.shows("Moves 2nd of 2"));
    let weighed = &window.resource::<ShownReason>().0.as_ref().unwrap().weighed;
    assert_eq!(*weighed, [(Cell::new(1, 3), 2), (Cell::new(1, 2), 2)]);
    window.press("Digit2");
    window.point_at(3, 2);
    assert!(window.shows("Heat adds up: 2 + 1 = 3 here.") && !window.shows("Moves 2nd"));
}

#[test]
fn a_levels_own_pieces_are_on_its_cards_and_in_its_log() {
    let mut window = TestWindow::playing(include_str!("../../../../../tests/fixtures/define-v1.ron"));
    assert!(window.shows("Long Lance") && window.shows("Defeat the yeti"));
    window.click(5, 2);
    assert_eq!(window.placed(), ["long-lance:5,2"]);
    assert!(window.shows("You cast a Long Lance."));
}

#[test]
fn the_odds_are_shown_only_before_the_first_turn() {
    let mut window = TestWindow::playing(CROSSING);
    window.press("KeyV");
    window.until("the odds", |window| window.shows("Percent won of"));
    window.press("Period");
    assert_eq!(window.count::<OddsMap>(), 0);
    window.press("KeyZ");
    assert_eq!(window.count::<OddsMap>(), 1);
}

#[test]
fn a_saved_file_restarts_the_level_or_opens_the_screen_for_its_new_kind() {
    let mut window = TestWindow::playing(CROSSING);
    let save = |window: &mut TestWindow, text: &str| {
        std::fs::write(window.file("a.ron"), text).unwrap();
        window.world_mut().write_message(FileChanged);
        window.frame();
    };
    window.press("Period Space");
    save(&mut window, "Board(");
    assert!(window.shows("This level cannot be opened") && window.turn() > 0);
    save(&mut window, HUNT);
    assert!(window.shows("Take over") && window.turn() == 0 && !window.resource::<Clock>().is_playing());
    save(&mut window, "Saucer()");
    assert_eq!(window.screen(), Screen::Lobby);
}
