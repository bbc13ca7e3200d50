//! Around Saucer Shoot's field: the score, each ship's gun and nukes, and how the game ended.

use std::time::Duration;

use bevy::{
    math::curve::{Curve, EaseFunction},
    prelude::{App, In, IntoScheduleConfigs, IntoSystem, Res, in_state, resource_exists},
};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Color32, Rect, vec2},
};

use super::{
    Coat, footer,
    pen::{Easel, Mood, Pen},
    prose, top_bar,
};
use crate::{
    net::{
        link::{Link, round_trip},
        saucer::{GAME_OVER_TICKS, Mission, MissionStage, Pilot, RaidOutcome},
    },
    pieces::craft::TICKS_A_SECOND,
    saucer::{Seat, Steer},
    window::{
        art::{Ink, lettering::GAME_OVER, ship_sprite},
        intent::Intent,
        saucer::Showing,
        screen::Screen,
    },
};

pub(super) fn plugin(app: &mut App) {
    let cockpit =
        round_trip.pipe(cockpit).run_if(in_state(Screen::Saucer)).run_if(resource_exists::<Mission>);
    app.add_systems(EguiPrimaryContextPass, cockpit.in_set(Coat::Panels));
}

fn cockpit(
    In(trip): In<Option<Duration>>,
    mut easel: Easel,
    mission: Res<Mission>,
    showing: Res<Showing>,
    link: Res<Link>,
) {
    let layout = *easel.layout;
    let mut pen = easel.pen("cockpit");
    let (bar, tally) = (layout.top_bar.shrink2(vec2(4.0, 3.0)), showing.sky.tally);
    let dial = top_bar::dial(&pen, bar, "SCORE", tally.score);
    let seconds = tally.tick / TICKS_A_SECOND;
    let trip = trip.map_or(String::new(), |trip| format!("  ·  round trip {} ms", trip.as_millis()));
    let status =
        format!("{}:{:02}  ·  saucers: {}{trip}", seconds / 60, seconds % 60, showing.sky.saucers.len());
    top_bar::heading(
        &pen,
        &mission.raid.name,
        &status,
        bar.shrink2(vec2(9.0, 3.0)).with_max_x(dial.left() - 6.0),
    );
    for seat in Seat::BOTH.into_iter().filter(|&seat| mission.crew[seat as usize] != Pilot::Absent) {
        let left = bar.right() - 130.0 * (2 - seat as usize) as f32;
        gauge(&pen, bar.with_min_x(left).with_max_x(left + 122.0), seat, &mission, &showing);
    }

    let keys = |seat| {
        let [up, down, fire, nuke] = [
            Intent::Steer(seat, Steer::Up),
            Intent::Steer(seat, Steer::Down),
            Intent::Fire(seat),
            Intent::Nuke(seat),
        ]
        .map(|it| pen.cap(it));
        (format!("{up} and {down}"), fire, nuke)
    };
    let hint = match Seat::BOTH.map(keys) {
        [a, b] if mission.crew == [Pilot::Player; 2] => {
            format!("Blue: {}, {}, {}.    Gold: {}, {}, {}.", a.0, a.1, a.2, b.0, b.1, b.2)
        }
        [(steer, fire, nuke), _] => {
            format!("{steer} fly. Click to shoot there, or {fire} for straight ahead. {nuke} is the nuke.")
        }
    };
    let action = if mission.has_peer() { (Intent::Quit, "Quit") } else { (Intent::Start, "Pause") };
    match mission.stage {
        MissionStage::Ended { .. } => footer::strip(&mut pen, layout.footer, "", &[(Intent::Quit, "Quit")]),
        _ => footer::strip(&mut pen, layout.footer, &hint, &[action]),
    }
    match mission.stage {
        MissionStage::Paused => {
            let room =
                pen.panel(Rect::from_center_size(layout.stage.center().round(), vec2(170.0, 54.0)), "Paused");
            pen.offer(room.shrink(4.0), "Fly on", Intent::Start, Mood::Lit);
        }
        MissionStage::Ended { outcome, ticks_ago, .. } => {
            let done = if outcome == RaidOutcome::GameOver {
                ticks_ago as f32 / GAME_OVER_TICKS as f32
            } else {
                1.0
            };
            let may_go_on = !mission.has_peer() || *link == Link::Joined;
            curtain(&mut pen, layout.stage, done.min(1.0), tally.score, may_go_on.then_some(&*mission));
        }
        MissionStage::Waiting | MissionStage::Flying => {}
    }
}

