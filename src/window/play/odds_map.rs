//! In a level of chance, how often each place for the held hazard wins. The figures sharpen as the
//! games come in.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Aim, Session};
use crate::{
    analysis::survey::{Tally, survey},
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

const EFFORT: u64 = 12_000_000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OddsMap>().add_observer(toggle.run_if(attending(Screen::Play)));
    app.add_systems(Update, keep_up.in_set(Frame::Show));
}

#[derive(Resource, Default)]
pub struct OddsMap {
    pub is_on: bool,
    pub tally: Option<Tally>,
    about: Option<(Arc<Level>, Hazard, Vec<Timed>)>,
    errand: Errand<Tally>,
}

impl OddsMap {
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
            alarm.send(move |effort, found| {
                _ = survey(&level, hazard, placed, &mut effort.renewed(EFFORT), found)
            })
        });
        *odds = OddsMap { is_on: odds.is_on, tally: None, about, errand: errand.unwrap_or_default() };
    }
    if let Some(tally) = odds.errand.take() {
        odds.tally = Some(tally);
    }
}
