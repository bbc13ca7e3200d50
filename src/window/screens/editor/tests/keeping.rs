//! No work is lost to a window that closes without warning, to another window, or to a new name.

use super::{making::*, *};
use crate::{
    level_file::Library,
    window::{
        navigation::TEMPLATES,
        platform::Stored,
        saves::{Achievements, LevelKey},
        screens::editor::filing::FileAction,
    },
};

fn editing_again(window: &TestWindow, name: &str) -> TestWindow {
    window.beside(Opening::Editor(EditTarget::Existing(window.file(name))))
}

#[test]
fn a_sprite_is_in_the_draft_while_it_is_still_being_drawn() {
    let mut window = new_puzzle();
    press_the_row(&mut window, "New monster or hero");
    press_the_row(&mut window, "Draw its sprite");
    window.press("ArrowRight Enter");
    let mut after_a_reload = window.beside(Opening::Editor(EditTarget::New(TEMPLATES[1])));
    window.press("Escape");
    assert!(text(&mut window).contains("sprite"));
    assert_eq!(text(&mut after_a_reload), text(&mut window));
}

#[test]
fn two_windows_on_one_level_each_keep_their_edits() {
    let mut first = TestWindow::editing("a.in", MAP);
    let mut second = editing_again(&first, "a.in");
    first.click(1, 1);
    second.click(2, 1);
    second.press("ControlLeft+KeyZ");
    second.click(3, 1);
    let mut third = editing_again(&first, "a.in");
    assert!(text(&mut third) == text(&mut second) && third.shows("other unsaved edits"));
    choose(&mut third, FileAction::OtherEdits);
    assert_eq!(text(&mut third), text(&mut first));
}

#[test]
fn a_window_keeps_its_draft_again_when_another_has_dropped_it() {
    let mut first = TestWindow::editing("a.in", MAP);
    first.click(1, 1);
    choose(&mut editing_again(&first, "a.in"), FileAction::Revert);
    first.come_back();
    assert_eq!(text(&mut editing_again(&first, "a.in")), text(&mut first));
}

#[test]
fn a_deleted_levels_draft_is_only_offered_to_the_next_of_its_name() {
    let mut window = TestWindow::editing("a.in", MAP);
    window.click(1, 1);
    let drafted = text(&mut window);
    fs::write(window.file("a.in"), ">g\n").unwrap();
    let mut window = editing_again(&window, "a.in");
    assert_eq!(text(&mut window), ">g\n");
    choose(&mut window, FileAction::OtherEdits);
    assert_eq!(text(&mut window), drafted);
}

#[test]
fn a_level_takes_its_stars_along_to_a_new_name_and_a_new_title() {
    let key = |window: &TestWindow, name: &str, title: &str| {
        let file = window.file(name);
        LevelKey::new(&file, &Library::default().source(&file).unwrap(), title, window.resource())
    };
    let mut window = new_puzzle();
    crate::files::write_whole(&window.file("levels/Mine/pack.ron"), b"Pack(name: \"Mine\")").unwrap();
    type_into(&mut window, "name", "Old");
    window.press("F2");
    give_a_name(&mut window, "one", "Mine");
    let old = key(&window, "levels/Mine/one.ron", "Old");
    window.world_mut().resource_mut::<Stored<Achievements>>().record(&old, 1);
    type_into(&mut window, "name", "New");
    choose(&mut window, FileAction::Rename);
    give_a_name(&mut window, "two", "Mine");
    let window = window.reopen(Opening::Menu { offline: false });
    let fewest = |key| window.resource::<Stored<Achievements>>().fewest(&key);
    assert_eq!((fewest(old), fewest(key(&window, "levels/Mine/two.ron", "New"))), (None, Some(1)));
}
