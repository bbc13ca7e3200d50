use crate::window::{
    Opening, platform::Stored, saves::Settings, session::Clock, state::Screen, testing::TestWindow,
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
    // The fourteenth row is "Play one turn".
    window.press(&["ArrowDown"; 13].join(" "));
    window.press("Enter");
    assert!(window.shows("Press a key, or Esc"));
    window.press("Escape");
    assert!(window.screen() == Screen::Settings && window.resource::<Stored<Settings>>().keys.is_empty());

    window.press("Enter KeyZ");
    assert!(window.shows("\"Rewind\" had that key"));
    window.press("Escape Escape ArrowRight ArrowDown Enter KeyZ KeyZ Period");
    assert_eq!((window.screen(), window.turn()), (Screen::Play, 1));
}
