//! Notices, and a level's errors, over whatever screen is up.

use bevy::prelude::{App, IntoScheduleConfigs, Res};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Color32, FontId, Rect, text::LayoutJob, vec2},
};

use super::{Coat, pen::Easel, prose};
use crate::window::{
    art::Ink,
    notice::{Notices, Trouble},
};

const MOST_NOTICES: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, notices.in_set(Coat::Notices));
}

fn notices(mut easel: Easel, notices: Res<Notices>, trouble: Res<Trouble>) {
    let layout = *easel.layout;
    let pen = easel.pen("notices");
    if let Some(report) = &trouble.0 {
        let stage = layout.stage;
        pen.fill(stage, Color32::from(Ink::NIGHT).gamma_multiply(0.5));
        let job = LayoutJob::simple(report.clone(), FontId::monospace(8.0), Ink::BONE.into(), stage.width());
        let text =
            pen.lay_out(prose::within(job, stage.width() - 40.0, ((stage.height() - 40.0) / 9.5) as usize));
        let slot = Rect::from_center_size(
            stage.center().round(),
            (text.size().max(vec2(200.0, 0.0)) + vec2(24.0, 30.0)).round(),
        );
        pen.put(pen.panel(slot, "This level cannot be opened").shrink(2.0).min, Align2::LEFT_TOP, text);
    }
    let lines = &notices.lines[notices.lines.len().saturating_sub(MOST_NOTICES)..];
    if !lines.is_empty() {
        let text = pen.lay_out(prose::within(prose::plain(&lines.join("\n"), Ink::BARK), 440.0, 8));
        let corner = layout.window.center_top() + vec2(0.0, layout.top_bar.bottom() + 4.0);
        let plate = Align2::CENTER_TOP.anchor_size(corner, text.size() + vec2(14.0, 8.0));
        let plate = Rect::from_min_size(plate.min.round(), plate.size().round());
        pen.plate(plate.expand(1.0), Ink::NIGHT, Ink::NIGHT);
        pen.plate(plate, Ink::PARCHMENT, Ink::BRASS);
        pen.put(plate.center(), Align2::CENTER_CENTER, text);
    }
}
