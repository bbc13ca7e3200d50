//! Quitting. A friend on the network is first told, and handed whatever they need to play on.

use bevy::{prelude::*, window::WindowCloseRequested};

use super::{LobbyForm, go_home};
use crate::{
    net::link::Link,
    window::{
        platform::keep_awake,
        state::{FrameSet, Screen},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, quit.in_set(FrameSet::Input).run_if(on_message::<WindowCloseRequested>));
    app.add_systems(PostUpdate, exit_when_done.run_if(resource_exists::<Quitting>));
    // Packets are sent and received only in a frame.
    let is_open =
        |link: Res<Link>| matches!(*link, Link::Listening | Link::Calling | Link::Joined | Link::Dropped);
    app.add_systems(Update, keep_awake.in_set(FrameSet::Logic).run_if(is_open));
}

#[derive(Resource)]
struct Quitting;

/// A system that leaves a game for two, and the program too if it was started for that game.
pub fn quit_the_game_for_two(form: Single<&LobbyForm>, mut commands: Commands) {
    if form.from_command_line {
        commands.run_system_cached(quit);
    } else {
        commands.run_system_cached(go_home);
    }
}

fn quit(lobbies: Query<&LobbyForm>, mut window: Single<&mut Window>, mut commands: Commands) {
    window.visible = false;
    commands.insert_resource(Quitting);
    // Going back to the menu is what ends a game for two.
    if !lobbies.is_empty() {
        commands.set_state(Screen::Menu);
    }
}

fn exit_when_done(lobbies: Query<&LobbyForm>, link: Res<Link>, mut exit: MessageWriter<AppExit>) {
    if lobbies.is_empty() && *link != Link::Joined {
        exit.write(AppExit::Success);
    }
}
