//! The mouse over the board. Only the stage's rectangle counts, so a click on a panel never
//! reaches a cell that lies under it.

use bevy::{
    ecs::system::SystemParam,
    input::{ButtonState, mouse::MouseScrollUnit},
    prelude::*,
    window::WindowEvent,
};

use super::{intent::Intent, layout::Layout, stage::Lens};
use crate::grid::Cell;

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f32 = 60.0;

#[derive(SystemParam)]
pub struct Pointer<'w, 's> {
    window: Single<'w, 's, &'static Window>,
    layout: Res<'w, Layout>,
    lens: Res<'w, Lens>,
    mouse: Local<'s, Mouse>,
}

#[derive(Default)]
struct Mouse {
    /// In the screen's pixels.
    position: Option<Vec2>,
    /// How far it has moved since a button that pans went down.
    dragged: Option<f32>,
    notches: f32,
}

impl Pointer<'_, '_> {
    pub fn interpret(&mut self, event: &WindowEvent, mut mean: impl FnMut(Intent)) {
        match event {
            WindowEvent::CursorMoved(moved) => {
                let position = moved.position * self.window.scale_factor();
                let shift = position - self.mouse.position.replace(position).unwrap_or(position);
                match &mut self.mouse.dragged {
                    Some(distance) => {
                        *distance += shift.length();
                        mean(Intent::Pan(shift));
                    }
                    None => mean(Intent::Point(self.cell())),
                }
            }
            WindowEvent::CursorLeft(_) => {
                self.mouse.position = None;
                mean(Intent::Point(None));
            }
            WindowEvent::MouseButtonInput(input) => match (input.button, input.state) {
                (MouseButton::Left, ButtonState::Pressed) if self.cell().is_some() => {
                    mean(Intent::Point(self.cell()));
                    mean(Intent::Click);
                }
                (MouseButton::Left, ButtonState::Released) => mean(Intent::Release),
                (MouseButton::Right | MouseButton::Middle, ButtonState::Pressed) => {
                    self.mouse.dragged = self.cell().map(|_| 0.0);
                }
                (button @ (MouseButton::Right | MouseButton::Middle), ButtonState::Released) => {
                    let was_click = self.mouse.dragged.take().is_some_and(|distance| distance < 4.0);
                    if was_click && button == MouseButton::Right {
                        mean(Intent::PutBack);
                    }
                }
                _ => {}
            },
            WindowEvent::MouseWheel(wheel) if self.cell().is_some() => {
                self.mouse.notches += match wheel.unit {
                    MouseScrollUnit::Line => wheel.y,
                    MouseScrollUnit::Pixel => wheel.y / PIXELS_A_NOTCH,
                };
                mean(Intent::Zoom(self.mouse.notches as i32));
                self.mouse.notches = self.mouse.notches.fract();
            }
            _ => {}
        }
    }

    fn cell(&self) -> Option<Cell> {
        let on_stage = self.mouse.position.filter(|&position| self.layout.stage_pixels().contains(position));
        on_stage.map(|position| self.lens.cell_at(position))
    }
}
