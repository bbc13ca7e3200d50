//! The editor's page of keys.

use crate::window::{
    input::Control::{self, *},
    ui::{Canvas, KeyList, help_page},
};

const WORDS: &str = "Choose a paint on the left, and draw. Drag an actor out to let it start anywhere in a rectangle. \
                     With Select, click an actor to see its numbers on the right, or drag it to move it.";

const DRAWING_KEYS: KeyList = &[
    (&[Tool(0), Tool(1), Tool(2)], "Brush, line, rectangle"),
    (&[Tool(3), Tool(4), Tool(5)], "Fill, picker, select"),
    (&[PreviousPaint, NextPaint], "Change paint"),
    (Control::ARROWS, "Move the cursor"),
    (&[Confirm], "Paint; begin or end a drag"),
    (&[SwitchPane], "Keys to the inspector, and back"),
    (&[ZoomIn, ZoomOut], "Zoom; a right drag pans"),
    (&[Delete], "Delete what is selected"),
];

const FILING_KEYS: KeyList = &[
    (&[TryOut], "Play it, and come back"),
    (&[Save], "Save"),
    (&[Undo], "Undo"),
    (&[Redo], "Redo, or Undo with Shift"),
    (&[Copy], "Copy the selected cells"),
    (&[Cut], "Cut them"),
    (&[Paste], "Paste at the cursor"),
    (&[Back], "Leave, keeping a draft"),
];

pub(super) fn help(mut canvas: Canvas) {
    help_page(&mut canvas, WORDS, &[DRAWING_KEYS], &[FILING_KEYS]);
}
