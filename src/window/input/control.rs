//! The controls that keys and gamepad buttons stand for.

use bevy::prelude::*;

use crate::{
    grid::Heading,
    pieces::Action,
    saucer::{Seat, Steer},
};

/// A key or a button has been pressed, and this is what it is bound to.
///
/// A control only names a row of the settings or a Ctrl shortcut. Each screen decides what it does.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Control {
    Back,
    Help,
    FullScreen,
    Confirm,
    Arrow(Heading),
    ReadOn,
    /// It leads from a game to editing its level, and from the editor to playing.
    TryOut,
    ZoomIn,
    ZoomOut,
    Recentre,

    /// The card at this place in the hand.
    Card(usize),
    NextCard,
    PutBack,
    PlayPause,
    Step,
    Rewind,
    Speed,
    Restart,
    NewDice,
    ToTurnZero,
    Hint,
    Odds,
    TakeOver,
    Explorer(Action),
    TrueMap,
    Borrow,
    ChangeRole,
    ShowPile,
    ShowLog,

    /// The editor's tool at this place in its palette.
    Tool(usize),
    NextTool,
    PreviousPaint,
    NextPaint,
    SwitchPane,
    Delete,
    Duplicate,
    InsertRow,
    RemoveRow,
    InsertColumn,
    RemoveColumn,
    NextAnswer,
    SetPar,
    Earlier,
    Later,
    FileMenu,
    OpenLevel,
    Save,
    SaveAs,
    Undo,
    Redo,
    Copy,
    Cut,
    Paste,

    Start,
    QuitLobby,

    Steer(Seat, Steer),
    Fire(Seat),
    Nuke(Seat),
    PlaceCard(Seat),
    /// It goes on from a raid: to the next one, or with a bot for a pilot who is missing.
    FlyOn,
    PauseRaid,
    Rematch,
    QuitRaid,
    /// It lets someone else take the seat of a player who is missing.
    OpenTheSeat,
}

impl Control {
    /// The four arrows, in the order in which the help shows them.
    pub const ARROWS: &[Self] = &[
        Self::Arrow(Heading::West),
        Self::Arrow(Heading::North),
        Self::Arrow(Heading::South),
        Self::Arrow(Heading::East),
    ];

    /// Whether holding its key triggers it again and again.
    pub(super) fn repeats(self) -> bool {
        use Control::*;
        matches!(
            self,
            Arrow(_)
                | Step
                | Rewind
                | Undo
                | Redo
                | PreviousPaint
                | NextPaint
                | ZoomIn
                | ZoomOut
                | Earlier
                | Later
        ) || self == Explorer(Action::Forward)
    }

    /// Whether it is triggered even while a text field has the keyboard.
    pub(super) fn outranks_typing(self) -> bool {
        use Control::*;
        matches!(
            self,
            Back | Save | TryOut | Help | FullScreen | Confirm | Arrow(Heading::North | Heading::South)
        )
    }
}
