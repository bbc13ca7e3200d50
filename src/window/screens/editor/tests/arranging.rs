//! Moving, copying and deleting. Each takes at most two actions, and is undone in one.

use bevy::{
    input::{ButtonState, touch::TouchPhase},
    prelude::KeyCode,
};

use super::text;
use crate::{
    level_file::Source,
    window::{EditTarget, navigation::OpenEditor, testing::TestWindow},
};

const ROOM: &str = r#"Board(
    map: [
        "*******",
        "*  k  *", // The key.
        "*     E",
        "*******",
    ],
    cast: [(kind: Timmy, at: (1, 1)), (kind: Borc, at: (4, 1), health: 7)],
    entrances: [(kind: Dorc, at: (5, 2), turn: 3)],
    spawners: [(kinds: [Dorc], chance: 0.1, at: (2, 1), to: (2, 2))],
    hazards: [(kind: ArrowWall, at: (5, 0))],
)"#;

/// Does something to the room, and holds the result against the room with these replacements.
fn expect(actions: impl FnOnce(&mut TestWindow), changes: &[(&str, &str)]) {
    let mut window = TestWindow::editing("a.ron", ROOM);
    actions(&mut window);
    let expected = changes.iter().fold(ROOM.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    });
    assert_eq!(text(&mut window), expected);
    window.press("ControlLeft+KeyZ");
    assert_eq!(text(&mut window), ROOM);
}

fn select(window: &mut TestWindow, from: (i32, i32), to: (i32, i32)) {
    window.send_key(KeyCode::ShiftLeft, ButtonState::Pressed);
    window.send_drag(from, to);
    window.send_key(KeyCode::ShiftLeft, ButtonState::Released);
    window.frame();
}

fn point_and_press(cell: (i32, i32), keys: &str) -> impl FnOnce(&mut TestWindow) {
    move |window| {
        window.point_at(cell.0, cell.1);
        window.press(keys);
    }
}

#[test]
fn a_right_click_erases_an_actor_or_else_the_cell() {
    expect(|window| window.right_click(4, 1), &[(", (kind: Borc, at: (4, 1), health: 7)", "")]);
    expect(|window| window.right_click(3, 1), &[("*  k  *", "*     *")]);
}

#[test]
fn an_actor_is_dragged_and_duplicated_with_the_brush_in_hand() {
    expect(|window| window.drag((4, 1), (3, 2)), &[("(4, 1)", "(3, 2)")]);
    expect(
        point_and_press((4, 1), "KeyD"),
        &[("health: 7)", "health: 7), (kind: Borc, at: (5, 1), health: 7)")],
    );
}

#[test]
fn a_region_moves_with_what_stands_on_it_and_stays_on_the_map() {
    let moved = [("*  k  *", "*     *"), ("*     E", "*k    E"), ("(4, 1)", "(2, 2)")];
    let carry = |to| {
        move |window: &mut TestWindow| {
            select(window, (3, 1), (4, 1));
            window.drag((4, 1), to);
        }
    };
    expect(carry((2, 2)), &moved);
    expect(carry((0, 2)), &[("*  k  *", "*     *"), ("*     E", "k     E"), ("(4, 1)", "(1, 2)")]);
}

#[test]
fn a_paste_brings_actors_along_and_one_actor_brings_no_ground() {
    let copy = ("health: 7)", "health: 7), (kind: Borc, at: (4, 2), health: 7)");
    let copy_cells = |window: &mut TestWindow| {
        select(window, (3, 1), (4, 1));
        window.press("ControlLeft+KeyC");
    };
    let cells = |window: &mut TestWindow| {
        copy_cells(window);
        point_and_press((3, 2), "ControlLeft+KeyV")(window);
    };
    expect(cells, &[("*     E", "*  k  E"), copy]);
    let actor = |window: &mut TestWindow| {
        copy_cells(window);
        window.click(1, 1);
        window.click(4, 1);
        window.press("Escape");
        point_and_press((4, 1), "ControlLeft+KeyC")(window);
        point_and_press((4, 2), "ControlLeft+KeyV")(window);
    };
    expect(actor, &[copy]);
}

