use std::{fs, path::PathBuf};

use super::*;
use crate::{
    level_file::{Document, Library, Source},
    window::{
        Opening,
        platform::Stored,
        saves::{Drafts, LevelKey},
        state::Screen,
        testing::TestWindow,
    },
};

const PACK: &str = "Pack(define: (kinds: [(name: Yeti, like: Borc)]))";
const LEVEL: &str = r#"Board(par: 0, map: [" E", "  "], cast: [(kind: Timmy, at: (0, 0), gait: Wary), (kind: Yeti, at: (0, 1), gait: Guard)])"#;
const WALKOVER: &str =
    r#"Board(name: "Run!", par: 0, map: [" E"], cast: [(kind: Timmy, at: (0, 0), gait: Wary)])"#;

fn player_with(files: &[(&str, &[u8])]) -> TestWindow {
    let window = TestWindow::on_the_menu();
    for (name, bytes) in files {
        files::write_whole(&window.file(name), bytes).unwrap();
    }
    window.reopen(Opening::Menu { offline: false })
}

/// Has a little of everything, and has won the level of their own pack.
fn seasoned_player() -> TestWindow {
    let mut window = player_with(&[
        ("settings.ron", include_bytes!("../../../../tests/fixtures/settings-v1.ron")),
        ("progress.ron", include_bytes!("../../../../tests/fixtures/progress-v1.ron")),
        ("history.ron", include_bytes!("../../../../tests/fixtures/history-v1.ron")),
        ("run.ron", include_bytes!("../../../../tests/fixtures/run-v1.ron")),
        ("levels/given.zip", include_bytes!("../../../../tests/fixtures/pack-v1.zip")),
        ("levels/Mine/pack.ron", PACK.as_bytes()),
        ("levels/Mine/deep/a.ron", LEVEL.as_bytes()),
    ]);
    let level = window.file("levels/Mine/deep/a.ron");
    window.drop_file(&level);
    window.press("Period Escape");
    window.world_mut().resource_mut::<Drafts>().keep(&Document::open(&level).unwrap(), "// More.", None);
    window
}

fn save_everything(window: &mut TestWindow) -> PathBuf {
    window.world_mut().trigger(SaveEverything);
    window.frame();
    assert!(window.shows("Everything is saved"));
    window.file("exports/dragons-hollow-everything.zip")
}

/// Checks for all that the seasoned player has, with their pack in this folder.
fn has_everything(window: &TestWindow, pack: &str) {
    let level = window.file(&format!("levels/{pack}/deep/a.ron"));
    let source = Library::default().source(&level).unwrap();
    let key = LevelKey::new(&level, &source, &source.parse().unwrap().name, window.resource());
    let progress = window.resource::<Stored<Achievements>>();
    assert_eq!((progress.fewest(&key), progress.endless), (Some(0), 4));
    assert_eq!(window.resource::<Stored<Settings>>().speed, 2);
    assert_eq!(window.resource::<Stored<RunHistory>>().runs.len(), 3);
    assert_eq!(window.resource::<Stored<KeptRuns>>().under_way.len(), 1);
    let (drafts, _) = window.resource::<Drafts>().of(&Document::open(&level).unwrap());
    assert_eq!(drafts.iter().map(|draft| draft.text.as_str()).collect::<Vec<_>>(), ["// More."]);
    assert!(Library::default().pack(&window.file("levels/given.zip")).unwrap().is_some());
}

#[test]
fn everything_arrives_from_one_file_and_a_second_time_adds_nothing() {
    let mut sender = seasoned_player();
    let zip = save_everything(&mut sender);
    let mut receiver = TestWindow::on_the_menu();
    for _ in 0..2 {
        receiver.drop_file(&zip);
        assert!(receiver.shows("has been added") && receiver.shows("Continue"));
    }
    let receiver = receiver.reopen(Opening::Menu { offline: false });
    has_everything(&receiver, "Mine");
    assert_eq!(fs::read_dir(receiver.file("levels")).unwrap().count(), 2);
}

#[test]
fn the_first_format_opens_whole_from_the_command_line_too() {
    let window = player_with(&[("old", include_bytes!("../../../../tests/fixtures/everything-v1.zip"))]);
    let backup = Backup::read(&window.file("old")).unwrap().unwrap();
    has_everything(&window.reopen(Opening::Backup(backup.into())), "Mine");
}

#[test]
fn a_pack_whose_name_is_taken_arrives_whole_under_another_with_its_stars_and_drafts() {
    let mut sender = seasoned_player();
    let zip = save_everything(&mut sender);
    let mut receiver = player_with(&[
        ("levels/Mine/c.ron", WALKOVER.as_bytes()),
        ("levels/Mine/b.ron", WALKOVER.as_bytes()),
    ]);
    receiver.drop_file(&zip);
    assert!(receiver.shows("this one is Mine-2"));
    has_everything(&receiver, "Mine-2");
    assert_eq!(fs::read_dir(receiver.file("levels/Mine")).unwrap().count(), 2);
}

#[test]
fn a_backup_that_cannot_be_read_whole_adds_nothing() {
    for (spoilt, text, words) in [
        (LABEL, "(version: 2)", "newer version"),
        ("run.ron", "(version: 2, under_way: 3)", "the run in it: it is damaged"),
        ("levels/../../a.ron", WALKOVER, "would lie outside"),
    ] {
        let mut all = BTreeMap::from([(LABEL, "(version: 1)"), ("levels/a.ron", WALKOVER)]);
        all.insert(spoilt, text);
        let zip = zips::zip(all.iter().map(|(name, text)| (Path::new(name), text.as_bytes()))).unwrap();
        let mut window = player_with(&[("sent.zip", &zip)]);
        window.drop_file(&window.file("sent.zip"));
        assert!(window.shows(words) && !window.file("levels").exists(), "{spoilt}");
    }
}

#[test]
fn a_file_is_told_by_what_it_holds_and_a_page_keeps_only_a_level_that_opens() {
    let mut window = player_with(&[
        ("sent/progress-2.ron.txt", b"(version: 1, endless: 7)"),
        ("sent/run.ron", WALKOVER.as_bytes()),
        ("sent/broken.ron", b"Board(map: 3)"),
    ]);
    window.insert_resource(InAPage);
    for name in ["progress-2.ron.txt", "broken.ron", "run.ron"] {
        window.drop_file(&window.file(&format!("sent/{name}")));
    }
    assert_eq!(window.resource::<Stored<Achievements>>().endless, 7);
    assert!(window.screen() == Screen::Play && window.shows("Run!"));
    let kept: Vec<_> = window.resource::<Storage>().own_levels().collect();
    assert_eq!(kept, [window.file("levels/run.ron")]);
    assert_eq!(Source::read(&kept[0]).unwrap().text(), WALKOVER);
}

#[test]
fn a_run_that_ended_elsewhere_takes_the_place_of_its_copy_only_if_that_was_not_played_on() {
    for is_played_on in [false, true] {
        let mut here = player_with(&[("run.ron", include_bytes!("../../../../tests/fixtures/run-v1.ron"))]);
        let mut there = TestWindow::on_the_menu();
        there.drop_file(&save_everything(&mut here));
        there.press("Escape ArrowRight Enter Space Space Escape ArrowDown Enter ArrowLeft Enter");
        there.until("the new run", |there| there.resource::<Stored<RunHistory>>().runs.len() == 1);
        if is_played_on {
            here.press("Enter Space");
        }
        here.drop_file(&save_everything(&mut there));
        assert_eq!(here.resource::<Stored<KeptRuns>>().under_way.len(), 1 + usize::from(is_played_on));
    }
}
