//! Honest agents get the marks that they deserve, however they are written and run.

use std::process::Command;

use serde_json::json;

use super::*;
use crate::support::Running;

/// This is both C and C++.
const AGENT_IN_C: &str = r#"
#include <arpa/inet.h>
#include <stdlib.h>
#include <unistd.h>
int main(int count, char **words) {
    struct sockaddr_in engine = {AF_INET, htons(atoi(words[2])), {htonl(INADDR_LOOPBACK)}};
    int link = socket(AF_INET, SOCK_STREAM, 0);
    char view[24];
    connect(link, (struct sockaddr *)&engine, sizeof engine);
    for (const char *move = "FFFLLFFF"; *move && recv(link, view, 24, MSG_WAITALL) == 24; move++) write(link, move, 1);
}
"#;

#[test]
fn each_language_is_found_and_plays_the_same_confined_as_not() {
    let scratch = Scratch::new();
    put(&scratch, "class/c/src/Agent.C", AGENT_IN_C);
    put(&scratch, "class/cpp/main.cpp", format!("#include <vector>\n{AGENT_IN_C}"));
    let java = fs::read("examples/Agent.java").unwrap();
    put(&scratch, "class/java/hw/src/agent.java", [&b"// Zo\xEB\n"[..], &java].concat());
    put(&scratch, "class/java/hw/src/Draft.java", "not yet");
    put(&scratch, "class/make/src/agent.c", AGENT_IN_C);
    put(&scratch, "class/make/makefile", "hunter: src/agent.c\n\t$(CC) -o $@ $<\n");
    put_a_program(&scratch, "class/make/hunter", "built for another machine");
    put(&scratch, "class/python/agent.py", fs::read("examples/agent.py").unwrap());
    enrol(&scratch, "venv", "import route; link.send(route.MOVES); link.makefile().read()");
    let environment = scratch.path("class/venv/.venv");
    assert!(
        Command::new("python3")
            .args(["-m", "venv", "--without-pip", &environment])
            .status()
            .unwrap()
            .success()
    );
    let version = fs::read_dir(format!("{environment}/lib")).unwrap().next().unwrap().unwrap().path();
    fs::write(version.join("site-packages/route.py"), "MOVES = b'FFFLLFFF'").unwrap();
    put(&scratch, "maps/pond.in", " > ~g");

    let results = |flag| {
        let games = mark(&scratch, &format!("--jobs 2 --again {flag}"));
        let facts = ["agent", "outcome", "reason", "actions", "stdout", "stderr", "command"];
        games.iter().map(|game| fields(game, &facts)).collect::<Vec<_>>()
    };
    let confined = results("");
    let on_the_first_map: Vec<_> = confined.iter().step_by(2).map(|game| &game[1]).collect();
    assert_eq!(json!(on_the_first_map), json!(vec!["won"; 6]), "{confined:?}");
    assert_eq!(confined, results("--unconfined"));
}

#[test]
fn the_marks_are_the_same_beside_four_busy_loops() {
    let scratch = Scratch::new();
    let think = |seconds| format!("while time.process_time() < {seconds}: pass\n{WIN}");
    enrol(&scratch, "quick", &think(0.6));
    enrol(&scratch, "slow", &think(1.3));
    enrol(&scratch, "slow-child", &format!("if os.fork(): os.wait(); sys.exit()\n{}", think(1.3)));
    enrol(&scratch, "waiting", "time.sleep(999)");
    let outcomes = || column(&mark(&scratch, "--again --jobs 4 --seconds 1"), "outcome").join(" ");
    let expected = "won out-of-time out-of-time out-of-time";
    assert_eq!(outcomes(), expected);
    let _loops = [(); 4].map(|()| Running::start(Command::new("sh").args(["-c", "while :; do :; done"])));
    assert_eq!(outcomes(), expected);
}
