//! The map of an act, and the signs on a hall's stairs, which use the same pictures.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Pos2, Stroke, Ui};

use super::{DescentMode, playing::Playing};
use crate::{
    descent::{Place, Run, Stop, stairs_taken},
    level::descent::StopKind,
    window::{
        art::{Ink, font, kind_sprite},
        camera::Lens,
        session::ShownForecast,
        ui::{AddPanels, Canvas, Painting, Stage, icon, text},
    },
};

/// The height that a map needs, with three stops in a row.
pub(super) const MAP_HEIGHT: f32 = 3.0 * (STOP_SIDE + font::SIZE + 4.0);
const STOP_SIDE: f32 = 18.0;
const SIGN_SIZE: egui::Vec2 = egui::vec2(34.0, 27.0);

pub(super) fn plugin(app: &mut App) {
    app.add_panels(DescentMode::Hall, signs_on_the_stairs);
}

pub(super) fn stop_sprite(stop: Stop, run: &Run) -> String {
    match stop.hall(&run.descent).and_then(|hall| hall.boss()) {
        Some(boss) => kind_sprite(&run.pieces()[boss]),
        None => format!("stop_{:?}", stop.kind).to_lowercase(),
    }
}

/// Names a stop, and says what sort it is.
pub(super) fn on_a_stop(stop: Stop, run: &Run) -> String {
    let name = stop.name(&run.descent);
    match stop.kind {
        StopKind::Hall => format!("{name}, a hall"),
        StopKind::Lair => format!("{name}, a hard hall with a prize"),
        StopKind::Boss => format!("{name}, where the boss is"),
        StopKind::Shop => "a shop".into(),
        StopKind::Camp => "a camp".into(),
        StopKind::Event => format!("{name}, an event"),
    }
}

/// Each flight of stairs has a sign of what lies below it. That of the one which the forecast takes is lit.
fn signs_on_the_stairs(
    mut canvas: Canvas,
    playing: Single<&Playing>,
    lens: Single<&Lens>,
    (forecast, stage): (Res<ShownForecast>, Res<Stage>),
) {
    let Some(run) = playing.run() else { return };
    let level = &run.hall.level;
    let taken = forecast.progress.last().and_then(|&progress| stairs_taken(progress, level));
    let mut ui = canvas.region("signs", stage.rect);
    ui.set_clip_rect(stage.rect);
    for (place, (flight, stop)) in run.stairs_to_the_exits().into_iter().zip(run.exits()).enumerate() {
        let cells = lens.rect_of(flight, &canvas.layout);
        // It stands beyond the stairs if there is room, so that it hides no one who is on them.
        let left = (cells.right() + 3.0).min(stage.rect.right() - SIGN_SIZE.x);
        let sign = Align2::LEFT_CENTER.anchor_size(egui::pos2(left, cells.center().y).round(), SIGN_SIZE);
        let is_taken = taken == Some(place);
        ui.plate(
            sign,
            if is_taken { Ink::MOSS } else { Ink::NIGHT },
            if is_taken { Ink::GLINT } else { Ink::BRASS },
        );
        let sprite = stop_sprite(stop, run);
        icon(&sprite).fitted(&ui, egui::Vec2::splat(14.0)).paint(
            &ui,
            sign.center_top() + egui::vec2(0.0, 2.0),
            Align2::CENTER_TOP,
        );
        text(format!("{:?}", stop.kind), Ink::BONE).paint(&ui, sign.center_bottom(), Align2::CENTER_BOTTOM);
    }
}

/// Fills the room with the present act, from left to right. `chosen` is a stop that the player is thinking of.
pub(super) fn draw_map(ui: &mut Ui, run: &Run, chosen: Option<Place>) {
    let (room, here) = (ui.max_rect(), run.place());
    let depths = run.route.depths_of(run.stop().act);
    let has_room_for_labels = room.width() / depths.len() as f32 >= SIGN_SIZE.x;
    let lift = egui::vec2(0.0, if has_room_for_labels { font::SIZE / 2.0 } else { 0.0 });
    let middle_of = |Place { depth, lane }| -> Pos2 {
        let across = ((depth - depths.start) as f32 + 0.5) / depths.len() as f32;
        let down = (lane as f32 + 0.5) / run.route.0[depth].len() as f32;
        (room.lerp_inside([across, down]) - lift).round()
    };
    let places = || {
        depths.clone().flat_map(|depth| (0..run.route.0[depth].len()).map(move |lane| Place { depth, lane }))
    };
    let is_on_the_path =
        |place: Place| run.path.get(place.depth) == Some(&place.lane) || chosen == Some(place);
    let mut open = BTreeSet::from([here]);
    for place in places().filter(|place| place.depth + 1 < depths.end) {
        for exit in run.route.exits(place) {
            let is_open = open.contains(&place);
            open.extend(is_open.then_some(exit));
            let stroke = match is_on_the_path(place) && is_on_the_path(exit) {
                true => Stroke::new(2.0, Ink::GOLD),
                false => Stroke::new(1.0, if is_open { Ink::STEEL } else { Ink::MORTAR }),
            };
            ui.painter().line_segment([middle_of(place), middle_of(exit)], stroke);
        }
    }
    for place in places() {
        let (stop, is_lit) = (run.route.stop_at(place), open.contains(&place) || is_on_the_path(place));
        let side = if stop.kind == StopKind::Boss && has_room_for_labels { SIGN_SIZE.x } else { STOP_SIDE };
        let plate = egui::Rect::from_center_size(middle_of(place), egui::Vec2::splat(side));
        ui.plate(
            plate,
            if place == here { Ink::WOOD } else { Ink::NIGHT },
            if is_on_the_path(place) { Ink::GOLD } else { Ink::STONE },
        );
        let (sprite, tint) =
            (stop_sprite(stop, run), if is_lit { Color32::WHITE } else { Ink::STONE.into() });
        icon(&sprite).fitted(ui, plate.size()).tinted(tint).paint(ui, plate.center(), Align2::CENTER_CENTER);
        if has_room_for_labels {
            let label = if place == here { "Here".into() } else { format!("{:?}", stop.kind) };
            text(label, if is_lit { Ink::BONE } else { Ink::LIT_STONE }).paint(
                ui,
                plate.center_bottom(),
                Align2::CENTER_TOP,
            );
        }
    }
}
