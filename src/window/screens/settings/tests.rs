use bevy::window::{Window, WindowMode};

use crate::window::{
    Opening, input::Keyboard, platform::Stored, saves::Settings, session::Clock, state::Screen,
    testing::TestWindow,
};

const TO_THE_SETTINGS: &str = "Escape ArrowLeft Enter";

#[test]
fn a_choice_goes_round_holds_at_once_and_is_kept() {
    let mut window = TestWindow::on_the_menu();
    window.press(TO_THE_SETTINGS);
    window.press("ArrowDown ArrowDown ArrowLeft");
    assert_eq!(window.resource::<Clock>().speed(), 32);
    let window = window.reopen(Opening::Menu { offline: false });
    assert_eq!(window.resource::<Stored<Settings>>().speed, 4);
}

#[test]
fn a_new_key_is_taken_instead_of_obeyed_and_esc_leaves_the_old_one() {
    let mut window = TestWindow::on_the_menu();
    window.press(TO_THE_SETTINGS);
    // The fifteenth row is "Play one turn".
    window.press(&["ArrowDown"; 14].join(" "));
    window.press("Enter");
    assert!(window.shows("Press a key, or Esc"));
    window.press("Escape");
    assert!(window.screen() == Screen::Settings && window.resource::<Stored<Settings>>().keys.is_empty());

    window.press("Enter KeyZ");
    assert!(window.shows("\"Rewind\" had that key"));
    window.press("Escape Escape ArrowUp ArrowRight ArrowRight Enter KeyZ KeyZ Period");
    assert_eq!((window.screen(), window.turn()), (Screen::Play, 1));
}

#[test]
fn a_key_that_makes_shortcuts_cannot_be_bound() {
    let mut window = TestWindow::on_the_menu();
    window.press(TO_THE_SETTINGS);
    window.press("ArrowUp Enter ControlLeft");
    assert!(window.shows("kept for shortcuts") && window.resource::<Stored<Settings>>().keys.is_empty());
}

#[test]
fn the_full_screen_is_never_asked_for_where_there_is_none() {
    let mut window = TestWindow::on_the_menu();
    window.world_mut().resource_mut::<Keyboard>().conventions.has_full_screen = false;
    window.world_mut().resource_mut::<Stored<Settings>>().full_screen = true;
    window.press(TO_THE_SETTINGS);
    assert!(window.single::<Window>().mode == WindowMode::Windowed && window.shows("This browser has none"));
}
