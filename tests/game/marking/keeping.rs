//! Results are kept, so a marking can be stopped, repeated in part, and shared out.

use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::*;
use crate::support::{HOLLOW, Running, command, refusal, wait_for};

/// This prints something new in each game that is really played.
const WIN_ANEW: &str = "print(os.urandom(8).hex()); link.send(b'FFFLLFFF'); link.makefile().read()";

/// Lists who is in the CSV, and what each printed.
fn sheet(scratch: &Scratch) -> Vec<(String, String)> {
    rows_of(scratch, "games.csv").into_iter().map(|row| (row[0].clone(), row[15].clone())).collect()
}

#[test]
fn an_interrupted_run_keeps_what_it_has_marked_and_the_next_goes_on_from_there() {
    let scratch = Scratch::new();
    let word = own_word(&scratch);
    enrol(&scratch, "a", "time.sleep(999)");
    enrol(&scratch, "b", WIN_ANEW);
    enrol(&scratch, "c", &format!("os.system('sleep 999; true {word}')"));
    let flags = format!("--jobs 2 --seconds 100 --csv {}", scratch.path("games.csv"));
    let tournament = Running::start(&mut command(&marking(&scratch, &flags)));
    wait_for("the third game", || is_running(&word));
    drop(tournament);
    let kept = sheet(&scratch);
    assert!(kept.len() == 1 && kept[0].0 == "b" && !is_running(&word));
    assert!(read(&scratch, "report/index.html").contains("not played"));

    enrol(&scratch, "a", WIN);
    enrol(&scratch, "c", WIN);
    assert_eq!(column(&mark(&scratch, &flags), "outcome"), ["won"; 3]);
    assert_eq!(sheet(&scratch)[1], kept[0]);
}

#[test]
fn a_game_is_played_again_only_if_asked_or_if_something_that_it_depends_on_has_changed() {
    let scratch = Scratch::new();
    enrol(&scratch, "a", WIN_ANEW);
    let mut last = String::new();
    let mut is_played_with = |flags: &str| {
        let printed = column(&mark(&scratch, flags), "stdout")[0].to_owned();
        std::mem::replace(&mut last, printed.clone()) != printed
    };
    let flags = ["", "--points 3", "--again", "--seconds 30", "--seconds 30 -m 50", "--seconds 30 -m 50"];
    assert_eq!(flags.map(&mut is_played_with), [true, false, true, true, true, false]);
    put(&scratch, "class/a/late.txt", "");
    assert!(is_played_with(flags[5]));
}

#[test]
fn marking_one_student_again_keeps_the_rest_of_the_class() {
    let scratch = Scratch::new();
    for student in ["a", "b"] {
        enrol(&scratch, student, WIN_ANEW);
    }
    put(&scratch, "maps/other.in", " >  g");
    let csv = format!("--csv {}", scratch.path("games.csv"));
    mark(&scratch, &csv);
    let before = sheet(&scratch);
    assert_eq!(column(&mark(&scratch, &format!("{csv} --student b --seconds 60")), "agent"), ["b", "b"]);
    let after = sheet(&scratch);
    assert!(after.len() == 4 && after[..2] == before[..2] && after[2..] != before[2..]);
    let grid = read(&scratch, "report/index.html");
    assert!(grid.contains("60 s of processor time, 1024 MB, 128 processes, confined for b"), "{grid}");
    assert!(grid.contains("Marked ") && grid.contains(" UTC"));

    let on_one_map = marking(&scratch, &format!("{csv} --student b")).replacen("/maps", "/maps/map.in", 1);
    assert!(refusal(&on_one_map).contains("the class was marked on other"));
    fs::remove_dir_all(scratch.path("class/a")).unwrap();
    mark(&scratch, &csv);
    assert_eq!(sheet(&scratch), after);
}

#[test]
fn several_markers_at_once_make_one_report() {
    let scratch = Scratch::new();
    let students = ["a", "b", "c", "d", "e"];
    students.iter().for_each(|student| enrol(&scratch, student, WIN));
    let shards = [1, 2, 3]
        .map(|nth| marking(&scratch, &format!("--shard {nth}/3 --csv {}", scratch.path("games.csv"))));
    for mut marker in shards.map(|shard| Running::start(command(&shard).stdout(Stdio::null()))) {
        assert_eq!(marker.exit_code(), Some(0));
    }
    assert_eq!(sheet(&scratch).into_iter().map(|(name, _)| name).collect::<Vec<_>>(), students);
    assert!(
        students
            .iter()
            .all(|name| read(&scratch, &format!("report/{name}/index.html")).contains("Won 1 of 1"))
    );
}

#[test]
fn a_hang_up_ends_a_run_unless_it_is_under_nohup() {
    for (wrapper, code) in [("env", 130), ("nohup", 0)] {
        let scratch = Scratch::new();
        let (word, gate) = (own_word(&scratch), put(&scratch, "gate", ""));
        enrol(
            &scratch,
            "a",
            &format!("os.system('until test -s {gate}; do sleep 0.05; done; true {word}')\n{WIN}"),
        );
        let arguments =
            shlex::split(&marking(&scratch, &format!("--seconds 100 --readable {gate}"))).unwrap();
        let mut marker = Command::new("env");
        marker.args(["--default-signal=HUP", wrapper, HOLLOW]).args(arguments).stdout(Stdio::null());
        let mut marker = Running::start(marker.stdin(Stdio::null()));
        wait_for("the game", || is_running(&word));
        kill_process(Pid::from_child(&marker.0), Signal::HUP).unwrap();
        if code == 0 {
            fs::write(&gate, "open").unwrap();
        }
        assert_eq!(marker.exit_code(), Some(code));
    }
}

#[test]
fn results_of_version_1_are_still_read_and_a_later_version_is_refused() {
    let scratch = Scratch::new();
    enrol(&scratch, "late", WIN);
    let fixture = Path::new("tests/fixtures/results-v1");
    let files =
        walkdir::WalkDir::new(fixture).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    for file in files {
        let name = file.path().strip_prefix(fixture).unwrap().display();
        put(&scratch, &format!("report/for-the-teacher/.results/{name}"), fs::read(file.path()).unwrap());
    }
    mark(&scratch, &format!("--csv {}", scratch.path("games.csv")));
    assert_eq!(sheet(&scratch)[0], ("ada".into(), "setting out".into()));
    put(&scratch, "report/for-the-teacher/.results/maps.json", r#"{"version": 2, "record": 0}"#);
    assert!(refusal(&marking(&scratch, "--student late")).contains("newer release"));
}
