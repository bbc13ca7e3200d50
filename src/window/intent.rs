//! What the player means, whichever key, click or button said it.
//!
//! Intents are triggered in the order of the window's own events, so a key and a click within one
//! slow frame each count once, and in their order. Each file observes those that concern it.

use bevy::{input::ButtonState, prelude::*, window::WindowEvent};

use super::{Frame, keys, pointer::Pointer};
use crate::{
    grid::{Cell, Heading},
    pieces::Action,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, interpret.in_set(Frame::Input));
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Back,
    Help,
    FullScreen,
    Confirm,
    /// Moves the cursor, or a menu's highlight.
    Nudge(Heading),
    /// The pointer is over this cell, or has left the board.
    Point(Option<Cell>),
    /// A click on the board, at the cell last pointed to.
    Click,
    /// The card at this place in the hand.
    Pick(usize),
    PutBack,
    PlayPause,
    Step,
    Rewind,
    Speed,
    Restart,
    NewDice,
    /// From the explorer's own mind, or back to it.
    TakeOver,
    Act(Action),
    /// The true map under the fog, or the fog again.
    Reveal,
    /// Some hazards, in a level that deals none.
    Borrow,
    /// Closer by this many notches.
    Zoom(i32),
    /// The board is dragged by this many of the screen's pixels.
    Pan(Vec2),
    Recentre,
}

fn interpret(mut events: MessageReader<WindowEvent>, mut pointer: Pointer, mut commands: Commands) {
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(key) if key.state == ButtonState::Pressed => {
                if let Some(intent) = keys::meaning(key) {
                    commands.trigger(intent);
                }
            }
            event => pointer.interpret(event, |intent| commands.trigger(intent)),
        }
    }
}
