//! A raid's timeline. Time runs across it and the field's rows run down, so each wave shows as its entry rectangle.

use bevy::prelude::{Res, Single};
use bevy_egui::egui::{Align2, Color32, Rect, Sense, pos2};

use super::EditorLayout;
use crate::{
    grid::{Area, Cell},
    level::{AnyLevel, raid::Wave},
    pieces::craft::{self, FIELD, TICKS_A_SECOND},
    window::{
        art::Ink,
        camera::Lens,
        screens::editor::{
            EditedLevel, Tools,
            waves::{Playhead, WaveAction, comes_into_view, length, selected},
        },
        ui::{Canvas, Containers, Kit, Layout, Painting, Stage, text},
    },
};

const RULER: f32 = 12.0;
/// A wave that enters at one point is drawn this wide, so that it can be clicked.
const NARROWEST: f32 = 7.0;
const MOST_REPEATS: u32 = 40;

pub(super) fn timeline(
    mut canvas: Canvas,
    layout: Res<Layout>,
    editor: Single<(&EditedLevel, &Tools)>,
    playhead: Res<Playhead>,
) {
    let (edited, tools) = *editor;
    let Some(AnyLevel::Saucer(raid)) = &edited.level else { return };
    let mut ui = canvas.region("waves", EditorLayout::new(&layout, edited).timeline).padded(2);
    let whole = ui.max_rect();
    ui.set_clip_rect(whole);
    ui.plate(whole, Ink::PANEL, Ink::STONE);
    let track = whole.shrink(2.0).with_min_y(whole.top() + RULER);
    let length = length(raid);
    let x_of = |tick: u32| (track.left() + track.width() * tick as f32 / length as f32).round();
    let y_of = |row: i32| (track.top() + track.height() * row as f32 / (FIELD.max.y + 1) as f32).round();
    let seconds_a_mark = (length / TICKS_A_SECOND / 6).next_multiple_of(5).max(5);
    for seconds in (0..length / TICKS_A_SECOND).step_by(seconds_a_mark as usize) {
        let x = x_of(seconds * TICKS_A_SECOND);
        ui.fill(whole.shrink(1.0).with_min_x(x).with_max_x(x + 1.0), Ink::MORTAR);
        text(format!("{seconds} s"), Ink::STEEL).paint(
            &ui,
            pos2(x + 3.0, whole.top() + 1.0),
            Align2::LEFT_TOP,
        );
    }

    let rect_of = |wave: &Wave, repeat: u32| {
        let [left, right] = comes_into_view(wave).map(|tick| x_of(tick + repeat * wave.every));
        Rect::from_min_max(
            pos2(left, y_of(wave.entry.min.y)),
            pos2(right.max(left + NARROWEST), y_of(wave.entry.max.y + 2)),
        )
    };
    for (nth, wave) in raid.waves.iter().enumerate() {
        let ink = if selected(tools) == Some(nth) { Ink::GOLD } else { Ink::SKY };
        for repeat in (1..MOST_REPEATS).filter(|_| wave.every > 0) {
            ui.fill(rect_of(wave, repeat), Color32::from(ink).gamma_multiply(0.15));
        }
        let rect = rect_of(wave, 0);
        ui.fill(rect, Color32::from(ink).gamma_multiply(0.3));
        ui.outline(rect, 1.0, ink);
        if rect.size().min_elem() >= 11.0 {
            text((nth + 1).to_string(), Ink::BONE).paint(&ui, rect.center(), Align2::CENTER_CENTER);
        }
    }
    let now = x_of(playhead.tick);
    ui.fill(whole.with_min_x(now - 1.0).with_max_x(now + 1.0), Ink::FLAME);

    let response = ui.interact(whole, ui.next_auto_id(), Sense::CLICK | Sense::DRAG);
    let Some(pointer) = response.interact_pointer_pos() else { return };
    let under =
        (0..raid.waves.len()).filter(|&nth| rect_of(&raid.waves[nth], 0).expand(1.0).contains(pointer));
    let smallest = under.min_by_key(|&nth| rect_of(&raid.waves[nth], 0).area() as u32);
    ui.trigger(match smallest.filter(|_| response.clicked()) {
        Some(nth) => WaveAction::Select(nth),
        None => WaveAction::ScrubTo(((pointer.x - track.left()) / track.width() * length as f32) as u32),
    });
}

/// Frames the selected wave's saucers on the stage, and the rows by which they may enter.
pub(super) fn selected_wave(
    mut canvas: Canvas,
    stage: Res<Stage>,
    lens: Single<&Lens>,
    editor: Single<(&EditedLevel, &Tools)>,
    playhead: Res<Playhead>,
) {
    let (edited, tools) = *editor;
    let Some(AnyLevel::Saucer(raid)) = &edited.level else { return };
    let Some(wave) = selected(tools).and_then(|nth| raid.waves.get(nth)) else { return };
    let mut ui = canvas.region("selected wave", stage.rect);
    ui.set_clip_rect(stage.rect);
    let Area { min, max } = wave.entry;
    let doorway = Area::between(Cell::new(FIELD.max.x, min.y), Cell::new(FIELD.max.x, max.y + 1));
    ui.fill(lens.rect_of(doorway, &canvas.layout), Ink::GOLD);
    if let Some(age) = playhead.tick.checked_sub(wave.after) {
        let flown = |cell: Cell| {
            let x = cell.x - (age / u32::from(wave.pace.get())) as i32;
            craft::saucer(Cell::new(x.max(wave.holds.map_or(x, i32::from)), cell.y))
        };
        ui.outline(
            lens.rect_of(Area::between(flown(min).min, flown(max).max), &canvas.layout),
            1.0,
            Ink::GOLD,
        );
    }
}
