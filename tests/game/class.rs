//! `tournament --class`, and its report.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Running, Scratch, command, hollow, json_lines, refusal, wait_for};

const CONNECT: &str = "import os, socket, sys, time\n\
                       link = socket.create_connection(('127.0.0.1', int(sys.argv[2])))\nlink.recv(24)\n";

/// Gives a student an `agent.py` that connects, reads a view, and goes on with that Python.
fn enrol(scratch: &Scratch, student: &str, then: &str) {
    fs::create_dir_all(scratch.path(&format!("class/{student}"))).unwrap();
    scratch.write(&format!("class/{student}/agent.py"), format!("{CONNECT}{then}"));
}

fn marking(scratch: &Scratch, more: &str) -> String {
    let (map, class, report) =
        (scratch.write("map.in", " >  g"), scratch.path("class"), scratch.path("report"));
    format!(
        "tournament {map} --class {class} --agent 'python3 agent.py' --report {report} --seconds 100 {more}"
    )
}

fn fields(game: &Value, names: &[&str]) -> Value {
    names.iter().map(|name| game[name].clone()).collect()
}

#[test]
fn a_class_is_marked_in_order_and_each_students_trouble_is_their_own() {
    let scratch = Scratch::new();
    enrol(&scratch, "s1", "print('hello', flush=True); link.send(b'FFFLLFFF'); link.makefile().read()");
    enrol(&scratch, "s2", "sys.stderr.write('noise\\n' * 99999); {}['gone']");
    enrol(&scratch, "s3", "os.kill(os.getpid(), 11)");
    enrol(&scratch, "s4", "sys.exit('no way')");
    enrol(&scratch, "s5", "link.send(b'FFF' + b'L' * 99); link.makefile().read()");
    enrol(&scratch, "s10", "def (");
    enrol(&scratch, ".git", "");
    let mut marking =
        command(&marking(&scratch, "-m 60 --jobs 2 --json --build 'python3 -m py_compile *.py'"));
    let output = marking.output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("s10 cannot be started: its build failed"));
    let games = json_lines(&String::from_utf8(output.stdout).unwrap());
    let expected = [
        (json!(["s1", "won", null]), ""),
        (json!(["s2", "quit", "crashed"]), "KeyError: 'gone'"),
        (json!(["s3", "quit", "crashed"]), "SIGSEGV"),
        (json!(["s4", "quit", "gave-up"]), "saying: no way"),
        (json!(["s5", "out-of-moves", null]), "its moves"),
        (json!(["s10", "quit", "never-started"]), "SyntaxError"),
    ];
    assert_eq!(games.len(), expected.len());
    for (game, (facts, reason)) in games.iter().zip(expected) {
        assert_eq!(fields(game, &["agent", "outcome", "failure"]), facts);
        assert!(game["reason"].as_str().unwrap().contains(reason), "{}", game["reason"]);
    }
    assert_eq!(
        fields(&games[0], &["stdout", "saw_prize", "took_prize", "explorer_moves"]),
        json!(["hello", 1, 3, 8])
    );
    assert!(games[0]["cpu_seconds"].as_f64().unwrap() > 0.0);
    assert!(games[1]["stderr"].as_str().unwrap().len() < 13_000);
    assert_eq!(fields(&games[4], &["loop_from", "loop_length"]), json!([3, 4]));

    let page = fs::read_to_string(scratch.path("report/s5/index.html")).unwrap();
    assert!(
        page.contains("after move 3, it repeats LLLL") && page.contains("<svg") && !page.contains("hello")
    );
    let actions = fs::File::open(scratch.path("report/s1/map.actions")).unwrap();
    let replay = command(&format!("bounty -s -i {}", scratch.path("report/s1/map.in")))
        .stdin(actions)
        .output()
        .unwrap();
    assert_eq!(replay.stdout, b"Game Won in 8 moves.\n");
}

#[test]
fn names_and_output_stay_text_in_the_pages() {
    let scratch = Scratch::new();
    enrol(&scratch, "<img src=x>\"", "print('</pre><script>'); sys.exit('\"><b>')");
    hollow(&marking(&scratch, ""));
    for page in ["report/index.html", "report/_img_src_x__/index.html"] {
        let page = fs::read_to_string(scratch.path(page)).unwrap();
        assert!(page.contains("&lt;img src=x&gt;"), "{page}");
        assert!(["<img", "<script", "<b>"].iter().all(|tag| !page.contains(tag)), "{page}");
    }
}

