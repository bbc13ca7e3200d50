use bevy::prelude::*;

use super::DuelMode;
use crate::{
    board::{AllHazards, Explore, Roster},
    grid::Heading,
    net::duel::{DuelSetup, Player},
    window::{
        session::{ExplorerPlans, Fog, FogCover},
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
    window.press("Period");
    window.until("two turns", |window| window.turn() == 2);
    assert!(
        AllHazards::in_world(window.world()).count() == 1 && window.shows("Wait") && window.shows("Fuse 3")
    );
}

#[test]
fn a_bot_waits_for_either_seat_and_a_keeper_runs_on_until_the_hero_sees_the_gold() {
    let arena = ARENA.replace("turns: 6", "turns: 60");
    for (keys, seat) in [("KeyP", DuelMode::Hero), ("ArrowDown ArrowRight KeyP", DuelMode::Keeper)] {
        let mut window = TestWindow::playing(&arena);
        window.press(keys);
        window.until("the match", |window| mode(window) == Some(seat));
        (0..90).for_each(|_| window.frame());
        assert_eq!(window.turn(), 0);
        assert_eq!(window.shows("?"), seat == DuelMode::Hero);
        assert_eq!(window.resource::<ExplorerPlans>().all.is_empty(), seat == DuelMode::Hero);
        window.press("Space");
        window.until("a stop", |window| window.turn() > 0 && !window.resource::<Player>().is_running_on);
        let turn = window.turn();
        (0..60).for_each(|_| window.frame());
        assert!(
            window.turn() == turn && (turn == 1) == (seat == DuelMode::Hero),
            "{seat:?} stopped on turn {turn}"
        );
    }
}

#[test]
fn a_match_can_be_watched_again_and_then_played_from_the_other_seat() {
    let mut window = seated("KeyP", DuelMode::Hero);
    window.press("KeyR KeyZ");
    assert_eq!(mode(&window), Some(DuelMode::Hero), "a match in play cannot be restarted or rewound");
    let play_out = |window: &mut TestWindow| {
        for turn in 1..=6 {
            window.press("Space");
            window.until("a turn", |window| window.turn() == turn);
        }
        window.until("the end", |window| mode(window) == Some(DuelMode::Ended));
    };
    play_out(&mut window);
    assert_eq!(window.resource::<Fog>().cover, FogCover::Clear);
    window.press("KeyN");
    window.until("the same seat", |window| mode(window) == Some(DuelMode::Hero));
    play_out(&mut window);
    window.press("Enter Period Period Period KeyZ");
    assert_eq!((mode(&window), window.turn()), (Some(DuelMode::Replay), 2));
    assert_eq!(window.resource::<Fog>().cover, FogCover::Clear);
    window.press("KeyR");
    assert_eq!((mode(&window), window.turn()), (Some(DuelMode::Replay), 0));
    window.press("Tab");
    window.until("the rematch", |window| mode(window) == Some(DuelMode::Keeper));
    window.press("Escape ArrowLeft Enter");
    assert!(window.screen() == Screen::Menu && !window.world().contains_resource::<DuelSetup>());
    assert!(!window.shows("Continue"));
}

#[test]
fn esc_asks_before_it_ends_a_duel_and_a_second_esc_goes_back_to_it() {
    let mut window = seated("KeyP", DuelMode::Hero);
    window.press("Escape");
    assert!(window.shows("End this duel?"));
    window.press("Escape Space");
    window.until("a turn", |window| window.turn() == 1);
}

#[test]
fn the_hero_goes_toward_a_tap_or_a_click() {
    let mut window = seated("KeyP", DuelMode::Hero);
    // The camera finds the hero in the frame after its figure appears.
    window.frame();
    let start = window.single::<Explore>().walker.cell;
    window.tap(start.x + 2, start.y);
    window.until("a step", |window| window.turn() == 1);
    window.click(start.x + 1, start.y + 2);
    window.until("a turn", |window| window.turn() == 2);
    let walker = window.single::<Explore>().walker;
    assert_eq!((walker.cell, walker.heading), (start.step(Heading::East), Heading::South));
}
