//! Victory or defeat, and what the player can do next.

use bevy::prelude::*;

use super::{actions::PlayAction, hints::Hints, part::HuntRole, roles::RoleScore, stars::stars_won};
use crate::{
    board::{Outcome, Progress, tale},
    window::{
        art::{
            Ink,
            lettering::{DEFEAT, VICTORY},
        },
        hud::{BoardLayout, ClockAction, VerdictFrame, add_title, verdict_frame},
        navigation::HasNextLevel,
        playback::Playback,
        state::Screen,
        ui::{AddPanels, Canvas, Containers, key_button, prose, stars, text},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_panels(Screen::Play, verdict);
}

fn verdict(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    playback: Res<Playback>,
    progress: Res<Progress>,
    hints: Query<&Hints>,
    score: RoleScore,
    next_level: Option<Res<HasNextLevel>>,
) {
    if !score.is_over() {
        return;
    }
    let level = &playback.level;
    let has_won = progress.outcome == Some(Outcome::Won);
    let VerdictFrame { mut headline, mut words, mut left, mut right } = verdict_frame(&mut canvas, &layout);
    let plain_verdict = match progress.outcome {
        Some(outcome) => tale::verdict(outcome, &progress, level),
        None => "The Explorer has given up.".into(),
    };
    let has_no_par = score.hunt.role == Some(HuntRole::Delay) && score.stars().is_none();
    if level.has_explorer() && (!score.hunt.is_contested() || has_no_par) {
        // Someone who only watched, or had no par to beat, has neither won nor lost.
        headline
            .middle()
            .add(text(if has_won { "The hunt is done" } else { "The hunt has failed" }, Ink::GOLD).large());
        words.add(prose(&plain_verdict, Ink::SILVER).rows(2));
    } else if level.has_explorer() {
        let won = score.stars();
        let has_succeeded = won.map_or(has_won, |won| won > 0);
        add_title(&mut headline, if has_succeeded { VICTORY } else { DEFEAT });
        let remark = match score.hunt.role {
            _ if has_won => score.comparison(),
            _ if score.has_given_up() => "It has given up, and it must get home.".into(),
            Some(HuntRole::Delay) => "It must get home in the end.".into(),
            _ => plain_verdict,
        };
        let mut row = words.inside(words.max_rect()).rightward().with_gap(4.0);
        row.column(40.0).middle().add(stars(won.unwrap_or(0), 1.0));
        row.middle().add(prose(&remark, Ink::SILVER).rows(2));
    } else {
        add_title(&mut headline, if has_won { VICTORY } else { DEFEAT });
        match stars_won(&playback, hints.single().ok()).filter(|_| has_won) {
            Some(0) => words
                .add(prose("The last hint gave it away, so this win earns no stars.", Ink::SILVER).rows(2)),
            Some(won) => words.add(stars(won, 2.0)),
            None => words.add(prose(&plain_verdict, Ink::SILVER).rows(2)),
        };
    }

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
