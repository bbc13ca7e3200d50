//! The frame that tells how a game ended. It takes the hand's place, so that the last board stays in view.

use bevy_egui::egui::{Margin, Ui};

use super::BoardLayout;
use crate::window::ui::{Canvas, Containers};

const HEADLINE_HEIGHT: f32 = 36.0;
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
    let mut frame = canvas.region("verdict", layout.hand).padded(Margin::symmetric(4, 3)).framed();
    let mut inside = frame.padded(Margin { top: 5, ..Margin::same(6) });
    let headline = inside.row(HEADLINE_HEIGHT).downward();
    let words = inside.row(inside.available_height() - BUTTON_HEIGHT).middle();
    let mut buttons = inside.row(BUTTON_HEIGHT).with_gap(BETWEEN_BUTTONS);
    let width = (buttons.available_width() - BETWEEN_BUTTONS) / 2.0;
    VerdictFrame {
        headline,
        words,
        left: buttons.column(width).filled(),
        right: buttons.column(width).filled(),
    }
}
