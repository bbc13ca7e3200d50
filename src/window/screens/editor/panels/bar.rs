//! The editor's top bar, with the level's name and the buttons that file it, and its footer.

use bevy::prelude::{In, Res, Single};

use crate::window::{
    input::Control,
    platform::InAPage,
    screens::editor::{EditedLevel, Tools, filing::FileAction, tools::Tool},
    ui::{Canvas, Containers, Mood, button, footer, heading, plain_bar},
};

const BUTTON_HEIGHT: f32 = 26.0;

pub(super) fn top_bar(mut canvas: Canvas, edited: Single<&EditedLevel>, page: Option<Res<InAPage>>) {
    let document = &edited.document;
    let is_unsaved = document.is_edited() || !document.is_on_disk();
    let (may_undo, may_redo) = document.history();
    let mut bar = plain_bar(&mut canvas).with_gap(1.0);
    for (label, icon, width, action, is_enabled) in [
        ("Play", "play", 44.0, FileAction::TryOut, edited.errors.is_empty()),
        ("Save", "save", 36.0, FileAction::Save, is_unsaved),
        ("Redo", "redo", 36.0, FileAction::Redo, may_redo),
        ("Undo", "undo", 36.0, FileAction::Undo, may_undo),
        ("Revert", "restart", 42.0, FileAction::Revert, document.is_edited()),
    ] {
        bar.add(
            button(label, action)
                .icon(icon)
                .at_least(width, BUTTON_HEIGHT)
                .mood(Mood::enabled_if(is_enabled)),
        );
    }
    if page.is_some() {
        bar.add(button("Download", FileAction::Download).icon("download").at_least(0.0, BUTTON_HEIGHT));
    }
    bar.add_space(6.0);

    let file = document.source().path().rsplit(std::path::is_separator).next().unwrap_or_default();
    let status = match &document.file {
        None => "Not saved yet".into(),
        Some(_) => format!("{file}  ·  {}", if is_unsaved { "edited" } else { "saved" }),
    };
    heading(&mut bar, edited.level.as_ref().map_or(file, |level| level.name()), &status);
}

/// `pointed_at` explains whatever control the pointer or the keys are on. Without it, the tool is explained.
pub(super) fn editors_footer(
    In(pointed_at): In<Option<String>>,
    mut canvas: Canvas,
    editor: Single<(&EditedLevel, &Tools)>,
) {
    let (edited, tools) = *editor;
    let paint = tools.paint(edited).name(edited.pieces());
    let advice = match tools.tool {
        Tool::Brush => format!("Click or drag to put down {paint}."),
        Tool::Line | Tool::Rectangle => format!("Drag to draw with {paint}."),
        Tool::Fill => format!("Click to fill an area with {paint}."),
        Tool::Picker => "Click to take up what is there as your paint.".into(),
        Tool::Select => "Click or drag an actor. Drag over cells to copy them.".into(),
    };
    let place = tools.cursor.map_or(String::new(), |cell| format!("{cell}   "));
    footer(&mut canvas, &pointed_at.unwrap_or(place + &advice), &[(Control::TryOut, "Play")]);
}
