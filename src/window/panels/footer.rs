//! One line that says what to do next, between the keys that always work.

use bevy::prelude::{App, Res};
use bevy_egui::egui::{Align2, vec2};

use super::{
    pen::{Easel, Pen},
    prose,
};
use crate::{
    board::{Outcome, Progress, tale::capitalised},
    pieces::{Action, Hazard},
    window::{
        art::Ink,
        intent::Intent,
        play::{Aim, Clock, Foresight, Helm, OddsMap, Record, Session},
    },
};

pub(super) fn plugin(app: &mut App) {
    super::add_to_play(app, footer);
}

fn footer(
    mut easel: Easel,
    session: Res<Session>,
    progress: Res<Progress>,
    aim: Res<Aim>,
    (clock, foresight): (Res<Clock>, Res<Foresight>),
    (record, odds): (Option<Res<Record>>, Res<OddsMap>),
) {
    let (rect, stage) = (easel.layout.footer, easel.layout.stage);
    let mut pen = easel.pen("footer");
    let key = |intent| pen.cap(intent);
    let hint = match (record.as_ref().and_then(|record| record.trouble.clone()), aim.hazard) {
        (Some(trouble), _) => capitalised(trouble),
        (_, Some(held)) if session.is_duel() => format!("Click to mark a place for the {held:?}."),
        _ if session.is_duel() => String::new(),
        _ if progress.outcome.is_some() => {
            format!("{} takes back a turn, if you would like to try something else.", key(Intent::Rewind))
        }
        _ if matches!(session.helm, Helm::Player) => {
            let [step, left, right, chop, open, blast] =
                [Action::Forward, Action::Left, Action::Right, Action::Chop, Action::Open, Action::Blast]
                    .map(|it| key(Intent::Act(it)));
            format!("{step} steps, {left} and {right} turn, {chop} chops, {open} opens, {blast} blasts.")
        }
        _ if let Some(excuse) = odds.excuse() => excuse,
        _ if let Some(tally) = &odds.tally => {
            format!(
                "Percent won of {} games, by place. Without it: {}.",
                tally.games,
                100 * tally.won_without / tally.games
            )
        }
        _ if session.level.is_puzzle() && progress.turn == 0 => match foresight.outcome {
            Some(Outcome::Won) => "The forecast is a win. Send them in!",
            _ if session.is_untouched() => "The lines show where everyone will go. Click to place a hazard.",
            _ => "Not yet. Click a placed hazard to move it.",
        }
        .into(),
        (_, Some(_)) if session.level.has_explorer() => {
            "Click on the dotted path to put a hazard in the Explorer's way.".into()
        }
        (_, Some(Hazard::ArrowWall)) => {
            "Click a column to raise the ArrowWall. It hits friend and foe alike.".into()
        }
        (_, Some(fire)) => {
            format!("Click a cell to cast the {fire:?}. Careful: it burns friend and foe alike.")
        }
        _ if clock.is_playing() && session.level.has_explorer() => {
            format!("{} changes the speed, and the wheel zooms.", key(Intent::Speed))
        }
        _ if clock.is_playing() => "Point at anyone to see their numbers.".into(),
        _ if progress.turn == 0 => format!("Press {} to send the heroes in.", key(Intent::PlayPause)),
        _ => format!(
            "Paused. {} plays on, and [{}] plays one turn.",
            key(Intent::PlayPause),
            key(Intent::Step)
        ),
    };
    let action = match progress.outcome {
        Some(_) => (Intent::Restart, "Restart"),
        None => (Intent::PlayPause, if clock.is_playing() { "Pause" } else { "Play" }),
    };
    let odds_key = OddsMap::is_offered(&session.level, &progress).then_some((Intent::Odds, "Odds"));
    strip(
        &mut pen,
        rect,
        &hint,
        &odds_key
            .into_iter()
            .chain((!matches!(session.helm, Helm::Duel(_))).then_some(action))
            .collect::<Vec<_>>(),
    );
    if session.level.rolls_dice() && !session.is_duel() && (progress.outcome.is_some() || progress.turn == 0)
    {
        let seed = pen.lay_out(prose::plain(&format!("Seed {}", session.seed), Ink::STEEL));
        let tab = Align2::RIGHT_BOTTOM.align_size_within_rect(seed.size() + vec2(9.0, 0.0), stage);
        pen.fill(tab, Ink::NIGHT);
        pen.put(tab.center(), Align2::CENTER_CENTER, seed);
    }
}

pub fn strip(pen: &mut Pen, rect: bevy_egui::egui::Rect, hint: &str, actions: &[(Intent, &str)]) {
    pen.fill(rect.expand2(vec2(2.0, 0.0)).with_max_y(rect.bottom() + 2.0), Ink::PANEL);
    pen.fill(rect.with_max_y(rect.top() + 1.0), Ink::MORTAR);
    let line = rect.shrink2(vec2(6.0, 0.0)).with_min_y(rect.top() + 3.0);
    let mut key = |x: f32, (intent, label): (Intent, &str)| {
        let cap = pen.key([x, line.top()].into(), Align2::LEFT_TOP, intent);
        let whole =
            cap.union(pen.text(cap.right_top() + vec2(4.0, 0.0), Align2::LEFT_TOP, label, Ink::STEEL));
        if pen.sense(whole, label).clicked() {
            pen.mean(intent);
        }
        whole.right() + 8.0
    };
    let after_back = key(line.left(), (Intent::Back, "Back"));
    let after_keys = key(after_back, (Intent::Help, "Keys"));
    let first = line.right() - 58.0 * actions.len() as f32 - 4.0;
    for (nth, &action) in actions.iter().enumerate() {
        key(first + 58.0 * nth as f32, action);
    }
    let room = line.with_min_x(after_keys).with_max_x(first - 6.0);
    pen.write(
        room.center_top(),
        Align2::CENTER_TOP,
        prose::within(prose::coloured(hint, Ink::BONE), room.width(), 1),
    );
}
