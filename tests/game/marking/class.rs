//! `tournament --class`, and its report.

use std::fs;

use serde_json::json;

use super::*;
use crate::support::{command, refusal};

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
    let mut marking = command(&marking(
        &scratch,
        &format!(
            "-m 60 --jobs 2 --json --build 'python3 -m py_compile *.py' --public {}",
            scratch.path("maps")
        ),
    ));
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
    let replay = format!("bounty -s -i {0}.in --actions {0}.actions", scratch.path("report/s1/map"));
    assert_eq!(hollow(&replay), "Game Won in 8 moves.\n");
}

#[test]
fn names_and_output_stay_text_in_the_pages() {
    let scratch = Scratch::new();
    enrol(&scratch, "<img src=x>\"", "print('</pre><script>'); sys.exit('\"><b>')");
    hollow(&marking(&scratch, ""));
    for page in [
        "report/index.html",
        "report/_img_src_x__/index.html",
        "report/for-the-teacher/_img_src_x__/index.html",
    ] {
        let page = fs::read_to_string(scratch.path(page)).unwrap();
        assert!(page.contains("&lt;img src=x&gt;"), "{page}");
        assert!(["<img", "<script", "<b>"].iter().all(|tag| !page.contains(tag)), "{page}");
    }
}

#[test]
fn what_would_spoil_the_marks_or_someones_files_is_refused_before_any_game() {
    let scratch = Scratch::new();
    enrol(&scratch, "ada", "");
    assert!(refusal(&marking(&scratch, "--agent true --agent false")).contains("one --agent"));
    assert!(
        refusal(&marking(&scratch, "--student grace")).contains("no student in the class is called grace")
    );
    assert!(refusal(&marking(&scratch, "--public map.in")).contains("none of the maps"));
    assert!(refusal(&marking(&scratch, "--agent 'pyhton3 agent.py'")).contains("pyhton3 is not a program"));
    assert!(refusal(&marking(&scratch, "--agent 'python3 agnet.py'")).contains("there is no agnet.py"));
    fs::remove_dir_all(scratch.path("report")).unwrap();
    fs::create_dir(scratch.path("report")).unwrap();
    scratch.write("report/index.html", "mine");
    assert!(refusal(&marking(&scratch, "")).contains("not a report"));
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
fn an_agent_that_must_be_ended_keeps_its_output_and_its_time_even_behind_a_script() {
    let scratch = Scratch::new();
    let work = "while time.process_time() < 0.3: pass\nprint('thinking')\n";
    enrol(&scratch, "ada", &format!("{work}link.send(b'FFFLLFFF'); time.sleep(999)"));
    scratch.write("class/ada/run.sh", "python3 agent.py \"$@\"; true");
    for confinement in ["", "--unconfined"] {
        let mut marking =
            command(&marking(&scratch, &format!("--json --again --agent 'sh run.sh' {confinement}")));
        let output = marking.env_remove("PYTHONUNBUFFERED").output().unwrap();
        let game = &json_lines(&String::from_utf8(output.stdout).unwrap())[0];
        assert_eq!(fields(game, &["outcome", "stdout"]), json!(["won", "thinking"]));
        assert!(game["cpu_seconds"].as_f64().unwrap() > 0.25, "{game}");
    }
}

#[test]
fn a_packs_map_is_handed_back_with_the_pieces_that_it_uses() {
    let scratch = Scratch::new();
    enrol(&scratch, "ada", WIN);
    fs::create_dir(scratch.path("pack")).unwrap();
    scratch.write("pack/pack.ron", r#"Pack(name: "P", define: (hazards: [(name: "Spike", shape: ["9"])]))"#);
    scratch.write("pack/hunt.ron", r#"Board(map: [" >  g"], hand: [Spike])"#);
    hollow(&marking(&scratch, &format!("{0} --public {0}", scratch.path("pack"))));
    assert!(fs::read_to_string(scratch.path("report/ada/hunt.ron")).unwrap().contains(r#"name: "Spike""#));
}

#[test]
fn whatever_is_in_the_class_folder_has_a_row() {
    let scratch = Scratch::new();
    let agent = format!("{CONNECT}{WIN}");
    let inner =
        fs::read(put_a_zip(&scratch, "inner.zip", &[("hw3\\SRC\\Agent.py", agent.as_bytes())])).unwrap();
    put(&scratch, "class/Ada B_11_assignsubmission_file_/hw3.ZIP", &inner);
    put(&scratch, "class/Ada B_11_assignsubmission_onlinetext_/onlinetext.html", "");
    put(&scratch, "class/Bo C_12_assignsubmission_file_agent.py", "import part, socket");
    put(&scratch, "class/Bo C_12_assignsubmission_file_part.py", &agent);
    put(&scratch, "class/cy.py", &agent);
    put_a_zip(
        &scratch,
        "class/di.zip",
        &[("hw3.zip", &inner), ("../../escaped", b""), ("__MACOSX/._a.py", b"")],
    );
    put(&scratch, "class/di/notes.pdf", "");
    put(&scratch, "class/ed.zip", "not a zip");
    put(&scratch, "class/.DS_Store", "");
    let expected = [
        ("Ada B_11_assignsubmission_file_", "python3 ./Agent.py in hw3/hw3/SRC", ""),
        ("Bo C_12_assignsubmission_file_", "python3 ./agent.py", ""),
        ("cy", "python3 ./cy.py", ""),
        ("di", "", "among notes.pdf"),
        ("di.zip", "python3 ./Agent.py in di/hw3/hw3/SRC", ""),
        ("ed", "", "ed.zip cannot be unzipped"),
    ];
    let games = mark(&scratch, "");
    assert_eq!(games.len(), expected.len());
    for (game, (name, command, reason)) in games.iter().zip(expected) {
        assert_eq!(fields(game, &["agent", "command"]), json!([name, command]));
        assert_eq!(game["outcome"] == "won", reason.is_empty(), "{game}");
        assert!(game["reason"].as_str().unwrap().contains(reason), "{game}");
    }
    assert!(read(&scratch, "report/cy/index.html").contains("python3 ./cy.py"));
}

#[test]
fn a_class_may_be_the_zip_that_moodle_hands_over() {
    let scratch = Scratch::new();
    let agent = format!("{CONNECT}{WIN}");
    put_a_zip(&scratch, "class", &[("Ada_1_assignsubmission_file_/hw3/agent.py", agent.as_bytes())]);
    assert_eq!(column(&mark(&scratch, "--agent 'python3 agent.py'"), "outcome"), ["won"]);
}
