use std::fs;

use super::{Choice, Menu, Shelf};
use crate::{
    board::{Outcome, Progress},
    files,
    window::{Opening, playback::Playback, state::Screen, testing::TestWindow},
};

const WALKOVER: &str =
    r#"Board(name: "NAME", par: 0, map: [" E"], cast: [(kind: Timmy, at: (0, 0), gait: Wary)])"#;

fn highlighted(window: &mut TestWindow) -> Choice {
    window.single::<Menu>().highlighted().unwrap().clone()
}

/// Moves along the open page to this entry, and opens it.
fn choose(window: &mut TestWindow, choice: Choice) {
    window.until("the entry", |window| {
        window.press("ArrowRight");
        highlighted(window) == choice
    });
    window.press("Enter");
}

fn level_name(window: &TestWindow) -> &str {
    &window.resource::<Playback>().level.name
}

#[test]
fn the_arrows_go_round_the_title_page_and_esc_leads_to_quit() {
    let mut window = TestWindow::on_the_menu();
    for (keys, place) in
        [("ArrowLeft", 7), ("ArrowRight ArrowRight", 1), ("ArrowDown", 3), ("ArrowDown", 0), ("Escape", 7)]
    {
        window.press(keys);
        assert_eq!(window.single::<Menu>().highlight, place, "{keys}");
    }
    window.press("Enter");
    assert!(window.should_exit().is_some());
}

#[test]
fn keys_that_follow_a_change_of_screen_within_one_frame_go_to_the_new_screen() {
    let mut window = TestWindow::on_the_menu();
    window.press("ArrowRight ArrowRight Enter Period Period");
    assert_eq!((window.screen(), window.turn()), (Screen::Play, 2));
}

#[test]
fn a_game_that_was_left_unfinished_can_be_continued_once() {
    let mut window = TestWindow::on_the_menu();
    window.press("ArrowRight ArrowRight Enter Escape");
    assert!(!window.shows("Continue"));
    window.press("Enter ArrowLeft Enter Period Period");
    let placed = window.placed();
    window.press("Escape");
    choose(&mut window, Choice::Continue);
    assert_eq!((window.screen(), window.turn(), window.placed()), (Screen::Play, 2, placed));
    window.press("KeyR Escape");
    assert!(!window.shows("Continue"));
}

#[test]
fn a_win_leads_to_the_next_level_but_the_last_leads_nowhere_and_the_stars_are_kept() {
    let mut window = TestWindow::on_the_menu();
    fs::create_dir(window.file("levels")).unwrap();
    for name in ["10-last", "2-first"] {
        fs::write(window.file(&format!("levels/{name}.ron")), WALKOVER.replace("NAME", name)).unwrap();
    }
    choose(&mut window, Choice::Shelf(Shelf::OwnLevels));
    window.press("Enter Period");
    assert!(level_name(&window) == "2-first" && window.shows("Next level"));
    window.press("Enter Period");
    assert_eq!(window.resource::<Progress>().outcome, Some(Outcome::Won));
    window.press("Enter");
    assert!(
        level_name(&window) == "10-last" && window.screen() == Screen::Play && !window.shows("Next level")
    );

    let mut window = window.reopen(Opening::Menu { offline: false });
    choose(&mut window, Choice::Shelf(Shelf::OwnLevels));
    let stars: Vec<_> = window.single::<Menu>().entries.iter().map(|entry| entry.stars).collect();
    assert_eq!(stars, [Some(3), Some(3), None]);
}

#[test]
fn a_level_with_a_mistake_says_why_and_leaves_the_menu_up() {
    let mut window = TestWindow::on_the_menu();
    fs::create_dir(window.file("levels")).unwrap();
    fs::write(window.file("levels/bad.ron"), WALKOVER.replace("Timmy", "Tommy")).unwrap();
    choose(&mut window, Choice::Shelf(Shelf::OwnLevels));
    window.press("Enter");
    assert!(window.screen() == Screen::Menu && window.shows("did you mean `Timmy`?"));
    window.press("Escape");
    assert!(highlighted(&mut window) == Choice::Shelf(Shelf::OwnLevels) && !window.shows("Timmy"));
}

#[test]
fn a_generated_puzzle_is_previewed_as_it_will_be_played() {
    for (keys, name) in [("ArrowUp", "Endless 1"), ("ArrowUp ArrowUp", "Today's Puzzle")] {
        let mut window = TestWindow::on_the_menu();
        window.press("ArrowRight Enter");
        window.press(keys);
        window.until("the preview", |window| level_name(window) == name);
        let previewed = window.resource::<Playback>().level.clone();
        window.press("Enter");
        assert_eq!((window.screen(), &window.resource::<Playback>().level), (Screen::Play, &previewed));
    }
}

fn won(window: &mut TestWindow) -> Vec<Option<bool>> {
    window.single::<Menu>().entries.iter().map(|entry| entry.is_won).collect()
}

#[test]
fn two_levels_of_a_pack_with_one_name_are_won_separately() {
    let mut window = TestWindow::on_the_menu();
    for (name, text) in [
        ("pack.ron", "Pack(name: \"Twins\")"),
        ("1.ron", WALKOVER),
        ("easy/1.ron", WALKOVER),
        ("hard/1.ron", WALKOVER),
    ] {
        files::write_whole(&window.file(&format!("twins/{name}")), text.as_bytes()).unwrap();
    }
    window.drop_file(&window.file("twins"));
    window.press("ArrowDown Enter Period Escape");
    assert_eq!(won(&mut window), [Some(false), Some(true), Some(false), None]);
    fs::rename(window.file("twins"), window.file("moved")).unwrap();
    window.drop_file(&window.file("moved"));
    assert_eq!(won(&mut window), [Some(false), Some(true), Some(false), None]);
}

