//! `tournament`, and the example agent.

use std::{fs, path::Path};

use serde_json::json;

use crate::support::{HOLLOW, Running, Scratch, command, hollow, json_lines, refusal, wait_for};

/// A command that connects, reads a view, and goes on with that Python.
fn python(scratch: &Scratch, name: &str, then: &str) -> String {
    let connect =
        "import socket, sys, time\nlink = socket.create_connection(('127.0.0.1', int(sys.argv[2])))";
    format!("python3 {}", scratch.write(name, format!("{connect}\nlink.recv(24)\n{then}")))
}

fn flags(agents: &[String]) -> String {
    agents.iter().map(|agent| format!(" --agent {}", shlex::try_quote(agent).unwrap())).collect()
}

#[test]
fn each_way_of_losing_is_named_and_the_rest_goes_on() {
    let scratch = Scratch::new();
    let agents = [
        python(&scratch, "swimmer.py", "link.send(b'lf'); time.sleep(99)"),
        python(&scratch, "dancer.py", "link.send(b'R\\n' * 9); time.sleep(99)"),
        python(&scratch, "crasher.py", "1 / 0"),
        "false".into(),
        scratch.path("absent"),
        format!("{HOLLOW} agent --log {}", scratch.path("log")),
    ];
    let map = scratch.write("map.in", "~~\n>g");
    let games =
        json_lines(&hollow(&format!("tournament {map} -m 5 --seconds 100 --json {}", flags(&agents))));
    let expected = [
        ("died", "LF", "drowned"),
        ("out-of-moves", "R?R?R", "its moves"),
        ("quit", "", "ZeroDivisionError"),
        ("quit", "", "without connecting"),
        ("quit", "", "could not be started"),
        ("won", "FLLF", ""),
    ];
    assert_eq!(games.len(), expected.len());
    for ((game, agent), (outcome, actions, reason)) in games.iter().zip(&agents).zip(expected) {
        let fields = ["agent", "map", "outcome", "actions", "moves"].map(|field| &game[field]);
        assert_eq!(json!(fields), json!([agent, map, outcome, actions, actions.len()]));
        assert!(game["reason"].as_str().unwrap().contains(reason), "{game}");
    }
}

#[test]
fn an_agent_that_hangs_is_ended_with_all_that_it_started() {
    let scratch = Scratch::new();
    let idler = scratch.write("idler.sh", format!("sleep 999 & echo $! > {}; wait", scratch.path("pid")));
    let agents = [format!("sh {idler}"), python(&scratch, "sleeper.py", "time.sleep(999)")];
    let games =
        json_lines(&hollow(&format!("tournament hunts/1-first-steps --seconds 2 --json {}", flags(&agents))));
    assert_eq!(json!([games[0]["outcome"], games[1]["outcome"]]), json!(["out-of-time", "out-of-time"]));
    let process = Path::new("/proc").join(fs::read_to_string(scratch.path("pid")).unwrap().trim());
    wait_for("the agent's child to end", || fs::read(process.join("cmdline")).unwrap_or_default().is_empty());
}

#[test]
fn the_example_agent_wins_on_foot_and_ranks_below_the_explorer() {
    let scratch = Scratch::new();
    let agents =
        ["python3 examples/agent.py".into(), format!("{HOLLOW} agent --log {}", scratch.path("log"))];
    let maps = "hunts/1-first-steps hunts/2-the-woodcutter";
    let table = hollow(&format!("tournament {maps} --seconds 100 {}", flags(&agents)));
    let ranks: Vec<Vec<_>> =
        table.lines().rev().take(2).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!((&ranks[1][..4], ranks[1][5]), (&["1", "2", "of", "2"][..], HOLLOW), "{table}");
    assert_eq!((&ranks[0][..4], ranks[0][5]), (&["2", "1", "of", "2"][..], "python3"), "{table}");
    assert!(table.contains("saying: I cannot walk to the gold."), "{table}");
}

#[test]
fn a_games_actions_replay_it() {
    let scratch = Scratch::new();
    let agent = [format!("{HOLLOW} agent --log {}", scratch.path("log"))];
    let games = json_lines(&hollow(&format!("tournament hunts --seconds 100 --json {}", flags(&agent))));
    assert!(games.len() >= 8);
    for game in games {
        let actions = fs::File::open(scratch.write("actions", game["actions"].as_str().unwrap())).unwrap();
        let replay = command(&format!("bounty -s -i {}", game["map"])).stdin(actions).output().unwrap();
        let ending = match game["outcome"].as_str().unwrap() {
            "won" => format!("Game Won in {} moves.\n", game["moves"]),
            "quit" => String::new(),
            _ => "Game Lost.\n".into(),
        };
        assert_eq!(String::from_utf8(replay.stdout).unwrap(), ending);
    }
}

#[test]
fn names_stay_text_in_the_csv() {
    let scratch = Scratch::new();
    let map = scratch.write("map.in", ">g");
    let sheet = scratch.path("marks.csv");
    hollow(&format!(
        "tournament {map} --csv {sheet} {} --agent true",
        flags(&["=SUM(1,2) \"x\"".into(), "-\u{1b}".into()]).replace("--agent ", "--agent=")
    ));
    let mut rows = csv::Reader::from_path(sheet).unwrap();
    let first_columns: Vec<_> = rows.headers().unwrap().iter().take(6).collect();
    assert_eq!(first_columns, ["agent", "map", "outcome", "moves", "reason", "actions"]);
    let names: Vec<_> = rows.records().map(|row| row.unwrap()[0].to_owned()).collect();
    assert_eq!(names, ["'=SUM(1,2) \"x\"", "'-\u{fffd}", "true"]);
}

#[test]
fn bad_maps_are_refused_before_any_game() {
    let scratch = Scratch::new();
    assert!(
        refusal(&format!("tournament --agent true {}", scratch.path(""))).contains("no .in or .ron file")
    );
    scratch.write("a.in", ">g");
    scratch.write("b.in", ">x");
    assert!(refusal(&format!("tournament --agent true {}", scratch.path(""))).contains("b.in:1:2"));
}

#[test]
fn a_macs_litter_is_passed_over_and_a_broken_link_is_named() {
    let scratch = Scratch::new();
    scratch.write("s1.in", ">g");
    scratch.write("._s1.in", b"\0\x05\x16\x07\xff");
    std::os::unix::fs::symlink("gone", scratch.path("s2.in")).unwrap();
    let output = command(&format!("tournament --agent true --json {}", scratch.path(""))).output().unwrap();
    let (games, told) =
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert_eq!((output.status.code(), json_lines(&games).len()), (Some(0), 1));
    assert!(told.contains("s2.in: it is a link to gone"), "{told}");
    assert!(refusal(&format!("check {}", scratch.path(""))).contains("1 of 2 levels cannot be played"));
}

#[test]
fn ending_a_tournament_ends_its_agent() {
    let scratch = Scratch::new();
    let idler = scratch.write("idler.sh", format!("echo $$ > {}; exec sleep 999", scratch.path("pid")));
    let flags = flags(&[format!("sh {idler}")]);
    let tournament = Running::start(&mut command(&format!("tournament hunts --seconds 999 {flags}")));
    let pid = || fs::read_to_string(scratch.path("pid")).unwrap_or_default();
    wait_for("the agent to start", || pid().ends_with('\n'));
    drop(tournament);
    let process = Path::new("/proc").join(pid().trim());
    wait_for("the agent to end", || fs::read(process.join("cmdline")).unwrap_or_default().is_empty());
}
