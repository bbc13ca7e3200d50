//! Text in the game's lettering.

use std::sync::Arc;

use bevy_egui::egui::{
    Align, Align2, Color32, FontId, Galley, Pos2, Rect, Response, Sense, TextFormat, Ui, Vec2, Widget,
    text::LayoutJob,
};

use super::{PointedText, name_landmark, painting::on_whole_points};
use crate::{
    level_file::built_in_pieces,
    window::art::{Ink, font},
};

/// A widget that wraps in a column and is cut short in a row. It can also be painted at a point.
#[derive(Clone)]
pub struct Text(LayoutJob);

/// Text that is all in one colour.
pub fn text(words: impl Into<String>, ink: Ink) -> Text {
    Text(LayoutJob::single_section(words.into(), format(ink)))
}

/// Text in which the names of things have their own colours.
pub fn prose(words: &str, ink: Ink) -> Text {
    let mut job = LayoutJob::default();
    for word in words.split_inclusive([' ', '\n']) {
        let (name, rest) = word.split_at(word.trim_end_matches(|letter: char| !letter.is_alphabetic()).len());
        job.append(name, 0.0, format(ink_of(name).unwrap_or(ink)));
        job.append(rest, 0.0, format(ink));
    }
    Text(job)
}

/// Joins as many of these sentences as fit in the room, each of them whole. The earlier ones come first.
pub fn as_many_as_fit(
    ui: &Ui,
    room: Vec2,
    separator: &str,
    sentences: impl IntoIterator<Item = Text>,
) -> Text {
    let mut joined = Text(LayoutJob::default()).within(room.x);
    for sentence in sentences {
        let is_first = joined.words().is_empty();
        let longer =
            joined.clone().then(text(if is_first { "" } else { separator }, Ink::BONE)).then(sentence);
        if longer.size(ui).y <= room.y {
            joined = longer;
        } else if is_first {
            return longer.rows(((room.y / font::SIZE) as usize).max(1));
        }
    }
    joined
}

impl Text {
    /// Goes on with more text, which keeps its own colours.
    pub fn then(mut self, more: Self) -> Self {
        for section in &more.0.sections {
            self.0.append(
                &more.0.text[section.byte_range.start.0..section.byte_range.end.0],
                0.0,
                section.format.clone(),
            );
        }
        self
    }

    /// Doubles the size of the letters.
    pub fn large(self) -> Self {
        self.in_font(FontId::proportional(2.0 * font::SIZE), 2.0 * font::SIZE)
    }

    /// Gives every letter the same width, for a report that points at a column of a file.
    pub fn monospaced(self) -> Self {
        self.in_font(FontId::monospace(8.0), 9.5)
    }

    fn in_font(mut self, font: FontId, line_height: f32) -> Self {
        for section in &mut self.0.sections {
            section.format.font_id = font.clone();
            section.format.line_height = Some(line_height);
        }
        self
    }

    /// Allows at most this many rows, and ends in an ellipsis if there is more.
    pub fn rows(mut self, most: usize) -> Self {
        self.0.wrap.max_rows = most;
        self.0.wrap.break_anywhere = most == 1;
        self
    }

    pub fn within(mut self, width: f32) -> Self {
        self.0.wrap.max_width = self.0.wrap.max_width.min(width.max(0.0));
        self
    }

    pub fn words(&self) -> &str {
        &self.0.text
    }

    pub fn size(&self, ui: &Ui) -> Vec2 {
        self.clone().lay_out(ui).size()
    }

    /// Paints it with its `anchor` at that point, and takes no room from the layout.
    pub fn paint(self, ui: &Ui, at: Pos2, anchor: Align2) -> Rect {
        let galley = self.lay_out(ui);
        let rect = on_whole_points(anchor.anchor_size(at, galley.size()));
        paint_galley(ui, rect, galley);
        rect
    }

    fn lay_out(self, ui: &Ui) -> Arc<Galley> {
        ui.painter().layout_job(self.0)
    }
}

impl Widget for Text {
    fn ui(mut self, ui: &mut Ui) -> Response {
        let is_in_a_row = ui.layout().is_horizontal();
        if is_in_a_row {
            self = self.rows(1);
        } else if ui.layout().cross_align == Align::Center {
            self.0.halign = Align::Center;
        }
        let galley = self.within(ui.available_width()).lay_out(ui);
        let (rect, response) = ui.allocate_exact_size(galley.size(), Sense::hover());
        paint_galley(ui, on_whole_points(rect), galley);
        response
    }
}

fn paint_galley(ui: &Ui, rect: Rect, galley: Arc<Galley>) {
    name_landmark(ui, galley.text(), rect);
    let origin = rect.min - galley.rect.min.to_vec2().round();
    PointedText::note(ui, origin, &galley);
    ui.painter().galley(origin, galley, Color32::WHITE);
}

fn format(ink: Ink) -> TextFormat {
    let font = FontId::proportional(font::SIZE);
    TextFormat { line_height: Some(font::SIZE), ..TextFormat::simple(font, ink.into()) }
}

fn ink_of(name: &str) -> Option<Ink> {
    if let Some(kind) = built_in_pieces().kind(name) {
        Some(Ink::of(&kind.appearance))
    } else if name.eq_ignore_ascii_case("emerald") {
        Some(Ink::GLINT)
    } else {
        (name.eq_ignore_ascii_case("gold") || built_in_pieces().hazard(name).is_some()).then_some(Ink::GOLD)
    }
}
