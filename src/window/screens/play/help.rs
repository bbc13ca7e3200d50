//! The help for each kind of level.

use bevy::prelude::*;

use super::{
    PlayMode,
    part::{HuntRole, HuntState},
};
use crate::window::{
    hud::{EXPLORER_KEYS, LOOKING_KEYS, PLACING_KEYS, PREMISE},
    input::Control::*,
    state::Screen,
    ui::{
        AddPanels, Canvas, KeyList, help_page,
        shared_keys::{ANYWHERE, SHARING},
    },
};

pub(super) const HUNT_PREMISE: &str = "The Explorer sees only two cells around it. An axe fells trees, a key opens doors, \
                                       and dynamite blasts anything, once. A stone bridges one cell of water. In some \
                                       hunts a felled tree is a raft, until it lands.";
const PUZZLE_PREMISE: &str = "Here no one rolls dice. Each steps to the cell ahead that burns least: straight on if it \
                              can, and else the upper. So fire steers as well as burns. Win with as few hazards as the \
                              par for three stars.";

const TIME_KEYS: KeyList = &[
    (&[PlayPause], "Play and pause"),
    (&[Step], "Play one turn"),
    (&[Rewind], "Take back a hazard or turn"),
    (&[Speed], "Change speed"),
    (&[Restart], "Restart"),
    (&[TryOut], "Edit this level"),
];
const CROSSING_KEYS: KeyList = &[(&[Odds], "The odds of each place"), (&[NewDice], "Restart with new dice")];
const PUZZLE_KEYS: KeyList = &[(&[Hint], "The next hint"), (&[ToTurnZero], "To turn 0, keeping hazards")];
const HUNT_KEYS: KeyList = &[
    (&[ChangeRole], "Race, delay or watch"),
    (&[TrueMap], "See through the fog"),
    (&[Borrow], "Borrow hazards"),
];
const RACE_KEYS: KeyList = &[
    (&[Step], "Wait a move"),
    (&[Rewind], "Take back a move"),
    (&[Restart], "Restart"),
    (&[ChangeRole], "Race, delay or watch"),
];
const LEADING_KEYS: KeyList = &[(&[TakeOver], "Lead the explorer, or stop")];

pub(super) fn plugin(app: &mut App) {
    app.add_help(Screen::Play, help);
}

fn help(mut canvas: Canvas, mode: Res<State<PlayMode>>, hunt: Res<HuntState>) {
    let canvas = &mut canvas;
    match mode.get() {
        PlayMode::Crossing => help_page(
            canvas,
            PREMISE,
            &[PLACING_KEYS, CROSSING_KEYS, LOOKING_KEYS],
            &[TIME_KEYS, SHARING, ANYWHERE],
        ),
        PlayMode::Puzzle => help_page(
            canvas,
            PUZZLE_PREMISE,
            &[PLACING_KEYS, PUZZLE_KEYS, LOOKING_KEYS],
            &[TIME_KEYS, SHARING, ANYWHERE],
        ),
        PlayMode::Hunt if hunt.role == Some(HuntRole::Race) => {
            help_page(canvas, HUNT_PREMISE, &[EXPLORER_KEYS, LOOKING_KEYS], &[RACE_KEYS, SHARING, ANYWHERE])
        }
        PlayMode::Hunt => {
            let left = [PLACING_KEYS, LEADING_KEYS, EXPLORER_KEYS, LOOKING_KEYS];
            help_page(canvas, HUNT_PREMISE, &left, &[TIME_KEYS, HUNT_KEYS, SHARING, ANYWHERE]);
        }
    }
}