#[test]
fn rows_and_columns_come_and_go_and_everything_beyond_them_moves_along() {
    let row = [
        ("// The key.\n", "// The key.\n        \"*     *\",\n"),
        ("(5, 2)", "(5, 3)"),
        ("(2, 2)", "(2, 3)"),
    ];
    expect(point_and_press((1, 2), "KeyR"), &row);
    let gone =
        [("        \"*     E\",\n", ""), ("(kind: Dorc, at: (5, 2), turn: 3)", ""), ("(2, 2)", "(2, 1)")];
    expect(point_and_press((1, 2), "KeyF"), &gone);

    let walls = |old, new| [(old, new), (old, new)];
    let wider =
        [("*  k  *", "*  k   *"), ("*     E", "*      E"), ("(5, 2)", "(6, 2)"), ("(5, 0)", "(6, 0)")];
    expect(point_and_press((5, 1), "KeyC"), &[&walls("\"*******\"", "\"********\"")[..], &wider].concat());
    let narrower = [
        ("*  k  *", "*    *"),
        ("*     E", "*    E"),
        ("(4, 1)", "(3, 1)"),
        ("(5, 2)", "(4, 2)"),
        ("(5, 0)", "(4, 0)"),
    ];
    expect(point_and_press((3, 1), "KeyV"), &[&walls("\"*******\"", "\"******\"")[..], &narrower].concat());
}

#[test]
fn a_bounty_map_grows_on_every_side_and_keeps_its_last_row() {
    use crate::{grid::Heading, window::screens::editor::selection_actions::SelectionAction};

    let mut window = TestWindow::editing("a.in", ">g\r\n\r\nnotes");
    point_and_press((0, 0), "KeyF")(&mut window);
    for side in Heading::ALL {
        window.world_mut().trigger(SelectionAction::Grow(side));
    }
    assert_eq!(text(&mut window), "****\r\n*>g*\r\n****\r\n\r\nnotes");
}

#[test]
fn a_right_click_within_a_spawner_erases_what_is_drawn_there_first() {
    let mut window = TestWindow::editing("a.ron", &ROOM.replace("to: (2, 2)", "to: (3, 2)"));
    window.right_click(3, 1);
    assert!(!text(&mut window).contains("*  k  *") && text(&mut window).contains("chance"));
    window.right_click(3, 1);
    assert!(!text(&mut window).contains("chance"));
}

#[test]
fn one_finger_draws_and_two_do_not() {
    let touches = |window: &mut TestWindow, touches: &[(u64, TouchPhase, (i32, i32))]| {
        for &(finger, phase, cell) in touches {
            window.send_touch(finger, phase, cell);
            window.frame();
        }
    };
    use TouchPhase::*;
    let pinch = [
        (1, Started, (1, 2)),
        (1, Moved, (1, 2)),
        (2, Started, (4, 2)),
        (1, Ended, (1, 2)),
        (2, Ended, (4, 2)),
    ];
    expect(|window| touches(window, &pinch), &[]);
    expect(|window| window.tap(1, 2), &[("*     E", "**    E")]);
    let stroke = [(1, Started, (3, 2)), (1, Moved, (4, 2)), (1, Ended, (4, 2))];
    expect(|window| touches(window, &stroke), &[("*     E", "*  ** E")]);
}

#[test]
fn a_piece_of_a_levels_own_is_pasted_into_another_with_its_definition() {
    let kinds =
        r#"(name: "Cub", like: Borc), (name: "Yeti", like: Cub, health: 9), (name: "Unused", like: Borc)"#;
    let den =
        format!(r#"Board(map: ["   E"], cast: [(kind: Yeti, at: (1, 0))], define: (kinds: [{kinds}]))"#);
    let mut window = TestWindow::editing("den.ron", &den);
    point_and_press((1, 0), "ControlLeft+KeyC")(&mut window);
    window.world_mut().trigger(OpenEditor(EditTarget::Unfiled(Source::new("a.ron", ROOM.into()))));
    window.frame();
    window.frame();
    point_and_press((3, 2), "ControlLeft+KeyV")(&mut window);
    point_and_press((4, 2), "ControlLeft+KeyV")(&mut window);
    let pasted = Source::new("a.ron", text(&mut window)).parse().unwrap();
    assert_eq!((pasted.cast.len(), pasted.cast[3].stats.health), (4, 9));
    assert!(pasted.pieces.kind("Unused").is_none());
    window.press("ControlLeft+KeyZ");
    window.press("ControlLeft+KeyZ");
    assert_eq!(text(&mut window), ROOM);
}
