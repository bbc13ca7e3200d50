//! The strip at the foot of every screen: a line that says what to do next, between the keys that work.

use bevy_egui::egui::{Margin, Sense, Ui};

use super::{
    Canvas, Containers, Cutting, Kit, Mood, Painting, button_face, keycap, keycap_size, prose, text,
};
use crate::window::{
    art::{Ink, font},
    input::{Control, InputDevice},
};

const MARGIN: Margin = Margin { left: 6, right: 6, top: 3, bottom: 2 };
const BETWEEN_KEYS: f32 = 8.0;
const BEFORE_A_LABEL: f32 = 4.0;
/// The keys on the right keep at least this much room each, so that they stay put when a label changes.
const RIGHT_KEY_WIDTH: f32 = 52.0;
const AROUND_A_BUTTONS_LABEL: f32 = 16.0;

/// Draws the footer, with these keys and their labels on its right. Clicking a key is like pressing it.
pub fn footer(canvas: &mut Canvas, advice: &str, keys: &[(Control, &str)]) {
    let layout = *canvas.layout;
    let mut rect = layout.footer;
    let mut ui = canvas.region("footer", rect);
    ui.fill(ui.clip_rect().with_min_y(rect.top()), Ink::PANEL);
    ui.fill(rect.with_max_y(rect.top() + 1.0), Ink::MORTAR);
    let above_the_buttons = layout.is_upright.then(|| rect.cut_top(rect.height() - layout.fingertip));

    let (margin, gap, add_key): (_, _, fn(&mut Ui, Control, &str, f32)) = if layout.is_for_fingers() {
        (Margin::symmetric(2, 0), 2.0, key_as_a_button)
    } else {
        (MARGIN, BETWEEN_KEYS, labelled_key)
    };
    let mut left = ui.inside(rect - margin).rightward().with_gap(gap);
    add_key(&mut left, Control::Back, "Back", 0.0);
    add_key(&mut left, Control::Help, if ui.device() == InputDevice::Touch { "Help" } else { "Keys" }, 0.0);
    let mut right = left.leftward().with_gap(gap.min(BEFORE_A_LABEL));
    for &(control, label) in keys.iter().rev() {
        add_key(&mut right, control, label, RIGHT_KEY_WIDTH);
    }
    let room = above_the_buttons.map_or(right.available_rect_before_wrap(), |room| room.shrink(2.0));
    let rows = ((room.height() / font::SIZE) as usize).max(1);
    ui.inside(room).middle().add(prose(advice, Ink::BONE).rows(rows));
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

fn key_as_a_button(row: &mut Ui, control: Control, label: &str, least_width: f32) {
    let width = (text(label, Ink::BONE).size(row).x + AROUND_A_BUTTONS_LABEL).max(least_width);
    let (response, mut face, ink) = button_face(row, [width, row.available_height()].into(), Mood::Plain);
    face.middle().add(text(label, ink).rows(1));
    if response.clicked() {
        row.trigger(control);
    }
}
