//! Making levels: in the editor, and in a text editor beside the window.

use std::fs;

use super::Desktop;
use crate::support::{Scratch, hollow, json_lines, wait_for};

#[test]
fn a_level_is_drawn_from_nothing_saved_and_won() {
    let mut desktop = Desktop::open("edit");
    for name in ["Rectangle", "cave_small"] {
        desktop.click_on(name);
        desktop.settle();
    }
    let (left, top) = desktop.cell(5, 1);
    let (right, bottom) = desktop.cell(5, 6);
    desktop.xdotool(&format!("mousemove {left} {top} mousedown 1 mousemove {right} {bottom} mouseup 1"));
    desktop.settle();
    desktop.click_on("Timmy's figure");
    desktop.settle();
    desktop.click(desktop.cell(1, 4));
    desktop.settle();
    desktop.click_on("Save");
    desktop.find("Name field, focused");
    // In a text field these are no game keys, and they count though all come within one frame.
    desktop.xdotool("key --delay 0 minus q 1 e Return");
    let file = desktop.scratch.path("dragons-hollow/levels/my-level-q1e.ron");
    wait_for("the file", || fs::exists(&file).unwrap());
    assert_eq!(
        (desktop.count("means ShiftPaint"), fs::read_to_string(&file).unwrap().matches("*    E ").count()),
        (0, 6)
    );
    assert!(hollow(&format!("run {file} --json")).ends_with("{\"outcome\":\"won\",\"turns\":4}\n"));

    let (x, y) = desktop.find("Play");
    desktop.go_to("Play", &format!("mousemove {x} {y} click 1"));
    desktop.xdotool("key space");
    desktop.find("Victory!");
    desktop.go_to("Editor", "key F5");
}

#[test]
fn unsaved_work_survives_a_crash() {
    let scratch = Scratch::new();
    let file = scratch.write("a.in", "> g\r\n\r\nnotes");
    let mut desktop = Desktop::open_in(scratch, "edit a.in");
    desktop.xdotool("key Down Return");
    desktop.settle();
    desktop.reopen("edit a.in");
    assert_eq!(fs::read_to_string(&file).unwrap(), "> g\r\n\r\nnotes");
    desktop.xdotool("key ctrl+s");
    wait_for("the save", || fs::read_to_string(&file).unwrap() == ">*g\r\n\r\nnotes");
}

#[test]
fn a_save_by_renaming_restarts_the_level_on_the_same_dice_unless_it_is_broken() {
    let scratch = Scratch::new();
    let classic = include_str!("../../../levels/classic.ron");
    let file = scratch.write("a.ron", classic);
    let desktop = Desktop::open_in(scratch, "play a.ron --record RECORD");
    let save = |text: String| fs::rename(desktop.scratch.write("a.ron~", text), &file).unwrap();
    desktop.xdotool("key period");
    let seed = json_lines(&desktop.wait_for_line("a step", |line| line["turn"] == 1))[0]["seed"].clone();

    save(classic.replace("Timmy", "Tommy"));
    desktop.find("This level cannot be opened");
    assert_eq!(json_lines(&desktop.record()).len(), 3);
    save(classic.replace("Dragon's", "Mended"));
    let header = json_lines(&desktop.wait_for_line("a restart", |line| line["turn"] == 0)).remove(0);
    assert_eq!((&header["level"], &header["seed"]), (&"Mended Hollow".into(), &seed));
}
