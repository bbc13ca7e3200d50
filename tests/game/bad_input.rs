//! Bad input gets its cause and exit status 2.

use crate::support::{Scratch, refusal};

#[test]
fn a_bad_placement_says_why() {
    for (placements, cause) in [
        ("fireball:40,3", "off the map"),
        ("arrow-wall:-1", "off the map"),
        ("fireball:2147483647,0", "off the map"),
        ("fireball:0,3", "in a wall"),
        ("arrow-wall:0", "in a wall"),
        ("rolling-fireball:5,3", "not in the hand"),
        ("fireball:5,3 --place fireball:6,3@900", "not in the hand"),
        ("fireball:5", "fireball:X,Y"),
        ("fireball:5,3@0", "a turn, from 1"),
    ] {
        for command in ["run", "odds"] {
            let error = refusal(&format!("{command} classic --place {placements}"));
            assert!(error.contains(cause), "{placements}: {error}");
        }
    }
}

#[test]
fn a_missing_malformed_or_impossible_level_says_why() {
    let scratch = Scratch::new();
    let walled = r#"Board(map: ["*E"], cast: [(kind: Timmy, at: (0, 0))])"#;
    for (level, cause) in [
        ("clasic".into(), "did you mean `classic`?"),
        (scratch.path("absent.ron"), "No such file"),
        (scratch.write("cut.ron", "Board(\n  map: ["), "cut.ron:2:"),
        (scratch.write("walled.ron", walled), "in a wall"),
        (scratch.write("huge.ron", " ".repeat(3 << 20)), "too large"),
    ] {
        for command in ["run", "odds"].into_iter().chain(cfg!(feature = "window").then_some("play")) {
            let error = refusal(&format!("{command} {level}"));
            assert!(error.contains(cause), "{command} {level}: {error}");
        }
    }
    assert!(refusal(&format!("run {}", scratch.path(""))).contains("name one of its levels"));
}

#[test]
fn with_no_display_the_window_commands_name_those_that_need_none() {
    for command in ["", "play classic"] {
        let error = refusal(command);
        assert!(
            error.contains("no display") && error.contains("run, odds") && !error.contains("panic"),
            "{error}"
        );
    }
}

#[cfg(feature = "window")]
#[test]
fn a_record_is_not_touched_unless_the_window_opens() {
    let scratch = Scratch::new();
    let record = scratch.write("game.jsonl", "an earlier game");
    refusal(&format!("play classic --record {record}"));
    assert_eq!(std::fs::read_to_string(record).unwrap(), "an earlier game");
    assert!(refusal(&format!("play classic --record {}", scratch.path("no/game"))).contains("cannot record"));
}
