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

fn follow_the_exact_hint(window: &mut TestWindow) {
    window.until("the exact hint", |window| {
        window.press("KeyH");
        window.shows("exactly here")
    });
    let playback = window.resource::<Playback>().clone();
    let hint = window.single::<Hints>().current(&playback);
    let card = cards(&playback.level)
        .into_iter()
        .find(|&card| hint.words.contains(playback.level.pieces[card].name.shown()));
    window.single_mut::<Aim>().hazard = card;
    let Cell { x, y } = hint.area.unwrap().min;
    window.click(x, y);
}

fn play_to_the_win(window: &mut TestWindow) {
    window.press("Space");
    window.until("the win", |window| window.resource::<Progress>().outcome == Some(Outcome::Won));
}

#[test]
fn starting_again_or_lifting_a_hazard_shows_no_hint_that_was_not_asked_for() {
    let level = Library::default().names().into_iter().find(|name| name.starts_with("campaign/05")).unwrap();
    let source = Library::default().source(level.as_ref()).unwrap();
    let answer =
        solve(&source.parse().unwrap().into(), 1, 1, &mut Effort::of(USUAL_EFFORT)).answers.remove(0);
    for undo in ["KeyR", "KeyZ"] {
        let mut window = TestWindow::playing(source.text());
        let Cell { x, y } = answer[0].placement.cell;
        window.click(x, y);
        window.press("KeyH KeyH KeyH");
        window.until("the rough hint", |window| window.shows("inside the green frame"));
        window.press(undo);
        window.frame();
        let playback = window.resource::<Playback>().clone();
        assert!(window.placed().is_empty() && !window.shows("exactly here"));
        assert!(!window.single::<Hints>().has_given_it_away(&playback));
    }
}

#[test]
fn a_hint_that_gave_it_away_is_remembered_through_the_menu() {
    let mut window = TestWindow::playing(PUZZLE);
    follow_the_exact_hint(&mut window);
    window.press("Escape");
    window.press("Enter");
    play_to_the_win(&mut window);
    assert!(window.shows("earns no stars"));
}

#[test]
fn an_endless_puzzle_that_was_given_away_is_not_counted_by_the_next() {
    let mut window = TestWindow::on_the_menu();
    window.press("ArrowRight Enter ArrowUp Enter");
    window.until("the puzzle", |window| window.screen() == Screen::Play);
    let first = window.resource::<Playback>().level.clone();
    follow_the_exact_hint(&mut window);
    play_to_the_win(&mut window);
    window.press("Enter");
    window.until("the next", |window| window.resource::<Playback>().level != first);
    let playback = window.resource::<Playback>().clone();
    assert_eq!(playback.level.name, "Endless 1");
    let answer = solve(&playback.level, playback.seed, 1, &mut Effort::of(USUAL_EFFORT)).answers.remove(0);
    give_order(window.world_mut(), Order::Place(answer[0].placement)).unwrap();
    play_to_the_win(&mut window);
    assert_eq!(window.resource::<Stored<Achievements>>().endless, 1);
}

#[test]
fn a_second_hazard_can_be_placed_where_the_first_has_rolled_from() {
    let mut window = TestWindow::playing(include_str!("../../../../tests/fixtures/faults/roll-twice.ron"));
    window.click(6, 1);
    window.press("Period Period");
    window.click(6, 1);
    assert_eq!(window.placed(), ["rolling-fireball:6,1", "rolling-fireball:6,1@3"]);
}

#[test]
fn a_race_is_given_up_only_when_the_player_says_so() {
    let mut window = TestWindow::playing(HUNT);
    window.press("Digit1 ArrowRight");
    for slip in ["KeyT", "KeyR", "KeyN"] {
        window.press(slip);
        assert!(window.shows("End this race?"), "{slip}");
        window.press("Enter");
    }
    assert_eq!(window.turn(), 1);
    window.press("KeyT ArrowLeft Enter");
    assert!(window.turn() == 0 && window.shows("Your part"));
}

