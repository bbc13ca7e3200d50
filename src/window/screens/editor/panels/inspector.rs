//! Draws the inspector's rows.

use bevy::prelude::{In, Res, Single, State};
use bevy_egui::egui::{Margin, Sense, Ui};

use super::EditorLayout;
use crate::{
    board::tale::capitalised,
    window::{
        art::Ink,
        screens::editor::{
            EditedLevel, EditorFocus, Inspector, Tools,
            inspector::InspectorAction,
            row::{InspectorRow, RowKind},
            rows::{rows, title},
        },
        ui::{Canvas, Containers, Kit, Mood, Painting, button_face, highlighted_list, text, text_field},
    },
};

const ROW_HEIGHT: f32 = 15.0;
const LABEL_WIDTH: f32 = 52.0;
/// A row that counts a piece has more room for its name, since its value is short.
const NAME_WIDTH: f32 = 76.0;
const STEP_BUTTON_WIDTH: f32 = 13.0;
/// Words are set a little low in a row, to line up with those on a button.
const LOWERED: Margin = Margin { left: 0, right: 0, top: 2, bottom: 0 };

/// Passes on the line about whatever is pointed at, or its own if that is one of its rows.
pub(super) fn inspector(
    In(mut pointed_at): In<Option<String>>,
    mut canvas: Canvas,
    focus: Res<State<EditorFocus>>,
    editor: Single<(&EditedLevel, &Tools, &mut Inspector)>,
) -> Option<String> {
    let (edited, tools, mut inspector) = editor.into_inner();
    let region = EditorLayout::new(&canvas.layout, edited).inspector;
    let mut panel = canvas.region("inspector", region).panel(&capitalised(title(edited, tools)));
    let rows = rows(edited, tools);
    let highlight = inspector.highlight.min(rows.len() - 1);
    let row_height = panel.tappable(ROW_HEIGHT) + 1.0;
    highlighted_list(&mut panel, rows.len(), row_height, highlight, |ui, place| {
        let row = &rows[place];
        let is_highlighted = place == highlight && *focus == EditorFocus::Inspector;
        if ui.rect_contains_pointer(ui.max_rect()) || (is_highlighted && pointed_at.is_none()) {
            pointed_at = Some(row.help.into());
        }
        let mut line = ui.padded(Margin { bottom: 1, ..Margin::ZERO }).rightward();
        let typed = inspector
            .typing
            .as_mut()
            .filter(|typing| typing.row.kind == row.kind)
            .map(|typing| &mut typing.text);
        if let Some(action) = draw_row(&mut line, row, is_highlighted, typed) {
            line.trigger(InspectorAction::Highlight(place));
            line.trigger(action);
        }
    });
    pointed_at
}

/// Returns the action for whichever part of the row was clicked.
fn draw_row(
    line: &mut Ui,
    row: &InspectorRow,
    is_highlighted: bool,
    typed: Option<&mut String>,
) -> Option<InspectorAction> {
    if row.is_a_button {
        let is_clicked = small_button(line, &capitalised(row.label.clone()), Mood::lit_if(is_highlighted));
        return is_clicked.then_some(InspectorAction::Activate);
    }
    let label = text(&row.label, if is_highlighted { Ink::GOLD } else { Ink::STEEL });
    let is_long = matches!(row.kind, RowKind::Count(..)) || line.available_width() > 3.5 * LABEL_WIDTH;
    let label_width = if is_long { NAME_WIDTH } else { LABEL_WIDTH.max(label.size(line).x + 2.0) };
    line.column(label_width).padded(LOWERED).rightward().add(label);
    if let Some(typed) = typed {
        let field = text_field(line, "Value", typed, &row.usual);
        if !field.has_focus() {
            field.request_focus();
        }
        return None;
    }
    let (mut clicked, step_width) = (None, line.tappable(STEP_BUTTON_WIDTH));
    if row.has_steps() && small_button(&mut line.column(step_width), "-", Mood::Plain) {
        clicked = Some(InspectorAction::Change(-1));
    }
    let mut rest = line.leftward();
    if row.has_steps() && small_button(&mut rest.column(step_width), "+", Mood::Plain) {
        clicked = Some(InspectorAction::Change(1));
    }
    let well = rest.available_rect_before_wrap();
    rest.plate(well, Ink::NIGHT, if is_highlighted { Ink::GOLD } else { Ink::MORTAR });
    let value =
        if row.value.is_empty() { text(&row.usual, Ink::LIT_STONE) } else { text(&row.value, Ink::BONE) };
    rest.padded(Margin { left: 2, right: 2, ..LOWERED }).middle().add(value.rows(1));
    if rest.interact(well, rest.next_auto_id(), Sense::CLICK).clicked() {
        clicked = Some(InspectorAction::Activate);
    }
    clicked
}

/// Fills the room with a button, and returns whether it was clicked.
fn small_button(ui: &mut Ui, label: &str, mood: Mood) -> bool {
    let (response, mut face, ink) = button_face(ui, ui.available_size(), mood);
    face.middle().add(text(label, ink).rows(1));
    response.clicked()
}
