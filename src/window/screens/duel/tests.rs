use bevy::prelude::*;

use super::DuelMode;
use crate::{
    board::{AllHazards, Explore, Roster},
    grid::Heading,
    net::duel::DuelSetup,
    window::{
        session::{Fog, FogCover},
        state::Screen,
        testing::TestWindow,
    },
};

const ARENA: &str = r#"Board(hand: [Fireball], turns: 6, duel: (pace: 0.5, clock: 1),
    map: ["************", "*>        g*", "*          *", "*          *", "************"])"#;

fn mode(window: &TestWindow) -> Option<DuelMode> {
    window.world().get_resource::<State<DuelMode>>().map(|mode| **mode)
}

fn seated(keys: &str, expected: DuelMode) -> TestWindow {
    let mut window = TestWindow::playing(ARENA);
    window.press(keys);
    window.until("the match", |window| mode(window) == Some(expected));
    window
}

#[test]
fn the_heros_keys_are_carried_out_one_a_turn() {
    let mut window = seated("KeyP", DuelMode::Hero);
    window.press("ArrowDown KeyD");
    for (turn, heading) in [(1, Heading::South), (2, Heading::West)] {
        window.until("a turn", |window| window.turn() == turn);
        assert_eq!(window.single::<Explore>().walker.heading, heading);
    }
    assert!(window.shows("Your moves") && window.resource::<Fog>().cover == FogCover::Thick);
}

#[test]
fn the_keepers_mark_shows_at_once_and_is_still_there_when_the_referee_has_it() {
    let mut window = seated("ArrowDown ArrowRight KeyP", DuelMode::Keeper);
    window.click(6, 2);
    assert_eq!(window.resource::<Roster>().marks().len(), 1);
    window.until("two turns", |window| window.turn() == 2);
    assert!(AllHazards::in_world(window.world()).count() == 1 && window.shows("Wait"));
}

#[test]
fn the_help_stops_the_clock_against_a_bot() {
    let mut window = seated("KeyP", DuelMode::Hero);
    window.press("F1");
    for _ in 0..60 {
        window.frame();
    }
    assert_eq!(window.turn(), 0);
    window.press("F1");
    window.until("a turn", |window| window.turn() == 1);
}

#[test]
fn a_match_can_be_watched_again_and_then_played_from_the_other_seat() {
    let mut window = seated("KeyP", DuelMode::Hero);
    window.press("KeyR KeyZ");
    assert_eq!(mode(&window), Some(DuelMode::Hero), "a match in play cannot be restarted or rewound");
    window.until("the end", |window| mode(window) == Some(DuelMode::Ended));
    window.press("Enter Period Period Period KeyZ");
    assert_eq!((mode(&window), window.turn()), (Some(DuelMode::Replay), 2));
    assert_eq!(window.resource::<Fog>().cover, FogCover::Clear);
    window.press("KeyR");
    window.until("the rematch", |window| mode(window) == Some(DuelMode::Keeper));
    window.press("Escape");
    assert!(window.screen() == Screen::Menu && !window.world().contains_resource::<DuelSetup>());
    assert!(!window.shows("Continue"));
}
