//! The level's name and file, the buttons that file it, and the line of help at the foot.

use bevy::prelude::{In, Res};
use bevy_egui::egui::vec2;

use crate::window::{
    editor::{Desk, Tool, Tools},
    intent::Intent,
    panels::{
        footer::strip,
        pen::{Easel, Mood},
        top_bar,
    },
};

pub(super) fn bar(mut easel: Easel, desk: Res<Desk>) {
    let bar = easel.layout.top_bar.shrink2(vec2(4.0, 3.0));
    let mut pen = easel.pen("editor's bar");
    pen.frame(bar);
    let document = &desk.document;
    let (is_unsaved, (may_undo, may_redo)) =
        (document.is_edited() || !document.is_on_disk(), document.history());
    let left = top_bar::tray(
        &mut pen,
        bar.shrink(6.0),
        &[
            ("restart", "Revert", 42.0, Mood::enabled_if(document.is_edited()), Intent::Restart),
            ("undo", "Undo", 36.0, Mood::enabled_if(may_undo), Intent::Undo),
            ("redo", "Redo", 36.0, Mood::enabled_if(may_redo), Intent::Redo),
            ("save", "Save", 36.0, Mood::enabled_if(is_unsaved), Intent::Save),
            ("play", "Play", 44.0, Mood::enabled_if(desk.errors.is_empty()), Intent::TryOut),
        ],
    );
    let file = document.source().path().rsplit('/').next().unwrap_or_default();
    let status = match &document.file {
        None => "Not saved yet".into(),
        Some(_) => format!("{file}  ·  {}", if is_unsaved { "edited" } else { "saved" }),
    };
    let name = desk.level.as_ref().map_or(file, |level| level.name());
    top_bar::heading(&pen, name, &status, bar.shrink2(vec2(9.0, 3.0)).with_max_x(left - 6.0));
}

/// `pointed` explains whatever control the pointer or the keys are on.
pub(super) fn footer(In(pointed): In<Option<String>>, mut easel: Easel, desk: Res<Desk>, tools: Res<Tools>) {
    let paint = tools.paint(&desk).name();
    let advice = match tools.tool {
        Tool::Brush => format!("Click or drag to put down {paint}."),
        Tool::Line | Tool::Rectangle => format!("Drag to draw with {paint}."),
        Tool::Fill => format!("Click to fill an area with {paint}."),
        Tool::Picker => "Click to take up what is there as your paint.".into(),
        Tool::Select => "Click or drag an actor. Drag over cells to copy them.".into(),
    };
    let place = tools.cursor.map_or(String::new(), |cell| format!("{cell}   "));
    let rect = easel.layout.footer;
    strip(
        &mut easel.pen("editor's footer"),
        rect,
        &pointed.unwrap_or(place + &advice),
        &[(Intent::TryOut, "Play")],
    );
}
