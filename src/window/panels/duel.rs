//! What a duel has in place of a hunt's panels: its clock, a word on the seat's task, and its ending.

use std::time::Duration;

use bevy::prelude::{App, In, IntoScheduleConfigs, IntoSystem, Res, resource_exists};
use bevy_egui::egui::{Align2, Rect, vec2};

use super::{
    pen::{Easel, Mood, Pen},
    prose, thought,
};
use crate::{
    board::{Hand, Progress, sighting::DuelSeat, tale},
    net::{
        duel::{Duel, Outcome, Rival, Stage},
        link::{Link, round_trip},
    },
    window::{
        art::{
            Ink,
            lettering::{DEFEAT, VICTORY},
        },
        intent::Intent,
        play::{Helm, Session},
    },
};

pub(super) fn plugin(app: &mut App) {
    super::add_to_play(app, (round_trip.pipe(clock), ending).run_if(resource_exists::<Duel>));
}

fn clock(
    In(trip): In<Option<Duration>>,
    mut easel: Easel,
    duel: Res<Duel>,
    (session, progress, hand): (Res<Session>, Res<Progress>, Res<Hand>),
) {
    let layout = *easel.layout;
    let pen = easel.pen("duel's clock");
    let Some((rules, player)) = session.level.duel.as_ref().zip(duel.player.as_ref()) else { return };
    let words = match (&session.helm, duel.seat) {
        (Helm::Replay(_), _) => "This is the whole match again, without the fog.".into(),
        _ if duel.stage != Stage::Playing => "The match is over.".into(),
        (_, DuelSeat::Hero) => {
            "Find the gold and bring it home. A red square burns when its number runs out.".into()
        }
        (_, DuelSeat::Keeper) if hand.len() >= rules.holds => {
            "Your hand is full. Mark the ground where the hero is going to be.".into()
        }
        (_, DuelSeat::Keeper) => format!(
            "Burn the hero, or make it late. Your next card comes on turn {}.",
            (progress.turn + 1).next_multiple_of(rules.refill)
        ),
    };
    thought::bubble(&pen, layout.thought.shrink2(vec2(3.0, 2.0)), &words);
    if !matches!(session.helm, Helm::Duel(_)) {
        return;
    }
    let room = layout.top_bar.shrink2(vec2(14.0, 8.0)).with_min_x(layout.top_bar.center().x + 54.0);
    let left = session.level.turns.saturating_sub(progress.turn);
    pen.text(
        room.left_top(),
        Align2::LEFT_TOP,
        &format!("Turns left: {left}"),
        if left < 20 { Ink::PINK } else { Ink::BONE },
    );
    let alone = if duel.rival == Rival::Bot { "against a bot" } else { "" };
    let rival = trip.map_or(alone.into(), |trip| format!("round trip {} ms", trip.as_millis()));
    pen.text(room.right_top(), Align2::RIGHT_TOP, &rival, Ink::STEEL);
    let waited = duel.now.saturating_sub(player.heard_at).as_secs_f32() / rules.clock;
    let this_turn = if player.has_answered || duel.stage != Stage::Playing { 0.0 } else { 1.0 - waited };
    for (top, height, share, ink) in
        [(13.0, 8.0, left as f32 / session.level.turns as f32, Ink::GOLD), (22.0, 5.0, this_turn, Ink::SKY)]
    {
        let bar = Rect::from_min_size(room.min + vec2(0.0, top), vec2(room.width(), height));
        pen.plate(bar, Ink::NIGHT, Ink::STONE);
        pen.fill(
            bar.shrink(1.0)
                .with_max_x(bar.left() + 1.0 + ((bar.width() - 2.0) * share.clamp(0.0, 1.0)).round()),
            ink,
        );
    }
}

fn ending(
    mut easel: Easel,
    duel: Res<Duel>,
    (session, progress, link): (Res<Session>, Res<Progress>, Res<Link>),
) {
    let slot = easel.layout.hand;
    let mut pen = easel.pen("duel's ending");
    let Stage::Ended { debrief, .. } = duel.stage else {
        if duel.seat == DuelSeat::Hero {
            heros_keys(&pen, slot);
        }
        return;
    };
    let rect = slot.shrink2(vec2(4.0, 3.0));
    pen.frame(rect);
    let top = rect.center_top() + vec2(0.0, 5.0);
    match debrief.outcome {
        Outcome::Stopped | Outcome::PeerLeft => {
            pen.write(top + vec2(0.0, 6.0), Align2::CENTER_TOP, prose::enlarged("Broken off", Ink::GOLD, 2.0))
        }
        outcome => pen.picture(
            if (outcome == Outcome::HeroWon) == (duel.seat == DuelSeat::Hero) { VICTORY } else { DEFEAT },
            top,
            Align2::CENTER_TOP,
            2.0,
        ),
    };
    let is_manned = duel.rival == Rival::Bot || *link == Link::Joined;
    let words = match progress.outcome {
        _ if !is_manned => "The other player has left.".into(),
        _ if duel.eager[0] => "Waiting for your friend to agree...".into(),
        _ if duel.eager[1] => "Your friend wants to swap seats!".into(),
        Some(outcome) => tale::verdict(outcome, &progress, &session.level),
        None if matches!(session.helm, Helm::Replay(_)) => "This is how it came about.".into(),
        None => String::new(),
    };
    pen.write(
        top + vec2(0.0, 49.0),
        Align2::CENTER_CENTER,
        prose::centred(prose::within(prose::plain(&words, Ink::SILVER), rect.width() - 12.0, 2)),
    );

    let row = Rect::from_min_max(rect.left_bottom() + vec2(6.0, -26.0), rect.right_bottom() - vec2(6.0, 6.0));
    let (left, right) = row.split_left_right_at_fraction(0.5);
    let (left, right) = (left.with_max_x(left.right() - 2.0), right.with_min_x(right.left() + 2.0));
    match session.helm {
        _ if duel.may_finish_against_a_bot() => {
            return pen.offer(row, "Finish against a bot", Intent::Confirm, Mood::Lit);
        }
        Helm::Replay(_) => pen.offer(left, "Again", Intent::Seek(0), Mood::Plain),
        _ => pen.offer(left, "Watch", Intent::Confirm, Mood::enabled_if(duel.dossier.is_some())),
    }
    pen.offer(right, "Swap seats", Intent::Restart, Mood::enabled_if(is_manned));
}

fn heros_keys(pen: &Pen, slot: Rect) {
    use crate::{grid::Heading::*, pieces::Action::*};
    let room = pen.panel(slot, "Your moves").shrink(3.0);
    let rows: [(&[_], _); 4] = [
        (&[West, North, South, East].map(Intent::Nudge), "Face that way, then step"),
        (&[Forward, Left, Right].map(Intent::Act), "Step, turn left, turn right"),
        (&[Chop, Open, Blast].map(Intent::Act), "Chop, open, blast"),
        (&[Intent::PlayPause], "Wait a turn"),
    ];
    for (nth, (intents, meaning)) in rows.into_iter().enumerate() {
        pen.legend(room.min + vec2(0.0, 17.0 * nth as f32 + 2.0), intents, meaning);
    }
}
