//! `bounty`, `agent` and `generate hunt`.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    process::Stdio,
};

use crate::support::{Running, Scratch, command, hollow, json_lines, refusal};

/// An engine that is listening, and its port.
pub fn engine(engine: &mut std::process::Command) -> (Running, String) {
    let mut engine = Running::start(engine.args(["-p", "0"]).stdout(Stdio::piped()).stderr(Stdio::piped()));
    let lines = BufReader::new(engine.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let port = lines.into_iter().find_map(|line| Some(line.strip_prefix("listening on port ")?.to_owned()));
    (engine, port.unwrap())
}

/// The exit status and standard output of an engine that reads its actions.
fn typed(map: &str, options: &str, actions: &[u8]) -> (Option<i32>, String) {
    let scratch = Scratch::new();
    let mut engine = command(&format!("bounty -i {} {options}", scratch.write("map.in", map)));
    let output = engine.stdin(fs::File::open(scratch.write("actions", actions)).unwrap()).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn the_engine_prints_each_board_and_the_ending() {
    let boards = "\n>g\n\naction = f\n\n >\n\naction = L\n\n ^\n\naction = L\n\n <\n\naction = F\n\n< \n\n";
    assert_eq!(typed(">g", "", b"fLLF"), (Some(0), format!("{boards}Game Won in 4 moves.\n")));
    assert_eq!(typed(">~g", "-s", b"F"), (Some(1), "Game Lost.\n".into()));
    assert_eq!(typed(">g", "-s -m 3", b"FLLF"), (Some(1), "Exceeded maximum of 3 moves.\n".into()));
    assert_eq!(typed(">g", "-s", b"FL"), (Some(1), String::new()));
}

#[test]
fn typed_actions_are_the_same_however_they_were_saved() {
    assert_eq!(typed(">g", "", "\u{feff}F L\r\nL\r\nF\r\n".as_bytes()), typed(">g", "", b"FLLF"));
}

#[test]
fn the_agent_wins_a_generated_hunt_in_the_moves_that_run_takes_and_logs_its_plans() {
    let scratch = Scratch::new();
    for kind in ["islands", "maze", "vault"] {
        let map =
            scratch.write("map.in", hollow(&format!("generate hunt --kind {kind} --seed 4 --size 25x17")));
        let (mut engine, port) = engine(&mut command(&format!("bounty -s -i {map}")));
        let agent = command(&format!("agent -p {port}")).current_dir(scratch.path("")).output().unwrap();
        assert_eq!((agent.status.code(), engine.exit_code()), (Some(0), Some(0)));

        let turns = &json_lines(&hollow(&format!("run {map} --json"))).pop().unwrap()["turns"];
        let printed = std::io::read_to_string(engine.0.stdout.take().unwrap()).unwrap();
        assert_eq!(printed, format!("Game Won in {turns} moves.\n"));
        let log = fs::read_to_string(scratch.path("agent.log")).unwrap();
        assert!(
            log.starts_with("Move 1: I ") && log.contains("taking it home.\nBag: ") && log.contains('H'),
            "{log}"
        );
    }
}

#[test]
fn the_agent_says_why_it_gives_up() {
    let scratch = Scratch::new();
    let (mut engine, port) = engine(&mut command(&format!("bounty -i {}", scratch.write("map.in", ">Tg"))));
    let agent = command(&format!("agent -p {port} --log {}", scratch.path("log"))).output().unwrap();
    assert_eq!((agent.status.code(), engine.exit_code()), (Some(1), Some(1)));
    assert!(String::from_utf8(agent.stderr).unwrap().contains("my tools cannot"));
    assert!(fs::read_to_string(scratch.path("log")).unwrap().contains("I give up"));
}

#[test]
fn a_port_in_use_and_nobody_listening_are_named() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    assert!(refusal(&format!("bounty -i hunts/1-first-steps -p {port}")).contains("in use"));
    // A connected socket holds its port, and no one listens there.
    let holder = std::net::TcpStream::connect(("127.0.0.1", port)).unwrap();
    assert!(
        refusal(&format!("agent -p {}", holder.local_addr().unwrap().port())).contains("nobody is listening")
    );
}

#[test]
fn the_agent_names_a_view_that_is_cut_or_foreign() {
    for (sent, cause) in [(&b"~~~~~"[..], "mid-view, after 5 of 24"), (&[0x1b; 24], "holds '\\x1b'")] {
        let scratch = Scratch::new();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let arguments =
            format!("agent -p {} --log {}", listener.local_addr().unwrap().port(), scratch.path("log"));
        let agent = std::thread::spawn(move || refusal(&arguments));
        listener.accept().unwrap().0.write_all(sent).unwrap();
        let error = agent.join().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_agents_bytes_all_count_as_moves_but_never_reach_the_terminal() {
    let (mut engine, port) = engine(&mut command("bounty -i hunts/1-first-steps -m 2"));
    let mut link = std::net::TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
    link.write_all(b"\x1b\x9b").unwrap();
    assert_eq!(link.read_to_end(&mut Vec::new()).unwrap(), 48);
    let printed = std::io::read_to_string(engine.0.stdout.take().unwrap()).unwrap();
    assert_eq!(printed.matches("action = ?\n").count(), 2, "{printed}");
}

#[test]
fn a_hunt_needs_an_explorer_and_a_size_within_the_limits() {
    assert!(refusal("bounty -i classic").contains("has no explorer"));
    for size in ["81x20", "20x10", "20", "ax9"] {
        assert!(refusal(&format!("generate hunt --size {size}")).contains("from 11x11 to 80x80"));
    }
}

#[test]
fn solve_gives_a_hunts_fewest_moves_and_the_engine_agrees() {
    let answer = &json_lines(&hollow("solve hunts/12-empty-hands --json"))[0];
    assert!(
        answer["proved"] == true && answer["moves"].as_u64() < answer["explorer_moves"].as_u64(),
        "{answer}"
    );
    let scratch = Scratch::new();
    let actions = scratch.write("actions", answer["actions"].as_str().unwrap());
    let replay = hollow(&format!("bounty -s -i hunts/12-empty-hands --actions {actions}"));
    assert_eq!(replay, format!("Game Won in {} moves.\n", answer["moves"]));
    let map = scratch.write("a.in", ">aT~~gT");
    for (flags, code, said) in [("", 1, "cannot be won"), ("--edition 2017", 0, "and no fewer")] {
        let output = command(&format!("solve {map} {flags}")).output().unwrap();
        assert!(
            output.status.code() == Some(code) && String::from_utf8(output.stdout).unwrap().contains(said)
        );
    }
}
