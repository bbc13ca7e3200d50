//! Finding what is wrong with how the last frame was laid out.

use bevy::window::Window;
use bevy_egui::{
    EguiContext,
    egui::{Align2, Rect, Sense, Shape, epaint::TextShape, pos2},
};

use super::TestWindow;
use crate::window::{
    art::Ink,
    input::InputDevice,
    state::Screen,
    ui::{AddPanels, Canvas, Containers, Layout, text},
};

/// Rectangles are rounded to whole points, and a line of text has a point or two of air above and below.
const SLACK: f32 = 1.1;
/// A fill with at least this alpha hides what is behind it, or marks it as out of use.
const COVERING_ALPHA: u8 = 140;
const FINGERTIP: f32 = 40.0;
const NOT_FOR_FINGERS: [&str; 8] =
    ["Press ", "press ", "Click", "click", "Point at", "the arrows", "arrow keys", "Ctrl+"];

impl TestWindow {
    /// Lists any text that is cut short or runs into other text, and any control that is off the screen. On a touch
    /// screen it also lists controls that are too small, and words that are meant for another device.
    pub fn layout_faults(&mut self) -> Vec<String> {
        let mut faults = self.faults_in_the_text();
        faults.extend(self.faults_in_the_controls());
        faults
    }

    fn faults_in_the_text(&self) -> Vec<String> {
        let window = self.resource::<Layout>().window.expand(SLACK);
        let is_touch = *self.resource::<InputDevice>() == InputDevice::Touch;
        let mut faults = Vec::new();
        let mut in_sight: Vec<(&str, Rect)> = Vec::new();
        for clipped in &self.shapes {
            let clip = clipped.clip_rect;
            if let Some(cover) = covered_by(&clipped.shape) {
                in_sight.retain(|&(_, rect)| !cover.intersect(clip).intersects(rect));
            }
            let Shape::Text(text) = &clipped.shape else { continue };
            let words = text.galley.text();
            if text.galley.elided {
                faults.push(format!("{words:?} is cut short"));
            }
            if is_touch && NOT_FOR_FINGERS.iter().any(|phrase| words.contains(phrase)) {
                faults.push(format!("{words:?} is not meant for a touch screen"));
            }
            // Whole lines may be scrolled out of view, but no line may lose an end.
            for line in lines_of(text)
                .filter(|&line| clip.y_range().intersects(line.y_range()) || clip.contains_rect(window))
            {
                let visible = if clip.contains_rect(window) { line } else { line.intersect(clip) };
                if visible.width() < line.width() - SLACK || !window.contains_rect(visible) {
                    faults.push(format!("{words:?} is clipped"));
                }
                let visible = visible.shrink(SLACK);
                let overlapped =
                    in_sight.iter().filter(|(_, other)| visible.is_positive() && other.intersects(visible));
                faults.extend(overlapped.map(|(other, _)| format!("{words:?} overlaps {other:?}")));
                in_sight.extend(visible.is_positive().then_some((words, visible)));
            }
        }
        faults
    }

    fn faults_in_the_controls(&mut self) -> Vec<String> {
        let layout = *self.resource::<Layout>();
        let pixels_a_point = layout.scale / self.single::<Window>().scale_factor();
        let is_touch = *self.resource::<InputDevice>() == InputDevice::Touch;
        let context = self.single_mut::<EguiContext>().get_mut().clone();
        let widgets: Vec<_> = context.viewport(|viewport| {
            viewport.prev_pass.widgets.layers().flat_map(|(_, all)| all.to_vec()).collect()
        });
        let mut faults = Vec::new();
        for control in widgets.iter().filter(|widget| widget.sense.senses_click()) {
            let rect = control.rect;
            let label =
                self.drawn.iter().rfind(|(_, place)| rect.contains(place.center())).map(|(words, _)| words);
            let room = layout.window.expand(2.0);
            let is_in_a_list = control.interact_rect.bottom() < room.bottom();
            if !room.contains_rect(if is_in_a_list { rect.with_min_y(0.0).with_max_y(1.0) } else { rect }) {
                faults.push(format!("the control {label:?} at {rect} is off the screen"));
            }
            // A scroll bar only shows how far a list has been dragged.
            let is_a_scroll_bar = control.sense.senses_drag() && rect.width() < 5.0;
            if is_touch && !is_a_scroll_bar && rect.size().min_elem() * pixels_a_point < FINGERTIP - 0.1 {
                faults.push(format!("the control {label:?} at {rect} is too small for a finger"));
            }
        }
        faults
    }
}

fn lines_of(text: &TextShape) -> impl Iterator<Item = Rect> {
    let lines = text.galley.rows.iter().filter(|row| !row.text().trim().is_empty());
    lines.map(|row| row.rect().translate(text.pos.to_vec2()))
}

/// Only a shape that is larger than any label's own plate counts, since one label must not hide another.
fn covered_by(shape: &Shape) -> Option<Rect> {
    match shape {
        Shape::Rect(fill) if fill.fill.a() >= COVERING_ALPHA && fill.rect.width() > 60.0 => Some(fill.rect),
        Shape::Vec(parts) => parts.iter().find_map(covered_by),
        _ => None,
    }
}

#[test]
fn each_kind_of_fault_is_found() {
    let mut window = TestWindow::on_the_menu();
    window.add_panels(Screen::Menu, |mut canvas: Canvas| {
        let mut ui = canvas.region("faulty", canvas.layout.middle);
        for (words, place) in
            [("Over", pos2(9.0, 99.0)), ("Click", pos2(12.0, 102.0)), ("Beyond", pos2(-9.0, 150.0))]
        {
            text(words, Ink::BONE).paint(&ui, place, Align2::LEFT_TOP);
        }
        ui.row(11.0).column(20.0).rightward().add(text("Too long", Ink::BONE));
        ui.interact(Rect::from_min_max(pos2(-9.0, 0.0), pos2(9.0, 9.0)), ui.id().with("tiny"), Sense::CLICK);
    });
    window.resize([844.0, 390.0].into(), 2.0, InputDevice::Touch);
    let faults = window.layout_faults().join("\n");
    for fault in ["overlaps", "is clipped", "cut short", "not meant for", "off the screen", "too small"] {
        assert!(faults.contains(fault), "{fault}: {faults}");
    }
}
