//! Victory or defeat, and what the player can do next.

use bevy::prelude::*;

use super::{actions::PlayAction, hints::Hints, stars::stars_won};
use crate::{
    board::{Outcome, Progress, tale},
    window::{
        art::{
            Ink,
            lettering::{DEFEAT, VICTORY},
        },
        hud::{BoardLayout, ClockAction, VerdictFrame, verdict_frame},
        navigation::HasNextLevel,
        session::Session,
        state::Screen,
        ui::{AddPanels, Canvas, icon, key_button, prose, stars},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_panels(Screen::Play, verdict);
}

fn verdict(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    session: Res<Session>,
    progress: Res<Progress>,
    hints: Query<&Hints>,
    next_level: Option<Res<HasNextLevel>>,
) {
    let Some(outcome) = progress.outcome else { return };
    let level = &session.level;
    let has_won = outcome == Outcome::Won;
    let VerdictFrame { mut headline, mut words, mut left, mut right } = verdict_frame(&mut canvas, &layout);
    headline.add(icon(if has_won { VICTORY } else { DEFEAT }).scaled(2.0));
    match stars_won(&session, hints.single().ok()).filter(|_| has_won) {
        Some(0) => {
            words.add(prose("The last hint gave it away, so this win earns no stars.", Ink::SILVER).rows(2))
        }
        Some(won) => words.add(stars(won, 2.0)),
        None => words.add(prose(&tale::verdict(outcome, &progress, level), Ink::SILVER).rows(2)),
    };

    let has_other_dice = level.seed.is_none() && level.rolls_dice();
    left.add(key_button(if has_other_dice { "Same dice" } else { "Again" }, PlayAction::Restart));
    if has_won && next_level.is_some() {
        right.add(key_button("Next level", PlayAction::Confirm));
    } else if has_other_dice {
        right.add(key_button("New dice", PlayAction::RestartWithNewDice));
    } else if !has_won && level.is_puzzle() {
        right.add(key_button("Adjust", ClockAction::Seek(0)));
    } else {
        right.add(key_button("Back", PlayAction::Leave));
    }
}
