//! The page that tells the story of a run that is over.

use bevy::prelude::*;
use bevy_egui::egui::{ScrollArea, Ui};

use super::{DescentMode, playing::Playing, standing::deck_in_words};
use crate::{
    descent::{HallRecord, Run, story},
    window::{
        art::{
            Ink, font,
            lettering::{DEFEAT, VICTORY},
        },
        input::{AddActions, Control, ScreenAction},
        state::has_focus,
        ui::{AddPanels, Canvas, Containers, Painting, banner, footer, icon, prose, scrolling_rows, text},
    },
};

const ROW_HEIGHT: f32 = font::SIZE + 3.0;
/// This much of the page is kept for the lines below the table.
const BELOW_THE_TABLE: f32 = 5.0 * font::SIZE;

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<CloseEnding, _>(has_focus(DescentMode::Ending));
    app.add_observer(|_: On<CloseEnding>, mut commands: Commands| commands.set_state(DescentMode::Gate));
    app.add_panels(DescentMode::Ending, ending_panel);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
struct CloseEnding;

impl ScreenAction for CloseEnding {
    const CONTROLS: &[(Control, Self)] = &[(Control::Confirm, Self), (Control::Back, Self)];
}

fn ending_panel(mut canvas: Canvas, playing: Single<&Playing>) {
    let Some(run) = playing.run() else { return };
    let middle = canvas.layout.middle;
    let mut page = canvas.region("ending", middle);
    page.fill(canvas.layout.window, Ink::NIGHT);
    let mut page = page.panel("The tale of this run").padded(4).downward().with_gap(3.0);
    page.add(icon(if run.is_won() { VICTORY } else { DEFEAT }).scaled(2.0));
    page.add(prose(&story::ending(run), Ink::BONE));
    let headings = ["Hall", "Turns", "Slain", "Health", ""].map(String::from);
    table_row(&mut page.row(ROW_HEIGHT), headings, Ink::BRASS);
    // In an upright window, each hall's highlight has a line of its own.
    let lines = if canvas.layout.is_upright { 2.0 } else { 1.0 };
    let mut table = page.row(page.available_height() - lines * BELOW_THE_TABLE).padded(0);
    let rows = table_rows(run);
    scrolling_rows(&mut table, ScrollArea::vertical(), rows.len(), lines * ROW_HEIGHT, |row, nth| {
        let (cells, ink) = rows[nth].clone();
        table_row(row, cells, ink);
    });
    page.add(text(deck_in_words(run), Ink::SILVER).rows(2 * lines as usize));
    page.add(text(what_is_next(run), Ink::GOLD));
    banner(&mut canvas, &run.descent.name);
    let advice = format!("Rank {}, seed {}.", run.start.rank, run.start.seed);
    footer(&mut canvas, &advice, &[(Control::Copy, "Share"), (Control::Confirm, "To the gate")]);
}

/// Lists the halls that were played, and then the acts that the run did not reach.
fn table_rows(run: &Run) -> Vec<([String; 5], Ink)> {
    let played = run.records.iter().map(|record| {
        let HallRecord { name, is_won, turns, kills, health, highlight, .. } = record;
        let cells =
            [name.clone(), turns.to_string(), kills.to_string(), health.to_string(), highlight.clone()];
        (cells, if *is_won { Ink::SILVER } else { Ink::PINK })
    });
    let not_reached = run.descent.acts[run.stop().act + 1..]
        .iter()
        .map(|act| ([&act.name, "-", "-", "-", "Not reached."].map(String::from), Ink::STEEL));
    played.chain(not_reached).collect()
}

fn table_row(row: &mut Ui, [name, turns, kills, health, highlight]: [String; 5], ink: Ink) {
    let mut lines = row.padded(0);
    let mut first_line = lines.row(ROW_HEIGHT);
    for (width, cell) in [(124.0, name), (38.0, turns), (38.0, kills), (44.0, health)] {
        first_line.column(width).rightward().add(text(cell, ink));
    }
    let mut rest = if lines.available_height() >= ROW_HEIGHT { lines.row(font::SIZE) } else { first_line };
    rest.add(prose(&highlight, ink));
}

fn what_is_next(run: &Run) -> String {
    match run.descent.ranks.get(run.start.rank - 1) {
        _ if !run.is_won() => "The halls will be dug anew for the next who dare.".into(),
        Some(next) => format!("Rank {} is open. {}", run.start.rank + 1, next.words),
        None => "There is no harder way down than this.".into(),
    }
}
