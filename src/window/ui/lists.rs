//! Rows that scroll, and moving a highlight among them.

use bevy::prelude::Event;
use bevy_egui::egui::{ScrollArea, Ui};

use super::{Containers, Kit};
use crate::{
    grid::Heading,
    window::input::{Control, ScreenAction},
};

/// What the player can do on a screen that is a list of entries. Each such screen observes it while it is up.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum ListAction {
    Move(Heading),
    /// Moves the highlight to the entry at this place.
    Highlight(usize),
    /// Opens the highlighted entry.
    Choose,
    Back,
}

impl ScreenAction for ListAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::Arrow(Heading::North), Self::Move(Heading::North)),
        (Control::Arrow(Heading::East), Self::Move(Heading::East)),
        (Control::Arrow(Heading::South), Self::Move(Heading::South)),
        (Control::Arrow(Heading::West), Self::Move(Heading::West)),
        (Control::Confirm, Self::Choose),
        (Control::Back, Self::Back),
    ];
}

/// Fills the room with rows of one height, of which only those in view are drawn.
///
/// Returns how far they are scrolled.
pub fn scrolling_rows(
    ui: &mut Ui,
    area: ScrollArea,
    count: usize,
    row_height: f32,
    mut draw_row: impl FnMut(&mut Ui, usize),
) -> f32 {
    let shown =
        area.auto_shrink(false).min_scrolled_height(0.0).show_rows(ui, row_height, count, |ui, in_view| {
            for nth in in_view {
                draw_row(&mut ui.row(row_height), nth);
            }
        });
    shown.state.offset.y
}

/// What a list looked like in the last frame. It is kept in egui's memory.
#[derive(Clone, Copy)]
struct ListState {
    highlight: usize,
    count: usize,
    offset: f32,
}

/// Scrolling rows of controls, which follow the highlight when the keys move it out of view.
pub fn highlighted_list(
    ui: &mut Ui,
    count: usize,
    row_height: f32,
    highlight: usize,
    draw_row: impl FnMut(&mut Ui, usize),
) {
    let row_height = ui.tappable(row_height);
    let id = ui.id().with("list");
    let last: Option<ListState> = ui.data(|data| data.get_temp(id));
    let mut area = ScrollArea::vertical();
    if last.is_none_or(|last| last.highlight != highlight || last.count != count) {
        let top = highlight as f32 * row_height;
        let least_offset = top + row_height - ui.available_height();
        area = area.vertical_scroll_offset(last.map_or(0.0, |last| last.offset).max(least_offset).min(top));
    }
    let offset = scrolling_rows(ui, area, count, row_height, draw_row);
    ui.data_mut(|data| data.insert_temp(id, ListState { highlight, count, offset }));
}

/// The place that is some steps on from this one, among `count` places that go round in a ring.
pub fn wrap_round(place: usize, steps: i32, count: usize) -> usize {
    (place as i32 + steps).rem_euclid(count.max(1) as i32) as usize
}
