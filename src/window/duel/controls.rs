//! Keys and clicks become the seat's wishes; and after the match, a replay or a rematch.

use bevy::prelude::*;

use super::mirror::pencil_in;
use crate::{
    board::sighting::DuelSeat,
    net::duel::{Duel, Stage, Wish},
    pieces::Action,
    window::{
        Frame,
        gamepad::Held,
        intent::Intent,
        notice::Notices,
        play::{Aim, Helm, Session},
        screen::{Help, Screen, attending},
    },
};

/// A key that is down for this many seconds goes on meaning it.
const HOLD: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    let at_the_table = || attending(Screen::Play).and_then(resource_exists::<Duel>);
    app.init_resource::<Holding>().add_observer(obey.run_if(at_the_table()));
    app.add_systems(Update, pause_for_help.run_if(resource_exists::<Duel>));
    app.add_systems(Update, hold.after(Frame::Input).run_if(at_the_table()));
}

/// With how long it has been held. The keyboard's own repeats of it are ignored, since they would
/// pile up between turns.
#[derive(Resource, Default)]
struct Holding(Option<(Wish, f32)>);

fn heros_wish(intent: Intent) -> Option<Wish> {
    match intent {
        Intent::Act(action) => Some(Wish::Act(action)),
        Intent::Nudge(way) => Some(Wish::Head(way)),
        Intent::Step | Intent::PlayPause => Some(Wish::Act(Action::Wait)),
        Intent::Confirm => Some(Wish::Act(Action::Blast)),
        _ => None,
    }
}

fn obey(
    intent: On<Intent>,
    (aim, holding, session): (Res<Aim>, Res<Holding>, Res<Session>),
    mut duel: ResMut<Duel>,
    mut commands: Commands,
) {
    let wish = match (duel.stage, duel.seat, *intent) {
        (Stage::Ended { .. }, _, Intent::Restart) => return duel.ask_for_rematch(),
        (Stage::Ended { .. }, _, Intent::Confirm) if matches!(session.helm, Helm::Duel(_)) => {
            return commands.queue(go_on);
        }
        (Stage::Playing, DuelSeat::Hero, intent) => {
            heros_wish(intent).filter(|&it| holding.0.is_none_or(|held| held.0 != it))
        }
        (Stage::Playing, DuelSeat::Keeper, Intent::Click | Intent::Confirm) => {
            aim.placement().map(Wish::Place)
        }
        _ => None,
    };
    commands.queue(move |world: &mut World| {
        if let Some((wish, player)) =
            wish.filter(|&it| pencil_in(world, it)).zip(world.resource_mut::<Duel>().player.as_mut())
        {
            player.wish(wish);
        }
    });
}

fn hold(held: Held, time: Res<Time<Real>>, mut holding: ResMut<Holding>, mut duel: ResMut<Duel>) {
    let wish = held.intents().find_map(heros_wish).filter(|_| duel.seat == DuelSeat::Hero);
    let so_far = holding.0.filter(|held| Some(held.0) == wish).map_or(0.0, |held| held.1 + time.delta_secs());
    holding.0 = wish.map(|wish| (wish, so_far));
    if let Some((wish, player)) = wish.filter(|_| so_far > HOLD).zip(duel.player.as_mut())
        && !player.has_answered
        && player.wishes.is_empty()
    {
        player.wish(wish);
    }
}

fn pause_for_help(help: Res<State<Help>>, mut duel: ResMut<Duel>) {
    duel.is_paused = *help == Help::Shown;
}

/// Finishes a match that was left, or watches one that is over.
fn go_on(world: &mut World) {
    let mut duel = world.resource_mut::<Duel>();
    let result = match duel.dossier.clone() {
        _ if duel.may_finish_against_a_bot() => duel.finish_against_a_bot(),
        Some(dossier) => dossier
            .level()
            .map(|level| Session::replay(level, dossier.seed, dossier.orders, dossier.turns).start(world)),
        None => Ok(()),
    };
    if let Err(error) = result {
        world.resource_mut::<Notices>().tell(format!("The host's arena is not valid: {error}"));
    }
}
