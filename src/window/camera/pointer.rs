//! The mouse over the stage. Only the stage's rectangle counts, so a click on a panel never reaches a
//! cell that lies under it.

use bevy::{
    input::{ButtonState, mouse::MouseScrollUnit},
    prelude::*,
    window::WindowEvent,
};

use super::{Lens, fitting::CameraAction};
use crate::{
    grid::Cell,
    window::{
        input::MouseEvent,
        state::Overlay,
        ui::{Layout, Stage},
    },
};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f32 = 60.0;
/// The right button has clicked, and not dragged, if the mouse moved fewer pixels than this meanwhile.
const LEAST_DRAG: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_the_mouse);
}

/// What the mouse or a finger has done on the stage. It is not triggered while the help covers the screen.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum StagePointer {
    /// It is over this cell, or has left the stage.
    Moved(Option<Cell>),
    /// The left button has gone down, on the cell that it last moved to.
    Pressed,
    /// The left button has come up, wherever it now is.
    Released,
    RightClicked,
}

#[derive(Default)]
struct Mouse {
    /// It is in the screen's pixels.
    position: Option<Vec2>,
    /// How far it has moved since a button that pans went down.
    dragged: Option<f32>,
    /// The part of a notch that has been scrolled and not yet used.
    notches: f32,
}

fn follow_the_mouse(
    event: On<MouseEvent>,
    window: Single<&Window>,
    lens: Single<&Lens>,
    (layout, stage): (Res<Layout>, Res<Stage>),
    overlay: Res<State<Overlay>>,
    mut mouse: Local<Mouse>,
    mut commands: Commands,
) {
    debug!("took in a mouse event");
    let last_position = mouse.position;
    match &event.0 {
        WindowEvent::CursorMoved(moved) => mouse.position = Some(moved.position * window.scale_factor()),
        WindowEvent::CursorLeft(_) => mouse.position = None,
        _ => {}
    }
    if *overlay != Overlay::None {
        mouse.dragged = None;
        return;
    }
    let on_stage = mouse.position.filter(|&position| layout.in_pixels(stage.rect).contains(position));
    let cell = on_stage.map(|position| lens.cell_at(position));
    let shift = mouse.position.zip(last_position).map_or(Vec2::ZERO, |(now, before)| now - before);
    match &event.0 {
        WindowEvent::CursorMoved(_) if let Some(distance) = &mut mouse.dragged => {
            *distance += shift.length();
            commands.trigger(CameraAction::Pan(shift));
        }
        WindowEvent::CursorMoved(_) | WindowEvent::CursorLeft(_) => {
            commands.trigger(StagePointer::Moved(cell))
        }
        WindowEvent::MouseButtonInput(input) => match (input.button, input.state) {
            (MouseButton::Left, ButtonState::Pressed) if cell.is_some() => {
                commands.trigger(StagePointer::Moved(cell));
                commands.trigger(StagePointer::Pressed);
            }
            (MouseButton::Left, ButtonState::Released) => commands.trigger(StagePointer::Released),
            (MouseButton::Right | MouseButton::Middle, ButtonState::Pressed) => {
                mouse.dragged = cell.map(|_| 0.0)
            }
            (button @ (MouseButton::Right | MouseButton::Middle), ButtonState::Released) => {
                let was_click = mouse.dragged.take().is_some_and(|distance| distance < LEAST_DRAG);
                if was_click && button == MouseButton::Right {
                    commands.trigger(StagePointer::RightClicked);
                }
            }
            _ => {}
        },
        WindowEvent::MouseWheel(wheel) if cell.is_some() => {
            mouse.notches += match wheel.unit {
                MouseScrollUnit::Line => wheel.y,
                MouseScrollUnit::Pixel => wheel.y / PIXELS_A_NOTCH,
            };
            if mouse.notches.abs() >= 1.0 {
                commands.trigger(if mouse.notches > 0.0 {
                    CameraAction::ZoomIn
                } else {
                    CameraAction::ZoomOut
                });
            }
            mouse.notches = mouse.notches.fract();
        }
        _ => {}
    }
}
