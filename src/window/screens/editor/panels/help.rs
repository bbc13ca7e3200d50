//! The editor's page of keys.

use crate::window::{
    input::{
        Control::{self, *},
        InputDevice,
    },
    ui::{Canvas, KeyList, help_page},
};

const WORDS: &str = "Choose a paint, and draw; the floor rubs things out. Drag an actor to move it, and choose \
                     it for its numbers. Cells that are selected can be dragged too.";
const ON_THE_KEYS: &str = "A right click erases, and with Shift any tool selects. Keys act on the selection, or else \
                           on what you point at.";

const DRAWING_KEYS: KeyList = &[
    (&[Tool(0), Tool(1), Tool(2)], "Brush, line, rectangle"),
    (&[Tool(3), Tool(4), Tool(5)], "Fill, picker, select"),
    (&[PreviousPaint, NextPaint], "Change paint"),
    (Control::ARROWS, "Move the cursor"),
    (&[Confirm], "Paint; begin or end a drag"),
    (&[SwitchPane], "Keys to the inspector, and back"),
    (&[ZoomIn, ZoomOut], "Zoom; a right drag pans"),
    (&[InsertRow, RemoveRow], "Insert a row; remove it"),
    (&[InsertColumn, RemoveColumn], "Insert a column; remove it"),
    (&[Duplicate, Delete], "Duplicate; delete"),
    (&[NextAnswer, SetPar], "Show an answer; set the par"),
];
const FILING_KEYS: KeyList = &[
    (&[TryOut], "Play it, and come back"),
    (&[FileMenu], "New, rename, export, share"),
    (&[OpenLevel], "Open"),
    (&[Save], "Save; with Shift, save as"),
    (&[Undo], "Undo"),
    (&[Redo], "Redo, or Undo with Shift"),
    (&[Copy], "Copy, or copy the level's code"),
    (&[Cut], "Cut"),
    (&[Paste], "Paste at the cursor"),
    (&[Earlier, Later], "A raid: go through its time"),
    (&[Back], "Go back; leave, keeping a draft"),
];

pub(super) fn help(mut canvas: Canvas) {
    let words = if *canvas.device == InputDevice::KeysAndMouse {
        format!("{WORDS} {ON_THE_KEYS}")
    } else {
        WORDS.into()
    };
    help_page(&mut canvas, &words, &[DRAWING_KEYS], &[FILING_KEYS]);
}
