//! Who moves the first explorer: its own mind, the player, or an outside agent.

use bevy::prelude::*;

use super::{Aim, Clock, Outlook, Session, aim::first_allowed, session};
use crate::{
    board::{Order, Placer, Terrain, sighting::DuelSeat},
    pieces::Action,
    window::{
        Frame,
        intent::Intent,
        screen::{Screen, attending},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(take_the_helm.run_if(attending(Screen::Play)));
    app.add_systems(Update, pause_when_idle.in_set(Frame::Show).run_if(resource_changed::<Outlook>));
}

#[derive(Clone, Default)]
pub enum Helm {
    #[default]
    Mind,
    Player,
    Agent(super::Feed),
    /// The board is only a picture of what this seat has been told.
    Duel(DuelSeat),
    /// A duel that is over, after this many turns. Its orders are all known.
    Replay(u32),
}

fn take_the_helm(
    intent: On<Intent>,
    mut session: ResMut<Session>,
    (outlook, terrain, placer): (Res<Outlook>, Res<Terrain>, Placer),
    (mut aim, mut clock): (ResMut<Aim>, ResMut<Clock>),
    mut commands: Commands,
) {
    match (*intent, &session.helm) {
        _ if !session.level.has_explorer() => {}
        (Intent::TakeOver, Helm::Mind) => {
            (session.helm, aim.hazard) = (Helm::Player, None);
            clock.set_playing(false);
        }
        (Intent::TakeOver, Helm::Player) => {
            (session.helm, aim.hazard) = (Helm::Mind, first_allowed(&session.level, &placer))
        }
        // With an empty hand the arrows have nothing to aim, and a gamepad has no other way to walk.
        (Intent::Nudge(way), Helm::Player)
            if let Some(lead) = outlook.lead.as_ref().filter(|_| aim.hazard.is_none()) =>
        {
            let action = lead.walker.toward(way, terrain.at(lead.walker.ahead()));
            commands.queue(move |world: &mut World| act(world, action));
        }
        (Intent::Confirm, Helm::Player) if aim.hazard.is_none() && outlook.lead.is_some() => {
            commands.queue(|world: &mut World| act(world, Action::Blast))
        }
        (Intent::Act(action), Helm::Player) => commands.queue(move |world: &mut World| act(world, action)),
        _ => {}
    }
}

/// Plays a turn in which the first explorer does this.
pub(super) fn act(world: &mut World, action: Action) {
    if let Some(id) = world.resource::<Session>().level.first_explorer() {
        // The other heroes go on after it has gone.
        let _ = session::order(world, Order::Act { id, action });
    }
    session::play_turn(world);
}

/// An explorer that has given up would wait out the turns, which is nothing to watch.
fn pause_when_idle(
    outlook: Res<Outlook>,
    session: Res<Session>,
    mut clock: ResMut<Clock>,
    mut was_stuck: Local<bool>,
) {
    let stuck = matches!(session.helm, Helm::Mind)
        && outlook.lead.as_ref().is_some_and(|lead| lead.intention.is_stuck());
    if !std::mem::replace(&mut *was_stuck, stuck) && stuck {
        clock.set_playing(false);
    }
}
