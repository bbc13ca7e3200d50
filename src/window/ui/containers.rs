//! Frames, rows and columns. Each method returns the `Ui` inside.

use bevy_egui::egui::{
    Align, Align2, Direction, Layout, Margin, Rect, ScrollArea, Shape, Ui, UiBuilder, pos2, vec2,
};

use super::{
    Kit, Painting, Text,
    painting::{frame_shape, on_whole_points},
    text,
};
use crate::window::art::{Ink, font};

/// The room between a panel's region and its frame. The ribbon stands in the top margin.
const OUTSIDE_THE_FRAME: Margin = Margin { left: 4, right: 4, top: 9, bottom: 4 };
const INSIDE_THE_FRAME: Margin = Margin { left: 5, right: 5, top: 9, bottom: 3 };
/// A dialog's contents have this much more room around them than a panel's.
const DIALOG_PADDING: f32 = 5.0;
const RIBBON_HEIGHT: f32 = 13.0;

pub trait Containers {
    /// Covers a rectangle that has already been taken from the layout, and runs from the top down.
    fn inside(&mut self, rect: Rect) -> Ui;

    /// Covers the room that is left, less a margin, and runs from the top down.
    fn padded(&mut self, margin: impl Into<Margin>) -> Ui;

    /// Takes the next row of a column. It runs from the left.
    fn row(&mut self, height: f32) -> Ui;

    /// Takes a row for controls, which is taller than this if they are meant for fingers.
    fn control_row(&mut self, usual_height: f32) -> Ui;

    /// Takes the next column of a row. It runs from the top down.
    fn column(&mut self, width: f32) -> Ui;

    /// Covers the room that is left, and runs from its left side.
    fn rightward(&mut self) -> Ui;

    /// Covers the room that is left, and runs from its right side.
    fn leftward(&mut self) -> Ui;

    /// Covers the room that is left, and runs down the middle of it.
    fn downward(&mut self) -> Ui;

    /// Covers the room that is left, and runs up the middle of it.
    fn upward(&mut self) -> Ui;

    /// Covers the room that is left, and puts one widget in the very middle of it.
    fn middle(&mut self) -> Ui;

    /// Covers the room that is left, and stretches one button to fill it.
    fn filled(&mut self) -> Ui;

    /// Fills the room that is left in a row with text, on as many lines as the row is tall enough for.
    fn add_wrapped(&mut self, words: Text);

    /// Leaves this much room between the widgets.
    fn with_gap(self, gap: f32) -> Ui;

    /// Draws a frame around the room that is left.
    fn framed(&mut self) -> Ui;

    /// Draws a frame around the room that is left, with its title on a ribbon.
    fn panel(&mut self, title: &str) -> Ui;

    /// Adds a panel that is as tall as its contents, centred below whatever came before it.
    ///
    /// It is never larger than the room, and its contents scroll if they must.
    fn fitted_panel(&mut self, width: f32, title: &str, contents: impl FnOnce(&mut Ui)) -> Rect;

    /// Adds a panel that is as tall as its contents, in the middle of the room.
    fn dialog(&mut self, width: f32, title: &str, contents: impl FnOnce(&mut Ui));
}

impl Containers for Ui {
    fn inside(&mut self, rect: Rect) -> Ui {
        child(self, rect, Layout::top_down(Align::Min))
    }

    fn padded(&mut self, margin: impl Into<Margin>) -> Ui {
        self.inside(self.available_rect_before_wrap() - margin.into())
    }

    fn row(&mut self, height: f32) -> Ui {
        let rect = self.take_room(vec2(self.available_width(), height));
        child(self, rect, Layout::left_to_right(Align::Center))
    }

    fn control_row(&mut self, usual_height: f32) -> Ui {
        self.row(self.tappable(usual_height))
    }

    fn column(&mut self, width: f32) -> Ui {
        let rect = self.take_room(vec2(width, self.available_height()));
        self.inside(rect)
    }

    fn rightward(&mut self) -> Ui {
        child(self, self.available_rect_before_wrap(), Layout::left_to_right(Align::Center))
    }

    fn leftward(&mut self) -> Ui {
        child(self, self.available_rect_before_wrap(), Layout::right_to_left(Align::Center))
    }