#[test]
fn a_level_has_its_stars_by_whatever_path_it_was_opened() {
    let mut window = TestWindow::on_the_menu();
    files::write_whole(&window.file("levels/mine.ron"), WALKOVER.as_bytes()).unwrap();
    fs::create_dir(window.file("elsewhere")).unwrap();
    window.drop_file(&window.file("elsewhere/../levels/mine.ron"));
    window.press("Period Escape");
    choose(&mut window, Choice::Shelf(Shelf::OwnLevels));
    assert_eq!(won(&mut window)[0], Some(true));
}

#[test]
fn a_win_in_a_pack_that_was_stored_under_its_file_name_and_title_still_counts() {
    let window = TestWindow::on_the_menu();
    fs::write(window.file("progress.ron"), r#"(version: 1, fewest: {"pack/Me/Old/1/NAME": 0})"#).unwrap();
    for (name, text) in [("pack.ron", r#"Pack(name: "Old", author: "Me")"#), ("deep/1.ron", WALKOVER)] {
        files::write_whole(&window.file(&format!("old/{name}")), text.as_bytes()).unwrap();
    }
    let pack = window.file("old");
    assert_eq!(won(&mut window.reopen(Opening::Pack(pack))), [Some(true), None]);
}

#[test]
fn every_pack_of_a_long_shelf_gets_its_title_and_its_progress() {
    let mut window = TestWindow::on_the_menu();
    for nth in 0..60 {
        let folder = window.file(&format!("levels/{nth}"));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("pack.ron"), format!("Pack(name: \"Pack {nth}\")")).unwrap();
        fs::write(folder.join("a.ron"), WALKOVER).unwrap();
    }
    choose(&mut window, Choice::Shelf(Shelf::OwnLevels));
    window.until("the packs", |window| window.single::<Menu>().reader.is_done());
    for (nth, entry) in window.single::<Menu>().entries[..60].iter().enumerate() {
        assert_eq!((entry.label.clone(), entry.status.as_str()), (format!("Pack {nth}"), "0 of 1"));
    }
}

#[test]
fn esc_leads_back_through_each_shelf_on_the_way_to_a_pack() {
    let mut window = TestWindow::on_the_menu();
    for label in ["More games", "Packs", "Cold Larder"] {
        window.until(label, |window| window.shows(label));
        window.click_on(label);
    }
    for shelf in [Some(Shelf::Packs), Some(Shelf::MoreGames), None] {
        window.press("Escape");
        assert_eq!(window.single::<Menu>().shelf, shelf);
    }
}

fn an_edition(story: &str) -> String {
    let pack = format!(r#"Pack(name: "Hive", author: "Bea", story: "{story}")"#);
    let files = [("pack.ron", pack.as_str()), ("bees.ron", r#"Descent(name: "Bees", like: TheDescent)"#)];
    let files = files.map(|(name, text)| (name.into(), text.into())).into();
    crate::level_file::Shared::Pack(crate::level_file::SharedPack { title: "Hive".into(), files })
        .to_code()
        .unwrap()
}

fn stories(window: &TestWindow) -> Vec<String> {
    let mut zips: Vec<_> =
        std::fs::read_dir(window.file("levels")).unwrap().map(|entry| entry.unwrap().path()).collect();
    zips.sort();
    let story = |zip: &std::path::PathBuf| {
        crate::level_file::Pack::open(zip).unwrap().manifest().unwrap().story.clone().unwrap()
    };
    zips.iter().map(story).collect()
}

#[test]
fn a_packs_code_is_kept_as_a_zip_and_can_be_copied_again() {
    let mut window = TestWindow::on_the_menu();
    window.paste(&an_edition("First"));
    assert!(window.shows("Hive, by Bea") && window.shows("1. Bees") && window.shows("Descent"));
    window.press("ArrowDown");
    let mut friend = TestWindow::on_the_menu();
    friend.paste(&window.copy());
    assert_eq!(stories(&friend), ["First"]);
}

#[test]
fn a_second_edition_replaces_the_first_only_if_the_player_agrees() {
    for (answer, expected) in [("ArrowLeft Enter", &["Second"][..]), ("Enter", &["Second", "First"])] {
        let mut window = TestWindow::on_the_menu();
        window.paste(&an_edition("First"));
        window.press("Enter");
        window.paste(&an_edition("Second"));
        window.frame();
        assert!(window.shows("Replace the other edition?"));
        window.press(answer);
        assert_eq!(stories(&window), expected);
    }
}

#[test]
fn the_same_edition_again_asks_nothing_and_adds_nothing() {
    let mut window = TestWindow::on_the_menu();
    for _ in 0..2 {
        window.paste(&an_edition("First"));
    }
    assert!(!window.shows("Replace") && stories(&window) == ["First"]);
}

#[test]
fn a_zip_is_made_ones_own_and_then_edited_in_place() {
    let mut window = TestWindow::on_the_menu();
    window.paste(&an_edition("First"));
    window.press("ArrowUp Enter");
    assert!(window.file("exports/hive.zip").exists() && !window.file("levels/hive.zip").exists());
    window.press("Enter F5");
    assert!(window.screen() == Screen::Editor && window.shows("bees.ron  ·  saved  ·  in Hive"));
}
