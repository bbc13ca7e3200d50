//! The log, in words.

use bevy::prelude::{App, Res};
use bevy_egui::egui::{Align2, ScrollArea, vec2};

use super::{pen::Easel, prose};
use crate::{
    board::{CurrentLevel, Progress},
    window::{
        art::{Ink, font},
        play::{Chronicle, Helm, Hints, Session},
    },
};

const AGENT: &str =
    "An outside agent is playing. It is sent the 5×5 cells in the dashed frame, and nothing else.";

pub(super) fn plugin(app: &mut App) {
    super::add_to_play(app, tale);
}

fn tale(
    mut easel: Easel,
    setting: Res<CurrentLevel>,
    chronicle: Res<Chronicle>,
    (hints, session, progress): (Res<Hints>, Res<Session>, Res<Progress>),
) {
    let slot = easel.layout.tale;
    let mut pen = easel.pen("tale");
    let (is_pondering, hint) = (
        setting.is_puzzle() && progress.turn == 0,
        hints.current(&session).filter(|_| progress.outcome.is_none()),
    );
    let title = match &setting.chapter {
        _ if hint.is_some() => "Hint",
        Some(chapter) if is_pondering && chapter.chars().count() < 30 => chapter,
        _ => "The tale so far",
    };
    let room = pen.panel(slot, title);
    let rows = (room.height() / font::SIZE).floor();
    let Some(&(latest, _)) = chronicle.lines.back().filter(|_| !is_pondering && hint.is_none()) else {
        let premise = match setting.duel {
            Some(_) => prose::DUEL_PREMISE,
            None if setting.has_explorer() => prose::HUNT_PREMISE,
            None => prose::PREMISE,
        };
        let story = match &hint {
            Some(hint) => prose::coloured(&hint.words, Ink::BONE),
            None if matches!(session.helm, Helm::Agent(_)) => prose::coloured(AGENT, Ink::STEEL),
            None => prose::coloured(setting.story.as_deref().unwrap_or(premise), Ink::STEEL),
        };
        return pen.passage(room.shrink2(vec2(2.0, 0.0)).with_min_y(room.top() + 1.0), story);
    };
    let margin = 6.0 * latest.to_string().len().max(2) as f32 + 4.0;
    let room = room.shrink2(vec2(0.0, ((room.height() - rows * font::SIZE) / 2.0).floor()));
    let area = ScrollArea::vertical().stick_to_bottom(true);
    pen.rows(
        room.with_max_y(room.top() + rows * font::SIZE),
        area,
        (chronicle.lines.len(), font::SIZE),
        |pen, row, rect| {
            let (turn, sentence) = &chronicle.lines[row];
            let (number, words) =
                if *turn == latest { (Ink::GOLD, Ink::BONE) } else { (Ink::LIT_STONE, Ink::STEEL) };
            if *turn == latest {
                pen.fill(rect, Ink::MORTAR);
                pen.fill(rect.with_max_x(rect.left() + 1.0), Ink::GOLD);
            }
            pen.text(rect.min + vec2(margin, 0.0), Align2::RIGHT_TOP, &turn.to_string(), number);
            let sentence = prose::within(prose::coloured(sentence, words), rect.width() - margin - 5.0, 1);
            pen.write(rect.min + vec2(margin + 5.0, 0.0), Align2::LEFT_TOP, sentence);
        },
    );
}
