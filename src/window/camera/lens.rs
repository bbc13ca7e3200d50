//! What the camera looks at, and how the screen's pixels map to cells.
//!
//! An "art" point is in pixels of the board's art, counted across and down from the map's top left.

use bevy::prelude::*;
use bevy_egui::egui;

use crate::{
    grid::{Area, Cell},
    window::ui::{Layout, Stage},
};

/// What the camera should show. Whichever view draws the board or the sky sets it.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct CameraSubject {
    /// The part of the art that should be in view.
    pub bounds: Rect,
    /// The size of a cell, in the art's pixels.
    pub cell_size: Vec2,
    /// The art point to keep in view when the whole cannot be, which is where the first hero stands.
    pub lead: Option<Vec2>,
}

impl Default for CameraSubject {
    fn default() -> Self {
        Self { bounds: Rect::new(0.0, 0.0, 1.0, 1.0), cell_size: Vec2::ONE, lead: None }
    }
}

/// How the art maps to the screen in this frame.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct Lens {
    /// The number of the screen's pixels to one of the art's.
    pub(super) zoom: f32,
    /// The art point at the window's top left.
    pub(super) origin: Vec2,
    pub(super) cell_size: Vec2,
}

impl Default for Lens {
    fn default() -> Self {
        Self { zoom: 1.0, origin: Vec2::ZERO, cell_size: Vec2::ONE }
    }
}

impl Lens {
    /// The zoom at which art of this size fills the stage.
    pub fn zoom_to_fit(size: Vec2, stage: &Stage, layout: &Layout) -> f32 {
        let fit = (layout.in_pixels(stage.rect).size() / size).min_element().min(3.0 * layout.scale);
        // Whole numbers keep the art crisp, but rounding 1.9 down would halve the board. A phone has no
        // room to spare, and its pixels are too fine to be seen uneven.
        if fit >= 1.999 && !layout.is_for_fingers() { (fit + 0.001).floor() } else { fit }
    }

    /// The number of the screen's pixels to one of the art's.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    pub fn art_at(&self, pixel: Vec2) -> Vec2 {
        self.origin + pixel / self.zoom
    }

    pub fn cell_at(&self, pixel: Vec2) -> Cell {
        let cell = (self.art_at(pixel) / self.cell_size).floor().clamp(Vec2::splat(-1e4), Vec2::splat(1e4));
        Cell::new(cell.x as i32, cell.y as i32)
    }

    /// The screen's pixel at the top left of a cell.
    pub fn corner_of(&self, cell: Cell) -> Vec2 {
        (vec2(cell.x as f32, cell.y as f32) * self.cell_size - self.origin) * self.zoom
    }

    /// Where some cells are among the panels, in points.
    pub fn rect_of(&self, area: Area, layout: &Layout) -> egui::Rect {
        let corners = [area.min, area.max + Cell::new(1, 1)];
        let [min, max] = corners.map(|cell| (self.corner_of(cell) / layout.scale).to_array().into());
        egui::Rect::from_min_max(min, max)
    }
}
