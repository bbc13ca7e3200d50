//! A student is told what really went wrong.

use super::*;
use crate::support::{command, refusal};

#[test]
fn a_script_that_cannot_run_says_why() {
    let scratch = Scratch::new();
    for student in ["crlf", "fine", "no-run-bit"] {
        enrol(&scratch, student, WIN);
    }
    let script = "#!/bin/sh\nexec python3 agent.py \"$@\"\n";
    put_a_program(&scratch, "class/crlf/run.sh", &script.replace('\n', "\r\n"));
    put_a_program(&scratch, "class/fine/run.sh", script);
    put(&scratch, "class/no-run-bit/run.sh", script);
    let games = mark(&scratch, "--agent ./run.sh");
    let reasons = column(&games, "reason");
    assert!(
        reasons[0].contains("CRLF") && reasons[1].is_empty() && reasons[2].contains("chmod +x"),
        "{reasons:?}"
    );
    let games = mark(&scratch, "--agent 'sh run.sh'");
    assert!(column(&games, "reason")[0].contains("CRLF") && games[2]["outcome"] == "won");
    assert!(refusal(&marking(&scratch, "--agent run.sh")).contains("write ./run.sh"));
}

#[test]
fn a_script_of_the_teachers_is_named_by_its_full_path() {
    let scratch = Scratch::new();
    enrol(&scratch, "ada", WIN);
    let script = put_a_program(&scratch, "start.sh", "#!/bin/sh\nexec python3 agent.py \"$@\"\n");
    for agent in ["./start.sh", "'sh start.sh'", "start.sh", "../../start.sh"] {
        let mut marking = command(&marking(&scratch, &format!("--agent {agent}")));
        let said = String::from_utf8(marking.current_dir(scratch.path("")).output().unwrap().stderr).unwrap();
        assert!(said.contains("name a file of the teacher's by its full path"), "{said}");
    }
    assert_eq!(column(&mark(&scratch, &format!("--agent {script}")), "outcome"), ["won"]);
}

#[test]
fn a_mistake_about_the_protocol_is_named_and_merely_sleeping_is_not_taken_for_one() {
    let scratch = Scratch::new();
    enrol(&scratch, "a", "link.send(b'L\\r\\n' * 99); link.makefile().read()");
    enrol(&scratch, "b", "link.recv(1); link.send(b'F')");
    enrol(&scratch, "c", "time.sleep(999)");
    assert_eq!(
        column(&mark(&scratch, "-m 20 --seconds 1 --jobs 3"), "reason"),
        [
            "used up its moves; it sends a newline after each move, and that counts as a move too",
            "waited for a 25th byte, but a view has 24 and no line end",
            "used up its time by doing nothing for 1 s",
        ]
    );
}

#[test]
fn a_failed_build_is_told_as_that() {
    let scratch = Scratch::new();
    enrol(&scratch, "ada", WIN);
    put(&scratch, "class/bo/agent.c", "int main() { return oops; }");
    mark(&scratch, "");
    let page = read(&scratch, "report/bo/index.html");
    assert!(page.contains("its build failed") && page.contains("oops") && !page.contains("Won"), "{page}");
    assert!(read(&scratch, "report/index.html").contains("its build failed"));
}

#[test]
fn the_text_engine_says_why_a_game_was_lost() {
    let scratch = Scratch::new();
    for (map, cause) in
        [(">~g", "the explorer drowned on move 1\n"), ("g>", "the explorer walked off the map on move 1\n")]
    {
        let (map, actions) = (scratch.write("map.in", map), scratch.write("actions", "F"));
        let output = command(&format!("bounty -s -i {map} --actions {actions}")).output().unwrap();
        assert_eq!((&output.stdout[..], &output.stderr[..]), (&b"Game Lost.\n"[..], cause.as_bytes()));
    }
}
