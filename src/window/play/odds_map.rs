//! In a level of chance, how often each place for the held hazard wins. The figures sharpen as the
//! games come in.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Aim, Session};
use crate::{
    analysis::survey::{WinCounts, survey},
    board::{Progress, Timed},
    level::Level,
    pieces::Hazard,
    window::{
        Frame,
        errand::{Alarm, Errand},
        intent::Intent,
        screen::{Screen, attending},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OddsMap>().add_observer(toggle.run_if(attending(Screen::Play)));
    app.add_systems(Update, keep_up.in_set(Frame::Show));
}

#[derive(Resource, Default)]
pub struct OddsMap {
    pub is_on: bool,
    pub tally: Option<WinCounts>,
    is_too_large: bool,
    about: Option<(Arc<Level>, Hazard, Vec<Timed>)>,
    errand: Errand<WinCounts>,
}

impl OddsMap {
    /// Why the odds that were asked for are not on show.
    pub fn excuse(&self) -> Option<String> {
        if self.about.is_none() || self.tally.is_some() {
            None
        } else if self.is_too_large {
            Some("The odds are not known: this level is too large to play so often.".into())
        } else {
            Some(self.errand.progress("Working out the odds"))
        }
    }

    /// The odds are for turn 1, so that is when they are shown.
    pub fn is_offered(level: &Level, progress: &Progress) -> bool {
        progress.turn == 0 && !level.is_puzzle() && !level.has_explorer() && !level.hand.is_empty()
    }
}

fn toggle(intent: On<Intent>, mut odds: ResMut<OddsMap>) {
    odds.is_on ^= *intent == Intent::Odds;
}

fn keep_up(
    session: Res<Session>,
    aim: Res<Aim>,
    progress: Res<Progress>,
    screen: Res<State<Screen>>,
    alarm: Res<Alarm>,
    mut odds: ResMut<OddsMap>,
) {
    let is_wanted = odds.is_on && *screen == Screen::Play && OddsMap::is_offered(&session.level, &progress);
    let about =
        aim.hazard.filter(|_| is_wanted).map(|hazard| (session.level.clone(), hazard, session.placements()));
    if about != odds.about {
        let errand = about.clone().map(|(level, hazard, placed)| {
            alarm.send(move |monitor, found| survey(&level, hazard, placed, monitor, found))
        });
        *odds = OddsMap {
            is_on: odds.is_on,
            tally: None,
            is_too_large: false,
            about,
            errand: errand.unwrap_or_default(),
        };
    }
    if let Some(tally) = odds.errand.take() {
        odds.is_too_large = tally.games == 0;
        odds.tally = Some(tally).filter(|tally| tally.games > 0);
    }
}
