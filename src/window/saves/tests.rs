use std::fs;

use super::*;
use crate::window::platform::{Stored, decode};

fn key(name: &str) -> LevelKey {
    LevelKey::plain(name.into())
}

/// What the player is told, and the folder's files after a win has been saved.
fn after_a_win(files: &[(&str, &str)]) -> (String, Vec<(String, String)>) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let (mut stored, told) = Stored::<Achievements>::open(folder.path().join("p.ron"));
    stored.record(&key("new"), 1);
    assert_eq!(stored.save().is_err(), told.as_ref().is_some_and(|told| told.contains("newer")));
    let read = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    let mut files: Vec<_> = fs::read_dir(&folder).unwrap().flatten().map(read).collect();
    files.retain(|(name, _)| name != ".lock");
    files.sort();
    (told.unwrap_or_default(), files)
}

#[test]
fn a_damaged_file_is_set_aside_beside_any_earlier_one() {
    let (told, files) = after_a_win(&[("p.ron", "(version: 1, fewest: {"), ("p.damaged-1", "older")]);
    assert!(told.contains("p.damaged-2"), "{told}");
    assert_eq!((files[0].1.as_str(), files[1].1.as_str()), ("older", "(version: 1, fewest: {"));
    assert!(files[2].1.contains("\"new\": 1"));
}

#[test]
fn a_newer_file_is_left_untouched() {
    let newer = "(version: 2, medals: [Gold(3)])";
    let (told, files) = after_a_win(&[("p.ron", newer)]);
    assert!(told.contains("newer version"), "{told}");
    assert_eq!(files, [("p.ron".into(), newer.into())]);
}

#[test]
fn a_folder_that_cannot_be_written_costs_only_the_saving() {
    let blocker = tempfile::NamedTempFile::new().unwrap();
    let (mut stored, told) = Stored::<Achievements>::open(blocker.path().join("p.ron"));
    stored.record(&key("new"), 1);
    assert!(told.is_none() && stored.save().unwrap_err().contains("could not be saved"));
    assert_eq!(stored.fewest(&key("new")), Some(1));
}

#[test]
fn copies_that_run_at_once_keep_all_of_each_others_progress() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Stored::<Achievements>::open(folder.path().join("p.ron")).0;
    let copies = [1, 2, 3].map(|hazards| (hazards, open()));
    std::thread::scope(|scope| {
        for (hazards, mut copy) in copies {
            scope.spawn(move || {
                for round in 0..10 {
                    copy.record(&key("shared"), hazards);
                    copy.record(&key(&format!("{hazards}/{round}")), 1);
                    copy.endless += 1;
                    copy.save().unwrap();
                }
            });
        }
    });
    let stored = open();
    assert_eq!(
        (stored.endless, stored.fewest(&key("shared"))),
        (10, Some(1)),
        "each has solved the same ten endless puzzles"
    );
    assert!((0..30).all(|nth| stored.fewest(&key(&format!("{}/{}", 1 + nth / 10, nth % 10))).is_some()));
}

#[test]
fn a_copy_saves_only_the_settings_that_it_changed() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Stored::<Settings>::open(folder.path().join("s.ron")).0;
    let mut first = open();
    first.keys.insert("Hint".into(), KeyCode::KeyJ);
    first.save().unwrap();

    let mut second = open();
    first.volume = 5;
    first.keys.insert("Restart".into(), KeyCode::KeyT);
    first.save().unwrap();
    second.speed = 2;
    second.keys.clear();
    second.save().unwrap();
    let stored = open();
    assert_eq!((stored.volume, stored.speed), (5, 2));
    assert_eq!(stored.keys, [("Restart".into(), KeyCode::KeyT)].into());
}

#[test]
fn a_newer_file_that_appears_later_is_left_untouched_too() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("p.ron");
    let (mut stored, _) = Stored::<Achievements>::open(file.clone());
    fs::write(&file, "(version: 2)").unwrap();
    stored.endless = 1;
    assert!(stored.save().unwrap_err().contains("newer version"));
    assert_eq!(fs::read_to_string(file).unwrap(), "(version: 2)");
}

#[test]
fn a_save_that_failed_is_tried_again_when_the_program_ends_with_no_last_frame() {
    let folder = tempfile::tempdir().unwrap();
    let (blocker, file) = (folder.path().join("data"), folder.path().join("data/p.ron"));
    fs::write(&blocker, "").unwrap();
    let (mut stored, _) = Stored::<Achievements>::open(file.clone());
    stored.endless = 3;
    assert!(stored.save().is_err());
    fs::remove_file(blocker).unwrap();
    drop(stored);
    assert_eq!(Stored::<Achievements>::open(file).0.endless, 3);
}

#[test]
fn the_second_formats_of_the_runs_and_the_history_open_whole() {
    let runs: KeptRuns = decode(include_bytes!("../../../tests/fixtures/run-v2.ron")).unwrap();
    let history: RunHistory = decode(include_bytes!("../../../tests/fixtures/history-v2.ron")).unwrap();
    let first_runs: KeptRuns = decode(include_bytes!("../../../tests/fixtures/run-v1.ron")).unwrap();
    assert_eq!(runs, first_runs);
    assert_eq!(history, decode(include_bytes!("../../../tests/fixtures/history-v1.ron")).unwrap());
    assert_eq!((runs.under_way[0].run.hall.plays.len(), history.runs.len()), (2, 3));
}

#[test]
fn a_file_that_is_damaged_while_the_game_runs_is_written_anew() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("p.ron");
    fs::write(&file, "(version: 1, endless: 5)").unwrap();
    let (mut stored, _) = Stored::<Achievements>::open(file.clone());
    fs::write(&file, "(vers").unwrap();
    assert!(stored.refresh());
    stored.save().unwrap();
    assert_eq!(Stored::<Achievements>::open(file).0.endless, 5);
}
