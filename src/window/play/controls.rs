//! Play, pause, step, rewind, restart and leave.

use bevy::prelude::*;

use super::{Clock, Helm, Session, session};
use crate::{
    level::fresh_seed,
    window::{
        intent::Intent,
        screen::{Home, Screen, attending},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(control.run_if(attending(Screen::Play)));
}

fn control(
    intent: On<Intent>,
    session: Res<Session>,
    mut clock: ResMut<Clock>,
    (home, mut screen): (Res<Home>, ResMut<NextState<Screen>>),
    mut commands: Commands,
) {
    let mut start = |session: Session| commands.queue(|world: &mut World| session.start(world));
    match *intent {
        Intent::Back => screen.set(home.0),
        _ if matches!(session.helm, Helm::Duel(_)) => {}
        Intent::Restart | Intent::NewDice if session.is_duel() => {}
        Intent::Rewind => start(session.clone().rewound()),
        Intent::Seek(turn) => start(session.clone().at(turn)),
        Intent::Restart => start(session.clone().restarted(session.seed)),
        Intent::NewDice if session.level.seed.is_none() => start(session.clone().restarted(fresh_seed())),
        Intent::Borrow if session.may_borrow() => start(session.clone().with_borrowed_hand()),
        Intent::PlayPause => {
            let playing = clock.is_playing();
            clock.set_playing(!playing);
        }
        Intent::Step => {
            clock.set_playing(false);
            commands.queue(session::advance);
        }
        Intent::Speed => clock.shift_gear(),
        _ => {}
    }
}
