//! F1: the keys.

use bevy::prelude::{App, IntoScheduleConfigs, in_state};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Color32, Rect, vec2},
};

use super::{Coat, pen::Easel, prose};
use crate::{
    grid::Heading::*,
    pieces::Action,
    window::{
        art::Ink,
        intent::Intent::{self, *},
        screen,
    },
};

const PLACING: &[(&[Intent], &str)] = &[
    (&[Pick(0), Pick(1), Pick(2)], "Pick a hazard"),
    (&[PutBack], "Put it back, or right click"),
    (&[Nudge(West), Nudge(North), Nudge(South), Nudge(East)], "Aim, or point"),
    (&[Confirm], "Place it, or click"),
    (&[Zoom(1), Zoom(-1)], "Zoom, or the wheel"),
    (&[Recentre], "Recentre; a right drag pans"),
    (&[FullScreen], "Full screen"),
    (&[TakeOver], "Lead the explorer, or stop"),
    (&[Act(Action::Forward), Act(Action::Left), Act(Action::Right)], "Step, turn left, turn right"),
    (&[Act(Action::Chop), Act(Action::Open), Act(Action::Blast)], "Chop, open, blast"),
];

const TIME: &[(&[Intent], &str)] = &[
    (&[PlayPause], "Play and pause"),
    (&[Step], "Play one turn"),
    (&[Rewind], "Take back a hazard or turn"),
    (&[Speed], "Change speed"),
    (&[Restart], "Restart with the same dice"),
    (&[NewDice], "Restart with new dice"),
    (&[Back], "Go back"),
    (&[Reveal], "See through the fog"),
    (&[Borrow], "Borrow hazards for a hunt"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, help.in_set(Coat::Help).run_if(in_state(screen::Help::Shown)));
}

fn help(mut easel: Easel) {
    let mut pen = easel.pen("help");
    let window = pen.window();
    pen.fill(window.expand(2.0), Color32::from(Ink::NIGHT).gamma_multiply(0.8));
    let room = pen
        .panel(Rect::from_center_size(window.center().round(), vec2(470.0, 228.0)), "How to play")
        .shrink(6.0);
    let premise = prose::within(prose::coloured(prose::PREMISE, Ink::BONE), room.width(), 3);
    let top = pen.write(room.min, Align2::LEFT_TOP, premise).bottom() + 8.0;
    for (left, column) in [(room.left(), PLACING), (room.center().x + 8.0, TIME)] {
        for (row, (intents, meaning)) in column.iter().enumerate() {
            let y = top + 16.0 * row as f32;
            intents
                .iter()
                .fold(left, |x, &intent| pen.key([x, y].into(), Align2::LEFT_TOP, intent).right() + 2.0);
            pen.text([left + 60.0, y].into(), Align2::LEFT_TOP, meaning, Ink::SILVER);
        }
    }
    if pen.sense(window, "anywhere").clicked() {
        pen.mean(Help);
    }
}
