//! Awarding stars for a puzzle that has been won, and keeping count of all wins.

use bevy::prelude::*;

use super::hints::Hints;
use crate::{
    board::{Outcome, Progress},
    window::{
        navigation::Origin,
        platform::Stored,
        saves::{Achievements, stars},
        session::{BoardChanged, Purpose, Session},
        state::Screen,
    },
};

pub(super) fn plugin(app: &mut App) {
    let has_won = |progress: Res<Progress>| progress.outcome == Some(Outcome::Won);
    app.add_observer(record_the_win.run_if(in_state(Screen::Play)).run_if(has_won));
}

/// The stars that winning this game earns, if it is a puzzle with a par and is played on its own dice.
/// With the last hint, it earns none.
pub(super) fn stars_won(session: &Session, hints: Option<&Hints>) -> Option<usize> {
    let level = &session.level;
    let is_fair = level.is_puzzle() && (level.seed == Some(session.seed) || !level.rolls_dice());
    let was_told = hints.is_some_and(|hints| hints.has_given_it_away);
    level
        .par
        .filter(|_| is_fair)
        .map(|par| if was_told { 0 } else { stars(session.placements().len() as u32, par) })
}

fn record_the_win(
    _: On<BoardChanged>,
    session: Res<Session>,
    origin: Res<Origin>,
    hints: Query<&Hints>,
    mut achievements: ResMut<Stored<Achievements>>,
) {
    let has_stars = session.level.is_puzzle() && session.level.par.is_some();
    let counts = !has_stars || stars_won(&session, hints.single().ok()).is_some_and(|won| won > 0);
    let Some(source) = session.source.as_deref().filter(|_| counts && session.purpose == Purpose::Play)
    else {
        return;
    };
    let hazards = session.placements().len() as u32;
    match *origin {
        Origin::Named(ref name) => {
            achievements.record(&Achievements::level_name(name, source, &session.level.name), hazards)
        }
        Origin::Daily(day) => achievements.record(&Achievements::daily_name(day), hazards),
        Origin::Endless(number) => achievements.endless = achievements.endless.max(number),
        Origin::Unfiled(_) | Origin::Elsewhere => {}
    }
}
