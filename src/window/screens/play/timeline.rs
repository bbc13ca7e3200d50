//! The strip above a puzzle: its forecast turn by turn, which can be dragged through, its par, and a hint
//! button.

use bevy::prelude::{App, Res};
use bevy_egui::egui::Margin;

use super::{PlayMode, hints::AskForHint};
use crate::{
    analysis::forecast::Forecast,
    board::{Outcome, Progress},
    window::{
        art::Ink,
        hud::{BoardLayout, ClockAction, Timeline, TurnMark, words_beside},
        playback::Playback,
        session::ShownForecast,
        ui::{AddPanels, Canvas, Containers, key_button, text},
    },
};

/// The room after the last turn, for the forecast's outcome and the count of hazards.
const AFTER_THE_TRACK: f32 = 140.0;

pub(super) fn plugin(app: &mut App) {
    app.add_panels(PlayMode::Puzzle, timeline);
}

fn timeline(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    playback: Res<Playback>,
    forecast: Res<ShownForecast>,
    progress: Res<Progress>,
) {
    let placements = &playback.placements();
    let par = playback.level.par.map_or(String::new(), |par| format!(", par {par}"));
    let mut strip = canvas.region("timeline", layout.strip).padded(Margin::symmetric(4, 2)).leftward();
    strip.add(key_button("Hint", AskForHint).at_least(62.0, strip.available_height()));
    let mut row = strip.rightward();
    words_beside(&mut strip, 8)
        .leftward()
        .add(text(format!("{} placed{par}", placements.len()), Ink::SILVER));
    if !canvas.layout.is_upright {
        words_beside(&mut row.column(50.0), 2).add(text("Forecast", Ink::STEEL));
    }

    let width = row.available_width() - AFTER_THE_TRACK;
    Timeline { marks: &marks_of(&forecast), placements, now: progress.turn, pieces: &playback.level.pieces }
        .show(&mut row, width, ClockAction::Seek);
    words_beside(&mut row, 5).add(match forecast.outcome {
        Some(Outcome::Won) => text("Victory", Ink::GLINT),
        Some(_) => text("Defeat", Ink::PINK),
        None => text("...", Ink::STEEL),
    });
}

fn marks_of(forecast: &Forecast) -> Vec<Option<TurnMark>> {
    let mut marks = vec![None; forecast.turns as usize + 1];
    for journey in forecast.journeys.values() {
        let wounds = journey.wounds.iter().map(|wound| (wound.turn, Some(TurnMark::of_a_wound(journey.who))));
        let end = journey.stops.last().zip(journey.fate);
        for (turn, mark) in
            wounds.chain(end.map(|(&(turn, _), fate)| (turn, TurnMark::of_fate(fate, journey.who))))
        {
            marks[turn as usize] = marks[turn as usize].max(mark);
        }
    }
    marks
}
