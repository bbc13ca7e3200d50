//! The framed bar across the top of a screen, and the heading that goes in it.

use bevy_egui::egui::{Align2, Margin, Ui, vec2};

use super::{Canvas, Containers, Layout, Text, icon, painting::on_whole_points, prose, text};
use crate::window::art::{Ink, font, lettering::TITLE};

const OUTSIDE_THE_FRAME: Margin = Margin::symmetric(4, 3);
const INSIDE_THE_FRAME: Margin = Margin { left: 9, right: 6, top: 1, bottom: 1 };
const DIAL_WIDTH: f32 = 80.0;
const BESIDE_THE_DIAL: f32 = 6.0;
/// A number wider than this leaves no room for the stars beside it.
const WIDEST_STARRED_NUMBER: f32 = 44.0;

/// Draws the bar, and returns the room in it, which runs from the right.
pub fn plain_bar(canvas: &mut Canvas) -> Ui {
    let rect = canvas.layout.top_bar;
    canvas.region("top bar", rect).padded(OUTSIDE_THE_FRAME).framed().padded(INSIDE_THE_FRAME).leftward()
}

/// Returns the room for a screen's buttons in an upright window. It runs from the right.
pub fn toolbar(canvas: &mut Canvas) -> Ui {
    let rect = canvas.layout.toolbar();
    canvas.region("toolbar", rect).padded(4).leftward()
}

/// Draws the bar of a screen that has no game on it.
pub fn banner(canvas: &mut Canvas, title: &str) {
    let mut bar = plain_bar(canvas);
    if !canvas.layout.is_upright {
        bar.add_space(3.0);
        bar.add(icon(TITLE));
    }
    let mut rest = bar.rightward();
    rest.add(as_large_as_fits(&rest, title));
}

fn as_large_as_fits(ui: &Ui, title: &str) -> Text {
    let large = text(title, Ink::GOLD).large();
    if large.size(ui).x <= ui.available_width() { large } else { text(title, Ink::GOLD) }
}

/// Draws the bar with a number on a dial. Returns the room for a heading, and the room for buttons.
pub fn bar_with_dial(canvas: &mut Canvas, label: &str, number: u32) -> [Ui; 2] {
    let Layout { top_bar: whole, is_upright, .. } = *canvas.layout;
    let mut bar = plain_bar(canvas);
    let place = if is_upright { Align2::RIGHT_CENTER } else { Align2::CENTER_CENTER };
    let rect = on_whole_points(
        place.align_size_within_rect(vec2(DIAL_WIDTH, whole.height() - 2.0), whole.shrink(1.0)),
    );
    let mut dial = bar.inside(rect).framed().padded(Margin::symmetric(2, 4));
    dial.downward().add(text(label, Ink::BRASS));
    let mut figures = dial.padded(Margin { top: 9, ..Margin::ZERO }).rightward();
    let number = text(number.to_string(), Ink::GOLD).large();
    if number.size(&figures).x < WIDEST_STARRED_NUMBER {
        figures.rightward().column(22.0).middle().add(icon("star"));
        figures.leftward().column(22.0).middle().add(icon("star"));
    }
    figures.middle().add(number.rows(1));

    let room = bar.max_rect();
    let left = bar.inside(room.with_max_x(rect.left() - BESIDE_THE_DIAL));
    let right = if is_upright {
        toolbar(canvas)
    } else {
        bar.inside(room.with_min_x(rect.right() + BESIDE_THE_DIAL)).leftward()
    };
    [left, right]
}

/// Fills the room that is left with a level's name, as large as fits, above a line about it.
pub fn heading(ui: &mut Ui, name: &str, line: &str) {
    let mut ui = ui.padded(Margin { bottom: 2, ..Margin::ZERO });
    let mut title = ui.row(2.0 * font::SIZE);
    if name == TITLE {
        title.add(icon(TITLE));
    } else {
        title.add(as_large_as_fits(&title, name));
    }
    ui.add_space(1.0);
    ui.add(prose(line, Ink::STEEL).rows(1));
}
