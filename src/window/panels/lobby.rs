//! A mode's title screen: who plays, where the host is, and how the call is going.

use bevy::prelude::{App, IntoScheduleConfigs, Res, ResMut, in_state, resource_exists};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Color32, Rect, vec2},
};

use super::{
    Coat, footer,
    pen::{Easel, Mood, Pen},
    prose,
};
use crate::{
    board::tale::capitalised,
    net::link::{HostAddress, Link, LinkEnd},
    window::{
        art::Ink,
        intent::Intent,
        lobby::{Lobby, Row},
        screen::Screen,
    },
};

const WIDTH: f32 = 380.0;
const ROW: f32 = 22.0;

pub(super) fn plugin(app: &mut App) {
    let lobby = lobby.in_set(Coat::Panels).run_if(in_state(Screen::Lobby)).run_if(resource_exists::<Lobby>);
    app.add_systems(EguiPrimaryContextPass, lobby);
}

fn lobby(mut easel: Easel, mut lobby: ResMut<Lobby>, link: Res<Link>, venue: Option<Res<HostAddress>>) {
    let layout = *easel.layout;
    let mut pen = easel.pen("lobby");
    pen.fill(layout.stage, Color32::from(Ink::NIGHT).gamma_multiply(0.45));
    let top = (layout.window.center() - vec2(0.0, 160.0)).round();
    pen.picture(lobby.mode, top, Align2::CENTER_TOP, 3.0);
    let waiting = venue.filter(|_| matches!(*link, Link::Listening | Link::Calling | Link::Joined));
    // In a text field, a letter is only a letter.
    let is_typing =
        matches!(lobby.rows().get(lobby.highlight), Some(Row::Address | Row::Port | Row::Password));
    let start = if is_typing { Intent::Confirm } else { Intent::Start };
    let is_waiting = waiting.is_some();
    let lines = if is_waiting { 3.0 } else { lobby.rows().len() as f32 };
    let height = 60.0 + lines * ROW + if lobby.trouble.is_some() { 38.0 } else { 0.0 };
    let slot = Rect::from_min_size(top + vec2(-WIDTH / 2.0, 66.0), vec2(WIDTH, height));
    let title = if lobby.end() == Some(LinkEnd::Guest) { "The host chooses the level" } else { &lobby.level };
    let room = pen.panel(slot, &title.chars().take(50).collect::<String>()).shrink(4.0);
    let button = Align2::CENTER_BOTTOM.align_size_within_rect(vec2(170.0, 22.0), room);
    match waiting {
        Some(venue) => {
            let words = match *link {
                Link::Listening => "Waiting for a friend. Give them this address:",
                _ => "Calling the host at",
            };
            pen.text(room.center_top() + vec2(0.0, 4.0), Align2::CENTER_TOP, words, Ink::SILVER);
            pen.write(
                room.center_top() + vec2(0.0, 24.0),
                Align2::CENTER_TOP,
                prose::enlarged(&venue.0.to_string(), Ink::GOLD, 2.0),
            );
            pen.offer(button, "Cancel", Intent::Back, Mood::Plain);
        }
        None => {
            form(&mut pen, &mut lobby, room);
            let label = ["Start", "Wait for a friend", "Call the host"]
                [lobby.end().map_or(0, |end| end as usize + 1)];
            pen.offer(button, label, start, Mood::Lit);
        }
    }
    if let Some(trouble) = &lobby.trouble {
        let trouble = prose::within(prose::plain(&capitalised(trouble.clone()), Ink::PINK), room.width(), 3);
        pen.write(button.center_top() - vec2(0.0, 21.0), Align2::CENTER_CENTER, prose::centred(trouble));
    }
    let hint = match is_waiting {
        true => "The game starts when you are both here.".into(),
        false => {
            format!("Press {} to start. Click, or use the arrow keys, to choose.", pen.cap(start))
        }
    };
    footer::strip(&mut pen, layout.footer, &hint, &[(Intent::Quit, "Quit")]);
}

fn form(pen: &mut Pen, lobby: &mut Lobby, room: Rect) {
    for (nth, row) in lobby.rows().into_iter().enumerate() {
        let rect = Rect::from_min_size(room.min + vec2(0.0, ROW * nth as f32), vec2(room.width(), ROW - 3.0));
        let (highlighted, companies) = (nth == lobby.highlight, lobby.companies());
        let choose = |label, answers: &[&str], chosen: &mut usize| {
            let clicked = pen.segments(pen.label(rect, 62.0, label, highlighted), label, answers, *chosen);
            clicked.map(|answer| *chosen = answer).is_some()
        };
        let is_touched = match row {
            Row::Company => choose("Play", &companies, &mut lobby.company),
            Row::Option(option) => {
                let question = &mut lobby.options[option];
                choose(question.label, question.answers, &mut question.chosen)
            }
            Row::Address => {
                type_in(pen, rect, ("Address", "as on your friend's screen"), &mut lobby.address, highlighted)
            }
            Row::Port => type_in(pen, rect, ("Port", "a number, such as 9876"), &mut lobby.port, highlighted),
            Row::Password => type_in(pen, rect, ("Password", "none"), &mut lobby.password, highlighted),
        };
        if is_touched {
            lobby.highlight = nth;
        }
    }
}

/// The keyboard is in whichever field is highlighted.
fn type_in(
    pen: &mut Pen,
    row: Rect,
    (label, hint): (&str, &str),
    text: &mut String,
    highlighted: bool,
) -> bool {
    let rect = pen.label(row, 62.0, label, highlighted);
    let field = pen.field(rect, label, text, hint);
    let is_pressed = field.is_pointer_button_down_on() || field.clicked();
    if highlighted && !field.has_focus() {
        field.request_focus();
    } else if !highlighted && !is_pressed {
        field.surrender_focus();
    }
    is_pressed
}
