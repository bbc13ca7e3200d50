//! Every screen, laid out for two phones and two monitors.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::{
    board::Progress,
    descent::Offer,
    descent::tests::{STROLL, descent, one_run_at_each_sort_of_stop},
    level_file::{Library, built_in_descent},
    window::{
        EditTarget, Opening,
        camera::Lens,
        input::InputDevice::{self, KeysAndMouse, Touch},
        navigation::TEMPLATES,
        state::Screen,
        testing::TestWindow,
    },
};

/// Each is a size in logical pixels, a pixel ratio and a device. A test goes on in the last.
const SCREENS: [(Vec2, f32, InputDevice); 4] = [
    (vec2(390.0, 844.0), 3.0, Touch),
    (vec2(844.0, 340.0), 3.0, Touch),
    (vec2(2560.0, 1440.0), 1.0, KeysAndMouse),
    (vec2(1280.0, 720.0), 1.0, KeysAndMouse),
];

/// A walk through some screens, which notes each fault on the way and fails at its end if there were any.
#[derive(Deref, DerefMut)]
struct Tour {
    #[deref]
    window: TestWindow,
    faults: BTreeSet<String>,
}

impl Tour {
    fn of(window: TestWindow) -> Self {
        Self { window, faults: BTreeSet::new() }
    }

    fn of_a_level(name: &str) -> Self {
        Self::of(TestWindow::playing(Library::default().source(name.as_ref()).unwrap().text()))
    }

    /// Waits for these words, which show that the right page is up, and checks that page on every screen.
    fn check(&mut self, words: &str) {
        self.until(words, |window| window.shows(words));
        for (size, density, device) in SCREENS {
            self.resize(size, density, device);
            let faults = self.layout_faults();
            self.faults.extend(faults.into_iter().map(|fault| format!("{words}, at {size}: {fault}")));
        }
    }

    fn check_the_help(&mut self) {
        self.press("F1");
        self.check("How to play");
        self.press("Escape");
    }

    fn finish(self) {
        assert!(self.faults.is_empty(), "{}", Vec::from_iter(self.faults).join("\n"));
    }
}

#[test]
fn the_menu_and_the_settings_fit() {
    let mut tour = Tour::of(TestWindow::on_the_menu());
    tour.check("The Descent");
    tour.check_the_help();
    for (path, words) in [
        (&["Puzzles"][..], "1. A Warm Welcome"),
        (&["My levels"], "Make a new one"),
        (&["Editor"], "New puzzle"),
        (&["More games"], "Saucer Shoot"),
        (&["More games", "Saucer Shoot"], "Levels"),
        (&["More games", "Packs"], "0 of"),
        (&["More games", "Packs", "Cold Larder"], "Mind Your Head"),
    ] {
        path.iter().for_each(|label| tour.click_on(label));
        tour.check(words);
        path.iter().for_each(|_| tour.click_on("Back"));
    }
    tour.click_on("Settings");
    tour.check("Volume");
    tour.press("ArrowUp");
    tour.check("Show the log");
    tour.press("Escape");
    tour.click_on("Classic");
    tour.press("Period Escape");
    tour.check("Continue");
    tour.finish();
}

#[test]
fn a_crossing_a_puzzle_and_their_replays_fit() {
    for name in ["classic", "campaign/20-bodyguard"] {
        let mut tour = Tour::of_a_level(name);
        tour.check("Restart");
        tour.check_the_help();
        tour.press("Period Period KeyH");
        tour.check("TURN");
        tour.press("KeyF KeyF KeyF KeyF Space");
        tour.until("the end", |window| window.resource::<Progress>().outcome.is_some());
        tour.check("Share");
        let code = tour.copy();
        tour.paste(&code);
        tour.until("the replay's end", |window| window.resource::<Progress>().outcome.is_some());
        tour.check("Play it yourself");
        tour.check_the_help();
        tour.finish();
    }
}

#[test]
fn each_part_in_a_hunt_fits() {
    let mut tour = Tour::of_a_level("hunts/11-the-raft");
    tour.check("Your part");
    tour.check_the_help();
    tour.click_on("Race");
    tour.check("moves: ");
    tour.click_on("Wait");
    tour.click_on("Part");
    tour.check("End this race?");
    tour.press("ArrowLeft Enter");
    tour.click_on("Delay");
    tour.check("Stars at");
    tour.press("KeyT Digit3 Tab");
    tour.check("Hand back");
    tour.press("Tab KeyF KeyF KeyF KeyF Space");
    tour.check("The hunt is done");
    tour.finish();
}

#[test]
fn a_duel_fits_in_both_seats() {
    for (keys, words) in [("KeyP", "Your moves"), ("ArrowDown ArrowRight KeyP", "Run on")] {
        let mut tour = Tour::of_a_level("duels/5-the-ice-house");
        tour.check("Start");
        tour.press(keys);
        tour.check(words);
        tour.check_the_help();
        tour.finish();
    }
    let arena = r#"Board(hand: [Fireball], turns: 1, duel: (pace: 0.5, clock: 1), map: ["******", "*>  g*", "******"])"#;
    let mut tour = Tour::of(TestWindow::playing(arena));
    tour.press("KeyP");
    tour.check("Your moves");
    tour.click_on("Wait");
    tour.check("Swap");
    tour.click_on("Watch");
    tour.check("whole match again");
    tour.finish();
}