    fn downward(&mut self) -> Ui {
        child(self, self.available_rect_before_wrap(), Layout::top_down(Align::Center))
    }

    fn upward(&mut self) -> Ui {
        child(self, self.available_rect_before_wrap(), Layout::bottom_up(Align::Center))
    }

    fn middle(&mut self) -> Ui {
        let layout = Layout::top_down(Align::Center).with_main_justify(true).with_main_align(Align::Center);
        child(self, self.available_rect_before_wrap(), layout)
    }

    fn filled(&mut self) -> Ui {
        child(self, self.available_rect_before_wrap(), Layout::centered_and_justified(Direction::TopDown))
    }

    fn add_wrapped(&mut self, words: Text) {
        let room = self.available_rect_before_wrap();
        let rows = ((room.height() / font::SIZE) as usize).max(1);
        words.within(room.width()).rows(rows).paint(self, room.left_center(), Align2::LEFT_CENTER);
    }

    fn with_gap(mut self, gap: f32) -> Ui {
        self.spacing_mut().item_spacing = vec2(gap, gap);
        self
    }

    fn framed(&mut self) -> Ui {
        let rect = self.available_rect_before_wrap();
        self.painter().add(frame_shape(rect));
        self.inside(rect)
    }

    fn panel(&mut self, title: &str) -> Ui {
        let mut frame = self.padded(OUTSIDE_THE_FRAME).framed();
        ribbon(&frame, frame.max_rect(), title);
        frame.padded(INSIDE_THE_FRAME)
    }

    fn fitted_panel(&mut self, width: f32, title: &str, contents: impl FnOnce(&mut Ui)) -> Rect {
        let room = self.available_rect_before_wrap();
        let width = width.min(room.width());
        let corner = pos2(room.center().x - width / 2.0, room.top());
        let tallest =
            on_whole_points(Rect::from_min_size(corner, vec2(width, room.height()))) - OUTSIDE_THE_FRAME;
        // The frame goes behind the contents, but its height is known only after them.
        let behind = self.painter().add(Shape::Noop);
        let mut inside = self.inside((tallest - INSIDE_THE_FRAME).shrink(DIALOG_PADDING));
        ScrollArea::vertical()
            .auto_shrink([false, true])
            .min_scrolled_height(0.0)
            .show(&mut inside, contents);
        let frame =
            tallest.with_max_y((inside.min_rect().expand(DIALOG_PADDING) + INSIDE_THE_FRAME).bottom());
        self.painter().set(behind, frame_shape(frame));
        ribbon(self, frame, title);
        frame + OUTSIDE_THE_FRAME
    }

    fn dialog(&mut self, width: f32, title: &str, contents: impl FnOnce(&mut Ui)) {
        // It is centred by its height in the last pass. If that was wrong, egui draws this frame again.
        let id = self.id().with("dialog's height");
        let last_height = self.data(|data| data.get_temp(id)).unwrap_or(0.0);
        self.add_space(((self.available_height() - last_height) / 2.0).max(0.0).round());
        let height = self.fitted_panel(width, title, contents).height();
        if height != last_height {
            self.data_mut(|data| data.insert_temp(id, height));
            self.ctx().request_discard("a dialog changed its height");
        }
    }
}

/// A child has no gap between its widgets, whatever its parent has.
fn child(parent: &mut Ui, rect: Rect, layout: Layout) -> Ui {
    let rect = Rect::from_min_max(rect.min, rect.max.max(rect.min));
    let style = parent.ctx().global_style();
    parent.new_child(UiBuilder::new().max_rect(rect).layout(layout).style(style))
}

/// Draws a title across the top edge of a frame, and shortens it if the frame is too narrow.
fn ribbon(ui: &Ui, frame: Rect, title: &str) {
    const INDENT: f32 = 11.0;
    let title = text(title, Ink::BONE).rows(1).within(frame.width() - 3.0 * INDENT);
    let size = vec2(title.size(ui).x + INDENT, RIBBON_HEIGHT);
    let ribbon = on_whole_points(Align2::LEFT_CENTER.anchor_size(frame.min + vec2(INDENT, 0.0), size));
    ui.plate(ribbon, Ink::BLOOD, Ink::BRASS);
    title.paint(ui, ribbon.center(), Align2::CENTER_CENTER);
}
