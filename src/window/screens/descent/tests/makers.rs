//! A maker's descent as a file and as a code.

use std::fs;

use super::*;
use crate::window::platform::FileChanged;

fn dropped(text: &str) -> TestWindow {
    let mut window = TestWindow::on_the_menu();
    let file = window.file("stroll.ron");
    fs::write(&file, text).unwrap();
    window.drop_file(&file);
    window
}

fn save(window: &mut TestWindow, text: &str) {
    fs::write(window.file("stroll.ron"), text).unwrap();
    window.world_mut().write_message(FileChanged);
    window.frame();
    window.frame();
}

const BEES: &str = r#"Descent(name: "Bees", like: TheDescent, story: "It hums.")"#;

#[test]
fn its_code_opens_its_gate_for_a_friend() {
    let mut friend = TestWindow::on_the_menu();
    friend.paste(&dropped(BEES).copy());
    assert!(friend.screen() == Screen::Descent && friend.shows("Bees") && friend.shows("It hums."));
}

#[test]
fn its_gate_follows_its_file() {
    let mut window = dropped(BEES);
    save(&mut window, &BEES.replace("hums", "buzzes"));
    assert!(window.shows("It buzzes.") && window.shows("New run"));
}

#[test]
fn saving_its_file_leaves_a_run_as_it_is_and_changes_the_next() {
    let mut window = dropped(BEES);
    window.press("Enter");
    let before = window.single::<Playing>().hall().clone();
    save(&mut window, &BEES.replace("story", "deck: [Meteor, Meteor], story"));
    assert!(window.shows("This run keeps the rules") && *window.single::<Playing>().hall() == before);
    window.press("Escape ArrowDown Enter ArrowLeft Enter");
    assert!(window.single::<Playing>().hall().text.contains("Meteor"));
}

#[test]
fn a_mistake_that_is_saved_is_shown() {
    let mut window = dropped(BEES);
    save(&mut window, &BEES.replace("story", "deck: [Meteer], story"));
    assert!(window.shows("did you mean `Meteor`?"));
}

#[test]
fn the_editor_opens_from_its_gate_and_not_from_ours() {
    let mut window = dropped(BEES);
    window.press("F5");
    assert_eq!(window.screen(), Screen::Editor);
    let mut window = window
        .reopen(Opening::Descent { descent: crate::level_file::built_in_descent().clone(), start: None });
    window.press("F5");
    assert_eq!(window.screen(), Screen::Descent);
}
