//! The frame that tells how a game ended. It takes the hand's place, so that the last board stays in view.

use bevy_egui::egui::{Margin, Ui};

use super::BoardLayout;
use crate::window::ui::{Canvas, Containers, Kit, icon};

const WORDS_HEIGHT: f32 = 22.0;
const BUTTON_HEIGHT: f32 = 20.0;
const BETWEEN_BUTTONS: f32 = 4.0;

/// The parts of the frame, from the top down.
pub struct VerdictFrame {
    pub headline: Ui,
    /// It has room for two lines, which it centres.
    pub words: Ui,
    /// A button that is added to this fills the left half of the last row.
    pub left: Ui,
    pub right: Ui,
}

pub fn verdict_frame(canvas: &mut Canvas, layout: &BoardLayout) -> VerdictFrame {
    let mut frame = canvas.region("verdict", layout.hand).padded(Margin::symmetric(4, 2)).framed();
    let mut inside = frame.padded(Margin::symmetric(6, 4));
    let button_height = inside.tappable(BUTTON_HEIGHT);
    let headline = inside.row(inside.available_height() - WORDS_HEIGHT - button_height).downward();
    let words = inside.row(WORDS_HEIGHT).middle();
    let mut buttons = inside.row(button_height).with_gap(BETWEEN_BUTTONS);
    let width = (buttons.available_width() - BETWEEN_BUTTONS) / 2.0;
    VerdictFrame {
        headline,
        words,
        left: buttons.column(width).filled(),
        right: buttons.column(width).filled(),
    }
}

/// Fills a verdict's headline with a word in the title lettering, as large as fits.
pub fn add_title(headline: &mut Ui, title: &str) {
    let scale = (headline.available_height() / icon(title).size(headline).y).floor().clamp(1.0, 2.0);
    headline.middle().add(icon(title).scaled(scale));
}
