//! Draws what is wrong with the level just now, or else how it plays.

use bevy::prelude::Single;
use bevy_egui::egui::ScrollArea;

use super::EditorLayout;
use crate::{
    board::tale::capitalised,
    level_file::Finding,
    window::{
        art::{Ink, font},
        screens::editor::{EditedLevel, Preview},
        ui::{Canvas, Containers, scrolling_rows, text},
    },
};

const LINES_A_PROBLEM: usize = 2;

pub(super) fn problems(mut canvas: Canvas, editor: Single<(&EditedLevel, &Preview)>) {
    let (edited, preview) = *editor;
    let in_words = |finding: &Finding| {
        let (word, ink) = if finding.is_error { ("Error", Ink::PINK) } else { ("Warning", Ink::GOLD) };
        // A level that is in no file has no lines to look up.
        let place =
            if edited.document.is_on_disk() { format!(", line {}", finding.line) } else { String::new() };
        (format!("{word}{place}: {}", finding.summary), ink)
    };
    let mut lines: Vec<_> = edited.errors.iter().map(in_words).collect();
    if let Some(appraisal) = &preview.appraisal {
        lines.push((appraisal.verdict.clone(), Ink::GLINT));
        lines.extend(appraisal.warnings.iter().map(in_words));
    } else if let Some(task) = &preview.task {
        lines.push((task.progress("Playing it"), Ink::STEEL));
    }

    let region = EditorLayout::new(&canvas.layout).problems;
    let mut panel = canvas.region("problems", region).panel(if edited.errors.is_empty() {
        "How it plays"
    } else {
        "Problems"
    });
    let row_height = LINES_A_PROBLEM as f32 * font::SIZE;
    scrolling_rows(&mut panel, ScrollArea::vertical(), lines.len(), row_height, |row, nth| {
        let (line, ink) = &lines[nth];
        row.padded(0).add(text(capitalised(line.clone()), *ink).rows(LINES_A_PROBLEM));
    });
}