#[test]
fn what_would_spoil_the_marks_or_someones_files_is_refused_before_any_game() {
    let scratch = Scratch::new();
    enrol(&scratch, "ada", "");
    assert!(
        refusal(&marking(&scratch, "").replace("python3", "pyhton3")).contains("pyhton3 is not a program")
    );
    assert!(refusal(&marking(&scratch, "--agent true")).contains("one --agent"));
    fs::create_dir(scratch.path("report")).unwrap();
    scratch.write("report/index.html", "mine");
    assert!(refusal(&marking(&scratch, "")).contains("not a report"));
}

#[test]
fn an_interrupted_run_keeps_what_it_has_marked() {
    let scratch = Scratch::new();
    enrol(&scratch, "a", "time.sleep(999)");
    enrol(&scratch, "b", "sys.exit('done')");
    enrol(&scratch, "c", "open('began', 'w'); time.sleep(999)");
    let sheet = scratch.path("marks.csv");
    let tournament = Running::start(&mut command(&marking(&scratch, &format!("--jobs 2 --csv {sheet}"))));
    wait_for("the third game", || fs::exists(scratch.path("class/c/began")).unwrap());
    drop(tournament);
    let agents: Vec<_> =
        csv::Reader::from_path(sheet).unwrap().records().map(|row| row.unwrap()[0].to_owned()).collect();
    assert_eq!(agents, ["b"]);
    let page = fs::read_to_string(scratch.path("report/index.html")).unwrap();
    assert!(page.contains("gave up") && page.contains("not played"));
}

#[test]
fn the_java_starter_builds_and_wins_on_foot() {
    let scratch = Scratch::new();
    fs::create_dir_all(scratch.path("class/grace")).unwrap();
    fs::copy("examples/Agent.java", scratch.path("class/grace/Agent.java")).unwrap();
    let games = json_lines(&hollow(&format!(
        "tournament hunts/1-first-steps hunts/11-the-raft --class {} --build 'javac *.java' --agent 'java Agent' --seconds 100 --json",
        scratch.path("class")
    )));
    assert_eq!(
        json!([games[0]["outcome"], games[1]["failure"], games[1]["edition"]]),
        json!(["won", "gave-up", 2018])
    );
}

#[test]
fn a_missing_script_is_named_before_any_game() {
    let scratch = Scratch::new();
    enrol(&scratch, "ada", "");
    assert!(refusal(&marking(&scratch, "").replace("agent.py", "agnet.py")).contains("there is no agnet.py"));
}

#[test]
fn an_agent_that_must_be_ended_keeps_its_output_and_its_time_even_behind_a_script() {
    let scratch = Scratch::new();
    let work = "while time.process_time() < 0.3: pass\nprint('thinking')\n";
    enrol(&scratch, "ada", &format!("{work}link.send(b'FFFLLFFF'); time.sleep(999)"));
    scratch.write("class/ada/run.sh", "python3 agent.py \"$@\"; true");
    let mut marking = command(&marking(&scratch, "--json").replace("python3 agent.py", "sh run.sh"));
    let output = marking.env_remove("PYTHONUNBUFFERED").output().unwrap();
    let game = &json_lines(&String::from_utf8(output.stdout).unwrap())[0];
    assert_eq!(fields(game, &["outcome", "stdout"]), json!(["won", "thinking"]));
    assert!(game["cpu_seconds"].as_f64().unwrap() > 0.25, "{game}");
}

#[test]
fn a_packs_map_is_handed_back_with_the_pieces_that_it_uses() {
    let scratch = Scratch::new();
    enrol(&scratch, "ada", "");
    fs::create_dir(scratch.path("pack")).unwrap();
    scratch.write("pack/pack.ron", r#"Pack(name: "P", define: (hazards: [(name: "Spike", shape: ["9"])]))"#);
    scratch.write("pack/hunt.ron", r#"Board(map: [" >  g"], hand: [Spike])"#);
    hollow(&marking(&scratch, "").replace("map.in", "pack"));
    assert!(fs::read_to_string(scratch.path("report/ada/hunt.ron")).unwrap().contains(r#"name: "Spike""#));
}
