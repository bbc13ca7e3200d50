//! A puzzle's forecast, kept up with the hazards placed so far.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Purpose, Session};
use crate::{
    analysis::forecast::Forecast,
    board::Timed,
    level::Level,
    window::{
        Frame,
        errand::{Alarm, Errand},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Foresight>();
    app.add_systems(Update, keep_up.in_set(Frame::Arrange));
}

/// It is empty unless a puzzle is on show.
#[derive(Resource, Default, Deref)]
pub struct Foresight(Forecast);

#[derive(Default)]
struct Asked {
    about: Option<(Arc<Level>, u64, Vec<Timed>)>,
    errand: Errand<Forecast>,
}

fn keep_up(
    session: Res<Session>,
    alarm: Res<Alarm>,
    mut asked: Local<Asked>,
    mut foresight: ResMut<Foresight>,
) {
    if session.is_changed() {
        let is_wanted = session.purpose != Purpose::Preview && session.level.is_puzzle();
        let about = is_wanted.then(|| (session.level.clone(), session.seed, session.placements()));
        if about != asked.about {
            // A forecast for other hazards may stand in for a frame, but not one of another level.
            if about.as_ref().map(|it| &it.0) != asked.about.as_ref().map(|it| &it.0) {
                foresight.0 = default();
            }
            let errand = about.clone().map(|(level, seed, placed)| {
                alarm.send(move |monitor, found| found(Forecast::of(&level, seed, &placed, monitor)))
            });
            *asked = Asked { about, errand: errand.unwrap_or_default() };
        }
    }
    if let Some(forecast) = asked.errand.take() {
        foresight.0 = forecast;
    }
}
