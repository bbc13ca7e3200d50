//! A game that cannot be come back to, and asking before it is thrown away.

use bevy::prelude::*;

use crate::window::{
    state::{FrameSet, Screen},
    ui::Confirmation,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GameAtStake>();
}

/// What the player calls the game that leaving would throw away, if there is one.
#[derive(Resource, Default)]
struct GameAtStake(Option<&'static str>);

pub trait AddStake {
    /// Has the player asked before they lose the game on this screen, for as long as the system names one.
    fn add_stake<M>(
        &mut self,
        screen: Screen,
        game: impl IntoSystem<(), Option<&'static str>, M>,
    ) -> &mut Self;
}

impl AddStake for App {
    fn add_stake<M>(
        &mut self,
        screen: Screen,
        game: impl IntoSystem<(), Option<&'static str>, M>,
    ) -> &mut Self {
        let note = |In(game), mut stake: ResMut<GameAtStake>| stake.0 = game;
        self.add_systems(Update, game.pipe(note).in_set(FrameSet::Derive).run_if(in_state(screen)));
        self.add_systems(OnExit(screen), |mut stake: ResMut<GameAtStake>| stake.0 = None)
    }
}

/// A command that carries out another, but first asks if that would throw a game away. `verb` is the button's label.
pub fn after_asking(verb: &'static str, command: impl Command<Out = ()> + Sync) -> impl Command<Out = ()> {
    move |world: &mut World| match world.resource::<GameAtStake>().0 {
        None => command.apply(world),
        Some(game) => {
            let words = format!("The {game} that is under way will be lost.");
            Confirmation { title: format!("End this {game}?"), words, yes: verb, no: "Keep it", command }
                .apply(world);
        }
    }
}
