//! Text that may be longer than its room, such as a level's story. It is shown a page at a time.

use bevy::prelude::{App, On, Single, debug};
use bevy_egui::{
    EguiContext,
    egui::{Align2, Id, Rect, text::LayoutJob, vec2},
};

use super::{pen::Pen, prose};
use crate::window::{
    art::{Ink, font},
    intent::Intent,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(turn_page);
}

/// How far the passage on screen has been read. It is kept in egui's memory.
#[derive(Clone, Default)]
struct Bookmark {
    text: String,
    pages_turned: usize,
}

fn turn_page(intent: On<Intent>, mut context: Single<&mut EguiContext>) {
    if *intent == Intent::ReadOn {
        context
            .get_mut()
            .data_mut(|data| data.get_temp_mut_or_default::<Bookmark>(Id::NULL).pages_turned += 1);
    }
}

impl Pen<'_> {
    /// Writes as much as fits. If there is more, a last line offers the next page.
    pub fn passage(&mut self, room: Rect, job: LayoutJob) {
        let pages_turned = self.ui.data_mut(|data| {
            let bookmark = data.get_temp_mut_or_default::<Bookmark>(Id::NULL);
            if bookmark.text != job.text {
                *bookmark = Bookmark { text: job.text.clone(), pages_turned: 0 };
            }
            bookmark.pages_turned
        });
        let text = self.lay_out(prose::within(job, room.width(), usize::MAX));
        let fitting = (room.height() / font::SIZE) as usize;
        if text.rows.len() <= fitting {
            self.put(room.min, Align2::LEFT_TOP, text);
            return;
        }
        let rows_a_page = fitting.max(2) - 1;
        let pages = text.rows.len().div_ceil(rows_a_page);
        let (page, height) = (pages_turned % pages, rows_a_page as f32 * font::SIZE);
        debug!("reading page {} of {pages}", page + 1);
        let label = if page + 1 < pages { "Read on" } else { "Read again" };
        let label = format!("{label} ({} of {pages})", page + 1);
        let label = self.text(room.right_bottom(), Align2::RIGHT_BOTTOM, &label, Ink::GOLD);
        self.key(label.left_bottom() - vec2(4.0, -1.0), Align2::RIGHT_BOTTOM, Intent::ReadOn);
        if self.sense(room, "passage").clicked() {
            self.mean(Intent::ReadOn);
        }
        let whole_clip = self.ui.clip_rect();
        self.clip(room.with_max_y(room.top() + height));
        self.put(room.min - vec2(0.0, page as f32 * height), Align2::LEFT_TOP, text);
        self.clip(whole_clip);
    }
}
