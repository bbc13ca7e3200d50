//! The hand, as cards.

use bevy::prelude::{App, IntoScheduleConfigs, Res};
use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use super::{
    pen::{Easel, Mood, Pen},
    prose,
};
use crate::{
    board::{Hand, Placer, Progress, sighting::DuelSeat},
    grid::Cell,
    net::duel::{Duel, Stage},
    pieces::{Hazard, Map, Tile},
    window::{
        art::{Ink, hazard_sprite},
        intent::Intent,
        play::{Aim, Session, cards},
    },
};

const WIDEST: f32 = 94.0;
const SQUARE: f32 = 11.0;

pub(super) fn plugin(app: &mut App) {
    let is_in_play = |progress: Res<Progress>, duel: Option<Res<Duel>>| {
        progress.outcome.is_none()
            && duel.is_none_or(|duel| duel.stage == Stage::Playing && duel.seat == DuelSeat::Keeper)
    };
    super::add_to_play(app, hand.run_if(is_in_play));
}

fn hand(mut easel: Easel, session: Res<Session>, hand: Res<Hand>, aim: Res<Aim>, placer: Placer) {
    let slot = easel.layout.hand;
    let mut pen = easel.pen("hand");
    let cards = cards(&session.level);
    if cards.is_empty() {
        let room = pen.panel(slot, "Hand");
        let lift = if session.may_borrow() { 16.0 } else { 0.0 };
        pen.text(
            room.center() - vec2(0.0, lift),
            Align2::CENTER_CENTER,
            "This level deals no hazards.",
            Ink::STEEL,
        );
        if session.may_borrow() {
            let button = Rect::from_center_size(room.center().round() + vec2(0.0, 8.0), vec2(150.0, 20.0));
            pen.offer(button, "Borrow some anyway", Intent::Borrow, Mood::Plain);
        }
    }
    let pitch = (slot.width() / cards.len() as f32).floor().min(WIDEST + 8.0);
    let left = (slot.center().x - pitch * cards.len() as f32 / 2.0).round();
    for (place, &hazard) in cards.iter().enumerate() {
        let held = aim.hazard == Some(hazard);
        let top_left = slot
            .min
            .max([left + pitch * place as f32 + 4.0, slot.top() + if held { 3.0 } else { 8.0 }].into());
        let rect = Rect::from_min_size(top_left, vec2(pitch - 8.0, 89.0));
        let response = pen.sense(rect, place);
        let playable = placer.allows(hazard).is_ok();
        if held || (playable && response.hovered()) {
            pen.plate(rect.expand(2.0), if held { Ink::GOLD } else { Ink::NIGHT }, Ink::FLAME);
        }
        let copies = hand.iter().filter(|&&card| card == hazard).count();
        card(&pen, rect, hazard, place, copies);
        if !playable {
            pen.fill(rect, Color32::from(Ink::NIGHT).gamma_multiply(0.8));
            let stamp = Rect::from_center_size(rect.center().round(), vec2(50.0, 14.0));
            pen.plate(stamp, Ink::PANEL, Ink::LIT_STONE);
            pen.text(
                stamp.center(),
                Align2::CENTER_CENTER,
                if session.is_duel() {
                    "Wait"
                } else if copies == 0 {
                    "Placed"
                } else {
                    "Too late"
                },
                Ink::STEEL,
            );
        }
        if response.clicked() {
            pen.mean(if held { Intent::PutBack } else { Intent::Pick(place) });
        }
    }
}

fn card(pen: &Pen, rect: Rect, hazard: Hazard, place: usize, copies: usize) {
    let (suit, glow) =
        if hazard == Hazard::ArrowWall { (Ink::NAVY, Ink::DEEP) } else { (Ink::BLOOD, Ink::BARK) };
    pen.plate(rect, Ink::PARCHMENT, Ink::BRASS);
    let face = rect.shrink(3.0).with_max_y(rect.top() + 60.0);
    let (header, scene) = face.split_top_bottom_at_y(face.top() + 14.0);
    pen.fill(header, suit);
    pen.plate(scene, Ink::PANEL, Ink::NIGHT);
    let key = pen.key(header.min + vec2(1.0, 1.0), Align2::LEFT_TOP, Intent::Pick(place));

    let name = format!("{hazard:?}");
    let (emblem, words) = if rect.width() < WIDEST {
        (scene.center(), name.replace("Rolling", "Rolling\n"))
    } else {
        pen.text(header.with_min_x(key.right()).center(), Align2::CENTER_CENTER, &name, Ink::BONE);
        let words = diagram(pen, hazard, scene.right_center() - vec2(3.0 * SQUARE + 4.0, 1.5 * SQUARE));
        (scene.left_center() + vec2(24.0, 0.0), words)
    };
    for size in [vec2(40.0, 22.0), vec2(34.0, 34.0), vec2(22.0, 40.0)] {
        pen.fill(Rect::from_center_size(emblem.round(), size), glow);
    }
    let volley: &[_] =
        if hazard == Hazard::ArrowWall { &[(-12.0, -3.0), (0.0, 4.0), (12.0, -3.0)] } else { &[(0.0, 0.0)] };
    for &(x, y) in volley {
        pen.picture(hazard_sprite(hazard), emblem + vec2(x, y), Align2::CENTER_CENTER, 2.0);
    }
    let words = prose::centred(prose::plain(&words, Ink::BARK));
    pen.write(rect.with_min_y(face.bottom()).center(), Align2::CENTER_CENTER, words);
    if copies > 1 {
        pen.badge(scene.left_bottom(), copies);
    }
}

/// Draws its reach on a patch of floor, and returns the same in words.
fn diagram(pen: &Pen, hazard: Hazard, top_left: bevy_egui::egui::Pos2) -> String {
    let (patch, middle) = (Map::filled(3, 3, Tile::Floor), Cell::new(1, 1));
    let damage =
        |cell| hazard.at(middle).reach(&patch).find(|&(hit, _)| hit == cell).map_or(0, |(_, damage)| damage);
    for cell in patch.area().cells() {
        let square = Rect::from_min_size(
            top_left.round() + vec2(cell.x as f32, cell.y as f32) * SQUARE,
            [SQUARE - 1.0; 2].into(),
        );
        match damage(cell) {
            0 => pen.fill(square, Ink::MORTAR),
            here => {
                pen.fill(square, if here == damage(middle) { Ink::GOLD } else { Ink::FLAME });
                pen.text(square.center(), Align2::CENTER_CENTER, &here.to_string(), Ink::BARK);
            }
        }
    }
    let (most, around) = (damage(middle), damage(Cell::new(0, 0)));
    match hazard {
        Hazard::Fireball => format!("Deals {most} here,\n{around} all around"),
        Hazard::ArrowWall => format!("Deals {most} to its\nwhole column"),
        Hazard::RollingFireball => "Burns, then rolls\none cell west".into(),
    }
}
