//! The line at the foot of a board that says what to do next, and the tab that shows the seed.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align2};

use super::{
    Recording,
    odds_map::OddsMap,
    part::{Driver, HuntRole},
    roles::RoleScore,
};
use crate::{
    board::{Outcome, Progress, tale::capitalised},
    level::Placing,
    pieces::{Action, Hazard, HazardDefinition},
    window::{
        art::Ink,
        hud::how_to_walk,
        input::{Control, InputDevice},
        playback::Playback,
        session::{Aim, Clock, ShownForecast},
        state::Screen,
        ui::{AddPanels, Canvas, Painting, Stage, footer, text},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_panels(Screen::Play, (play_footer, seed_tab));
}

/// All that the advice depends on.
#[derive(SystemParam)]
struct Circumstances<'w, 's> {
    playback: Res<'w, Playback>,
    progress: Res<'w, Progress>,
    clock: Res<'w, Clock>,
    forecast: Res<'w, ShownForecast>,
    recording: Option<Res<'w, Recording>>,
    aim: Single<'w, 's, &'static Aim>,
    score: RoleScore<'w, 's>,
    odds: Query<'w, 's, &'static OddsMap>,
}

fn play_footer(mut canvas: Canvas, situation: Circumstances) {
    let mut keys = Vec::new();
    if OddsMap::is_offered(&situation.playback.level, &situation.progress) {
        keys.push((Control::Odds, "Odds"));
    }
    if situation.progress.outcome.is_some() && situation.playback.source.is_some() {
        keys.push((Control::Copy, "Share"));
    }
    if situation.score.is_over() {
        keys.push((Control::Restart, "Restart"));
    } else if situation.score.hunt.role != Some(HuntRole::Race) {
        keys.push((Control::PlayPause, if situation.clock.is_playing() { "Pause" } else { "Play" }));
    }
    let advice = situation.advice(&canvas);
    footer(&mut canvas, &advice, &keys);
}

impl Circumstances<'_, '_> {
    /// The most pressing thing to say comes first.
    fn advice(&self, canvas: &Canvas) -> String {
        let level = &self.playback.level;
        if let Some(failure) = self.recording.as_ref().and_then(|recording| recording.failure.clone()) {
            capitalised(failure)
        } else if self.score.is_over() {
            format!(
                "{} to take back a turn, and try something else.",
                canvas.press(Control::Rewind, "Rewind")
            )
        } else if self.score.hunt.awaits_a_role(&self.playback) {
            "Choose your part: race the Explorer, delay it, or watch.".into()
        } else if self.score.hunt.role == Some(HuntRole::Race) {
            format!("{} Each step, turn and use of a tool is a move.", how_to_walk(*canvas.device))
        } else if self.score.hunt.role == Some(HuntRole::Delay) {
            "Put hazards on its dotted path. Make it go the long way, but let it get home.".into()
        } else if matches!(self.score.hunt.driver, Driver::Player)
            && *canvas.device != InputDevice::KeysAndMouse
        {
            how_to_walk(*canvas.device).into()
        } else if matches!(self.score.hunt.driver, Driver::Player) {
            use Action::*;
            let [step, left, right, chop, open, blast] = [Forward, Left, Right, Chop, Open, Blast]
                .map(|action| canvas.key_name(Control::Explorer(action)));
            format!("{step} steps, {left} and {right} turn, {chop} chops, {open} opens, {blast} blasts.")
        } else if let Ok(odds) = self.odds.single() {
            odds.summary()
        } else if level.is_puzzle() && self.progress.turn == 0 {
            self.on_the_forecast(*canvas.device)
        } else if let Some(held) = self.aim.hazard {
            self.on_the_card(held, canvas.device.click())
        } else {
            self.on_the_clock(canvas)
        }
    }

    fn on_the_forecast(&self, device: InputDevice) -> String {
        let (click, point_at) = (device.click(), device.point_at());
        match self.forecast.outcome {
            Some(Outcome::Won) => "The forecast is a win. Send them in!".into(),
            _ if self.playback.is_untouched() => {
                format!("{point_at} a walker to see why it steps so. {click} a cell to place a hazard.")
            }
            _ => format!("Not yet. {click} a placed hazard to move it."),
        }
    }

    fn on_the_card(&self, held: Hazard, click: &str) -> String {
        let level = &self.playback.level;
        let HazardDefinition { name, words, span, .. } = &level.pieces[held];
        let place = format!("{span:?}").to_lowercase();
        let when = if level.placing == Placing::Anytime { ", now or at any time" } else { "" };
        if level.has_explorer() {
            format!("{click} the dotted path to put a hazard in the Explorer's way.")
        } else {
            format!("{click} a {place} to {} the {name}{when}. It spares no one.", words.verb)
        }
    }

    fn on_the_clock(&self, canvas: &Canvas) -> String {
        if self.clock.is_playing() && self.playback.level.has_explorer() {
            format!("{} to go faster.", canvas.press(Control::Speed, "Speed"))
        } else if self.clock.is_playing() {
            format!("{} anyone to see their numbers, and how they walk.", canvas.device.point_at())
        } else if self.progress.turn == 0 {
            format!("{} to send the heroes in.", canvas.press(Control::PlayPause, "Play"))
        } else {
            format!("Paused. {} to play on, or Step for one turn.", canvas.press(Control::PlayPause, "Play"))
        }
    }
}

/// Before and after a game of chance, its seed is in the stage's corner, so that it can be played again.
fn seed_tab(mut canvas: Canvas, stage: Res<Stage>, playback: Res<Playback>, progress: Res<Progress>) {
    if playback.level.rolls_dice() && (progress.outcome.is_some() || progress.turn == 0) {
        let ui = canvas.region("seed", stage.rect);
        let seed = text(format!("Seed {}", playback.seed), Ink::STEEL);
        let tab =
            Align2::RIGHT_BOTTOM.align_size_within_rect(seed.size(&ui) + egui::vec2(9.0, 0.0), stage.rect);
        ui.fill(tab, Ink::NIGHT);
        seed.paint(&ui, tab.center(), Align2::CENTER_CENTER);
    }
}
