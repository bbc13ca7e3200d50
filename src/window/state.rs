//! Which screen is up, what covers it, and the order of work within a frame.

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
use bevy_egui::EguiPrimaryContextPass;

pub(super) fn plugin(app: &mut App) {
    use FrameSet::*;
    app.init_state::<Screen>().init_state::<Overlay>();
    app.configure_sets(Update, (Input, Logic, Derive, Layout, Camera, Draw, Animate).chain());
    app.add_systems(Update, apply_transitions.after(Logic).before(Derive));
    app.add_systems(Last, log_screen.run_if(state_changed::<Screen>));
    // Each of our systems takes less time than handing it to a thread would.
    for label in [Update.intern(), StateTransition.intern(), EguiPrimaryContextPass.intern()] {
        app.edit_schedule(label, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
    }
}

/// Each of these has a folder of the same name under `screens/`.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Menu,
    Settings,
    /// One player is on a board: a crossing, a puzzle or a hunt.
    Play,
    /// The player watches a game that has already been played.
    Replay,
    Descent,
    /// The player chooses who plays a game for two, and finds them.
    Lobby,
    Duel,
    Saucer,
    Editor,
}

/// What covers the screen. It has the keys, and a game on this machine alone waits beneath it.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Overlay {
    #[default]
    None,
    Help,
    /// The player is asked whether they meant something that cannot be taken back.
    Confirmation,
    /// Something that a screen shows only on demand, such as the pile, is open.
    Drawer,
    /// The book of the Descent's pieces is open.
    Book,
}

/// The stages of `Update`, in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum FrameSet {
    /// Keys, clicks and buttons become actions, which observers carry out at once.
    Input,
    /// Clocks tick, turns are played, and news from the network is taken in.
    Logic,
    /// Whatever follows from the game's state is worked out, such as a forecast.
    Derive,
    /// The screen divides the window among its panels and the stage.
    Layout,
    /// The camera fits the board to the stage.
    Camera,
    /// Sprites are spawned and changed to match the game.
    Draw,
    /// Sprites move by themselves.
    Animate,
}

/// A run condition: the game is in this state, and nothing covers it.
pub fn has_focus<S: States>(
    wanted: S,
) -> impl Fn(Option<Res<State<S>>>, Res<State<Overlay>>) -> bool + Clone {
    move |state, overlay| *overlay == Overlay::None && state.is_some_and(|state| *state == wanted)
}

/// Changes state now. Bevy would wait for the next frame, and the rest of this one would go to the old
/// screen.
pub fn apply_transitions(world: &mut World) {
    world.run_schedule(StateTransition);
}

fn log_screen(screen: Res<State<Screen>>) {
    debug!("showing {:?}", screen.get());
}
