//! Victory or defeat, in the hand's place so that the last board stays in view.

use bevy::prelude::{App, Res};
use bevy_egui::egui::{Align2, Rect, vec2};

use super::{
    pen::{Easel, Mood},
    prose,
};
use crate::{
    board::{CurrentLevel, Outcome, Progress, tale},
    window::{
        art::{
            Ink,
            lettering::{DEFEAT, VICTORY},
        },
        intent::Intent,
        menu::Menu,
        opening::Opened,
        play::{Session, stars_won},
    },
};

pub(super) fn plugin(app: &mut App) {
    super::add_to_play(app, verdict);
}

fn verdict(
    mut easel: Easel,
    setting: Res<CurrentLevel>,
    progress: Res<Progress>,
    (menu, opened, session): (Res<Menu>, Res<Opened>, Res<Session>),
) {
    let Some(outcome) = progress.outcome.filter(|_| !session.is_duel()) else { return };
    let won = outcome == Outcome::Won;
    let rect = easel.layout.hand.shrink2(vec2(4.0, 3.0));
    let mut pen = easel.pen("verdict");
    pen.frame(rect);
    pen.picture(
        if won { VICTORY } else { DEFEAT },
        rect.center_top() + vec2(0.0, 5.0),
        Align2::CENTER_TOP,
        2.0,
    );
    let words = prose::within(
        prose::coloured(&tale::verdict(outcome, &progress, &setting), Ink::SILVER),
        rect.width() - 12.0,
        2,
    );
    let middle = rect.center_top() + vec2(0.0, 54.0);
    match stars_won(&session).filter(|_| won) {
        Some(stars) => pen.stars(middle, stars, 2.0),
        None => pen.write(middle, Align2::CENTER_CENTER, prose::centred(words)),
    };

    let has_other_dice = setting.level.seed.is_none() && setting.rolls_dice();
    let again = if has_other_dice { "Same dice" } else { "Again" };
    let second = match has_other_dice {
        _ if won && menu.next_after(&opened).is_some() => ("Next level", Intent::Confirm),
        true => ("New dice", Intent::NewDice),
        false if !won && setting.is_puzzle() => ("Adjust", Intent::Seek(0)),
        false => ("Back", Intent::Back),
    };
    let row = Rect::from_min_max(rect.left_bottom() + vec2(6.0, -26.0), rect.right_bottom() - vec2(6.0, 6.0));
    let (left, right) = row.split_left_right_at_fraction(0.5);
    pen.offer(left.with_max_x(left.right() - 2.0), again, Intent::Restart, Mood::Plain);
    pen.offer(right.with_min_x(right.left() + 2.0), second.0, second.1, Mood::Plain);
}
