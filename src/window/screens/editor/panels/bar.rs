//! The editor's top bar, with the level's name and the buttons that file it, and its footer.

use bevy::prelude::{In, Single};

use crate::window::{
    hud::bar_button,
    input::{Control, InputDevice},
    screens::editor::{EditedLevel, Tools, filing::FileAction, tools::Tool},
    ui::{Canvas, Containers, Mood, footer, heading, plain_bar, toolbar},
};

pub(super) fn top_bar(mut canvas: Canvas, edited: Single<&EditedLevel>) {
    let document = &edited.document;
    let is_unsaved = document.is_edited() || !document.is_on_disk();
    let (may_undo, may_redo) = document.history();
    let mut bar = plain_bar(&mut canvas).with_gap(1.0);
    let mut below = canvas.layout.is_upright.then(|| toolbar(&mut canvas).with_gap(1.0));
    for (label, icon, width, action, is_enabled) in [
        ("Play", "play", 44.0, FileAction::TryOut, edited.errors.is_empty() && edited.pack.is_none()),
        ("Save", "save", 36.0, FileAction::Save, is_unsaved),
        ("Redo", "redo", 36.0, FileAction::Redo, may_redo),
        ("Undo", "undo", 36.0, FileAction::Undo, may_undo),
        ("File", "folder", 36.0, FileAction::ShowMenu, true),
    ] {
        below
            .as_mut()
            .unwrap_or(&mut bar)
            .add(bar_button(label, icon, width, action).mood(Mood::enabled_if(is_enabled)));
    }
    bar.add_space(6.0);

    let file = document.source().path().rsplit(std::path::is_separator).next().unwrap_or_default();
    let pack = document.source().pack().and_then(|pack| pack.manifest().name.as_ref());
    let of_pack = pack.map_or(String::new(), |name| format!("  ·  in {name}"));
    let status = match &document.file {
        None => "Not saved yet".into(),
        Some(_) => format!("{file}  ·  {}{of_pack}", if is_unsaved { "edited" } else { "saved" }),
    };
    heading(&mut bar, edited.title().unwrap_or(file), &status);
}

/// `pointed_at` explains whatever control the pointer or the keys are on. Without it, the tool is explained.
pub(super) fn editors_footer(
    In(pointed_at): In<Option<String>>,
    mut canvas: Canvas,
    editor: Single<(&EditedLevel, &Tools)>,
) {
    let (edited, tools) = *editor;
    let paint = tools.paint(edited).name(edited.pieces());
    let click = canvas.device.click();
    let advice = match tools.tool {
        _ if edited.is_only_fields() => format!("{click} a row to change it."),
        Tool::Brush if *canvas.device == InputDevice::KeysAndMouse => {
            format!("Click or drag to put down {paint}. A right click erases.")
        }
        Tool::Brush => format!("{click} a cell to put down {paint}."),
        Tool::Line | Tool::Rectangle => format!("Drag to draw with {paint}."),
        Tool::Fill => format!("{click} an area to fill it with {paint}."),
        Tool::Picker => format!("{click} a cell to take up what is there as your paint."),
        Tool::Select => "Drag over cells to select them, and then drag them to move them.".into(),
    };
    let place = tools.cursor.map_or(String::new(), |cell| format!("{cell}   "));
    footer(&mut canvas, &pointed_at.unwrap_or(place + &advice), &[(Control::TryOut, "Play")]);
}
