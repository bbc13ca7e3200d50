//! Looking for games on the local network, for just as long as the form asks for that.

use bevy::prelude::*;

use super::{LobbyView, is_waiting};
use crate::{
    net::link::{Link, Lookout},
    window::{
        navigation::LobbyForm,
        platform::keep_awake,
        state::{FrameSet, Screen},
    },
};

pub(super) fn plugin(app: &mut App) {
    let systems = (look.run_if(in_state(Screen::Lobby)), keep_awake.run_if(resource_exists::<Lookout>));
    app.add_systems(Update, systems.chain().in_set(FrameSet::Logic));
    app.add_systems(OnExit(Screen::Lobby), |mut commands: Commands| commands.remove_resource::<Lookout>());
}

fn look(
    link: Res<Link>,
    lookout: Option<Res<Lookout>>,
    lobby: Single<(&mut LobbyForm, &mut LobbyView)>,
    mut commands: Commands,
) {
    let (mut form, mut view) = lobby.into_inner();
    match (form.is_looking() && !is_waiting(&link), lookout) {
        (false, _) => commands.remove_resource::<Lookout>(),
        (true, None) => match Lookout::new() {
            Ok(lookout) => commands.insert_resource(lookout),
            Err(error) => {
                (form.finding.chosen, view.failure) = (0, Some(format!("cannot look for games: {error}")))
            }
        },
        (true, Some(lookout)) => {
            // The choice stays on its game while others come and go.
            let chosen = form.found.get(form.chosen_game).cloned();
            let mut found: Vec<_> = lookout.games().cloned().collect();
            found.sort_by_key(|game| game.mode != form.mode);
            form.chosen_game = found.iter().position(|game| Some(game) == chosen.as_ref()).unwrap_or(0);
            form.found = found;
        }
    }
}