#[test]
fn a_delay_ends_when_the_explorer_gives_up() {
    let mut window = TestWindow::playing(
        r#"Board(map: ["**********", "*>      g*", "**********"], hand: [Pyre], define: (hazards: [(name: Pyre, shape: ["999"])]))"#,
    );
    window.press("Digit2");
    window.click(5, 1);
    window.press("Space");
    window.until("the ending", |window| window.shows("It has given up") && window.shows("Again"));
    assert!(window.turn() < 100);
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
fn following_the_hints_wins_the_puzzle_and_earns_no_stars() {
    let mut window = TestWindow::playing(PUZZLE);
    window.until("the forecast", |window| window.shows("Defeat"));
    window.press("KeyH");
    assert!(window.shows("Steer him."));
    follow_the_exact_hint(&mut window);
    window.until("a winning forecast", |window| {
        window.resource::<ShownForecast>().outcome == Some(Outcome::Won)
    });
    window.press("Space");
    window.until("the win", |window| window.resource::<Progress>().outcome == Some(Outcome::Won));
    assert!(window.shows("earns no stars"));
    assert_eq!(**window.resource::<Stored<Achievements>>(), Achievements::default());
    window.press("Escape");
    window.drop_file(&window.file("a.ron"));
    assert_eq!(window.count::<Hints>(), 0, "a puzzle that is opened afresh has had no hints");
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
    let mut window = TestWindow::playing(include_str!("../../../../tests/fixtures/define-v1.ron"));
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
fn the_arrows_walk_an_explorer_that_has_been_taken_over() {
    let mut window = TestWindow::playing(HUNT);
    window.press("ArrowDown KeyW");
    assert_eq!(window.turn(), 0);
    window.press("Tab ArrowDown KeyM");
    let walker = window.single::<Explore>().walker;
    assert_eq!((walker.cell, walker.heading), (Cell::new(1, 2), Heading::South));
    window.press("KeyZ");
    assert_eq!((window.turn(), window.resource::<Fog>().cover), (1, FogCover::Thin));
    window.press("KeyR");
    assert_eq!(window.resource::<Fog>().cover, FogCover::Thick);
}

/// Lets the par be worked out, and returns the stars that are stored for the only hunt.
fn stars_stored(window: &mut TestWindow) -> String {
    window.until("the par", |window| window.shows("Alone, it takes"));
    window.frame();
    let progress = std::fs::read_to_string(window.file("progress.ron")).unwrap();
    progress.rsplit_once("\": ").unwrap().1.split_whitespace().collect::<String>()[..5].into()
}

#[test]
fn a_racer_uses_tools_by_walking_into_things_and_earns_stars_by_the_explorers_moves() {
    let mut window =
        TestWindow::playing(r#"Board(map: ["*******", "*>adT*g", "*******"], hand: [Fireball])"#);
    window.press("Digit1 KeyM Tab ArrowUp ArrowUp");
    assert_eq!((window.turn(), window.resource::<Fog>().cover), (1, FogCover::Thick));
    window.press("KeyR ArrowLeft Enter");
    window.press(&["ArrowRight"; 5].join(" "));
    window.press(&["ArrowLeft"; 5].join(" "));
    assert_eq!(window.turn(), 14);
    assert!(stars_stored(&mut window) == "(3,0)" && window.placed().is_empty());
}

#[test]
fn a_delay_earns_stars_and_a_watched_hunt_is_no_victory() {
    let level = r#"Board(map: [">      g", "        ", "        "], hand: [Fireball])"#;
    let mut window = TestWindow::playing(level);
    window.press("Digit3 Space");
    window.until("the end", |window| window.shows("The hunt is done"));
    window.press("KeyT Digit2");
    window.frame();
    window.click(4, 0);
    window.press("Space");
    assert_eq!(stars_stored(&mut window), "(0,3)");
}

#[test]
fn delaying_an_explorer_that_would_lose_anyway_is_no_defeat() {
    let mut window = TestWindow::playing(r#"Board(map: [">      g"], hand: [Fireball], turns: 3)"#);
    window.press("Digit2");
    window.until("the par", |window| window.shows("No stars"));
    window.press("Space");
    window.until("the end", |window| window.resource::<Progress>().outcome.is_some());
    assert!(window.shows("The hunt has failed"));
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

const A_ROOM: &str =
    r#"Board(map: ["       ", "      E", "       "], cast: [(kind: Timmy, at: (0, 1))], hand: [Fireball])"#;

#[test]
fn a_first_tap_previews_and_a_second_on_the_same_cell_places() {
    let mut window = TestWindow::playing(A_ROOM);
    window.tap(2, 0);
    window.tap(3, 0);
    assert!(window.placed().is_empty() && window.shows("Tap the same cell again"));
    window.tap(3, 0);
    assert_eq!(window.placed(), ["fireball:3,0"]);
    window.tap(3, 0);
    assert_eq!(window.placed().len(), 1, "lifting it takes two taps too");
    window.tap(3, 0);
    assert!(window.placed().is_empty());
}

#[test]
fn two_fingers_zoom_and_place_nothing() {
    use bevy::input::touch::TouchPhase::*;

    let mut window = TestWindow::playing(A_ROOM);
    let cell_width = |window: &mut TestWindow| {
        let lens = window.single::<crate::window::camera::Lens>();
        lens.corner_of(crate::grid::Cell::new(1, 0)).x - lens.corner_of(crate::grid::Cell::new(0, 0)).x
    };
    let before = cell_width(&mut window);
    window.tap(3, 0);
    for (finger, phase, x) in [(0, Started, 3), (1, Started, 4), (1, Moved, 5), (1, Ended, 5), (0, Ended, 3)]
    {
        window.send_touch(finger, phase, (x, 0));
    }
    window.frame();
    assert!(window.placed().is_empty() && cell_width(&mut window) > before);
}

#[test]
fn a_racer_takes_one_tap_a_step_and_has_no_clock_to_burn_moves() {
    let mut window = TestWindow::playing(HUNT);
    window.click_on("Race");
    window.press("Space");
    (0..20).for_each(|_| window.frame());
    assert!(window.turn() == 0 && !window.shows("Play"));
    window.tap(5, 1);
    window.tap(6, 1);
    assert_eq!((window.turn(), window.single::<Explore>().walker.cell), (2, Cell::new(3, 1)));
}

#[test]
fn the_words_and_the_keys_on_screen_follow_the_device_that_was_used_last() {
    let mut window = TestWindow::playing(CROSSING);
    window.press("Digit0");
    assert!(window.shows("Press Space"));
    window.tap(5, 0);
    assert!(window.shows("Tap Play") && !window.shows("Space"));
    window.world_mut().spawn(Gamepad::default());
    window.single_mut::<Gamepad>().digital_mut().press(GamepadButton::DPadLeft);
    window.until("the gamepad's words", |window| window.shows("Press Start"));
}
