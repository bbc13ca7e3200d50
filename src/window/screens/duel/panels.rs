//! The panels that a duel has in every mode: the top bar with its clocks, a word on the seat's task, and the
//! tale.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Margin, Ui};

use super::{DuelMode, ending::ReplayAction, keeper::KeeperAction};
use crate::{
    board::{CurrentLevel, Hand, Progress, sighting::DuelSeat, tale::goal},
    net::{
        duel::{DuelClock, DuelSetup, Player},
        link::round_trip,
        matches::{Match, Rival},
    },
    window::{
        art::{Ink, font},
        hud::{BoardLayout, TalePanel, heroes_panel, lay_out_board, speech_bubble, transport_buttons},
        input::Control,
        playback::Playback,
        session::{Aim, Clock},
        state::{FrameSet, Screen},
        ui::{AddPanels, Canvas, Containers, Mood, bar_with_dial, footer, heading, key_button, meter, text},
    },
};

const PREMISE: &str =
    "The hero wins by bringing the gold home. The keeper wins if the hero dies, or runs out of turns.";
/// With fewer turns left than this, their count turns pink.
const FEW_TURNS: u32 = 20;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, lay_out_board.in_set(FrameSet::Layout).run_if(in_state(Screen::Duel)));
    let panels = (round_trip.pipe(top_bar), task_strip, heroes_panel, tale_panel, duel_footer);
    app.add_panels(Screen::Duel, panels.run_if(resource_exists::<Player>));
}

/// The board on show, and how far it has got.
#[derive(SystemParam)]
struct ShownMatch<'w> {
    mode: Res<'w, State<DuelMode>>,
    level: Res<'w, CurrentLevel>,
    progress: Res<'w, Progress>,
}

fn top_bar(
    In(round_trip): In<Option<Duration>>,
    mut canvas: Canvas,
    ShownMatch { mode, level, progress }: ShownMatch,
    (playback, replay_clock): (Option<Res<Playback>>, Res<Clock>),
    (setup, current): (Res<DuelSetup>, Res<Match>),
    player: Res<Player>,
    clock: Res<DuelClock>,
) {
    let [mut left, mut right] = bar_with_dial(&mut canvas, "TURN", progress.turn);
    if let Some(playback) = playback.filter(|_| *mode == DuelMode::Replay) {
        heading(&mut left, &level.name, &goal(&level));
        return transport_buttons(
            &mut right,
            &playback,
            &replay_clock,
            &progress,
            ReplayAction::StepBack,
            ReplayAction::Restart,
        );
    }
    let task = match setup.seat {
        DuelSeat::Hero => goal(&level),
        DuelSeat::Keeper => format!("Keep the gold from going home for {} turns", level.turns),
    };
    heading(&mut left, &level.name, &task);

    let rival = match round_trip {
        Some(time) => format!("round trip {} ms", time.as_millis()),
        None if current.rival == Rival::Here => "against a bot".into(),
        None => String::new(),
    };
    let time_left = match &level.duel {
        _ if current.rival == Rival::Here => None,
        Some(rules) if !player.has_answered && *mode != DuelMode::Ended => {
            Some(1.0 - clock.now.saturating_sub(player.seen_at).as_secs_f32() / rules.clock)
        }
        _ => Some(0.0),
    };
    clocks(&mut right, level.turns.saturating_sub(progress.turn), level.turns, time_left, &rival);
}

/// Draws the turns that are left of the match, above the share of this turn's time that is left, if it has a clock.
fn clocks(ui: &mut Ui, turns_left: u32, turns: u32, time_left: Option<f32>, rival: &str) {
    let mut ui = ui.padded(Margin { left: 8, right: 4, top: 4, bottom: 0 }).with_gap(1.0);
    let mut words = ui.row(font::SIZE);
    words.add(text(
        format!("Turns left: {turns_left}"),
        if turns_left < FEW_TURNS { Ink::PINK } else { Ink::BONE },
    ));
    words.leftward().add(text(rival, Ink::STEEL));
    ui.add_space(1.0);
    let width = ui.available_width();
    meter(&mut ui, egui::vec2(width, 8.0), 1.0, turns_left as f32 / turns as f32, Ink::GOLD);
    if let Some(time_left) = time_left {
        meter(&mut ui, egui::vec2(width, 5.0), 1.0, time_left, Ink::SKY);
    }
}

fn task_strip(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    shown: ShownMatch,
    hand: Res<Hand>,
    current: Res<Match>,
    player: Res<Player>,
) {
    let Some(rules) = &shown.level.duel else { return };
    let words = match shown.mode.get() {
        DuelMode::Replay => "This is the whole match again, without the fog.".into(),
        DuelMode::Ended => "The match is over.".into(),
        DuelMode::Hero => {
            "The gold is at one of the signs. A red square burns when its number runs out.".into()
        }
        DuelMode::Keeper if hand.len() >= rules.holds => {
            "Your hand is full. The dots show where the hero is likely to go.".into()
        }
        DuelMode::Keeper => {
            let next_card = (shown.progress.turn + 1).next_multiple_of(rules.refill);
            format!("The dots are its likely way. Your next card comes on turn {next_card}.")
        }
    };
    let mut strip =
        canvas.region("task", layout.strip).padded(Margin::symmetric(3, 2)).leftward().with_gap(2.0);
    if *shown.mode == DuelMode::Keeper && current.rival == Rival::Here {
        let height = strip.available_height();
        strip.add(key_button("One turn", KeeperAction::Pass).at_least(56.0, height));
        strip.add(
            key_button(if player.is_running_on { "Stop" } else { "Run on" }, KeeperAction::RunOn)
                .mood(Mood::lit_if(player.is_running_on))
                .at_least(if canvas.layout.is_upright { 56.0 } else { 84.0 }, height),
        );
    }
    speech_bubble(&mut strip, &words);
}

fn tale_panel(mut tale: TalePanel, level: Res<CurrentLevel>) {
    tale.show_log(level.story.as_deref().unwrap_or(PREMISE));
}

fn duel_footer(mut canvas: Canvas, shown: ShownMatch, aim: Single<&Aim>, clock: Res<Clock>) {
    let advice = aim.hazard.map_or(String::new(), |held| {
        format!("{} a cell to mark it for the {}.", canvas.device.click(), shown.level.pieces[held].name)
    });
    let key = match shown.progress.outcome {
        Some(_) => (Control::Restart, "Restart"),
        None => (Control::PlayPause, if clock.is_playing() { "Pause" } else { "Play" }),
    };
    footer(&mut canvas, &advice, (*shown.mode == DuelMode::Replay).then_some(key).as_slice());
}
