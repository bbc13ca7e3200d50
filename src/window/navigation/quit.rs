//! Quitting. A friend on the network is first told, and handed whatever they need to play on.

use bevy::{prelude::*, window::WindowCloseRequested};

use super::{LobbyForm, go_home};
use crate::{
    net::link::Link,
    window::{
        platform::keep_awake,
        saves::SavedFiles,
        state::{FrameSet, Screen},
        ui::Confirmation,
    },
};

pub(super) fn plugin(app: &mut App) {
    let ask_to_quit = |mut commands: Commands| commands.trigger(Quit);
    app.add_observer(quit);
    app.add_systems(Update, ask_to_quit.in_set(FrameSet::Input).run_if(on_message::<WindowCloseRequested>));
    app.add_systems(PostUpdate, exit_when_done.run_if(resource_exists::<Quitting>));
    // Packets are sent and received only in a frame.
    let is_open =
        |link: Res<Link>| matches!(*link, Link::Listening | Link::Calling | Link::Joined | Link::Dropped);
    app.add_systems(Update, keep_awake.in_set(FrameSet::Logic).run_if(is_open));
}

#[derive(Resource)]
struct Quitting;

/// Asks for the program to end.
#[derive(Event)]
pub struct Quit;

/// A command that leaves a game for two, and the program too if it was started for that game.
pub fn quit_the_game_for_two(world: &mut World) {
    if world.query::<&LobbyForm>().iter(world).any(|form| form.from_command_line) {
        world.trigger(Quit);
    } else {
        go_home(world);
    }
}

/// Whatever could not be saved is tried again, and is given up only if the player agrees.
fn quit(_: On<Quit>, mut files: SavedFiles, mut commands: Commands) {
    match files.save().into_iter().next() {
        None => commands.queue(begin_quitting),
        Some(words) => commands.queue(Confirmation {
            title: "Quit without saving?".into(),
            words: format!("{words} Mend that, and quit again."),
            yes: "Quit",
            no: "Stay",
            command: begin_quitting,
        }),
    }
}

fn begin_quitting(world: &mut World) {
    for mut window in world.query::<&mut Window>().iter_mut(world) {
        window.visible = false;
    }
    world.insert_resource(Quitting);
    // Going back to the menu is what ends a game for two.
    if world.query::<&LobbyForm>().iter(world).next().is_some() {
        world.resource_mut::<NextState<Screen>>().set(Screen::Menu);
    }
}

fn exit_when_done(lobbies: Query<&LobbyForm>, link: Res<Link>, mut exit: MessageWriter<AppExit>) {
    if lobbies.is_empty() && *link != Link::Joined {
        exit.write(AppExit::Success);
    }
}
