//! The strip above a puzzle: its forecast turn by turn, which can be dragged through, its par, and a hint
//! button.

use bevy::prelude::{App, Res};
use bevy_egui::egui::{Margin, Sense, Ui};

use super::{PlayMode, hints::AskForHint};
use crate::{
    analysis::forecast::{Forecast, Journey},
    board::{Fate, Outcome, Progress},
    pieces::{Catalogue, KindDefinition},
    window::{
        art::{Ink, kind_sprite},
        hud::{BoardLayout, ClockAction},
        session::{Session, ShownForecast},
        ui::{AddPanels, Canvas, Containers, Kit, Painting, icon, key_button, text},
    },
};

/// The room after the last turn, for the forecast's outcome and the count of hazards.
const AFTER_THE_TRACK: f32 = 140.0;
const WIDEST_TURN: f32 = 34.0;
/// A turn that is at least this wide shows whose mark it has.
const WIDE_TURN: f32 = 22.0;
const LIKENESS: f32 = 11.0;
/// A turn that is narrower than this has no room for its number.
const NARROW_TURN: f32 = 13.0;

pub(super) fn plugin(app: &mut App) {
    app.add_panels(PlayMode::Puzzle, timeline);
}

fn timeline(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    session: Res<Session>,
    forecast: Res<ShownForecast>,
    progress: Res<Progress>,
) {
    let placed = session.placements();
    let par = session.level.par.map_or(String::new(), |par| format!(", par {par}"));
    let mut strip = canvas.region("timeline", layout.strip).padded(Margin::symmetric(4, 2)).leftward();
    strip.add(key_button("Hint", AskForHint).at_least(62.0, strip.available_height()));
    let mut row = strip.rightward();
    words_beside(&mut strip, 8).leftward().add(text(format!("{} placed{par}", placed.len()), Ink::SILVER));
    words_beside(&mut row.column(50.0), 2).add(text("Forecast", Ink::STEEL));

    let turns = forecast.turns + 1;
    let pitch = ((row.available_width() - AFTER_THE_TRACK) / turns as f32).floor().clamp(1.0, WIDEST_TURN);
    let mut track = row.column(pitch * turns as f32).rightward().with_gap(1.0);
    for turn in 0..turns {
        let mut slot = track.column(pitch - 1.0);
        let has_placement = placed.iter().any(|order| order.turn == turn + 1);
        draw_turn(
            &mut slot,
            turn,
            turn == progress.turn,
            mark_for(&forecast, turn, &session.level.pieces),
            has_placement,
        );
    }
    words_beside(&mut row, 5).add(match forecast.outcome {
        Some(Outcome::Won) => text("Victory", Ink::GLINT),
        Some(_) => text("Defeat", Ink::PINK),
        None => text("...", Ink::STEEL),
    });

    let response = track.interact(track.max_rect(), track.next_auto_id(), Sense::CLICK | Sense::DRAG);
    if let Some(pointer) = response.interact_pointer_pos() {
        let turn = (((pointer.x - response.rect.left()) / pitch) as u32).min(forecast.turns);
        if turn != progress.turn {
            track.trigger(ClockAction::Seek(turn));
        }
    }
}

/// The room that is left in a row, for words that line up with those on a button.
fn words_beside(row: &mut Ui, margin: i8) -> Ui {
    row.padded(Margin { left: margin, right: margin, top: 2, bottom: 0 }).rightward()
}

/// The picture for the most important thing that happens in a turn: someone's end, or else a wound. It comes
/// with whom it happens to.
fn mark_for<'a>(
    forecast: &Forecast,
    turn: u32,
    pieces: &'a Catalogue,
) -> Option<(&'static str, &'a KindDefinition)> {
    let journeys = || forecast.journeys.values();
    let mut ending = journeys().filter(|journey| journey.stops.last().is_some_and(|&(last, _)| last == turn));
    let end = ending.find_map(|journey| match journey.fate? {
        Fate::Saved => Some(("forecast_safe", journey)),
        Fate::Killed(_) => Some(("forecast_death", journey)),
        _ => None,
    });
    let is_wounded =
        |journey: &&Journey| journey.wounds.iter().any(|&(when, _, damage)| when == turn && damage > 0);
    let (picture, journey) =
        end.or(journeys().find(is_wounded).map(|journey| ("forecast_wound", journey)))?;
    Some((picture, &pieces[journey.who.kind]))
}

fn draw_turn(
    slot: &mut Ui,
    turn: u32,
    is_now: bool,
    mark: Option<(&str, &KindDefinition)>,
    has_placement: bool,
) {
    let rect = slot.max_rect();
    let (fill, edge, ink) =
        if is_now { (Ink::STONE, Ink::GOLD, Ink::BONE) } else { (Ink::PANEL, Ink::MORTAR, Ink::STEEL) };
    slot.plate(rect, fill, edge);
    let pitch = rect.width() + 1.0;
    let number = text(turn.to_string(), ink);
    let mut row = slot.rightward();
    match mark {
        None if pitch >= NARROW_TURN => {
            words_beside(&mut row, 0).middle().add(number);
        }
        None => {}
        Some((picture, kind)) => {
            // A likeness tells whose mark it is, where there is room for one.
            if pitch >= WIDE_TURN {
                let name = kind_sprite(kind);
                let likeness = icon(&name).scaled(LIKENESS / icon(&name).size(slot).max_elem());
                row.column(LIKENESS + 2.0).middle().add(likeness);
            }
            row.middle().add(icon(picture).tinted(Ink::of(&kind.appearance)));
        }
    }
    if has_placement {
        slot.fill(rect.with_min_y(rect.bottom() - 2.0), Ink::FLAME);
    }
}
