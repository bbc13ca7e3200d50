//! What is handed back, and the marks.

use serde_json::json;

use super::*;

/// Joins the names and the contents of the files that a student is handed.
fn handed_back(scratch: &Scratch, student: &str) -> String {
    let files =
        fs::read_dir(scratch.path(&format!("report/{student}"))).unwrap().map(|entry| entry.unwrap().path());
    files.map(|file| format!("{:?}{}", file.file_name(), fs::read_to_string(&file).unwrap())).collect()
}

#[test]
fn only_public_maps_and_their_games_are_handed_back_whatever_an_earlier_marking_left() {
    let scratch = Scratch::new();
    enrol(&scratch, "ada", "link.send(b'F'); view = link.recv(24); print(view); raise KeyError(view)");
    put(&scratch, "maps/vault.in", ">  dg");
    mark(&scratch, &format!("--public {}", scratch.path("maps")));
    let secrets = ["vault", ">  dg", "..d.."];
    assert!(secrets.iter().all(|secret| handed_back(&scratch, "ada").contains(secret)));
    put(&scratch, "report/ada/comments.txt", "Well tried.");

    mark(&scratch, &format!("--public {}", scratch.path("maps/map.in")));
    let folder = handed_back(&scratch, "ada");
    assert!(secrets.iter().all(|secret| !folder.contains(secret)), "{folder}");
    assert!(["Secret map 2", "map.actions", "Well tried."].iter().all(|words| folder.contains(words)));
    assert_eq!(folder.matches("<svg").count(), 1);
    assert!(handed_back(&scratch, "for-the-teacher/ada").contains(">  dg"));

    mark(&scratch, "");
    assert!(
        !["<svg", ".actions", "KeyError"].iter().any(|words| handed_back(&scratch, "ada").contains(words))
    );
}

#[test]
fn output_is_handed_back_beside_the_move_that_it_was_printed_for() {
    let scratch = Scratch::new();
    let play = "for nth, move in enumerate('FFFLLFFF', 1):
    if nth % 3 == 0: print('move', nth); print('é', file=sys.stderr)
    link.send(move.encode()); link.recv(24)";
    enrol(&scratch, "ada", play);
    mark(&scratch, &format!("--public {}", scratch.path("maps")));
    let notes: Value = serde_json::from_str(&read(&scratch, "report/ada/map.output.json")).unwrap();
    assert_eq!(notes, json!({"version": 1, "record": {"3": "move 3\né", "6": "move 6\né"}}));
    assert!(
        read(&scratch, "report/ada/index.html")
            .contains("--actions map.actions --output map.output.json --watch")
    );
}

#[test]
fn the_marks_have_a_row_for_each_student_in_moodles_columns() {
    let scratch = Scratch::new();
    enrol(&scratch, "Zoë Ng_4711_assignsubmission_file_", WIN);
    enrol(&scratch, "z5012345", "");
    put(&scratch, "maps/pond.in", " > ~g");
    put(&scratch, "maps/twin.in", " >  g");
    let [twin, marks, games] = ["maps/twin.in", "marks.csv", "games.csv"].map(|name| scratch.path(name));
    mark(&scratch, &format!("--points 0.1 --points {twin}=0.2 --marks {marks} --csv {games}"));
    assert_eq!(
        read(&scratch, "marks.csv"),
        "\u{feff}Identifier,ID number,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments,map,pond,twin
Participant 4711,4711,Zoë Ng,0.3,0.4,-,Won 2 of 3 games. Points: 0.3 of 0.4.,0.1,0,0.2
z5012345,z5012345,z5012345,0,0.4,-,Won 0 of 3 games. Points: 0 of 0.4.,0,0,0
"
    );
    assert!(read(&scratch, "games.csv").starts_with("\u{feff}agent,"));
}

#[test]
fn one_submission_is_written_for_gradescope_even_if_it_cannot_be_built() {
    let scratch = Scratch::new();
    enrol(&scratch, "ada", WIN);
    put(&scratch, "class/bo/agent.c", "int main() { return oops; }");
    let [easy, pond] =
        [("easy.in", " >  g"), ("pond.in", " > ~g")].map(|(name, map)| put(&scratch, name, map));
    let results = |student: &str| -> Value {
        let (folder, file) = (scratch.path(&format!("class/{student}")), scratch.path("results.json"));
        hollow(&format!(
            "tournament {easy} {pond} --public {easy} --points 2 --submission {folder} --gradescope {file}"
        ));
        serde_json::from_str(&read(&scratch, "results.json")).unwrap()
    };
    let tests = json!([
        {"name": "easy", "score": 2.0, "max_score": 2.0, "status": "passed", "output": "won after 8 moves"},
        {"name": "Secret map 2", "score": 0.0, "max_score": 2.0, "status": "failed", "output": "died"},
    ]);
    assert_eq!(fields(&results("ada"), &["score", "tests"]), json!([2.0, tests]));
    let failed = results("bo");
    assert!(failed["score"] == 0.0 && failed["output"].as_str().unwrap().contains("oops"), "{failed}");
}
