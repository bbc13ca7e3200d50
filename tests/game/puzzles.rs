//! `solve`, `generate puzzle` and `odds --map`.

use serde_json::{Value, json};

use crate::{
    peers::Peer,
    support::{Scratch, command, hollow, json_lines, refusal},
};

fn outcome(level: &str, placements: &Value) -> Value {
    let flag = |placement: &Value| format!(" --place {}", placement.as_str().unwrap());
    let flags: String = placements.as_array().unwrap().iter().map(flag).collect();
    json_lines(&hollow(&format!("run {level} --json{flags}"))).pop().unwrap()["outcome"].take()
}

fn assert_needs_its_answer(level: &str) {
    let answer = json_lines(&hollow(&format!("solve {level} --json"))).remove(0);
    assert_eq!(answer["proved"], true, "{level}");
    assert_eq!(
        [outcome(level, &json!([])), outcome(level, &answer["placements"])],
        ["lost", "won"],
        "{level}"
    );
}

#[test]
fn each_of_the_campaign_is_lost_unaided_and_won_by_running_its_answer() {
    let files: Vec<_> = std::fs::read_dir("levels/campaign").unwrap().flatten().collect();
    assert_eq!(files.len(), 36);
    files.iter().for_each(|file| assert_needs_its_answer(file.path().to_str().unwrap()));
}

#[test]
fn a_generated_puzzle_is_too() {
    let scratch = Scratch::new();
    let puzzle = hollow("generate puzzle --seed 5 --par 2 --size 9x6");
    assert_needs_its_answer(&scratch.write("a.ron", puzzle));
    assert!(refusal("generate puzzle --size 99x6").contains("from 8x6 to 16x10"));
}

#[test]
fn solve_prints_every_answer_and_owns_up_to_its_bound() {
    let solve = "solve tests/fixtures/bodyguard.ron --all --json";
    let placements = ["fireball:2,1", "fireball:3,3"];
    assert_eq!(
        json_lines(&hollow(solve)),
        [json!({"solvable": true, "par": 2, "proved": true, "placements": placements, "complete": true})]
    );
    let cut_short = command(&format!("{solve} --effort 50")).output().unwrap();
    let line = json_lines(str::from_utf8(&cut_short.stdout).unwrap()).remove(0);
    assert_eq!(json!([cut_short.status.code(), line["solvable"], line["proved"]]), json!([1, false, false]));
    assert!(str::from_utf8(&cut_short.stderr).unwrap().contains("nothing is proved"));
}

#[test]
fn the_odds_map_is_the_odds_of_each_placement() {
    let map = json_lines(&hollow("odds classic --map arrow-wall --games 60 --seed 9 --json"));
    assert_eq!(map.len(), 26);
    for line in map.iter().step_by(5) {
        let alone = format!("odds classic --games 60 --seed 9 --json --place {}", line["place"]);
        assert_eq!(json_lines(&hollow(&alone))[0]["won"], line["won"]);
    }
    assert!(refusal("odds classic --map rolling-fireball").contains("not in the hand"));
}

#[test]
fn a_long_search_says_that_it_is_still_at_work() {
    let mut solver =
        Peer::start(&mut command("solve tests/fixtures/faults/silent-check.ron --effort 999999999999"));
    assert_eq!(solver.logged("still "), "searching...");
}
