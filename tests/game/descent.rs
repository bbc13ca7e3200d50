//! `hollow descent`, with no window.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::Stdio,
};

use serde_json::Value;

use crate::support::{Scratch, command, hollow, json_lines, refusal};

/// Plays with `choose` until the last line, and returns every line.
fn converse(home: &Scratch, arguments: &str, mut choose: impl FnMut(&Value) -> String) -> Vec<Value> {
    let mut command = command(arguments);
    command.env("XDG_DATA_HOME", home.path(""));
    let mut game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = game.stdin.take().unwrap();
    let mut lines = Vec::new();
    for line in BufReader::new(game.stdout.take().unwrap()).lines() {
        let line: Value = serde_json::from_str(&line.unwrap()).unwrap();
        if line["outcome"].is_null() {
            write!(input, "{}\r\n", choose(&line)).unwrap();
        }
        lines.push(line);
    }
    assert!(game.wait().unwrap().success());
    lines
}

fn last_choice(state: &Value) -> String {
    state["choices"].as_array().unwrap().last().unwrap().as_str().unwrap().into()
}

#[test]
fn the_same_seed_and_choices_give_the_same_run_and_a_refused_choice_costs_nothing() {
    let home = Scratch::new();
    let plain = converse(&home, "descent --json --seed 5", last_choice);
    let mistakes = ["fireball:99,1".into(), "é".repeat(5_000), String::new(), "rest well".into()];
    let mut mistakes = mistakes.iter().cycle().cloned();
    let mut clumsy = converse(&home, "descent --json --seed 5", |state| match state["error"] {
        Value::Null => mistakes.next().unwrap(),
        _ => last_choice(state),
    });
    assert_eq!(clumsy.len(), 2 * plain.len() - 1);
    clumsy.retain(|state| state["error"].is_null());
    assert_eq!(clumsy, plain);
    assert_eq!(plain.last().unwrap()["outcome"], "lost");
    assert!(!Path::new(&home.path("dragons-hollow")).exists());
}

#[test]
fn the_forecasts_tell_what_each_choice_leads_to() {
    let states = converse(&Scratch::new(), "descent --json --forecasts --seed 5", |state| {
        state["choices"][0].as_str().unwrap().into()
    });
    let is_in_a_hall = |state: &&Value| state["stage"] == "hall";
    for state in states.iter().filter(is_in_a_hall) {
        assert_eq!(state["forecasts"].as_array().unwrap().len(), state["choices"].as_array().unwrap().len());
    }
    let [before, .., later] = &states[2..=5] else { unreachable!() };
    let total = |list: &Value, side: Option<&str>| -> i64 {
        let own =
            list.as_array().unwrap().iter().filter(|entry| side.is_none_or(|side| entry["side"] == side));
        own.map(|entry| entry["health"].as_i64().unwrap()).sum()
    };
    let expected = serde_json::json!({
        "health": total(&later["party"], None), "gold": later["gold"],
        "monsters": total(&later["actors"], Some("monsters")), "boss": 0,
    });
    assert_eq!((&before["forecasts"][0], &before["stop"]), (&expected, &"hall".into()));
    assert!(states.iter().any(|state| state["stage"] == "rewards" && state["forecasts"].is_null()));
}

#[test]
fn a_bots_runs_are_on_consecutive_seeds_and_add_up() {
    let results = |rest| json_lines(&hollow(&format!("descent --bot random --json {rest}"))).remove(0);
    let [both, first, second] = ["--seed 3 --runs 2", "--seed 3", "--seed 4"].map(results);
    assert_eq!((&both["runs"], &both["won"]), (&2.into(), &0.into()));
    let turns = |results: &Value| results["turns"].as_u64().unwrap();
    assert_eq!(turns(&both), turns(&first) + turns(&second));
}

#[test]
fn the_manuals_descents_are_valid_and_a_mistake_in_one_is_named() {
    let manual = include_str!("../../docs/descent-format.md");
    let examples: Vec<_> =
        manual.split("```").filter_map(|block| block.strip_prefix("ron\nDescent(")).collect();
    let folder = Scratch::new();
    for example in &examples {
        let file = folder.write("mine.ron", format!("Descent({example}"));
        assert_eq!(hollow(&format!("check {file}")), "1 level can be played.\n");
        assert_eq!(json_lines(&hollow(&format!("descent {file} --bot idle --json")))[0]["runs"], 1);
    }
    let file = folder.write("mine.ron", format!("Descent({}", examples[0]));
    assert!(refusal(&format!("descent {file} --json --rank 11")).contains("there is no rank 11"));
    folder.write("mine.ron", format!("Descent({}", examples[0].replace("Smoker]", "Smokr]")));
    assert!(refusal(&format!("descent {file} --json")).contains("did you mean `Smoker`?"));
}

#[test]
fn the_code_of_a_run_stands_for_its_descent_and_seed_in_a_file_too() {
    let (scratch, code) = (Scratch::new(), include_str!("../fixtures/run-v1.code").trim());
    let file = scratch.write("message.txt", format!("Beat this (seed and all):\r\n{code}\r\n"));
    assert_eq!(
        hollow(&format!("descent {file} --bot idle --json")),
        hollow(&format!("descent {code} --bot idle --json"))
    );
}

#[test]
fn the_content_is_listed_on_one_line_and_any_two_of_its_heroes_are_a_party() {
    let [content] = &json_lines(&hollow("descent --content --json"))[..] else {
        panic!("it is not one line")
    };
    let count = |list: &str| content[list].as_array().unwrap().len();
    assert!(count("heroes") == 6 && count("bosses") == 6 && count("cards") >= 36 && count("relics") >= 30);
    let [.., first, second] = &content["heroes"].as_array().unwrap()[..] else { unreachable!() };
    let party = format!("--party {},{}", second.as_str().unwrap(), first.as_str().unwrap());
    let states = converse(&Scratch::new(), &format!("descent --json --seed 1 {party}"), last_choice);
    assert_eq!([&states[0]["party"][0]["kind"], &states[0]["party"][1]["kind"]], [first, second]);
    assert!(states.last().unwrap()["score"].is_u64());
    assert!(refusal("descent --json --party timmy,bob").contains("no hero called \"bob\""));
}

#[test]
fn a_bot_drafts_as_it_is_told() {
    let content = json_lines(&hollow("descent --content --json")).remove(0);
    let cards_gained = |draft| {
        let results =
            json_lines(&hollow(&format!("descent --bot burner --json --runs 3 --draft {draft}"))).remove(0);
        let gained = results["gained"].as_object().unwrap().keys();
        gained.filter(|&name| content["cards"].as_array().unwrap().contains(&name.as_str().into())).count()
    };
    assert!(cards_gained("skip") == 0 && cards_gained("random") > 0);
    assert!(refusal("descent --bot idle --draft best").contains("choose from pyre, powder"));
}
