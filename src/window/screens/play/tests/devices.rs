//! Tests of playing by touch and by gamepad.

use super::*;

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
