//! Playing, pausing, stepping and seeking, and the buttons in the top bar that do so.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    board::Progress,
    window::{
        input::{Control, ScreenAction},
        playback::Playback,
        session::{Clock, TurnDue},
        ui::{Button, Containers, Mood, button},
    },
};

const BUTTON_HEIGHT: f32 = 26.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(run_the_clock);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum ClockAction {
    PlayPause,
    SetPlaying(bool),
    Step,
    ChangeSpeed,
    /// Shows the board after this many turns, and keeps every order.
    Seek(u32),
}

impl ScreenAction for ClockAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::PlayPause, Self::PlayPause),
        (Control::Step, Self::Step),
        (Control::Speed, Self::ChangeSpeed),
        (Control::ToTurnZero, Self::Seek(0)),
    ];
}

fn run_the_clock(
    action: On<ClockAction>,
    playback: Res<Playback>,
    mut clock: ResMut<Clock>,
    mut commands: Commands,
) {
    match *action {
        ClockAction::PlayPause => commands.trigger(ClockAction::SetPlaying(!clock.is_playing())),
        ClockAction::SetPlaying(playing) if playing != clock.is_playing() => clock.set_playing(playing),
        ClockAction::SetPlaying(_) => {}
        ClockAction::Step => {
            clock.set_playing(false);
            commands.trigger(TurnDue);
        }
        ClockAction::ChangeSpeed => clock.change_speed(),
        ClockAction::Seek(turn) => commands.queue(playback.clone().at_turn(turn)),
    }
}

/// Adds the buttons to a row that runs from the right. What rewinding and restarting do is up to the screen.
pub fn transport_buttons<A: ScreenAction>(
    row: &mut Ui,
    playback: &Playback,
    clock: &Clock,
    progress: &Progress,
    rewind: A,
    restart: A,
) {
    let if_begun = Mood::enabled_if(!playback.is_untouched());
    let if_running = Mood::enabled_if(progress.outcome.is_none());
    let lit_if = |is_lit| if is_lit && progress.outcome.is_none() { Mood::Lit } else { if_running };
    let speed = format!("Speed ×{}", clock.speed());
    let mut row = row.leftward().with_gap(1.0);
    row.add(bar_button("Restart", "restart", 44.0, restart).mood(if_begun));
    row.add(bar_button(&speed, "speed", 56.0, ClockAction::ChangeSpeed));
    row.add(bar_button("Step", "step", 34.0, ClockAction::Step).mood(if_running));
    row.add(
        bar_button("Pause", "pause", 38.0, ClockAction::SetPlaying(false)).mood(lit_if(!clock.is_playing())),
    );
    row.add(bar_button("Play", "play", 34.0, ClockAction::SetPlaying(true)).mood(lit_if(clock.is_playing())));
    row.add(bar_button("Rewind", "rewind", 42.0, rewind).mood(if_begun));
}

/// A button for the top bar, with a picture above its label.
pub fn bar_button<A: ScreenAction>(label: &str, icon: &'static str, width: f32, action: A) -> Button<A> {
    button(label, action).icon(icon).at_least(width, BUTTON_HEIGHT)
}
