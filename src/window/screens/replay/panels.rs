//! The panels around a replay: its timeline, and in place of a hand, what the watcher can do.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Margin};

use super::{LookAhead, WatchAction, Watching};
use crate::{
    board::{Outcome, Progress, tale},
    grid::Heading,
    level_file::Shared,
    window::{
        art::Ink,
        hud::{
            BoardLayout, ClockAction, LOOKING_KEYS, PREMISE, TalePanel, Timeline, Tip, heroes_panel,
            lay_out_board, transport_buttons, walker_panel, words_beside,
        },
        input::Control::{self, *},
        playback::Playback,
        session::Clock,
        state::{FrameSet, Screen, has_focus},
        ui::{
            AddPanels, Canvas, Containers, KeyList, Mood, UiLayer, bar_with_dial, button_row, footer,
            heading, help_page, key_button, prose,
            shared_keys::{ANYWHERE, SHARING},
            text,
        },
    },
};

/// The room after the last turn, for the outcome.
const AFTER_THE_TRACK: f32 = 56.0;
const BUTTON_HEIGHT: f32 = 20.0;

const ABOUT: &str = "This game has already been played. Drag along the timeline to see any turn, and point at \
                     anyone to see why they step as they do. Watching earns no stars.";
const WATCHING_KEYS: KeyList = &[
    (&[PlayPause], "Play and pause"),
    (&[Step, Rewind], "A turn on, or back"),
    (&[Speed], "Change speed"),
    (&[Restart], "From the start"),
    (&[Arrow(Heading::West), Arrow(Heading::East)], "A run's other halls"),
    (&[TakeOver], "Play it yourself"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, lay_out_board.in_set(FrameSet::Layout).run_if(in_state(Screen::Replay)));
    app.add_panels(Screen::Replay, (top_bar, timeline, heroes_panel, choices, log, replays_footer));
    app.add_systems(
        EguiPrimaryContextPass,
        (Tip::draw, walker_panel).in_set(UiLayer::Tip).run_if(has_focus(Screen::Replay)),
    );
    app.add_help(Screen::Replay, |mut canvas: Canvas| {
        help_page(&mut canvas, ABOUT, &[WATCHING_KEYS], &[LOOKING_KEYS, SHARING, ANYWHERE]);
    });
}

fn top_bar(mut canvas: Canvas, playback: Res<Playback>, progress: Res<Progress>, clock: Res<Clock>) {
    let [mut left, mut right] = bar_with_dial(&mut canvas, "TURN", progress.turn);
    heading(&mut left, &playback.level.name, &tale::goal(&playback.level));
    transport_buttons(&mut right, &playback, &clock, &progress, WatchAction::StepBack, WatchAction::Restart);
}

fn timeline(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    ahead: Single<&LookAhead>,
    playback: Res<Playback>,
    progress: Res<Progress>,
) {
    let mut row = canvas.region("timeline", layout.strip).padded(Margin::symmetric(4, 2)).rightward();
    words_beside(&mut row.column(50.0), 2).add(text("Replay", Ink::GOLD));
    let width = row.available_width() - AFTER_THE_TRACK;
    let placements = &playback.placements();
    Timeline { marks: &ahead.marks, placements, now: progress.turn, pieces: &playback.level.pieces }.show(
        &mut row,
        width,
        ClockAction::Seek,
    );
    words_beside(&mut row, 5).add(match ahead.outcome() {
        Some(Outcome::Won) => text("Victory", Ink::GLINT),
        Some(_) => text("Defeat", Ink::PINK),
        None => text("...", Ink::STEEL),
    });
}

fn choices(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    watching: Single<&Watching>,
    playback: Res<Playback>,
    progress: Res<Progress>,
) {
    let Watching { replay, place } = *watching;
    let halls = replay.boards.len();
    let (title, about) = match &replay.shared {
        Shared::Game(_) | Shared::Start(_) | Shared::Pack(_) => ("Replay".into(), placed_in_words(&playback)),
        Shared::Run(run) => (
            format!("Hall {} of {halls}", place + 1),
            format!("Rank {}, seed {}.", run.start.rank, run.start.seed),
        ),
    };
    let words = progress.outcome.map_or(about, |outcome| tale::verdict(outcome, &progress, &playback.level));
    let mut panel = canvas.region("replay", layout.hand).panel(&title);
    panel.downward().add(prose(&words, Ink::SILVER).rows(2));

    let mut buttons = panel.upward().control_row(BUTTON_HEIGHT).with_gap(2.0);
    if halls > 1 {
        let next = if place + 1 < halls { Mood::lit_if(progress.outcome.is_some()) } else { Mood::Disabled };
        buttons.add(key_button("Last hall", WatchAction::PreviousHall).mood(Mood::enabled_if(*place > 0)));
        buttons.add(key_button("Next hall", WatchAction::NextHall).mood(next));
    }
    button_row(&mut buttons, 0.0, [key_button("Play it yourself", WatchAction::PlayItYourself)]);
}

fn placed_in_words(playback: &Playback) -> String {
    match playback.placements().len() {
        0 => "No hazard is placed in this game.".into(),
        1 => "One hazard is placed in this game, where the timeline is underlined.".into(),
        count => format!("{count} hazards are placed in this game, where the timeline is underlined."),
    }
}

fn log(mut tale: TalePanel, playback: Res<Playback>) {
    tale.show_log(playback.level.story.as_deref().unwrap_or(PREMISE));
}

fn replays_footer(mut canvas: Canvas, clock: Res<Clock>) {
    let play = (Control::PlayPause, if clock.is_playing() { "Pause" } else { "Play" });
    footer(&mut canvas, "Drag along the timeline to see any turn. Watching earns no stars.", &[play]);
}
