//! Draws a sprite or a shape large enough to paint, over everything else.

use bevy::prelude::Single;
use bevy_egui::egui::{Align2, Color32, Margin, PointerButton, Rect, Sense, Ui, Vec2, vec2};

use crate::{
    grid::Cell,
    level_file::Axis,
    window::{
        art::Ink,
        input::InputDevice,
        screens::editor::{
            EditedLevel, own_pieces,
            sketch::Sketch,
            sketch_actions::SketchAction::{self, *},
        },
        ui::{Canvas, Containers, Cutting, Kit, Mood, Painting, button_row, key_button, name_landmark, text},
    },
};

const WIDTH: f32 = 500.0;
const EASEL_SIDE: f32 = 256.0;
const NARROWEST_TOOLS: f32 = 180.0;
const LARGEST_PIXEL: f32 = 32.0;
const SWATCH: f32 = 20.0;
const BUTTON_HEIGHT: f32 = 19.0;

pub(super) fn sketch(mut canvas: Canvas, editor: Single<(&Sketch, &EditedLevel)>) {
    let (sketch, edited) = *editor;
    let title = format!("The {} of {}", sketch.field, own_pieces::name_of(edited, sketch.piece));
    canvas.modal("sketch", 0.7).dialog(WIDTH, &title, |ui| {
        // The tools lie beside the easel or, where there is no room for that, below it.
        let mut room = ui.available_rect_before_wrap();
        let is_narrow = room.width() < EASEL_SIDE + NARROWEST_TOOLS;
        let place = if is_narrow {
            room.cut_top(EASEL_SIDE)
        } else {
            room.cut_left(EASEL_SIDE).with_max_y(room.top() + EASEL_SIDE)
        };
        easel(&mut ui.inside(place), sketch);
        let mut side = ui.inside(room).padded(Margin { left: 8, ..Margin::ZERO }).with_gap(3.0);
        let about = match sketch.field {
            "sprite" => "Choose an ink, and paint.",
            "pull" => "A digit is taken off the heat there, so that walkers are drawn to it.",
            _ => "A digit is the damage there, and the framed cell is where it is placed.",
        };
        let eraser = if ui.device() == InputDevice::KeysAndMouse { "A right click" } else { "The × ink" };
        let words = format!("{about} {eraser} erases.");
        side.add(text(words, Ink::SILVER));
        inks(&mut side, sketch);
        buttons(&mut side, sketch);
        ui.advance_cursor_after_rect(place.union(side.min_rect()));
    });
}

fn easel(ui: &mut Ui, sketch: &Sketch) {
    let frame = sketch.frame();
    let cells = vec2(frame.width() as f32, frame.height() as f32);
    let side = (EASEL_SIDE / cells.max_elem()).floor().min(LARGEST_PIXEL);
    let whole = Rect::from_min_size((ui.max_rect().center() - cells * side / 2.0).round(), cells * side);
    let first = frame.area().min;
    let rect_of = |cell: Cell| {
        let Cell { x, y } = cell - first;
        Rect::from_min_size(whole.min + vec2(x as f32, y as f32) * side, Vec2::splat(side))
    };
    for (cell, &pixel) in frame.iter() {
        ui.fill(rect_of(cell), if (cell.x + cell.y) % 2 == 0 { Ink::MORTAR } else { Ink::STONE });
        draw_ink(ui, rect_of(cell), pixel, sketch);
    }
    if !sketch.is_a_sprite() {
        ui.outline(rect_of(Cell::default()), 2.0, Ink::SKY);
    }
    ui.outline(rect_of(sketch.cursor), 1.0, Ink::GOLD);
    name_landmark(ui, "Easel", whole);

    let response = ui.interact(whole, ui.id().with("easel"), Sense::DRAG);
    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let offset = ((pointer - whole.min) / side).floor();
    let cell = frame.area().nearest(first + Cell::new(offset.x as i32, offset.y as i32));
    for (button, ink) in [(PointerButton::Primary, sketch.ink), (PointerButton::Secondary, None)] {
        if ui.input(|input| input.pointer.button_pressed(button)) && whole.contains(pointer) {
            ui.trigger(Press(cell, ink));
        } else if response.dragged_by(button) && cell != sketch.cursor {
            ui.trigger(Stroke(cell, ink));
        }
    }
}

fn draw_ink(ui: &Ui, rect: Rect, ink: Option<u8>, sketch: &Sketch) {
    match ink {
        Some(letter) if sketch.is_a_sprite() => ui.fill(rect, Ink::of_letter(letter)),
        Some(digit) => {
            let strength = 0.25 + 0.08 * f32::from(digit - b'0');
            ui.fill(rect.shrink(1.0), Color32::from(Ink::RED).gamma_multiply(strength));
            text(char::from(digit), Ink::BONE).paint(ui, rect.center(), Align2::CENTER_CENTER);
        }
        None => {}
    }
}

fn inks(ui: &mut Ui, sketch: &Sketch) {
    let size = vec2(ui.tappable(SWATCH), ui.tappable(SWATCH - 2.0));
    for inks in sketch.inks().chunks((ui.available_width() / size.x) as usize) {
        let mut row = ui.row(size.y);
        for &ink in inks {
            let response = row.allocate_response(size, Sense::CLICK);
            let rect = response.rect.shrink2(vec2(1.0, 0.0));
            row.fill(rect, Ink::MORTAR);
            draw_ink(&row, rect, ink, sketch);
            if ink.is_none() {
                text("×", Ink::STEEL).paint(&row, rect.center(), Align2::CENTER_CENTER);
            }
            let is_chosen = ink == sketch.ink;
            row.outline(
                rect.expand(f32::from(is_chosen)),
                1.0 + f32::from(is_chosen),
                if is_chosen { Ink::GOLD } else { Ink::LIT_STONE },
            );
            if response.clicked() {
                row.trigger(ChooseInk(ink));
            }
        }
    }
}

fn buttons(ui: &mut Ui, sketch: &Sketch) {
    let frame = format!("Frame {} of {}", sketch.shown + 1, sketch.frames.len());
    let mut rows: Vec<Vec<(&str, SketchAction)>> = vec![
        vec![("Taller", Resize(Axis::Row, 1)), ("Shorter", Resize(Axis::Row, -1))],
        vec![("Wider", Resize(Axis::Column, 1)), ("Narrower", Resize(Axis::Column, -1))],
        vec![("Fill", ToggleFill), ("Clear", Clear), ("Mirror", Mirror)],
    ];
    // A finger needs the room, and touches an ink to choose it.
    if ui.device() != InputDevice::Touch {
        rows.insert(0, vec![("Last ink", ShiftInk(-1)), ("Next ink", ShiftInk(1))]);
    }
    if sketch.is_a_sprite() {
        rows.extend([
            vec![(frame.as_str(), NextFrame), ("Open a PNG", OpenPicture)],
            vec![("Add frame", AddFrame), ("Drop it", RemoveFrame)],
        ]);
    }
    let mood = |action| Mood::lit_if(action == ToggleFill && sketch.is_filling);
    for row in rows {
        button_row(
            &mut ui.control_row(BUTTON_HEIGHT),
            2.0,
            row.into_iter().map(|(label, action)| key_button(label, action).mood(mood(action))),
        );
    }
    let last = [key_button("Undo", Undo), key_button("Done", Done).mood(Mood::Lit)];
    button_row(&mut ui.control_row(BUTTON_HEIGHT), 2.0, last);
}
