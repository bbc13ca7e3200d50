//! Tests of racing, delaying and watching an explorer.

use super::*;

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
