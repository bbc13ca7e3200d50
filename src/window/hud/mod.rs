//! The panels and controls around a board that is being played, for any screen that has one.
//!
//! A screen adds the systems that it wants, and calls `show` on the panels that it has words of its own for.

mod card;
mod hand;
mod heroes;
mod layout;
mod rival;
mod speech;
mod tale;
mod timeline;
mod tip;
mod transport;
mod verdict;
mod walker;

use bevy::prelude::*;
pub use card::{card_words, draw_card};
pub use hand::{CardRow, HandAction, HandPanel, stamp_card};
pub use heroes::heroes_panel;
pub use layout::{BoardLayout, HAND_WIDTH, HEROES_STRIP_HEIGHT, hand_height, lay_out_board};
pub use rival::{AbsenceDialog, on_a_rematch};
pub use speech::speech_bubble;
pub use tale::{PREMISE, TalePanel, draw_log};
pub use timeline::{Timeline, TurnMark, words_beside};
pub use tip::{Tip, hang_on_the_wall};
pub use transport::{ClockAction, bar_button, transport_buttons};
pub use verdict::{VerdictFrame, add_title, verdict_frame};
pub use walker::walker_panel;

use super::{
    input::{Control, InputDevice},
    ui::KeyList,
};

pub const PLACING_KEYS: KeyList = &[
    (&[Control::Card(0), Control::Card(1), Control::Card(2)], "Pick a hazard"),
    (&[Control::NextCard], "Pick the next"),
    (&[Control::PutBack], "Put it back, or right click"),
    (Control::ARROWS, "Aim, or point"),
    (&[Control::Confirm], "Place it, or click"),
];

pub const LOOKING_KEYS: KeyList = &[
    (&[Control::ZoomIn, Control::ZoomOut], "Zoom, or the wheel"),
    (&[Control::Recentre], "Recentre; a right drag pans"),
];

pub const EXPLORER_KEYS: KeyList = {
    use Control::Explorer;

    use crate::pieces::Action::*;
    &[
        (&[Explorer(Forward), Explorer(Left), Explorer(Right)], "Step, turn left, turn right"),
        (&[Explorer(Chop), Explorer(Open), Explorer(Blast)], "Chop, open, blast"),
    ]
};

/// Says how the player leads an explorer.
pub fn how_to_walk(device: InputDevice) -> &'static str {
    match device {
        InputDevice::KeysAndMouse => "Walk with the arrows, or click.",
        InputDevice::Touch => "Tap where you want to go.",
        InputDevice::Gamepad => "Walk with the stick or the pad.",
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((layout::plugin, hand::plugin, rival::plugin, transport::plugin));
}
