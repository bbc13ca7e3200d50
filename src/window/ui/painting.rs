//! Flat shapes in the game's palette. All keep to whole points, so that the art stays crisp.

use bevy_egui::egui::{Align2, Color32, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, epaint::RectShape, vec2};

use crate::window::art::Ink;

pub trait Painting {
    fn fill(&self, rect: Rect, colour: impl Into<Color32>);

    /// A filled rectangle with an edge of one point.
    fn plate(&self, rect: Rect, fill: Ink, edge: Ink);

    fn outline(&self, rect: Rect, width: f32, colour: impl Into<Color32>);

    /// Darkens whatever is there, by a share from 0 to 1.
    fn dim(&self, rect: Rect, darkness: f32);

    /// Takes room of this size from the layout, and returns where it is.
    fn take_room(&mut self, size: Vec2) -> Rect;
}

impl Painting for Ui {
    fn fill(&self, rect: Rect, colour: impl Into<Color32>) {
        self.painter().rect_filled(rect, 0, colour);
    }

    fn plate(&self, rect: Rect, fill: Ink, edge: Ink) {
        self.painter().add(plate_shape(rect, fill, edge));
    }

    fn outline(&self, rect: Rect, width: f32, colour: impl Into<Color32>) {
        self.painter().rect_stroke(rect, 0, Stroke::new(width, colour), StrokeKind::Inside);
    }

    fn dim(&self, rect: Rect, darkness: f32) {
        self.fill(rect, Color32::from(Ink::NIGHT).gamma_multiply(darkness));
    }

    fn take_room(&mut self, size: Vec2) -> Rect {
        let (_id, rect) = self.allocate_space(size.max(Vec2::ZERO));
        on_whole_points(rect)
    }
}

fn plate_shape(rect: Rect, fill: Ink, edge: Ink) -> Shape {
    RectShape::new(rect, 0, fill, Stroke::new(1.0, edge), StrokeKind::Inside).into()
}

/// A wooden frame with gilt corners.
pub(super) fn frame_shape(rect: Rect) -> Shape {
    let mut shapes = vec![
        plate_shape(rect.expand(1.0), Ink::NIGHT, Ink::NIGHT),
        plate_shape(rect, Ink::PANEL, Ink::WOOD),
        plate_shape(rect.shrink(1.0), Ink::PANEL, Ink::BARK),
    ];
    for corner in [Align2::LEFT_TOP, Align2::RIGHT_TOP, Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM] {
        for arm in [vec2(5.0, 1.0), vec2(1.0, 5.0), vec2(2.0, 2.0)] {
            shapes.push(Shape::rect_filled(corner.align_size_within_rect(arm, rect), 0, Ink::GOLD));
        }
    }
    Shape::Vec(shapes)
}

/// Adds a bar that is filled to a share from 0 to 1, with a margin between the filling and the edge.
pub fn meter(ui: &mut Ui, size: Vec2, margin: f32, share: f32, ink: Ink) {
    let rect = ui.take_room(size);
    ui.plate(rect, Ink::NIGHT, Ink::STONE);
    let inside = rect.shrink(margin);
    ui.fill(inside.with_max_x(inside.left() + (inside.width() * share.clamp(0.0, 1.0)).ceil()), ink);
}

pub(super) fn on_whole_points(rect: Rect) -> Rect {
    Rect::from_min_size(rect.min.round(), rect.size().round())
}