#[test]
fn saucer_shoot_and_its_lobby_fit() {
    let mut tour = Tour::of(TestWindow::playing("Saucer(waves: [(count: 1, at: (83, 5), pace: 1)])"));
    tour.click_on("Join");
    tour.check("Password");
    tour.click_on("Alone");
    tour.click_on("Start");
    tour.until("the field", |window| window.screen() == Screen::Saucer);
    tour.check_the_help();
    tour.check("Fly on");
    tour.press("KeyP");
    tour.check("Rematch");
    tour.finish();
}

#[test]
fn the_editor_and_its_dialogs_fit() {
    for &template in &TEMPLATES[..4] {
        let mut tour = Tour::of(TestWindow::on_the_menu().reopen(Opening::Editor(EditTarget::New(template))));
        tour.until("the appraisal", |window| !window.shows("Playing it"));
        tour.check("Tools");
        tour.finish();
    }
    let mut tour = Tour::of(TestWindow::on_the_menu().reopen(Opening::Editor(EditTarget::New(TEMPLATES[1]))));
    tour.check_the_help();
    for (keys, words) in [("KeyM", "Close"), ("KeyO", "kept as a draft"), ("F2", "It goes in My levels")] {
        tour.press(keys);
        tour.check(words);
        tour.press("Escape");
    }
    tour.press("KeyI");
    for label in ["New monster or hero", "Draw its sprite"] {
        tour.until(label, |window| {
            window.press("ArrowDown");
            window.shows(label)
        });
        tour.click_on(label);
    }
    tour.check("Choose an ink");
    tour.finish();
}

#[test]
fn the_editor_fits_with_a_descent() {
    let mut tour = Tour::of(TestWindow::on_the_menu().reopen(Opening::Editor(EditTarget::New(TEMPLATES[4]))));
    tour.check("The greedy bot won");
    tour.finish();
}

#[test]
fn a_run_fits_from_its_lesson_to_its_ending() {
    let mut tour = Tour::of(TestWindow::on_the_menu());
    tour.click_on("The Descent");
    tour.check("First Steps");
    tour.check_the_help();
    tour.click_on("Back");
    tour.check("The gate");
    for (keys, words) in
        [("ArrowDown Enter ArrowUp", "To earn"), ("ArrowUp ArrowUp Enter", "Its rule, and your record")]
    {
        tour.press(keys);
        tour.check(words);
        tour.press("Escape");
    }
    tour.window =
        tour.window.reopen(Opening::Descent { descent: built_in_descent().clone(), start: Some(1.into()) });
    tour.check("The Threshold");
    for (label, words) in [("Pile", "Close"), ("Map", "The upper way"), ("Log", "Daylight ends here")] {
        tour.click_on(label);
        tour.check(words);
        tour.click_on("Close");
    }
    tour.press("Digit1");
    tour.click(3, 3);
    tour.click_on("In 2 turns");
    tour.check("After 2 turns");
    tour.click_on("Back to now");
    while !tour.shows("Leave") {
        tour.check("In 1 turn");
        tour.press("Space");
    }
    tour.check("How it ended");

    tour.window = tour.window.reopen(Opening::Descent { descent: descent(STROLL), start: Some(1.into()) });
    for page in ["Take one", "The tale of this run"] {
        tour.until("the hall's end", |window| {
            window.press("Space");
            window.shows("Onward")
        });
        tour.press("Space");
        tour.check(page);
        tour.press("Enter");
    }
    tour.check("1 won of 1");
    tour.press("ArrowUp ArrowUp Enter");
    tour.check("Your best score");
    tour.finish();
}

#[test]
fn each_sort_of_stop_fits() {
    for run in one_run_at_each_sort_of_stop() {
        let mut tour = Tour::of(TestWindow::continuing(run.clone()));
        tour.check(run.stop().name(&run.descent));
        let needs_a_card = |offer: &_| !Offer::deck_changes(offer, &run.descent, &run.party).is_empty();
        if let Some(place) =
            run.offers().iter().position(needs_a_card).filter(|&place| !run.ways_to_take(place).is_empty())
        {
            tour.press(&format!("{}Enter", "ArrowRight ".repeat(place)));
            tour.check("Which card?");
        }
        tour.finish();
    }
}

#[test]
fn a_halls_cell_is_at_least_72_pixels_at_1280_by_720() {
    let window = TestWindow::on_the_menu();
    let text = STROLL.replace("width: 10", "width: 14");
    let mut window = window.reopen(Opening::Descent { descent: descent(&text), start: Some(1.into()) });
    window.until("the hall", |window| window.shows("Pass"));
    let cell = 16.0 * window.single::<Lens>().zoom();
    assert!(cell >= 72.0, "{cell}");
}