fn gauge(pen: &Pen, rect: Rect, seat: Seat, mission: &Mission, showing: &Showing) {
    let ship = showing.sky.ship(seat);
    let tint = if ship.is_some() { Color32::WHITE } else { Ink::STONE.into() };
    let rest = rect.with_min_x(
        pen.tinted(ship_sprite(seat), rect.left_center(), Align2::LEFT_CENTER, 1.0, tint).right() + 5.0,
    );
    let (name, ink) = match mission.crew[seat as usize] {
        Pilot::Player if mission.crew == [Pilot::Player; 2] => (["Blue", "Gold"][seat as usize], Ink::BONE),
        Pilot::Player => ("You", Ink::GOLD),
        Pilot::Peer => ("Friend", Ink::STEEL),
        _ => ("Bot", Ink::STEEL),
    };
    pen.text(rest.min + vec2(0.0, 6.0), Align2::LEFT_TOP, name, ink);
    let Some(ship) = ship else { return };
    let wait = (f64::from(ship.may_fire) - showing.time).max(0.0) as f32 / f32::from(mission.raid.reload);
    let bar = Rect::from_min_size(rest.min + vec2(0.0, 21.0), vec2(52.0, 8.0));
    pen.plate(bar, Ink::NIGHT, Ink::STONE);
    let charge = bar.shrink(2.0).with_max_x(bar.left() + 2.0 + (48.0 * (1.0 - wait).max(0.0)).round());
    pen.fill(charge, if wait > 0.0 { Ink::LIT_STONE } else { [Ink::SKY, Ink::GOLD][seat as usize] });
    let tint = if ship.nukes > 0 { Color32::WHITE } else { Ink::STONE.into() };
    let nuke = pen.tinted("nuke", rest.right_top() + vec2(-2.0, 5.0), Align2::RIGHT_TOP, 1.0, tint);
    pen.text(
        nuke.center_bottom() + vec2(0.0, 1.0),
        Align2::CENTER_TOP,
        &format!("×{}", ship.nukes),
        Ink::SILVER,
    );
}

/// The game-over animation, `done` from 0 to 1: the sky darkens, the words fall in, the score counts up.
/// `rematch` is there if the other player still is.
fn curtain(pen: &mut Pen, stage: Rect, done: f32, score: u32, rematch: Option<&Mission>) {
    let part = |from: f32, to: f32| ((done - from) / (to - from)).clamp(0.0, 1.0);
    pen.fill(stage, Color32::from(Ink::NIGHT).gamma_multiply(0.55 * part(0.1, 0.4)));
    let middle = stage.center().round();
    if done > 0.15 {
        let fallen = EaseFunction::BounceOut.sample_clamped(part(0.15, 0.5));
        pen.picture(GAME_OVER, middle - vec2(0.0, 90.0 + 54.0 * (1.0 - fallen)), Align2::CENTER_TOP, 3.0);
    }
    if done > 0.5 {
        let counted = format!("Score {}", (f64::from(score) * f64::from(part(0.5, 0.9))) as u32);
        pen.write(middle - vec2(0.0, 30.0), Align2::CENTER_TOP, prose::enlarged(&counted, Ink::GOLD, 2.0));
    }
    if done < 1.0 {
        return;
    }
    let words = match rematch.map(|it| (it.eager[usize::from(it.is_guest())], it.eager.contains(&true))) {
        None => "The other player has left.",
        Some((true, _)) => "Waiting for your friend to agree...",
        Some((_, true)) => "Your friend wants a rematch!",
        Some(_) => "The saucers will be back.",
    };
    let frame = Rect::from_center_size(middle + vec2(0.0, 36.0), vec2(280.0, 56.0));
    pen.frame(frame);
    pen.text(frame.center_top() + vec2(0.0, 8.0), Align2::CENTER_TOP, words, Ink::SILVER);
    let offers = [("Rematch", Intent::Restart), ("Menu", Intent::Back), ("Quit", Intent::Quit)];
    for (nth, (label, intent)) in offers.into_iter().enumerate() {
        let button = Rect::from_min_size(frame.min + vec2(8.0 + 89.0 * nth as f32, 27.0), vec2(86.0, 21.0));
        pen.offer(button, label, intent, Mood::enabled_if(nth > 0 || rematch.is_some()));
    }
}
