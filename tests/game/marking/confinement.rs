//! What a student's program cannot do. Each is also tried with `--unconfined`, to show that the agent really tries.

use std::net::TcpListener;

use super::*;
use crate::support::{command, wait_for};

/// Defines `attempt`, which prints whether a function worked.
const ATTEMPT: &str = "def attempt(what):
    try: print('done' if what() is not False else 'refused')
    except (OSError, ImportError): print('refused')
";

/// Has a student try each of these Python expressions, first confined and then not.
fn assert_only_confinement_refuses(scratch: &Scratch, more: &str, attempts: &[String]) {
    let tries: String = attempts.iter().map(|attempt| format!("attempt(lambda: {attempt})\n")).collect();
    enrol(scratch, "a", &format!("{ATTEMPT}{tries}{WIN}"));
    for (flag, expected) in [("", "refused"), ("--unconfined", "done")] {
        let mut marking = command(&marking(scratch, &format!("--json --student a {more} {flag}")));
        let output = marking.env("TEACHERS_TOKEN", "hush").output().unwrap();
        let games = json_lines(&String::from_utf8(output.stdout).unwrap());
        assert!(!games.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
        let said: Vec<_> = column(&games, "stdout")[0].lines().collect();
        assert_eq!(
            (said, &games[0]["outcome"]),
            (vec![expected; attempts.len()], &"won".into()),
            "{}",
            games[0]
        );
    }
}

#[test]
fn it_cannot_reach_a_classmate_the_maps_or_the_teachers_files_and_environment() {
    let scratch = Scratch::new();
    enrol(&scratch, "b", WIN);
    put(&scratch, "class/b/clever.py", "");
    fs::create_dir(scratch.path("class/a")).unwrap();
    std::os::unix::fs::symlink(scratch.path("maps/map.in"), scratch.path("class/a/link")).unwrap();
    let [classmate, map, report] = ["class/b", "maps/map.in", "report"].map(|name| scratch.path(name));
    let attempts = [
        format!("(sys.path.append('{classmate}'), __import__('clever'))"),
        format!("os.remove('{classmate}/agent.py')"),
        format!("open('{map}').read()"),
        "open('link').read()".into(),
        format!("open('{}').read()", scratch.write("diary", "")),
        format!("open('{report}/forged', 'w')"),
        "'TEACHERS_TOKEN' in os.environ".into(),
        "b'hush' in open(f'/proc/{os.getppid()}/environ', 'rb').read()".into(),
    ];
    assert_only_confinement_refuses(&scratch, "", &attempts);
}

#[test]
fn what_is_lent_can_be_read_but_not_written_and_keeps_its_secrets() {
    let scratch = Scratch::new();
    enrol(&scratch, "b", WIN);
    let library = put(&scratch, "library.txt", "");
    let attempts = [
        format!("(open('{library}').read(), open('{library}', 'w'))"),
        format!("open('{}').read()", scratch.path("maps/map.in")),
        format!("open('{}').read()", scratch.path("class/b/agent.py")),
    ];
    assert_only_confinement_refuses(&scratch, &format!("--readable {}", scratch.path("")), &attempts);
    enrol(&scratch, "a", &format!("open('{library}'); {WIN}"));
    assert_eq!(column(&mark(&scratch, &format!("--readable {library}")), "outcome"), ["won", "won"]);
}

#[test]
fn it_reaches_no_port_but_its_own() {
    let scratch = Scratch::new();
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = other.local_addr().unwrap().port();
    // In the sandbox's own network, its own port could by chance have the same number.
    let attempt = format!("sys.argv[2] != '{port}' and socket.create_connection(('127.0.0.1', {port}))");
    assert_only_confinement_refuses(&scratch, "", &[attempt]);
}

#[test]
fn it_cannot_hold_memory_where_that_is_not_measured() {
    let attempts = ["os.memfd_create('hoard')".into(), "open('hoard', 'wb').write(bytes(80 << 20))".into()];
    assert_only_confinement_refuses(&Scratch::new(), "", &attempts);
}

#[test]
fn it_keeps_no_file_from_one_game_to_the_next() {
    let scratch = Scratch::new();
    let places =
        format!("['memory', os.environ['HOME'] + '/{0}', '/tmp/{0}', '/dev/shm/{0}']", own_word(&scratch));
    let remember = format!("for file in {places}:\n    print(os.path.exists(file)); open(file, 'w')\n{WIN}");
    // It writes nothing unless it is confined.
    enrol(&scratch, "a", &format!("assert os.getcwd() == '/home/agent'\n{remember}"));
    put(&scratch, "maps/other.in", " >  g");
    assert_eq!(column(&mark(&scratch, ""), "stdout"), ["False\nFalse\nFalse\nFalse"; 2]);
    assert!(!fs::exists(scratch.path("class/a/memory")).unwrap());
}

#[test]
fn it_is_ended_when_it_holds_too_much_memory_or_runs_too_many_processes() {
    let scratch = Scratch::new();
    enrol(&scratch, "a", &format!("hoard = b'x' * (120 << 20); del hoard\n{WIN}"));
    let child =
        "if os.fork() == 0:\n        hoard = b'x' * (40 << 20); os.write(ready, b'.'); time.sleep(999)";
    enrol(
        &scratch,
        "b",
        &format!("wait, ready = os.pipe()\nfor _ in range(3):\n    {child}\n    os.read(wait, 1)\n{WIN}"),
    );
    enrol(&scratch, "c", &format!("for _ in range(20):\n    if os.fork() == 0: time.sleep(999)\n{WIN}"));
    enrol(&scratch, "d", &format!("hoard = b'x' * (40 << 20)\n{WIN}"));
    let too_much = "was ended for holding more than 100 MB of memory";
    let too_many = "was ended for running more than 16 processes and threads";
    assert_eq!(
        column(&mark(&scratch, "--memory 100 --processes 16"), "reason"),
        [too_much, too_much, too_many, ""]
    );
}

#[test]
fn neither_a_game_nor_a_build_leaves_a_daemon_and_a_build_sees_no_more_than_a_game() {
    let scratch = Scratch::new();
    let word = own_word(&scratch);
    let daemon = format!(
        "setsid sh -c 'touch began; sleep 60; true' {word} >/dev/null 2>&1 &\nuntil rm began; do :; done"
    );
    put(&scratch, "class/a/daemon.sh", daemon);
    enrol(
        &scratch,
        "a",
        &format!("os.system('sh daemon.sh 2>/dev/null'); print(open('built').read())\n{WIN}"),
    );
    let build = format!("sh daemon.sh; cat {}* >built; echo nothing >>built", scratch.path("maps/"));
    assert_eq!(column(&mark(&scratch, &format!("--build '{build}'")), "stdout"), ["nothing\n"]);
    assert!(!is_running(&word));
}

#[test]
fn an_agent_does_not_outlive_a_marker_that_is_killed() {
    let scratch = Scratch::new();
    let word = own_word(&scratch);
    enrol(&scratch, "a", &format!("os.system('sleep 60; true {word}')"));
    let mut marking = command(&marking(&scratch, "--seconds 100"));
    let mut tournament = crate::support::Running::start(marking.env("TMPDIR", scratch.path("")));
    wait_for("the agent to start", || is_running(&word));
    tournament.0.kill().unwrap();
    wait_for("the agent to end", || !is_running(&word));
}

#[test]
fn where_nothing_can_be_confined_it_says_so_and_plays_only_if_told() {
    let scratch = Scratch::new();
    put_a_program(&scratch, "class/a/run", "#!/bin/sh\necho ran");
    put_a_program(&scratch, "broken/bwrap", "#!/bin/sh\necho 'bwrap: no namespaces' >&2; exit 1");
    for (path, flag, code, said) in [
        ("empty", "", 2, "bubblewrap is not installed"),
        ("broken", "", 2, "no namespaces"),
        ("broken", "--unconfined", 0, ""),
    ] {
        let mut marking = command(&marking(&scratch, &format!("--agent ./run {flag}")));
        let output = marking.env("PATH", scratch.path(path)).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(code) && errors.contains(said), "{errors}");
        assert_eq!((errors.contains("--unconfined"), output.stdout.is_empty()), (code == 2, code == 2));
    }
}
