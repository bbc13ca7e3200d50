use bevy::{
    input::{ButtonState::Pressed, touch::TouchPhase},
    prelude::*,
};

use crate::{
    net::matches::Match,
    saucer::{Seat, Ship},
    window::{
        input::InputDevice, session::SkyOnShow, sky_view::Crosshair, state::Screen, testing::TestWindow,
    },
};

fn flying(level: &str, keys: &str) -> TestWindow {
    let mut window = TestWindow::playing(level);
    window.press(keys);
    window.until("the field", |window| window.screen() == Screen::Saucer);
    window
}

fn ship(window: &TestWindow, seat: Seat) -> Ship {
    window.resource::<SkyOnShow>().sky.ship(seat).unwrap()
}

#[test]
fn two_players_at_one_keyboard_each_steer_their_own_ship() {
    let mut window = flying("Saucer(ships: [(7, 8), (7, 16)], waves: [])", "ArrowRight ArrowRight KeyP");
    window.send_key(KeyCode::KeyW, Pressed);
    window.until("the first ship to climb", |window| ship(window, Seat::First).cell().y < 6);
    assert_eq!(ship(&window, Seat::Second).cell().y, 16);
    window.press("ShiftRight");
    window.until("the nuke", |window| ship(window, Seat::Second).nukes == 0);
    assert_eq!(ship(&window, Seat::First).nukes, 1);
}

#[test]
fn the_help_pauses_a_raid_and_leaving_clears_it_away() {
    let mut window = flying("Saucer()", "KeyP");
    window.press("F1 F1");
    assert!(window.resource::<Match>().is_paused() && window.shows("Fly on"));
    window.press("KeyP");
    assert!(window.resource::<Match>().is_moving());
    window.press("Escape ArrowLeft Enter");
    assert!(window.count::<Crosshair>() + window.count::<Ship>() == 0 && window.screen() == Screen::Menu);
}

#[test]
fn a_crash_ends_in_an_offer_of_a_rematch() {
    let mut window = flying("Saucer(waves: [(count: 1, at: (83, 5), pace: 1)])", "ArrowRight KeyP");
    window.until("the offer", |window| window.shows("The saucers will be back."));
    window.press("KeyR");
    window.until("the next game", |window| window.resource::<Match>().is_moving());
}

#[test]
fn no_key_that_is_hit_in_flight_throws_the_raid_away() {
    let mut window = flying("Saucer(ships: [(7, 8), (7, 16)], waves: [])", "KeyP");
    window.press("Space");
    window.until("the nuke", |window| ship(window, Seat::First).nukes == 0);
    for slip in ["KeyQ", "KeyR", "Escape", "KeyL"] {
        window.press(&format!("{slip} KeyW KeyF ArrowUp ArrowRight ArrowDown"));
        assert!(window.shows("End this raid?"), "{slip}");
        window.press("Enter KeyP");
        assert!(window.resource::<Match>().is_moving());
        assert_eq!(ship(&window, Seat::First).nukes, 0);
    }
    window.press("KeyR ArrowLeft Enter");
    window.until("a new raid", |window| {
        window.resource::<SkyOnShow>().sky.ship(Seat::First).is_some_and(|ship| ship.nukes == 1)
    });
}

#[test]
fn one_finger_flies_the_ship_while_another_drops_the_nuke() {
    let mut window = flying("Saucer(ships: [(7, 8), (7, 16)], waves: [])", "KeyP");
    window.resize(vec2(844.0, 390.0), 1.0, InputDevice::Touch);
    let [up, nuke] = ["Up", "Nuke"].map(|label| window.place_of(label).unwrap().center());
    window.send_touch_at(0, TouchPhase::Started, vec2(up.x, up.y));
    window.until("the ship to climb", |window| ship(window, Seat::First).cell().y < 6);
    window.send_touch_at(1, TouchPhase::Started, vec2(nuke.x, nuke.y));
    window.until("the nuke", |window| ship(window, Seat::First).nukes == 0);
}

#[test]
fn a_pointer_that_is_held_near_the_ship_flies_it_to_that_height() {
    let mut window = flying("Saucer(ships: [(7, 8), (7, 16)], waves: [])", "KeyP");
    window.send_touch(0, TouchPhase::Started, (5, 12));
    window.until("the ship to arrive", |window| ship(window, Seat::First).nose().y == 12);
}
