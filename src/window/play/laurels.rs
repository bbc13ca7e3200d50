//! Keeping count of the puzzles that have been won.

use bevy::prelude::*;

use super::Session;
use crate::{
    board::{Outcome, Progress},
    store::{Achievements, Stored, stars},
    window::{notice::Notices, opening::Opened, screen::Screen},
};

pub(super) fn plugin(app: &mut App) {
    let (achievements, trouble) = Stored::<Achievements>::open(Achievements::file());
    trouble.into_iter().for_each(|line| app.world_mut().resource_mut::<Notices>().tell(line));
    let has_won = |progress: Res<Progress>| progress.is_changed() && progress.outcome == Some(Outcome::Won);
    app.insert_resource(achievements)
        .add_systems(PostUpdate, award.run_if(in_state(Screen::Play).and_then(has_won)));
}

/// For the game in the window, if it is a puzzle with a par, played on its own dice.
pub fn stars_won(session: &Session) -> Option<usize> {
    let is_fair = session.level.is_puzzle()
        && (session.level.seed == Some(session.seed) || !session.level.rolls_dice());
    session.level.par.filter(|_| is_fair).map(|par| stars(session.placements().len() as u32, par))
}

fn award(
    session: Res<Session>,
    opened: Res<Opened>,
    mut kept: ResMut<Stored<Achievements>>,
    mut notices: ResMut<Notices>,
) {
    let hazards = session.placements().len() as u32;
    match &*opened {
        _ if stars_won(&session).is_none() => return,
        Opened::Named(name) => kept.record(&name.to_string_lossy(), hazards),
        Opened::Daily(day) => kept.record(&format!("daily/{day}"), hazards),
        &Opened::Endless(number) if number > kept.endless => kept.endless = number,
        Opened::Endless(_) | Opened::Elsewhere => return,
    }
    if let Err(trouble) = kept.save() {
        notices.tell(trouble);
    }
}
