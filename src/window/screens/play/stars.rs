//! Awarding stars for a puzzle that has been won, and keeping count of all wins.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{hints::Hints, part::is_the_players_game};
use crate::{
    board::{Outcome, Progress},
    window::{
        navigation::Origin,
        platform::{Storage, Stored},
        playback::Playback,
        saves::{Achievements, LevelKey, stars},
        session::BoardChanged,
        state::Screen,
    },
};

pub(super) fn plugin(app: &mut App) {
    let has_won = |progress: Res<Progress>| progress.outcome == Some(Outcome::Won);
    app.add_observer(
        record_the_win.run_if(in_state(Screen::Play)).run_if(is_the_players_game).run_if(has_won),
    );
}

/// The stars that winning this game earns, if it is a puzzle with a par and is played on its own dice.
/// With the last hint, it earns none.
pub(super) fn stars_won(playback: &Playback, hints: Option<&Hints>) -> Option<usize> {
    let level = &playback.level;
    let is_fair = level.is_puzzle() && (level.seed == Some(playback.seed) || !level.rolls_dice());
    let was_told = hints.is_some_and(|hints| hints.has_given_it_away(playback));
    level
        .par
        .filter(|_| is_fair)
        .map(|par| if was_told { 0 } else { stars(playback.placements().len() as u32, par) })
}

/// The level in play, and where it came from.
#[derive(SystemParam)]
pub(super) struct LevelInPlay<'w> {
    playback: Res<'w, Playback>,
    origin: Res<'w, Origin>,
    storage: Res<'w, Storage>,
}

impl LevelInPlay<'_> {
    /// Returns the key under which its stars are kept, unless it has no lasting name.
    pub fn key(&self) -> Option<LevelKey> {
        let source = self.playback.source.as_deref()?;
        match *self.origin {
            Origin::Named(ref name) => {
                Some(LevelKey::new(name, source, &self.playback.level.name, &self.storage))
            }
            Origin::Daily(day) => Some(LevelKey::daily(day)),
            Origin::Endless(_) | Origin::Unfiled(_) | Origin::Elsewhere => None,
        }
    }
}

fn record_the_win(
    _: On<BoardChanged>,
    level: LevelInPlay,
    hints: Query<&Hints>,
    mut achievements: ResMut<Stored<Achievements>>,
) {
    let playback = &level.playback;
    let has_stars = playback.level.is_puzzle() && playback.level.par.is_some();
    let counts = !has_stars || stars_won(playback, hints.single().ok()).is_some_and(|won| won > 0);
    if !counts {
        return;
    }
    if let Origin::Endless(number) = *level.origin {
        achievements.endless = achievements.endless.max(number);
    } else if let Some(key) = level.key() {
        achievements.record(&key, playback.placements().len() as u32);
    }
}
