//! The controls that forms are made of.

use bevy_egui::egui::{Align2, FontId, Frame, Id, Margin, Response, ScrollArea, TextEdit, Ui};

use super::{Containers, Mood, Painting, button, button_row, name_landmark, text};
use crate::window::{
    art::{Ink, font},
    input::ScreenAction,
};

const ARROW_WIDTH: f32 = 10.0;
const MOST_TYPED_LETTERS: usize = 500;

/// Begins a row with its label, and with an arrow if the keys are on that row.
pub fn form_label(row: &mut Ui, width: f32, label: &str, is_highlighted: bool) {
    let ink = if is_highlighted { Ink::GOLD } else { Ink::STEEL };
    let mut room = row.column(width).padded(Margin { top: 2, ..Margin::ZERO }).rightward();
    let mut arrow = room.column(ARROW_WIDTH).rightward();
    if is_highlighted {
        arrow.add(text("→", ink));
    }
    room.add_wrapped(text(label, ink));
}

/// Fills the rest of a row with a button for each answer, and lights the chosen one.
pub fn segments<A: ScreenAction>(row: &mut Ui, answers: &[&str], chosen: usize, choose: impl Fn(usize) -> A) {
    let segment =
        |(nth, &answer): (usize, &&str)| button(answer, choose(nth)).mood(Mood::lit_if(nth == chosen));
    button_row(row, 1.0, answers.iter().enumerate().map(segment));
}

/// Fills the rest of a row with a text field, which shows the hint while it is empty.
///
/// No other field on the screen may have the same name.
pub fn text_field(row: &mut Ui, name: &str, typed: &mut String, hint: &str) -> Response {
    let id = Id::new(("text field", name));
    let margin = Margin::symmetric(4, ((row.available_height() - font::SIZE) / 2.0) as i8);
    let mut inside = well(row, name, id);
    let room = inside.max_rect() - margin;
    if typed.is_empty() {
        text(hint, Ink::LIT_STONE).rows(1).within(room.width()).paint(&inside, room.min, Align2::LEFT_TOP);
    }
    // The margin is the field's own, so that a click anywhere on the plate reaches it.
    let field = styled(TextEdit::singleline(typed).id(id), inside.available_width());
    inside.add(field.frame(Frame::NONE.inner_margin(margin)).min_size(inside.available_size()))
}

/// Fills the rest of a row with a box for a paragraph, which wraps and scrolls. Enter is left to the screen.
pub fn text_box(row: &mut Ui, name: &str, typed: &mut String) -> Response {
    let id = Id::new(("text field", name));
    let mut inside = well(row, name, id).padded(4);
    let size = inside.available_size();
    let field = TextEdit::multiline(typed).id(id).return_key(None).min_size(size);
    ScrollArea::vertical()
        .min_scrolled_height(0.0)
        .show(&mut inside, |ui| ui.add(styled(field, size.x)))
        .inner
}

/// Draws the sunken plate of a text field, and returns the room on it.
fn well(row: &mut Ui, name: &str, id: Id) -> Ui {
    let rect = row.available_rect_before_wrap();
    let has_focus = row.memory(|memory| memory.has_focus(id));
    row.plate(rect, Ink::NIGHT, if has_focus { Ink::GOLD } else { Ink::LIT_STONE });
    name_landmark(row, &format!("{name} field{}", if has_focus { ", focused" } else { "" }), rect);
    row.inside(rect)
}

fn styled(field: TextEdit, width: f32) -> TextEdit {
    let field = field.frame(Frame::NONE).margin(0.0).desired_width(width).char_limit(MOST_TYPED_LETTERS);
    field.font(FontId::proportional(font::SIZE)).text_color(Ink::BONE.into())
}
