//! A puzzle's forecast turn by turn, to be scrubbed through, with its par and the way to a hint.

use bevy::prelude::{App, IntoScheduleConfigs, Res};
use bevy_egui::egui::{Align2, Rect, vec2};

use super::pen::{Easel, Mood};
use crate::{
    board::{CurrentLevel, Fate, Outcome, Progress},
    window::{
        art::{Ink, kind_ink},
        intent::Intent,
        play::{Foresight, Session},
    },
};

pub(super) fn plugin(app: &mut App) {
    super::add_to_play(app, timeline.run_if(|setting: Res<CurrentLevel>| setting.is_puzzle()));
}

fn timeline(mut easel: Easel, session: Res<Session>, foresight: Res<Foresight>, progress: Res<Progress>) {
    let strip = easel.layout.thought.shrink2(vec2(4.0, 2.0));
    let mut pen = easel.pen("timeline");
    let (rest, hint) = strip.split_left_right_at_x(strip.right() - 62.0);
    pen.offer(hint, "Hint", Intent::Hint, Mood::Plain);
    let placed = session.placements();
    let par = session.level.par.map_or(String::new(), |par| format!(", par {par}"));
    pen.text(
        rest.right_center() - vec2(8.0, -1.0),
        Align2::RIGHT_CENTER,
        &format!("{} placed{par}", placed.len()),
        Ink::SILVER,
    );
    pen.text(strip.left_center() + vec2(2.0, 1.0), Align2::LEFT_CENTER, "Forecast", Ink::STEEL);

    let track = rest.with_min_x(strip.left() + 50.0).with_max_x(rest.right() - 140.0);
    let pitch = (track.width() / (foresight.turns + 1) as f32).floor().clamp(1.0, 34.0);
    let slot = |turn: u32| {
        Rect::from_min_size(track.min + vec2(pitch * turn as f32, 0.0), vec2(pitch - 1.0, track.height()))
    };
    for turn in 0..=foresight.turns {
        let (rect, is_now) = (slot(turn), turn == progress.turn);
        pen.plate(
            rect,
            if is_now { Ink::STONE } else { Ink::PANEL },
            if is_now { Ink::GOLD } else { Ink::MORTAR },
        );
        let ended =
            foresight.journeys.values().filter(|it| it.stops.last().is_some_and(|stop| stop.0 == turn));
        let omen = ended.into_iter().find_map(|journey| match journey.fate? {
            Fate::Saved => Some(("omen_safe", Ink::GLINT)),
            Fate::Killed(_) => Some(("omen_death", kind_ink(journey.who.kind))),
            _ => None,
        });
        let hurt = foresight.journeys.values().find(|it| it.wounds.iter().any(|wound| wound.0 == turn));
        let number =
            if pitch >= 24.0 { rect.left_center() + vec2(7.0, 1.0) } else { rect.center() + vec2(0.0, 1.0) };
        if pitch >= 24.0 || (pitch >= 13.0 && omen.is_none() && hurt.is_none()) {
            pen.text(
                number,
                Align2::CENTER_CENTER,
                &turn.to_string(),
                if is_now { Ink::BONE } else { Ink::STEEL },
            );
        }
        if let Some((name, ink)) = omen.or(hurt.map(|it| ("omen_wound", kind_ink(it.who.kind)))) {
            pen.tinted(
                name,
                if pitch >= 24.0 { rect.right_center() - vec2(8.0, 0.0) } else { rect.center() },
                Align2::CENTER_CENTER,
                1.0,
                ink,
            );
        }
        if placed.iter().any(|order| order.turn == turn + 1) {
            pen.fill(rect.with_min_y(rect.bottom() - 2.0), Ink::FLAME);
        }
    }
    let (word, ink) = match foresight.outcome {
        Some(Outcome::Won) => ("Victory", Ink::GLINT),
        Some(_) => ("Defeat", Ink::PINK),
        None => ("...", Ink::STEEL),
    };
    pen.text(slot(foresight.turns).right_center() + vec2(6.0, 1.0), Align2::LEFT_CENTER, word, ink);

    let response = pen.sense(slot(0).union(slot(foresight.turns)), "track");
    let is_held =
        response.clicked() || (response.contains_pointer() && pen.ui.input(|it| it.pointer.primary_down()));
    let pointed =
        response.hover_pos().map(|at| (((at.x - track.left()) / pitch) as u32).min(foresight.turns));
    if let Some(turn) = pointed.filter(|&turn| is_held && turn != progress.turn) {
        pen.mean(Intent::Seek(turn));
    }
}
