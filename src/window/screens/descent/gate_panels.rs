//! Draws the gate: its entries, what the highlighted one does, and the history of runs.

use bevy::prelude::*;
use bevy_egui::egui::{self, Rect, ScrollArea, Ui};

use super::{
    DescentMode, OpenedDescent,
    gate::{Gate, GateEntry, daily_seed, on_the_saved_run},
};
use crate::window::{
    art::{Ink, font},
    input::Control,
    platform::Stored,
    saves::{PastRun, RunEnd, RunHistory, RunKeeper},
    state::FrameSet,
    ui::{
        AddPanels, Canvas, Containers, Cutting, Kit, Layout, ListAction, Mood, Stage, banner, button_face,
        footer, prose, scrolling_rows, text,
    },
};

const ENTRY_HEIGHT: f32 = 22.0;
/// The height that a panel's frame and ribbon take.
const AROUND_THE_ENTRIES: f32 = 25.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_the_stage.in_set(FrameSet::Layout).run_if(in_state(DescentMode::Gate)));
    app.add_panels(DescentMode::Gate, (entries_panel, history_panel));
}

struct GateLayout {
    /// The entries, and below them the words on the highlighted one.
    side: Rect,
    history: Rect,
    preview: Rect,
}

impl GateLayout {
    fn new(layout: &Layout) -> Self {
        let mut preview = layout.middle;
        Self { side: preview.cut_left(200.0), history: preview.cut_bottom(110.0), preview }
    }
}

fn set_the_stage(layout: Res<Layout>, mut stage: ResMut<Stage>) {
    *stage = Stage::for_show(GateLayout::new(&layout).preview);
}

fn entries_panel(mut canvas: Canvas, screen: Single<(&OpenedDescent, &Gate)>, runs: RunKeeper) {
    let (opened, gate) = *screen;
    let mut caption = GateLayout::new(&canvas.layout).side;
    let entries = caption.cut_top(AROUND_THE_ENTRIES + (ENTRY_HEIGHT + 1.0) * gate.entries.len() as f32);
    banner(&mut canvas, &opened.descent.name);
    let mut list = canvas.region("gate", entries).panel("The gate").with_gap(1.0);
    for (place, entry) in gate.entries.iter().enumerate() {
        let is_highlighted = place == gate.highlight;
        let label = match entry {
            GateEntry::Continue(_) if place == 0 => "Continue".into(),
            GateEntry::Continue(_) => "Continue another run".into(),
            GateEntry::NewRun => {
                opened.seed.map_or("New run".into(), |seed| format!("New run on seed {seed}"))
            }
            GateEntry::Rank => format!("← Rank {} of {} →", gate.rank, opened.descent.highest_rank()),
            GateEntry::Daily => "Today's run".into(),
            GateEntry::Lesson => "How to play".into(),
        };
        entry_button(&mut list, &label, place, is_highlighted);
    }
    let words = gate.entries.get(gate.highlight).map(|entry| match entry {
        GateEntry::Continue(lineage) => runs.find(lineage).map(|kept| on_the_saved_run(&kept.run)).unwrap_or_default(),
        GateEntry::NewRun => format!(
            "{} halls, one card a turn, and wounds that go down the stairs with you. It is saved after every turn.",
            opened.descent.halls().count()
        ),
        GateEntry::Rank => on_the_rank(opened, gate.rank, &runs.history),
        GateEntry::Daily => on_the_daily_run(opened, &runs.history),
        GateEntry::Lesson => "A few turns that show how fire steers.".into(),
    });
    canvas.region("caption", caption).panel("About").add(prose(&words.unwrap_or_default(), Ink::SILVER));
    footer(&mut canvas, "Click, or use the arrow keys.", &[(Control::Confirm, "Go")]);
}

fn entry_button(list: &mut Ui, label: &str, place: usize, is_highlighted: bool) {
    let size = egui::vec2(list.available_width(), ENTRY_HEIGHT);
    let (response, mut face, ink) = button_face(list, size, Mood::lit_if(is_highlighted));
    face.middle().add(text(label, ink).rows(1));
    if !is_highlighted && list.is_drawn_to(&response) {
        list.trigger(ListAction::Highlight(place));
    }
    if response.clicked() {
        list.trigger(ListAction::Choose);
    }
}

fn on_the_rank(opened: &OpenedDescent, rank: usize, history: &RunHistory) -> String {
    let descent = &opened.descent;
    let mut sentences: Vec<_> = descent.ranks.iter().take(rank - 1).map(|rank| rank.words.clone()).collect();
    let open = opened.highest_open_rank(history);
    if open < descent.highest_rank() {
        sentences.push(format!("Win at rank {open} to open rank {}.", open + 1));
    }
    sentences.join(" ")
}

fn on_the_daily_run(opened: &OpenedDescent, history: &RunHistory) -> String {
    let todays = history.runs_of(&opened.id).filter(|past| past.start.seed == daily_seed());
    let best = todays.map(|past| past.halls_cleared).max();
    let so_far = best.map(|halls| format!(" Your best today cleared {halls}.")).unwrap_or_default();
    format!("One seed for everyone, and a new one each day.{so_far}")
}

fn history_panel(mut canvas: Canvas, opened: Single<&OpenedDescent>, history: Res<Stored<RunHistory>>) {
    let runs: Vec<_> = history.runs_of(&opened.id).collect();
    let wins = runs.iter().filter(|past| past.end == RunEnd::Won).count();
    let title =
        if runs.is_empty() { "Your runs".into() } else { format!("Your runs: {wins} won of {}", runs.len()) };
    let mut panel = canvas.region("history", GateLayout::new(&canvas.layout).history).panel(&title);
    if runs.is_empty() {
        panel.middle().add(text("No one has gone down yet.", Ink::STEEL));
        return;
    }
    scrolling_rows(&mut panel, ScrollArea::vertical(), runs.len(), font::SIZE + 1.0, |row, nth| {
        let PastRun { start, end, last_hall, halls_cleared, kills, .. } = runs[nth];
        let (words, ink) = match end {
            RunEnd::Won => ("Won".into(), Ink::GLINT),
            RunEnd::Lost => (format!("Fell in {last_hall}"), Ink::PINK),
            RunEnd::GivenUp => (format!("Left in {last_hall}"), Ink::STEEL),
        };
        let seed = if start.is_daily { "daily".into() } else { format!("seed {}", start.seed) };
        row.column(160.0).rightward().add(text(words, ink));
        for (width, cell) in [
            (48.0, format!("rank {}", start.rank)),
            (54.0, format!("{halls_cleared} cleared")),
            (54.0, format!("{kills} slain")),
        ] {
            row.column(width).rightward().add(text(cell, Ink::SILVER));
        }
        row.add(text(seed, Ink::STEEL));
    });
}
