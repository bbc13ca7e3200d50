mod arranging;
mod descents;
mod keeping;
mod making;
mod pieces;

use std::fs;

use bevy::prelude::*;

use super::{
    EditedLevel, EditorFocus, Inspector, Tools, inspector::InspectorAction, prompt::Prompt, rows::rows,
};
use crate::window::{EditTarget, Opening, platform::FileChanged, state::Screen, testing::TestWindow};

const MAP: &str = ">    \n     \n    g\n";
const LEVEL: &str = r#"Board(map: ["     E", "     E"], cast: [(kind: Timmy, at: (0, 0))],
    spawners: [(kinds: [Dorc, Borc], chance: 0.5, at: (4, 1))])"#;

fn text(window: &mut TestWindow) -> String {
    window.single::<EditedLevel>().source().text().into()
}

fn focus(window: &TestWindow) -> EditorFocus {
    **window.resource::<State<EditorFocus>>()
}

/// Gives the inspector the keys, on the row with this label, and returns that row's value.
fn highlight(window: &mut TestWindow, label: &str) -> String {
    let world = window.world_mut();
    let (edited, tools) = world.query::<(&EditedLevel, &Tools)>().single(world).unwrap();
    let (place, row) =
        rows(edited, tools).into_iter().enumerate().find(|(_, row)| row.label.trim() == label).expect(label);
    world.trigger(InspectorAction::Highlight(place));
    window.frame();
    row.value
}

#[test]
fn each_tool_draws_its_shape_and_one_undo_takes_it_all_back() {
    for (tool, expected) in [
        ("Digit1", ">*   \n  ** \n    g\n"),
        ("Digit2", ">*   \n  ** \n    g\n"),
        ("Digit3", ">*** \n *** \n    g\n"),
        ("Digit4", ">****\n*****\n****g\n"),
    ] {
        let mut window = TestWindow::editing("a.in", MAP);
        window.press(tool);
        window.drag((1, 0), (3, 1));
        let drawn = text(&mut window);
        assert_eq!(drawn, expected, "{tool}");
        window.press("ControlLeft+KeyZ");
        assert_eq!(text(&mut window), MAP, "{tool}");
        window.press("ControlLeft+KeyY");
        assert_eq!(text(&mut window), drawn, "{tool}");
    }
}

#[test]
fn the_picker_takes_up_a_paint_and_a_second_start_moves_the_first() {
    let mut window = TestWindow::editing("a.in", MAP);
    window.press("Digit5");
    window.click(0, 0);
    window.click(2, 1);
    assert_eq!(text(&mut window), "     \n  >  \n    g\n");
}

#[test]
fn cells_are_cut_and_pasted_by_the_keys_alone() {
    let mut window = TestWindow::editing("a.in", MAP);
    // The cursor appears in the middle.
    window.press("Digit6 ArrowDown ArrowRight ArrowDown Enter ArrowRight Enter ControlLeft+KeyX");
    window.press("ArrowUp ArrowLeft ArrowLeft ArrowLeft ControlLeft+KeyV");
    assert_eq!(text(&mut window), ">    \n  g  \n     \n");
}

#[test]
fn an_actor_is_dragged_with_select_and_deleted_and_esc_leaves_only_with_nothing_selected() {
    let mut window = TestWindow::editing("a.ron", LEVEL);
    window.press("Digit6");
    window.drag((0, 0), (2, 1));
    assert!(text(&mut window).contains("(kind: Timmy, at: (2, 1))") && window.shows("strength"));
    window.press("Delete");
    assert!(window.shows("the level has no hero"));
    window.click(4, 1);
    window.press("Escape");
    assert_eq!(window.screen(), Screen::Editor);
    window.press("Escape");
    assert_eq!((window.screen(), window.count::<EditedLevel>()), (Screen::Menu, 0));
}

#[test]
fn a_spawners_kinds_are_counted_and_can_be_changed() {
    let mut window = TestWindow::editing("a.ron", LEVEL);
    window.press("Digit6");
    window.click(4, 1);
    assert_eq!(["Dorc", "Borc", "Dragon"].map(|kind| highlight(&mut window, kind)), ["1", "1", "0"]);
    window.press("ArrowRight");
    highlight(&mut window, "Borc");
    window.press("ArrowLeft");
    assert!(text(&mut window).contains("kinds: [Dorc, Dragon]"));
}

#[test]
fn what_is_typed_goes_in_when_it_makes_sense_and_esc_drops_it() {
    let mut window = TestWindow::editing("a.ron", LEVEL);
    for (typed, keys, value) in
        [("12", "Enter", "12"), ("99", "Escape", "12"), ("many", "Enter", "12"), ("7", "F2", "7")]
    {
        highlight(&mut window, "turns");
        window.press("Enter");
        window.single_mut::<Inspector>().typing.as_mut().unwrap().text = typed.into();
        window.press(keys);
        assert_eq!(window.shows("it takes a number"), typed == "many");
        assert_eq!(highlight(&mut window, "turns"), value, "{typed}");
    }
    assert!(fs::read_to_string(window.file("a.ron")).unwrap().contains("turns: 7"));
}

#[test]
fn a_new_level_asks_for_a_name_and_before_replacing_a_file() {
    let mut window = TestWindow::on_the_menu().reopen(Opening::Editor(EditTarget::default()));
    fs::create_dir(window.file("levels")).unwrap();
    fs::write(window.file("levels/taken.ron"), "old").unwrap();
    window.press("KeyI F2");
    window.press("Digit4");
    making::give_a_name(&mut window, "taken", "");
    assert!(window.shows("That name is taken") && window.single::<Tools>().tool == default());
    window.press("F2");
    making::give_a_name(&mut window, "free", "");
    assert_eq!((focus(&window), window.count::<Prompt>()), (EditorFocus::Inspector, 0));
    assert_eq!(fs::read_to_string(window.file("levels/taken.ron")).unwrap(), "old");
    assert_eq!(fs::read_to_string(window.file("levels/free.ron")).unwrap(), text(&mut window));
}

#[test]
fn a_file_that_changes_on_disk_is_followed_unless_there_are_edits_to_lose() {
    let mut window = TestWindow::editing("a.in", MAP);
    let change = |window: &mut TestWindow, text: &str| {
        fs::write(window.file("a.in"), text).unwrap();
        window.world_mut().write_message(FileChanged);
        window.frame();
    };
    change(&mut window, "> g");
    window.click(1, 0);
    change(&mut window, ">  g");
    window.press("F2");
    assert!(text(&mut window) == ">*g" && window.shows("The file has changed"));
    window.press("KeyZ");
    assert_eq!((text(&mut window).as_str(), focus(&window)), (">  g", EditorFocus::Map));
}

#[test]
fn edits_outlast_trying_the_level_out_and_leaving() {
    let mut window = TestWindow::editing("a.in", MAP);
    window.click(1, 1);
    let edited = text(&mut window);
    window.press("F5 Period");
    assert_eq!((window.screen(), window.turn()), (Screen::Play, 1));
    window.press("Escape");
    assert_eq!((window.screen(), window.turn()), (Screen::Editor, 0));
    window.press("Escape");

    let target = EditTarget::Existing(window.file("a.in"));
    let mut window = window.reopen(Opening::Editor(target));
    assert!(text(&mut window) == edited && window.shows("Your unsaved edits are back"));
}
