//! The end of a mission: the sky darkens, the words fall in, the score counts up, and a rematch is offered.

use bevy::{
    math::curve::{Curve, EaseFunction},
    prelude::{App, If, Query, Res},
};
use bevy_egui::egui::{Align2, Margin, Ui, vec2};

use super::{
    actions::{RaidAction, leads_on},
    scores::BestBefore,
};
use crate::{
    net::{
        link::Link,
        matches::{Match, MatchStage},
        saucer::{Mission, RaidOutcome},
    },
    window::{
        art::{
            Ink,
            lettering::{GAME_OVER, VICTORY},
        },
        hud::on_a_rematch,
        navigation::HasNextLevel,
        session::SkyOnShow,
        state::Screen,
        ui::{AddPanels, Canvas, Containers, Kit, Mood, Painting, Stage, button_row, icon, key_button, text},
    },
};

const WORDS_HEIGHT: f32 = 60.0;
const SCORE_HEIGHT: f32 = 38.0;
const BUTTON_HEIGHT: f32 = 21.0;
/// The words fall from this many points above where they come to rest.
const FALL: f32 = 54.0;

pub(super) fn plugin(app: &mut App) {
    app.add_panels(Screen::Saucer, game_over);
}

fn game_over(
    mut canvas: Canvas,
    stage: Res<Stage>,
    (mission, current): (If<Res<Mission>>, If<Res<Match>>),
    shown: If<Res<SkyOnShow>>,
    link: Res<Link>,
    next_level: Option<Res<HasNextLevel>>,
    best: Query<&BestBefore>,
) {
    let (MatchStage::Ended { ago, .. }, Some(outcome)) = (current.stage, mission.outcome) else { return };
    // The animation runs from 0 to 1, and only a crash or a victory has one.
    let done = if ago < outcome.ceremony() { ago.div_duration_f32(outcome.ceremony()) } else { 1.0 };
    let done_between = |from: f32, to: f32| ((done - from) / (to - from)).clamp(0.0, 1.0);

    let mut ui = canvas.region("game over", stage.rect).downward();
    ui.dim(stage.rect, 0.55 * done_between(0.1, 0.4));
    ui.add_space((stage.rect.height() / 2.0 - WORDS_HEIGHT - 30.0).round());
    let resting_place = ui.row(WORDS_HEIGHT).max_rect().center_top();
    if done > 0.15 {
        let height = FALL * (1.0 - EaseFunction::BounceOut.sample_clamped(done_between(0.15, 0.5)));
        icon(if outcome == RaidOutcome::Won { VICTORY } else { GAME_OVER }).scaled(3.0).paint(
            &ui,
            resting_place - vec2(0.0, height),
            Align2::CENTER_TOP,
        );
    }
    if done > 0.5 {
        let counted = f64::from(shown.sky.tally.score) * f64::from(done_between(0.5, 0.9));
        ui.row(SCORE_HEIGHT).downward().add(text(format!("Score {}", counted as u32), Ink::GOLD).large());
    }
    if done >= 1.0 {
        let frame = ui.take_room(vec2(280.0, 36.0 + ui.tappable(BUTTON_HEIGHT)));
        let remark = match best.single() {
            Ok(&BestBefore(Some(best))) if shown.sky.tally.score > best => {
                format!("A new best! It was {best}.")
            }
            Ok(&BestBefore(Some(best))) => format!("Your best is {best}."),
            _ if outcome == RaidOutcome::Won => "The sky is clear.".into(),
            _ => "The saucers will be back.".into(),
        };
        offer_a_rematch(
            &mut ui.inside(frame).framed(),
            on_a_rematch(&current, &link).unwrap_or(&remark),
            current.is_the_rival_present(&link),
            next_level.is_some() && leads_on(&mission, &current),
        );
    }
}

fn offer_a_rematch(frame: &mut Ui, words: &str, is_everyone_here: bool, has_a_next: bool) {
    let mut inside = frame.padded(Margin::same(8)).downward().with_gap(8.0);
    inside.add(text(words, Ink::SILVER));
    let buttons = [
        key_button("Rematch", RaidAction::Rematch).mood(Mood::enabled_if(is_everyone_here)),
        key_button("Menu", RaidAction::Leave),
        if has_a_next {
            key_button("Next raid", RaidAction::FlyOn).mood(Mood::Lit)
        } else {
            key_button("Quit", RaidAction::Quit)
        },
    ];
    button_row(&mut inside.control_row(BUTTON_HEIGHT), 3.0, buttons);
}
