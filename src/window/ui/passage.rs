//! Text that may be longer than its room, such as a level's story. It is shown a page at a time.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext,
    egui::{Align2, Id, Sense, Ui, vec2},
};

use super::{Containers, Kit, Text, keycap, text};
use crate::window::{
    art::{Ink, font},
    input::{AddActions, Control, ScreenAction},
};

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<TurnPage, _>(|| true).add_observer(turn_page);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
struct TurnPage;

impl ScreenAction for TurnPage {
    const CONTROLS: &[(Control, Self)] = &[(Control::ReadOn, Self)];
}

/// How far the passage on screen has been read. It is kept in egui's memory.
#[derive(Clone, Default)]
struct Bookmark {
    words: String,
    pages_turned: usize,
}

fn turn_page(_: On<TurnPage>, mut context: Single<&mut EguiContext>) {
    context.get_mut().data_mut(|data| data.get_temp_mut_or_default::<Bookmark>(Id::NULL).pages_turned += 1);
}

/// Fills the room with as much of the text as fits. If there is more, a last line offers the next page.
pub fn passage(ui: &mut Ui, whole: Text) {
    let pages_turned = ui.data_mut(|data| {
        let bookmark = data.get_temp_mut_or_default::<Bookmark>(Id::NULL);
        if bookmark.words != whole.words() {
            *bookmark = Bookmark { words: whole.words().into(), pages_turned: 0 };
        }
        bookmark.pages_turned
    });
    let room = ui.available_rect_before_wrap();
    let whole = whole.within(room.width());
    let rows = (whole.size(ui).y / font::SIZE).round() as usize;
    let rows_that_fit = (room.height() / font::SIZE) as usize;
    if rows <= rows_that_fit {
        ui.add(whole);
        return;
    }
    let rows_a_page = rows_that_fit.max(2) - 1;
    let pages = rows.div_ceil(rows_a_page);
    let page = pages_turned % pages;
    let page_height = rows_a_page as f32 * font::SIZE;
    let mut page_ui = ui.row(page_height);
    page_ui.set_clip_rect(page_ui.max_rect());
    whole.paint(&page_ui, room.min - vec2(0.0, page as f32 * page_height), Align2::LEFT_TOP);

    let invitation = if page + 1 < pages { "Read on" } else { "Read again" };
    let mut last_line = ui.upward().row(font::SIZE).leftward().with_gap(4.0);
    last_line.add(text(format!("{invitation} ({} of {pages})", page + 1), Ink::GOLD));
    last_line.add(keycap(Control::ReadOn));
    if ui.interact(room, ui.id().with("passage"), Sense::CLICK).clicked() {
        ui.trigger(TurnPage);
    }
}
