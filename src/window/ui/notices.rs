//! Draws notices, and a level's errors, over whatever screen is up.

use bevy::{prelude::*, window::WindowEvent};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, vec2},
};

use super::{Canvas, Containers, Painting, Stage, UiLayer, painting::on_whole_points, text};
use crate::window::{
    art::Ink,
    input::{Control, MouseEvent, TouchEvent},
    notices::{LevelErrors, Notices},
    state::FrameSet,
};

const MOST_NOTICES: usize = 3;
const WIDEST_NOTICE: f32 = 440.0;
const NOTICE_PADDING: egui::Vec2 = vec2(14.0, 8.0);
/// The room that a report's dialog takes around the report, across and down alike.
const AROUND_A_REPORT: f32 = 40.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (draw_errors, draw_notices).chain().in_set(UiLayer::Notices));
    app.init_resource::<Presses>().add_observer(count_control).add_observer(count_click);
    app.add_observer(count_tap);
    app.add_systems(Update, age_notices.after(FrameSet::Input).before(FrameSet::Logic));
}

/// How many keys and buttons have been pressed in this frame.
#[derive(Resource, Default)]
struct Presses(u32);

fn count_control(_: On<Control>, mut presses: ResMut<Presses>) {
    presses.0 += 1;
}

fn count_click(event: On<MouseEvent>, mut presses: ResMut<Presses>) {
    if matches!(event.0, WindowEvent::MouseButtonInput(button) if button.state.is_pressed()) {
        presses.0 += 1;
    }
}

fn count_tap(event: On<TouchEvent>, mut presses: ResMut<Presses>) {
    if event.0.phase == bevy::input::touch::TouchPhase::Started {
        presses.0 += 1;
    }
}

/// Presses in the frame that brought a notice do not count against it.
fn age_notices(
    mut presses: ResMut<Presses>,
    mut notices: ResMut<Notices>,
    mut last_seen: Local<Vec<String>>,
) {
    let presses = std::mem::take(&mut presses.0);
    if notices.lines == *last_seen {
        for _ in 0..presses {
            notices.count_a_press();
        }
    }
    last_seen.clone_from(&notices.lines);
}

fn draw_errors(mut canvas: Canvas, stage: Res<Stage>, errors: Res<LevelErrors>) {
    let Some(report) = &errors.0 else { return };
    let mut ui = canvas.region("level's errors", stage.rect);
    ui.dim(stage.rect, 0.5);
    let room = stage.rect.size() - vec2(AROUND_A_REPORT, AROUND_A_REPORT);
    let report = text(report, Ink::BONE).monospaced().within(room.x).rows((room.y / 9.5) as usize);
    let width = report.size(&ui).x.max(200.0).ceil() + AROUND_A_REPORT - 10.0;
    ui.dialog(width, "This level cannot be opened", |ui| {
        ui.add(report);
    });
}

fn draw_notices(mut canvas: Canvas, notices: Res<Notices>) {
    let latest = &notices.lines[notices.lines.len().saturating_sub(MOST_NOTICES)..];
    if latest.is_empty() {
        return;
    }
    let room = canvas.layout.middle.shrink(4.0);
    let ui = canvas.region("notices", room);
    let words =
        text(latest.join("\n"), Ink::BARK).within(WIDEST_NOTICE.min(room.width() - NOTICE_PADDING.x)).rows(8);
    let plate =
        on_whole_points(Align2::CENTER_TOP.align_size_within_rect(words.size(&ui) + NOTICE_PADDING, room));
    ui.fill(plate.expand(1.0), Ink::NIGHT);
    ui.plate(plate, Ink::PARCHMENT, Ink::BRASS);
    words.paint(&ui, plate.center(), Align2::CENTER_CENTER);
}
