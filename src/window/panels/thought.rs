//! What the explorer means to do, in its own words, and the ways to look past it or overrule it.

use bevy::prelude::{App, Res};
use bevy_egui::egui::{Align2, Rect, vec2};

use super::{
    pen::{Easel, Mood, Pen},
    prose,
};
use crate::{
    board::Progress,
    window::{
        art::Ink,
        intent::Intent,
        play::{Helm, Outlook, Session},
        stage::Revealed,
    },
};

const BUTTON: f32 = 84.0;

pub(super) fn plugin(app: &mut App) {
    super::add_to_play(app, thought);
}

fn thought(
    mut easel: Easel,
    session: Res<Session>,
    outlook: Res<Outlook>,
    progress: Res<Progress>,
    revealed: Res<Revealed>,
) {
    if !session.level.has_explorer() || session.is_duel() {
        return;
    }
    let strip = easel.layout.thought.shrink2(vec2(3.0, 2.0));
    let mut pen = easel.pen("thought");
    let lead = outlook.lead.as_ref().filter(|_| progress.outcome.is_none());
    let words = match (&session.helm, lead) {
        (_, None) => "The hunt is over.".into(),
        (Helm::Mind, Some(lead)) => lead.intention.to_string(),
        (Helm::Player | Helm::Duel(_) | Helm::Replay(_), _) => {
            "You lead, and I follow. The dots show the way that I would go.".into()
        }
        (Helm::Agent(feed), _) => match feed.after(progress.turn) {
            Some(action) => format!("An outside agent is playing. Its next action: {action:?}."),
            None if feed.is_closed() => "The agent has stopped.".into(),
            None => "Waiting for the agent...".into(),
        },
    };

    let (room, buttons) = strip.split_left_right_at_x(strip.right() - 2.0 * BUTTON - 5.0);
    bubble(&pen, room, &words);
    let (helm, map) = buttons.with_min_x(buttons.left() + 3.0).split_left_right_at_fraction(0.5);
    let (label, mood) = match session.helm {
        Helm::Player => ("Hand back", Mood::Lit),
        Helm::Mind if lead.is_some() => ("Take over", Mood::Plain),
        _ => ("Take over", Mood::Disabled),
    };
    pen.offer(helm.with_max_x(helm.right() - 1.0), label, Intent::TakeOver, mood);
    pen.offer(map, "True map", Intent::Reveal, if revealed.0 { Mood::Lit } else { Mood::Plain });
}

pub fn bubble(pen: &Pen, room: Rect, words: &str) {
    let face = pen.picture("explorer_south", room.left_center() + vec2(1.0, 0.0), Align2::LEFT_CENTER, 1.0);
    let bubble = room.with_min_x(face.right() + 3.0);
    pen.plate(bubble, Ink::PARCHMENT, Ink::BRASS);
    let words = prose::within(prose::plain(words, Ink::BARK), bubble.width() - 10.0, 1);
    pen.write(bubble.left_center() + vec2(6.0, 1.0), Align2::LEFT_CENTER, words);
}
