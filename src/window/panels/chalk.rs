//! What is written on the board itself when the player asks: a hint's frame, and the odds of each place.

use bevy::prelude::{App, Res};
use bevy_egui::egui::{Align2, Color32, vec2};

use super::pen::Easel;
use crate::{
    grid::Cell,
    pieces::Hazard,
    window::{
        art::Ink,
        play::{Hints, OddsMap, Session},
        stage::Lens,
    },
};

pub(super) fn plugin(app: &mut App) {
    super::add_to_play(app, chalk);
}

fn chalk(mut easel: Easel, lens: Res<Lens>, session: Res<Session>, hints: Res<Hints>, odds: Res<OddsMap>) {
    let layout = *easel.layout;
    let mut pen = easel.pen("chalk");
    pen.clip(layout.stage);
    if let Some(area) = hints.current(&session).and_then(|hint| hint.area) {
        let frame = layout.rect_of(&lens, area).expand(2.0);
        pen.outline(frame.expand(1.0), 4.0, Ink::NIGHT);
        pen.outline(frame, 2.0, Ink::GLINT);
    }
    let Some(tally) = &odds.tally else { return };
    let best = tally.won.iter().map(|it| it.1).max();
    for &(placement, won) in &tally.won {
        let (cell, bottom) =
            (placement.cell(), Cell::new(placement.cell().x, session.level.map.height() - 1));
        let area = if placement.hazard() == Hazard::ArrowWall {
            cell.around(0).including(bottom)
        } else {
            cell.around(0)
        };
        let rect = layout.rect_of(&lens, area).shrink(0.5);
        let gain = (won as f32 - tally.won_without as f32) / tally.games as f32;
        let ink = if gain > 0.0 { Ink::EMERALD } else { Ink::BLOOD };
        pen.fill(rect, Color32::from(ink).gamma_multiply((0.15 + gain.abs() * 5.0).min(0.8)));
        if Some(won) == best {
            pen.outline(rect, 1.0, Ink::GOLD);
        }
        if rect.width() >= 12.0 {
            let ink = if gain > 0.0 { Ink::BONE } else { Ink::STEEL };
            pen.text(
                rect.center() + vec2(0.5, 1.0),
                Align2::CENTER_CENTER,
                &(100 * won / tally.games).to_string(),
                ink,
            );
        }
    }
}
