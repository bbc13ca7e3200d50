//! Draws the gate: its entries, what the highlighted one does, and the history of runs.

use bevy::prelude::*;
use bevy_egui::egui::{Rect, ScrollArea};

use super::{
    DescentMode, OpenedDescent,
    gate::{Gate, GateEntry, on_the_saved_run},
    history::draw_a_line_on,
    pages::list_row,
    standing::on_a_relic,
};
use crate::{
    level::descent::RunStart,
    window::{
        art::{Ink, font},
        input::Control,
        platform::{Stored, today},
        saves::{RunEnd, RunHistory, RunKeeper},
        state::FrameSet,
        ui::{
            AddPanels, Canvas, Containers, Cutting, Layout, ListAction, Stage, banner, footer,
            highlighted_list, passage, prose, scrolling_rows, text,
        },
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
                caption: preview.cut_bottom(84.0),
                history: preview.cut_top(80.0),
                preview,
            };
        }
        let mut caption = preview.cut_left(200.0);
        let entries = caption.cut_top(entries_height.min(caption.height()));
        let history = preview.cut_bottom((preview.height() / 4.0).round());
        if caption.height() < LEAST_CAPTION {
            return Self {
                entries: entries.union(caption),
                caption: preview.cut_top(72.0),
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
    let (descent, new_run) = (&opened.descent, opened.new_run(gate, 0));
    banner(&mut canvas, &descent.name);
    let mut list = canvas.region("gate", entries).panel("The gate");
    highlighted_list(&mut list, gate.entries.len(), ENTRY_HEIGHT, gate.highlight, |row, place| {
        let is_highlighted = place == gate.highlight;
        let label = match &gate.entries[place] {
            GateEntry::Continue(_) if place == 0 => "Continue".into(),
            GateEntry::Continue(_) => "Continue another run".into(),
            GateEntry::NewRun => match (new_run.score_to_beat, &opened.asked_for) {
                (Some(score), _) => format!("Beat {score} points"),
                (None, Some(asked)) => format!("New run on seed {}", asked.seed),
                (None, None) => "New run".into(),
            },
            GateEntry::Party => format!("Party: {}", party_of(&new_run, opened)),
            GateEntry::History => "Past runs".into(),
            GateEntry::Book => "The book".into(),
            GateEntry::Rank => format!("← Rank {} of {} →", gate.rank, opened.descent.highest_rank()),
            GateEntry::Daily => "Today's run".into(),
            GateEntry::Lesson => "How to play".into(),
        };
        let (mut face, ink) =
            list_row(row, is_highlighted, ListAction::Highlight(place), Some(ListAction::Choose));
        face.middle().add(text(label, ink).rows(1));
    });
    let words = gate.entries.get(gate.highlight).map(|entry| match entry {
        GateEntry::Continue(lineage) => runs.find(lineage).map(|kept| on_the_saved_run(&kept.run)).unwrap_or_default(),
        GateEntry::NewRun if let Some(score) = new_run.score_to_beat => {
            format!("A friend scored {score} on this very run, at rank {}. {}", new_run.rank, on_the_start(&new_run, opened))
        }
        GateEntry::Party => {
            let earned = descent.heroes.iter().filter(|hero| runs.history.has_earned(&opened.id, hero)).count();
            format!("Each hero walks in a way of their own. You have earned {earned} of the {}.", descent.heroes.len())
        }
        GateEntry::History => "Read how each run went, watch it again, or share it.".into(),
        GateEntry::Book => "All that you have met, with its rule and your record with it.".into(),
        GateEntry::NewRun if let Some(story) = &descent.story => story.clone(),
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
    let keys = [(Control::TryOut, "Edit"), (Control::Copy, "Share"), (Control::Confirm, "Go")];
    footer(&mut canvas, advice, &keys[if opened.source.is_some() { 0 } else { 2 }..]);
}

fn party_of(start: &RunStart, opened: &OpenedDescent) -> String {
    let pieces = &opened.descent.pieces;
    let names: Vec<_> =
        start.heroes.iter().filter_map(|name| Some(pieces.kind(name)?.name.shown())).collect();
    names.join(" and ")
}

/// Names a run's party, and tells its twist if it has one.
fn on_the_start(start: &RunStart, opened: &OpenedDescent) -> String {
    let twist = start
        .twist(&opened.descent)
        .map(|twist| format!(", with {}", on_a_relic(twist, &opened.descent.pieces)));
    format!("It is for {}{}", party_of(start, opened), twist.unwrap_or(".".into()))
}

fn on_the_rank(opened: &OpenedDescent, rank: usize, history: &RunHistory) -> String {
    let descent = &opened.descent;
    let mut sentences: Vec<_> =
        descent.ranks.iter().take(rank - 1).rev().map(|rank| rank.words.clone()).collect();
    let open = opened.highest_open_rank(history);
    if open < descent.highest_rank() {
        sentences.push(format!("Win at rank {open} to open rank {}.", open + 1));
    }
    sentences.join(" ")
}

fn on_the_daily_run(opened: &OpenedDescent, history: &RunHistory) -> String {
    let first_try = history.tries_at(&opened.id, today()).next();
    let standing = match first_try.and_then(|past| past.summary.as_ref()) {
        Some(summary) => format!("Your first try scored {}, and no other counts.", summary.score),
        None => "The same for everyone, and your first try counts.".into(),
    };
    format!("{standing} {}", on_the_start(&RunStart::of_the_day(today(), &opened.descent), opened))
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
        draw_a_line_on(runs[nth], row, None);
    });
}
