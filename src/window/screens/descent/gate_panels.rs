//! Draws the gate: its entries, what the highlighted one does, and the history of runs.

use bevy::prelude::*;
use bevy_egui::egui::{Rect, ScrollArea, Ui};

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
        footer, highlighted_list, passage, prose, scrolling_rows, text,
    },
};

const ENTRY_HEIGHT: f32 = 23.0;
/// With less height than this below the entries, the words on them go above the preview.
const LEAST_CAPTION: f32 = 100.0;
/// The height that a panel's frame and ribbon take.
const AROUND_THE_ENTRIES: f32 = 25.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_the_stage.in_set(FrameSet::Layout).run_if(in_state(DescentMode::Gate)));
    app.add_panels(DescentMode::Gate, (entries_panel, history_panel));
}

struct GateLayout {
    entries: Rect,
    /// The words on the highlighted entry.
    caption: Rect,
    history: Rect,
    preview: Rect,
}

impl GateLayout {
    fn new(layout: &Layout, gate: &Gate) -> Self {
        let entries_height = AROUND_THE_ENTRIES + layout.tappable(ENTRY_HEIGHT) * gate.entries.len() as f32;
        let mut preview = layout.middle;
        if layout.is_upright {
            let entries = preview.cut_bottom(entries_height.min(preview.height() / 2.0));
            return Self {
                entries,
                caption: preview.cut_bottom(70.0),
                history: preview.cut_top(80.0),
                preview,
            };
        }
        let mut caption = preview.cut_left(200.0);
        let entries = caption.cut_top(entries_height.min(caption.height()));
        let history = preview.cut_bottom((preview.height() / 3.0).round());
        if caption.height() < LEAST_CAPTION {
            return Self {
                entries: entries.union(caption),
                caption: preview.cut_top(50.0),
                history,
                preview,
            };
        }
        Self { entries, caption, history, preview }
    }
}

fn set_the_stage(layout: Res<Layout>, gate: Single<&Gate>, mut stage: ResMut<Stage>) {
    *stage = Stage::for_show(GateLayout::new(&layout, &gate).preview);
}

fn entries_panel(mut canvas: Canvas, screen: Single<(&OpenedDescent, &Gate)>, runs: RunKeeper) {
    let (opened, gate) = *screen;
    let GateLayout { entries, caption, .. } = GateLayout::new(&canvas.layout, gate);
    banner(&mut canvas, &opened.descent.name);
    let mut list = canvas.region("gate", entries).panel("The gate");
    highlighted_list(&mut list, gate.entries.len(), ENTRY_HEIGHT, gate.highlight, |row, place| {
        let is_highlighted = place == gate.highlight;
        let label = match &gate.entries[place] {
            GateEntry::Continue(_) if place == 0 => "Continue".into(),
            GateEntry::Continue(_) => "Continue another run".into(),
            GateEntry::NewRun => {
                opened.seed.map_or("New run".into(), |seed| format!("New run on seed {seed}"))
            }
            GateEntry::Rank => format!("← Rank {} of {} →", gate.rank, opened.descent.highest_rank()),
            GateEntry::Daily => "Today's run".into(),
            GateEntry::Lesson => "How to play".into(),
        };
        entry_button(row, &label, place, is_highlighted);
    });
    let words = gate.entries.get(gate.highlight).map(|entry| match entry {
        GateEntry::Continue(lineage) => runs.find(lineage).map(|kept| on_the_saved_run(&kept.run)).unwrap_or_default(),
        GateEntry::NewRun => format!(
            "{} stops, one card a turn, and wounds that go down the stairs with you. It is saved after every turn.",
            opened.descent.stop_count()
        ),
        GateEntry::Rank => on_the_rank(opened, gate.rank, &runs.history),
        GateEntry::Daily => on_the_daily_run(opened, &runs.history),
        GateEntry::Lesson => "A few turns that show how fire steers.".into(),
    });
    passage(
        &mut canvas.region("caption", caption).panel("About"),
        prose(&words.unwrap_or_default(), Ink::SILVER),
    );
    let advice = canvas.device.how_to_choose();
    footer(&mut canvas, advice, &[(Control::Confirm, "Go")]);
}

fn entry_button(list: &mut Ui, label: &str, place: usize, is_highlighted: bool) {
    let (response, mut face, ink) = button_face(list, list.available_size(), Mood::lit_if(is_highlighted));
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

fn history_panel(
    mut canvas: Canvas,
    screen: Single<(&OpenedDescent, &Gate)>,
    history: Res<Stored<RunHistory>>,
) {
    let (opened, gate) = *screen;
    let runs: Vec<_> = history.runs_of(&opened.id).collect();
    let wins = runs.iter().filter(|past| past.end == RunEnd::Won).count();
    let title =
        if runs.is_empty() { "Your runs".into() } else { format!("Your runs: {wins} won of {}", runs.len()) };
    let mut panel = canvas.region("history", GateLayout::new(&canvas.layout, gate).history).panel(&title);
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
        row.column(134.0).rightward().add(text(words, ink));
        for (width, cell) in [
            (36.0, format!("rank {}", start.rank)),
            (48.0, format!("{halls_cleared} cleared")),
            (44.0, format!("{kills} slain")),
        ] {
            row.column(width).rightward().add(text(cell, Ink::SILVER));
        }
        row.add(text(seed, Ink::STEEL));
    });
}
