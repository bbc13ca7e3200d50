//! What is wrong with the level just now, or else how it plays.

use bevy::prelude::Res;
use bevy_egui::egui::{Align2, ScrollArea};

use crate::{
    board::tale::capitalised,
    level::Finding,
    window::{
        art::{Ink, font},
        editor::Desk,
        panels::{pen::Easel, prose},
    },
};

pub(super) fn problems(mut easel: Easel, desk: Res<Desk>) {
    let slot = easel.layout.tale;
    let mut pen = easel.pen("problems");
    let room = pen.panel(slot, if desk.errors.is_empty() { "How it plays" } else { "Problems" });
    let told = |finding: &Finding| {
        let (word, ink) = if finding.is_error { ("Error", Ink::PINK) } else { ("Warning", Ink::GOLD) };
        // A level that is in no file has no lines to look up.
        let place =
            if desk.document.is_on_disk() { format!(", line {}", finding.line) } else { String::new() };
        (format!("{word}{place}: {}", finding.summary), ink)
    };
    let lines: Vec<_> = match &desk.appraisal {
        _ if !desk.errors.is_empty() => desk.errors.iter().map(told).collect(),
        Some(it) => {
            [(it.verdict.clone(), Ink::GLINT)].into_iter().chain(it.warnings.iter().map(told)).collect()
        }
        None => vec![(desk.appraiser.progress("Playing it"), Ink::STEEL)],
    };
    pen.rows(room, ScrollArea::vertical(), (lines.len(), 2.0 * font::SIZE), |pen, nth, rect| {
        let (line, ink) = &lines[nth];
        pen.write(
            rect.min,
            Align2::LEFT_TOP,
            prose::within(prose::plain(&capitalised(line.clone()), *ink), rect.width(), 2),
        );
    });
}
