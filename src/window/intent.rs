//! What the player means, whichever key, click or button said it.
//!
//! Intents are triggered in the order of the window's own events, so a key and a click within one
//! slow frame each count once, and in their order. Each file observes those that concern it.

use bevy::{input::ButtonState, prelude::*, window::WindowEvent};

use bevy_egui::input::EguiWantsInput;

use super::{Frame, keyboard::Keyboard, keys::Keymap, pointer::Pointer, screen::Screen};
use crate::{
    grid::{Cell, Heading},
    pieces::Action,
    saucer::{Seat, Steer},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, interpret.in_set(Frame::Input));
    app.add_observer(|intent: On<Intent>| debug!("meant {:?}", *intent));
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
    /// The button that clicked has come up again.
    Release,
    /// The card at this place in the hand.
    Pick(usize),
    /// The next card, or the editor's next tool.
    Cycle,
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
    /// To the board after this many turns, keeping every hazard.
    Seek(u32),
    Hint,
    /// To the next page of a long story or hint.
    ReadOn,
    /// The odds of each place for the hazard in hand, or no longer.
    Odds,
    /// From the editor to playing its level, and back.
    TryOut,
    Save,
    Undo,
    Redo,
    Copy,
    Cut,
    Paste,
    Delete,
    /// Along the editor's palette, by this many.
    Swatch(i32),
    /// Moves the keys between the editor's map and its inspector.
    SwitchPane,
    Start,
    Quit,
    Steer(Seat, Steer),
    Fire(Seat),
    Nuke(Seat),
}

impl Intent {
    /// Whether holding its key means it again and again.
    pub fn repeats(self) -> bool {
        matches!(
            self,
            Self::Nudge(_)
                | Self::Step
                | Self::Undo
                | Self::Redo
                | Self::Swatch(_)
                | Self::Rewind
                | Self::Zoom(_)
                | Self::Act(Action::Forward)
        )
    }

    /// Whether it is meant even while a text field has the keyboard.
    fn outranks_typing(self) -> bool {
        matches!(
            self,
            Self::Back
                | Self::Save
                | Self::TryOut
                | Self::Help
                | Self::FullScreen
                | Self::Confirm
                | Self::Nudge(Heading::North | Heading::South)
        )
    }
}

/// The keys are ignored while this exists, because the settings are waiting for one.
#[derive(Resource)]
pub struct Deaf;

fn interpret(
    mut events: MessageReader<WindowEvent>,
    (keymap, screen): (Res<Keymap>, Res<State<Screen>>),
    (egui, deaf): (Res<EguiWantsInput>, Option<Res<Deaf>>),
    (mut keyboard, mut behind_typing): (ResMut<Keyboard>, Local<Vec<Intent>>),
    mut pointer: Pointer,
    mut commands: Commands,
) {
    behind_typing.drain(..).for_each(|intent| commands.trigger(intent));
    for event in events.read() {
        keyboard.follow(event);
        match event {
            WindowEvent::KeyboardInput(key) if key.state == ButtonState::Pressed && deaf.is_none() => {
                match keymap.meaning(**screen, key, &keyboard) {
                    Some(intent) if !egui.wants_keyboard_input() => commands.trigger(intent),
                    // The field has yet to get the letters that came before it in this frame.
                    Some(intent) if intent.outranks_typing() => behind_typing.push(intent),
                    _ => {}
                }
            }
            event => pointer.interpret(event, |intent| commands.trigger(intent)),
        }
    }
}
