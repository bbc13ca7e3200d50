//! Quitting. A friend on the network is first told, and handed whatever they need to play on.

use bevy::{prelude::*, window::WindowCloseRequested};

use super::{lobby::Lobby, screen::Screen};
use crate::net::link::Link;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, leave.run_if(on_message::<WindowCloseRequested>));
    app.add_systems(PostUpdate, exit.run_if(resource_exists::<Leaving>));
}

#[derive(Resource)]
struct Leaving;

pub fn leave(lobby: Option<Res<Lobby>>, mut window: Single<&mut Window>, mut commands: Commands) {
    window.visible = false;
    commands.insert_resource(Leaving);
    // Going back to the menu is what ends a game for two.
    if lobby.is_some() {
        commands.set_state(Screen::Menu);
    }
}

fn exit(lobby: Option<Res<Lobby>>, link: Res<Link>, mut exit: MessageWriter<AppExit>) {
    if lobby.is_none() && *link != Link::Joined {
        exit.write(AppExit::Success);
    }
}
