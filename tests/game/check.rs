//! `check`

use crate::support::{Scratch, command, hollow, refusal};

#[test]
fn the_built_in_levels_have_no_error_and_no_warning() {
    assert!(hollow("check levels").ends_with(" levels can be played.\n"));
}

#[test]
fn every_broken_file_in_a_folder_is_named_with_its_place() {
    let scratch = Scratch::new();
    scratch.write("good.IN", "> g");
    scratch.write("a.ron", "Board(\n  mpa: [],\n)");
    scratch.write("б.in", ">g\n ?");
    let told = refusal(&format!("check {}", scratch.path("")));
    for part in ["a.ron:2:3", "б.in:2:2", "2 of 3 levels cannot be played"] {
        assert!(told.contains(part), "{told}");
    }
}

#[test]
fn a_wrong_par_and_a_goal_out_of_reach_are_warnings() {
    let scratch = Scratch::new();
    scratch.write("a.ron", include_str!("../fixtures/bodyguard.ron").replace("seed: 1", "seed: 1, par: 1"));
    scratch.write("b.in", ">*g");
    let output = command(&format!("check {}", scratch.path(""))).output().unwrap();
    let told = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && told.matches("warning").count() == 2, "{told}");
    assert!(told.contains("par") && told.contains("reach"), "{told}");
}

#[test]
fn a_search_that_runs_out_says_that_the_answer_is_not_known() {
    let told = |name: &str| {
        let output = command(&format!("check tests/fixtures/faults/{name}")).output().unwrap();
        assert!(output.status.success(), "{name}");
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(told("silent-check.ron").contains("the par could not be checked"));
    assert!(!told("dynamite-grid.ron").contains("no hero can"));
    assert!(!told("false-warning.in").contains("warning:"));
}

#[test]
fn a_bare_word_is_no_duel() {
    assert!(refusal("check tests/fixtures/faults/bare-word.ron").contains("bare-word.ron:1:47"));
}
