//! The controls that forms are made of.

use std::{fmt::Debug, hash::Hash};

use bevy_egui::egui::{Align2, FontId, Frame, Pos2, Rect, Response, ScrollArea, TextEdit, UiBuilder, vec2};

use super::{
    pen::{Mood, Pen},
    prose,
};
use crate::window::{
    art::{Ink, font},
    intent::Intent,
};

impl Pen<'_> {
    /// A button with one line on it. Returns whether it was clicked.
    pub fn press(&self, rect: Rect, name: impl Hash + Debug, label: &str, mood: Mood) -> bool {
        let (response, ink) = self.button(rect, name, mood);
        let label = prose::within(prose::plain(label, ink), rect.width() - 3.0, 1);
        self.write(rect.center() + vec2(0.0, 1.0), Align2::CENTER_CENTER, label);
        response.clicked() && mood != Mood::Disabled
    }

    /// Buttons side by side, one of them lit. Returns the one that was clicked.
    pub fn segments(&self, rect: Rect, name: &str, labels: &[impl AsRef<str>], lit: usize) -> Option<usize> {
        let pitch = ((rect.width() + 1.0) / labels.len() as f32).floor();
        let mut clicked = None;
        for (nth, label) in labels.iter().enumerate() {
            let part = Rect::from_min_size(
                rect.min + vec2(pitch * nth as f32, 0.0),
                vec2(pitch - 1.0, rect.height()),
            );
            if self.press(part, (name, nth), label.as_ref(), Mood::lit_if(nth == lit)) {
                clicked = Some(nth);
            }
        }
        clicked
    }

    /// Labels a row, marking it if the keys are on it. Returns the room for its control.
    pub fn label(&self, row: Rect, width: f32, label: &str, highlighted: bool) -> Rect {
        let ink = if highlighted { Ink::GOLD } else { Ink::STEEL };
        self.text(row.left_center() + vec2(10.0, 1.0), Align2::LEFT_CENTER, label, ink);
        if highlighted {
            self.text(row.left_center() + vec2(0.0, 1.0), Align2::LEFT_CENTER, "→", ink);
        }
        row.with_min_x(row.left() + width)
    }

    /// Rows that scroll, and follow the highlight when the keys move it out of view.
    pub fn list(
        &mut self,
        rect: Rect,
        rows: (usize, f32),
        highlight: usize,
        draw: impl FnMut(&mut Pen, usize, Rect),
    ) {
        let (id, top) = (self.ui.id().with("list"), highlight as f32 * rows.1);
        let (was, offset) = self.ui.data(|data| data.get_temp(id)).unwrap_or(((usize::MAX, 0), 0.0));
        let mut area = ScrollArea::vertical();
        if was != (highlight, rows.0) {
            area = area.vertical_scroll_offset(f32::max(offset, top + rows.1 - rect.height()).min(top));
        }
        let offset = self.rows(rect, area, rows, draw);
        self.ui.data_mut(|data| data.insert_temp(id, ((highlight, rows.0), offset)));
    }

    /// Some keys, and what they do.
    pub fn legend(&self, at: Pos2, intents: &[Intent], meaning: &str) {
        intents
            .iter()
            .fold(at, |at, &intent| self.key(at, Align2::LEFT_TOP, intent).right_top() + vec2(2.0, 0.0));
        self.text(at + vec2(60.0, 0.0), Align2::LEFT_TOP, meaning, Ink::SILVER);
    }

    /// Three stars around a point, of which this many are won.
    pub fn stars(&self, middle: Pos2, won: usize, scale: f32) -> Rect {
        let star = |nth: usize| {
            let name = if nth < won { "prize" } else { "prize_unwon" };
            self.picture(
                name,
                middle + vec2(11.0 * scale * (nth as f32 - 1.0), 0.0),
                Align2::CENTER_CENTER,
                scale,
            )
        };
        (0..3).map(star).fold(Rect::NOTHING, Rect::union)
    }

    pub fn field(&mut self, rect: Rect, name: impl Hash + Debug, text: &mut String, hint: &str) -> Response {
        let id = self.ui.id().with(name);
        self.plate(
            rect,
            Ink::NIGHT,
            if self.ui.memory(|it| it.has_focus(id)) { Ink::GOLD } else { Ink::LIT_STONE },
        );
        let inner = Rect::from_center_size(rect.center(), vec2(rect.width() - 8.0, font::SIZE));
        let inner = Rect::from_min_size(inner.min.round(), inner.size());
        if text.is_empty() {
            self.write(
                inner.min,
                Align2::LEFT_TOP,
                prose::within(prose::plain(hint, Ink::LIT_STONE), inner.width(), 1),
            );
        }
        let edit =
            TextEdit::singleline(text).id(id).frame(Frame::NONE).margin(0.0).desired_width(inner.width());
        let edit = edit.font(FontId::proportional(font::SIZE)).text_color(Ink::BONE.into()).char_limit(500);
        self.ui.new_child(UiBuilder::new().max_rect(inner)).add(edit)
    }
}
