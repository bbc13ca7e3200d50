//! Flying by touch, or by the mouse alone.
//!
//! A pointer that is held down near the ship flies it to that height, and anywhere else in the sky fires there.
//! Fingers also get pads at the sides. Those are not egui's buttons, since egui follows only one finger at a time.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align2};

use super::actions::{ShipAction, ship_flown_by};
use crate::{
    net::saucer::Mission,
    saucer::{Seat, Steer},
    window::{
        art::Ink,
        camera::Lens,
        session::SkyOnShow,
        state::{FrameSet, Screen, has_focus},
        ui::{AddPanels, Canvas, Cutting, Layout, Painting, Stage, text},
    },
};

/// A pointer steers if it is no more than this many columns ahead of the ship's nose.
const STEERING_REACH: i32 = 4;
const PAD_WIDTH: f32 = 72.0;
const UPRIGHT_PADS_HEIGHT: f32 = 220.0;

pub(super) fn plugin(app: &mut App) {
    let at_the_controls = has_focus(Screen::Saucer).and_then(resource_exists::<Mission>);
    app.add_systems(Update, follow_the_pointers.before(FrameSet::Input).run_if(at_the_controls));
    app.add_systems(Update, set_the_stage.in_set(FrameSet::Layout).run_if(in_state(Screen::Saucer)));
    app.add_panels(Screen::Saucer, draw_pads);
}

struct Pad {
    rect: egui::Rect,
    label: &'static str,
    action: ShipAction,
}

/// Returns the room for the sky, and the pads beside or below it. There are none unless the layout is for fingers.
fn lay_out(layout: &Layout) -> (egui::Rect, Vec<Pad>) {
    let mut sky = layout.above_the_toolbar();
    let [mut left, mut right] = match (layout.is_for_fingers(), layout.is_upright) {
        (false, _) => return (sky, Vec::new()),
        (true, false) => [sky.cut_left(PAD_WIDTH), sky.cut_right(PAD_WIDTH)],
        (true, true) => {
            let mut below = sky.cut_bottom(UPRIGHT_PADS_HEIGHT);
            [below.cut_left((below.width() / 2.0).round()), below]
        }
    };
    let half = (left.height() / 2.0).round();
    let pads = [
        (left.cut_top(half), "Up", ShipAction::Steer(Seat::First, Steer::Up)),
        (left, "Down", ShipAction::Steer(Seat::First, Steer::Down)),
        (right.cut_top(half), "Fire", ShipAction::FireAhead(Seat::First)),
        (right.cut_top((half / 2.0).round()), "Nuke", ShipAction::Nuke(Seat::First)),
        (right, "Card", ShipAction::Place(Seat::First)),
    ];
    (sky, pads.map(|(rect, label, action)| Pad { rect, label, action }).into())
}

fn set_the_stage(layout: Res<Layout>, mut stage: ResMut<Stage>) {
    *stage = Stage::for_show(lay_out(&layout).0);
}

#[derive(SystemParam)]
struct Pointers<'w, 's> {
    window: Single<'w, 's, &'static Window>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    touches: Res<'w, Touches>,
}

impl Pointers<'_, '_> {
    /// Lists the screen's pixel under each finger, and under the mouse if its button is down. Each comes with
    /// whether it has only just come down.
    fn held(&self) -> Vec<(Vec2, bool)> {
        let touches = &self.touches;
        let fingers = touches.iter().chain(touches.iter_just_released());
        let mut held: Vec<_> = fingers
            .map(|finger| (finger.position() * self.window.scale_factor(), touches.just_pressed(finger.id())))
            .collect();
        let is_fresh = self.mouse.just_pressed(MouseButton::Left);
        if is_fresh || self.mouse.pressed(MouseButton::Left) {
            held.extend(self.window.physical_cursor_position().map(|pixel| (pixel, is_fresh)));
        }
        held
    }
}

fn follow_the_pointers(
    pointers: Pointers,
    lens: Single<&Lens>,
    layout: Res<Layout>,
    mission: Res<Mission>,
    shown: If<Res<SkyOnShow>>,
    mut commands: Commands,
) {
    let Some(ship) = ship_flown_by(Seat::First, &mission).and_then(|seat| shown.sky.ship(seat)) else {
        return;
    };
    let (sky, pads) = lay_out(&layout);
    let mut actions = Vec::new();
    for (pixel, is_fresh) in pointers.held() {
        let (cell, nose) = (lens.cell_at(pixel), ship.nose());
        match pads.iter().find(|pad| layout.in_pixels(pad.rect).contains(pixel)) {
            Some(pad) if is_fresh || pad.action.repeats() => actions.push(pad.action),
            Some(_) => {}
            None if !layout.in_pixels(sky).contains(pixel) => {}
            None if cell.x > nose.x + STEERING_REACH => actions.push(ShipAction::FireAt(cell)),
            None => {
                actions.push(ShipAction::FireAhead(Seat::First));
                if cell.y != nose.y {
                    let steer = if cell.y < nose.y { Steer::Up } else { Steer::Down };
                    actions.push(ShipAction::Steer(Seat::First, steer));
                }
            }
        }
    }
    // The first shot of a tick is the one that is fired, and one that is aimed matters most.
    actions.sort_by_key(|action| !matches!(action, ShipAction::FireAt(_)));
    actions.into_iter().for_each(|action| commands.trigger(action));
}

fn draw_pads(mut canvas: Canvas, pointers: Pointers) {
    let layout = *canvas.layout;
    let ui = canvas.region("pads", layout.middle);
    let held = pointers.held();
    for Pad { rect, label, .. } in lay_out(&layout).1 {
        let is_down = held.iter().any(|&(pixel, _)| layout.in_pixels(rect).contains(pixel));
        let (fill, ink) = if is_down { (Ink::GOLD, Ink::BARK) } else { (Ink::MORTAR, Ink::SILVER) };
        ui.plate(rect.shrink(2.0), fill, Ink::LIT_STONE);
        text(label, ink).large().paint(&ui, rect.center(), Align2::CENTER_CENTER);
    }
}
