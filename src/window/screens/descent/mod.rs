//! The Descent: its gate, its halls, the choices between them, and a run's ending.

mod book;
mod book_entries;
mod cheers;
mod choices;
mod choices_panel;
mod drawer;
mod ending;
mod forecast_words;
mod gate;
mod gate_panels;
mod hall;
mod hall_forecast;
mod hall_layout;
mod hall_panels;
mod hand;
mod history;
mod makers;
mod name_tip;
mod pages;
mod party;
mod playing;
mod result;
mod route_map;
mod standing;
#[cfg(test)]
mod tests;
mod tiles;
mod triumph;
mod walking_out;

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    level::descent::{Descent, RunStart},
    level_file::Source,
    window::{
        hud::PLACING_KEYS,
        input::Control,
        saves::DescentId,
        sound::Music,
        state::Screen,
        ui::{
            AddPanels, Canvas, KeyList, help_page,
            shared_keys::{ANYWHERE, SHARING},
        },
    },
};

const PREMISE: &str = "Each turn you may play one card, and then everyone steps. Most walkers take the coolest of the \
                       three cells ahead, so fire steers as well as burns. A monster that is turned aside into another \
                       fights it. The first hero down the stairs chooses the next stop. Hover on any name for its rule.\n\
                       The board shows the next three turns. A red sword marks a monster that will hurt a hero, and a \
                       gold skull one that will die. A gold number is heat, and a number after ! is harm that no one \
                       steps aside for. An hourglass counts the turns until something comes.";
const TURN_KEYS: KeyList = &[
    (&[Control::PlayPause], "End the turn, or pass"),
    (&[Control::Rewind], "Take this turn's card back"),
    (&[Control::Step], "Look a turn further ahead"),
];
const SEEING_KEYS: KeyList = &[
    (&[Control::ShowPile, Control::TrueMap, Control::ShowLog], "The pile, the map, the log"),
    (&[Control::Speed], "Change speed"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_sub_state::<DescentMode>();
    app.add_systems(OnExit(Screen::Descent), |mut music: ResMut<Music>| *music = Music(None));
    app.add_help(Screen::Descent, |mut canvas: Canvas| {
        help_page(&mut canvas, PREMISE, &[PLACING_KEYS, SEEING_KEYS], &[TURN_KEYS, SHARING, ANYWHERE]);
    });
    app.add_plugins((
        playing::plugin,
        gate::plugin,
        gate_panels::plugin,
        hall::plugin,
        hall_forecast::plugin,
        hall_layout::plugin,
        hall_panels::plugin,
        drawer::plugin,
        triumph::plugin,
        hand::plugin,
        cheers::plugin,
    ));
    app.add_plugins((
        standing::plugin,
        route_map::plugin,
        walking_out::plugin,
        choices::plugin,
        choices_panel::plugin,
        ending::plugin,
        party::plugin,
        history::plugin,
        book::plugin,
        name_tip::plugin,
        makers::plugin,
    ));
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Descent)]
enum DescentMode {
    /// The player chooses a run.
    #[default]
    Gate,
    /// The player chooses the heroes of the next run.
    Party,
    History,
    Hall,
    /// The player chooses a reward, a ware or an exit.
    Choosing,
    Ending,
}

/// The descent that the screen was opened on. Its entity holds all the screen's state.
#[derive(Component, Clone)]
struct OpenedDescent {
    descent: Arc<Descent>,
    id: DescentId,
    /// The command line or a friend's code may have asked for this. It serves for one run.
    asked_for: Option<RunStart>,
    /// A maker's descent has this, unless it is known only from a run.
    source: Option<Source>,
}
