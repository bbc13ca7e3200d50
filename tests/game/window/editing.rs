//! Making levels: in the editor, and in a text editor beside the window.

use std::fs;

use super::Desktop;
use crate::support::{Scratch, hollow, json_lines, wait_for};

const GOLD: &str = "FFCB47";
const RECTANGLE: (i32, i32) = (123, 148);
const CAVE: (i32, i32) = (123, 410);
const TIMMY: (i32, i32) = (81, 494);
const SAVE: (i32, i32) = (1134, 44);
const NAME_FIELDS_EDGE: (i32, i32) = (900, 338);
const PLAY: (i32, i32) = (1216, 44);
const WORD_VICTORY: (i32, i32) = (961, 341);
const ERRORS_RIBBON: (i32, i32) = (402, 212);

/// The middle of a cell of a new level.
fn cell(x: i32, y: i32) -> (i32, i32) {
    (206 + x * 93 / 2, 152 + y * 93 / 2)
}

fn choose(desktop: &Desktop, (x, y): (i32, i32)) {
    desktop.click((x, y));
    desktop.wait_for_colour((x - 19, y + 12), GOLD);
}

#[test]
fn a_level_is_drawn_from_nothing_saved_and_won() {
    let mut desktop = Desktop::open("edit");
    choose(&desktop, RECTANGLE);
    choose(&desktop, CAVE);
    let ((left, top), (right, bottom)) = (cell(5, 1), cell(5, 6));
    desktop.xdotool(&format!("mousemove {left} {top} mousedown 1 mousemove {right} {bottom} mouseup 1"));
    desktop.settle();
    choose(&desktop, TIMMY);
    desktop.click(cell(1, 4));
    desktop.settle();
    desktop.click(SAVE);
    desktop.wait_for_colour(NAME_FIELDS_EDGE, GOLD);
    // In a text field these are no game keys, and they count though all come within one frame.
    desktop.xdotool("key --delay 0 minus q 1 e Return");
    let file = desktop.scratch.path("dragons-hollow/levels/my-level-q1e.ron");
    wait_for("the file", || fs::exists(&file).unwrap());
    assert_eq!(
        (desktop.count("meant Swatch"), fs::read_to_string(&file).unwrap().matches("*    E ").count()),
        (0, 6)
    );
    assert!(hollow(&format!("run {file} --json")).ends_with("{\"outcome\":\"won\",\"turns\":4}\n"));

    desktop.go_to("Play", &format!("mousemove {} {} click 1", PLAY.0, PLAY.1));
    desktop.xdotool("key space");
    desktop.wait_for_colour(WORD_VICTORY, "21B06C");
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
    let (scratch, classic) = (Scratch::new(), include_str!("../../../levels/classic.ron"));
    let file = scratch.write("a.ron", classic);
    let desktop = Desktop::open_in(scratch, "play a.ron --record RECORD");
    let save = |text: String| fs::rename(desktop.scratch.write("a.ron~", text), &file).unwrap();
    desktop.xdotool("key period");
    let seed = json_lines(&desktop.wait_for_line("a step", |line| line["turn"] == 1))[0]["seed"].clone();

    save(classic.replace("Timmy", "Tommy"));
    desktop.wait_for_colour(ERRORS_RIBBON, "74172F");
    assert_eq!(json_lines(&desktop.record()).len(), 3);
    save(classic.replace("Dragon's", "Mended"));
    let header = json_lines(&desktop.wait_for_line("a restart", |line| line["turn"] == 0)).remove(0);
    assert_eq!((&header["level"], &header["seed"]), (&"Mended Hollow".into(), &seed));
}
