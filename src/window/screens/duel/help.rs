//! The help for each seat of a duel, and for its replay.

use bevy::prelude::*;

use super::DuelMode;
use crate::{
    board::sighting::DuelSeat,
    net::duel::DuelSetup,
    window::{
        hud::{EXPLORER_KEYS, LOOKING_KEYS, PLACING_KEYS},
        input::Control::{self, *},
        state::Screen,
        ui::{AddPanels, Canvas, KeyList, help_page, shared_keys::ANYWHERE},
    },
};

const RULES: &str = "The hero must bring the gold home in time, and sees only two cells around. The keeper sees all, and \
                     marks ground that burns a few turns later, but never the gold or home. A bot waits for you. Against a \
                     friend, the clock does not stop for this page.";
const REPLAY: &str = "This is the match that you have just played, as the keeper saw it.";

const HERO_KEYS: KeyList = &[(Control::ARROWS, "Face that way, then step"), (&[PlayPause], "Wait a turn")];
const KEEPER_KEYS: KeyList =
    &[(&[PlayPause], "Run on until something happens"), (&[Step], "Let one turn go by")];
const ENDING_KEYS: KeyList = &[
    (&[Confirm], "Afterwards, watch it all"),
    (&[NewDice], "Afterwards, play again"),
    (&[Restart], "Afterwards, swap seats"),
];
const REPLAY_KEYS: KeyList = &[
    (&[PlayPause], "Play and pause"),
    (&[Step, Rewind], "A turn on, or back"),
    (&[Restart, ToTurnZero], "From the start"),
    (&[NewDice], "Play again"),
    (&[Control::TakeOver], "Swap seats"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_help(Screen::Duel, help);
}

fn help(mut canvas: Canvas, mode: Res<State<DuelMode>>, setup: If<Res<DuelSetup>>) {
    let canvas = &mut canvas;
    match (mode.get(), setup.seat) {
        (DuelMode::Replay, _) => help_page(canvas, REPLAY, &[REPLAY_KEYS], &[LOOKING_KEYS, ANYWHERE]),
        (_, DuelSeat::Hero) => {
            help_page(canvas, RULES, &[HERO_KEYS, EXPLORER_KEYS, LOOKING_KEYS], &[ENDING_KEYS, ANYWHERE])
        }
        (_, DuelSeat::Keeper) => {
            help_page(canvas, RULES, &[PLACING_KEYS, KEEPER_KEYS, LOOKING_KEYS], &[ENDING_KEYS, ANYWHERE])
        }
    }
}
