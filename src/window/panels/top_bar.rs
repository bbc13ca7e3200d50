//! The level's name and goal, the turn, and the buttons that run the clock.

use bevy::prelude::{App, Res};
use bevy_egui::egui::{Align2, Rect, pos2, vec2};

use super::{
    pen::{Easel, Mood, Pen},
    prose,
};
use crate::{
    board::{Progress, sighting::DuelSeat, tale::goal},
    window::{
        art::{Ink, lettering::TITLE},
        intent::Intent,
        play::{Clock, Helm, Session},
    },
};

pub(super) fn plugin(app: &mut App) {
    super::add_to_play(app, top_bar);
}

fn top_bar(mut easel: Easel, session: Res<Session>, progress: Res<Progress>, clock: Res<Clock>) {
    let bar = easel.layout.top_bar.shrink2(vec2(4.0, 3.0));
    let mut pen = easel.pen("top bar");
    let dial = dial(&pen, bar, "TURN", progress.turn);
    let level = &session.level;
    let goal = match session.helm {
        Helm::Duel(DuelSeat::Keeper) => format!("Keep the gold from going home for {} turns", level.turns),
        _ => goal(level),
    };
    heading(&pen, &level.name, &goal, bar.shrink2(vec2(9.0, 3.0)).with_max_x(dial.left() - 6.0));
    if !matches!(session.helm, Helm::Duel(_)) {
        buttons(&mut pen, bar.shrink(6.0), &clock, progress.outcome.is_none(), !session.is_untouched());
    }
}

/// The bar of a screen that has no game on it.
pub fn banner(pen: &Pen, slot: Rect, title: &str) {
    let bar = slot.shrink2(vec2(4.0, 3.0));
    pen.frame(bar);
    pen.write(
        bar.left_center() + vec2(9.0, 0.0),
        Align2::LEFT_CENTER,
        prose::enlarged(title, Ink::GOLD, 2.0),
    );
    pen.picture(TITLE, bar.right_center() - vec2(9.0, 0.0), Align2::RIGHT_CENTER, 1.0);
}

/// Frames the bar, with a number in the middle of it.
pub fn dial(pen: &Pen, bar: Rect, label: &str, number: u32) -> Rect {
    pen.frame(bar);
    let dial = Rect::from_center_size(bar.center().round(), vec2(80.0, bar.height() + 4.0));
    pen.frame(dial);
    pen.text(dial.center_top() + vec2(0.0, 4.0), Align2::CENTER_TOP, label, Ink::BRASS);
    let number = prose::enlarged(&number.to_string(), Ink::GOLD, 2.0);
    let number = pen.write(dial.center_top() + vec2(1.0, 14.0), Align2::CENTER_TOP, number);
    if number.width() < 44.0 {
        for side in [-27.0, 27.0] {
            pen.picture("star", pos2(dial.center().x + side, number.center().y), Align2::CENTER_CENTER, 1.0);
        }
    }
    dial
}

pub fn heading(pen: &Pen, name: &str, below: &str, room: Rect) {
    let large = pen.lay_out(prose::enlarged(name, Ink::GOLD, 2.0));
    if name == TITLE {
        pen.picture(TITLE, room.min + vec2(-1.0, 1.0), Align2::LEFT_TOP, 1.0);
    } else if large.size().x <= room.width() {
        pen.put(room.min - vec2(0.0, 2.0), Align2::LEFT_TOP, large);
    } else {
        let small = prose::within(prose::plain(name, Ink::GOLD), room.width(), 1);
        pen.write(room.min + vec2(0.0, 6.0), Align2::LEFT_TOP, small);
    }
    pen.write(
        room.left_bottom(),
        Align2::LEFT_BOTTOM,
        prose::within(prose::coloured(below, Ink::STEEL), room.width(), 1),
    );
}

fn buttons(pen: &mut Pen, room: Rect, clock: &Clock, running: bool, begun: bool) {
    let enabled = Mood::enabled_if;
    let lit = |is_lit| if is_lit && running { Mood::Lit } else { enabled(running) };
    let speed = format!("Speed ×{}", clock.speed());
    let buttons = [
        ("rewind", "Rewind", 42.0, enabled(begun), Intent::Rewind),
        ("play", "Play", 34.0, lit(clock.is_playing()), Intent::PlayPause),
        ("pause", "Pause", 38.0, lit(!clock.is_playing()), Intent::PlayPause),
        ("step", "Step", 34.0, enabled(running), Intent::Step),
        ("speed", &speed, 56.0, Mood::Plain, Intent::Speed),
        ("restart", "Restart", 44.0, enabled(begun), Intent::Restart),
    ];
    tray(pen, room, &buttons);
}

/// Buttons against the room's right side, each an icon, a label and a width. Returns where they begin.
pub fn tray(pen: &mut Pen, room: Rect, buttons: &[(&str, &str, f32, Mood, Intent)]) -> f32 {
    let mut right = room.right();
    for &(icon, label, width, mood, intent) in buttons.iter().rev() {
        let rect = room.with_max_x(right).with_min_x(right - width);
        let (response, ink) = pen.button(rect, icon, mood);
        let tint = if mood == Mood::Plain { Ink::GOLD } else { ink };
        pen.tinted(icon, rect.center_top() + vec2(0.0, 4.0), Align2::CENTER_TOP, 1.0, tint);
        pen.text(rect.center_bottom() - vec2(0.0, 2.0), Align2::CENTER_BOTTOM, label, ink);
        if response.clicked() && mood == Mood::Plain {
            pen.mean(intent);
        }
        right -= width + 1.0;
    }
    right
}
