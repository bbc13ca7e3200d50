use std::fs;

use super::*;

/// What the player is told, and the folder's files after a win has been saved.
fn after_a_win(files: &[(&str, &str)]) -> (String, Vec<(String, String)>) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let (mut stored, told) = Stored::<Achievements>::open(folder.path().join("p.ron"));
    stored.record("new", 1);
    stored.save().unwrap();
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
    stored.record("new", 1);
    assert!(told.is_none() && stored.save().unwrap_err().contains("could not be saved"));
    assert_eq!(stored.fewest("new"), Some(1));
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
                    copy.record("shared", hazards);
                    copy.record(&format!("{hazards}/{round}"), 1);
                    copy.endless += 1;
                    copy.save().unwrap();
                }
            });
        }
    });
    let stored = open();
    assert_eq!((stored.endless, stored.fewest("shared")), (30, Some(1)));
    assert!((0..30).all(|nth| stored.fewest(&format!("{}/{}", 1 + nth / 10, nth % 10)).is_some()));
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
    assert!(stored.save().unwrap_err().contains("newer version"));
    assert_eq!(fs::read_to_string(file).unwrap(), "(version: 2)");
}

#[test]
fn a_file_is_checked_before_it_takes_the_place_of_one_that_is_stored() {
    assert_eq!(super::check("progress.ron", b"(version: 1, endless: 3)"), Some(Ok(())));
    assert_eq!(super::check("run.ron", b"(version: 1, run: 3)"), Some(Err("it is damaged".into())));
    assert!(super::check("settings.ron", b"(version: 2)").unwrap().unwrap_err().contains("newer"));
    assert_eq!(super::check("levels/run.ron", b""), None);
}
