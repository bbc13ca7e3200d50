//! In a level of chance, how often each place for the held hazard wins. The figures sharpen as the
//! games come in.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Aim, Session};
use crate::{
    analysis::{Effort, odds::each_placement},
    board::{Game, Order, Outcome, Progress, Script, Timed, give},
    level::Level,
    pieces::{Hazard, Placement},
    window::{
        Frame,
        errand::{Alarm, Errand},
        intent::Intent,
        screen::{Screen, attending},
    },
};

const GAMES_A_ROUND: u64 = 50;
const ROUNDS: u64 = 40;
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

#[derive(Clone, Default)]
pub struct Tally {
    pub games: u64,
    /// With only the hazards already placed.
    pub won_without: u64,
    pub won: Vec<(Placement, u64)>,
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

/// Every place is tried on the same seeds, so that their differences show long before their levels do.
fn survey(
    level: &Arc<Level>,
    hazard: Hazard,
    mut placed: Vec<Timed>,
    effort: &mut Effort,
    found: &dyn Fn(Tally),
) -> Option<()> {
    placed.retain(|order| order.turn == 1);
    let (script, mut game) = (Script::new(level, placed).ok()?, Game::new(level, 0));
    let tries = each_placement(level, &script, hazard);
    let mut tally = Tally { won: tries.iter().map(|it| (it.0, 0)).collect(), ..default() };
    for _ in 0..ROUNDS {
        let seeds = tally.games..tally.games + GAMES_A_ROUND;
        let mut wins = |script: &Script| {
            let play = |seed| {
                game.restart(level, seed);
                script
                    .orders()
                    .iter()
                    .try_for_each(|order| give(&mut game, Order::Place(order.placement)))
                    .ok()?;
                Some(u64::from(effort.finish(&mut game)? == Outcome::Won))
            };
            seeds.clone().map(play).sum::<Option<u64>>()
        };
        tally.won_without += wins(&script)?;
        for ((_, won), (_, script)) in tally.won.iter_mut().zip(&tries) {
            *won += wins(script)?;
        }
        tally.games = seeds.end;
        found(tally.clone());
    }
    Some(())
}
