//! The strip at the foot of every screen: one line that says what to do next, between the keys that work.

use bevy_egui::egui::{Margin, Sense, Ui};

use super::{Canvas, Containers, Kit, Painting, icon::keycap_size, keycap, prose, text};
use crate::window::{art::Ink, input::Control};

const MARGIN: Margin = Margin { left: 6, right: 6, top: 3, bottom: 2 };
const BETWEEN_KEYS: f32 = 8.0;
const BEFORE_A_LABEL: f32 = 4.0;
/// The keys on the right keep at least this much room each, so that they stay put when a label changes.
const RIGHT_KEY_WIDTH: f32 = 52.0;

/// Draws the footer, with these keys and their labels on its right. Clicking a key is like pressing it.
pub fn footer(canvas: &mut Canvas, advice: &str, keys: &[(Control, &str)]) {
    let rect = canvas.layout.footer;
    let mut ui = canvas.region("footer", rect);
    ui.fill(ui.clip_rect().with_min_y(rect.top()), Ink::PANEL);
    ui.fill(rect.with_max_y(rect.top() + 1.0), Ink::MORTAR);
    let mut left = ui.padded(MARGIN).rightward().with_gap(BETWEEN_KEYS);
    labelled_key(&mut left, Control::Back, "Back", 0.0);
    labelled_key(&mut left, Control::Help, "Keys", 0.0);
    let mut right = left.leftward().with_gap(BEFORE_A_LABEL);
    for &(control, label) in keys.iter().rev() {
        labelled_key(&mut right, control, label, RIGHT_KEY_WIDTH);
    }
    right.downward().add(prose(advice, Ink::BONE).rows(1));
}

fn labelled_key(row: &mut Ui, control: Control, label: &str, least_width: f32) {
    let label = text(label, Ink::STEEL);
    let width = keycap_size(row, control).x + BEFORE_A_LABEL + label.size(row).x;
    let mut room = row.column(width.max(least_width));
    let mut pair = room.rightward().with_gap(BEFORE_A_LABEL);
    pair.add(keycap(control));
    pair.padded(0).add(label.rows(1));
    if room.interact(room.max_rect(), room.next_auto_id(), Sense::CLICK).clicked() {
        room.trigger(control);
    }
}
