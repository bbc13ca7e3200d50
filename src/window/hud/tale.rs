//! The panel that tells what has happened in words, or a story before anything has.

use bevy::{ecs::system::SystemParam, prelude::Res};
use bevy_egui::egui::{Margin, ScrollArea, Ui};

use super::BoardLayout;
use crate::board::Chronicle;
use crate::window::{
    art::{Ink, font},
    ui::{Canvas, Containers, Painting, Text, passage, prose, scrolling_rows, text},
};

/// What the game is about, for a level that has no story of its own.
pub const PREMISE: &str = "The heroes walk by themselves, and fight whatever they meet. You are Lady Gwendolyn: \
                           all you may do is place hazards, which hurt friend and foe alike.";
const DIGIT_WIDTH: f32 = 6.0;

#[derive(SystemParam)]
pub struct TalePanel<'w, 's> {
    canvas: Canvas<'w, 's>,
    layout: Res<'w, BoardLayout>,
    chronicle: Res<'w, Chronicle>,
}

impl TalePanel<'_, '_> {
    pub const TITLE: &'static str = "The tale so far";

    /// Shows this text instead of the log.
    pub fn show_passage(&mut self, title: &str, words: Text) {
        let mut panel = self.canvas.region("tale", self.layout.tale).panel(title);
        passage(&mut panel.padded(Margin { left: 2, right: 2, top: 1, bottom: 0 }), words);
    }

    /// Shows a program's output instead of the log. Its lines are kept whole, and it scrolls both ways.
    pub fn show_printout(&mut self, title: &str, lines: Text) {
        let mut panel = self.canvas.region("tale", self.layout.tale).panel(title);
        ScrollArea::both()
            .auto_shrink(false)
            .show(&mut panel.padded(2), |ui| ui.add(lines.within(f32::INFINITY)));
    }

    /// Shows the log with its latest turn lit, or the story while the log is empty.
    pub fn show_log(&mut self, story: &str) {
        if self.chronicle.lines.is_empty() {
            return self.show_passage(Self::TITLE, prose(story, Ink::STEEL));
        }
        draw_log(&mut self.canvas.region("tale", self.layout.tale).panel(Self::TITLE), &self.chronicle);
    }
}

/// Fills a panel with the log, with its latest turn lit.
pub fn draw_log(panel: &mut Ui, Chronicle { lines, .. }: &Chronicle) {
    let Some(&(latest, _)) = lines.back() else { return };
    // The log has room for a whole number of lines, so that none is cut in half.
    let spare = panel.available_height() % font::SIZE;
    panel.add_space((spare / 2.0).floor());
    let mut log = panel.row(panel.max_rect().height() - spare).padded(0);
    let turns_width = DIGIT_WIDTH * latest.to_string().len().max(2) as f32 + 4.0;
    let area = ScrollArea::vertical().stick_to_bottom(true);
    scrolling_rows(&mut log, area, lines.len(), font::SIZE, |row, nth| {
        let (turn, sentence) = &lines[nth];
        let is_latest = *turn == latest;
        if is_latest {
            let rect = row.max_rect();
            row.fill(rect, Ink::MORTAR);
            row.fill(rect.with_max_x(rect.left() + 1.0), Ink::GOLD);
        }
        let number = text(turn.to_string(), if is_latest { Ink::GOLD } else { Ink::LIT_STONE });
        row.column(turns_width).leftward().add(number);
        row.add_space(5.0);
        row.add(prose(sentence, if is_latest { Ink::BONE } else { Ink::STEEL }));
    });
}
