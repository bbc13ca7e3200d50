//! The inspector's rows.

use bevy::prelude::{In, Res, ResMut, State};
use bevy_egui::egui::{Align2, Rect, vec2};

use crate::{
    board::tale::capitalised,
    window::{
        art::Ink,
        editor::{Desk, Inspector, Row, Tools},
        notice::Notices,
        panels::{
            pen::{Easel, Mood, Pen},
            prose,
        },
        screen::Help,
    },
};

enum Touch {
    Activate,
    Turn(bool),
}

/// Passes on a word on whatever is pointed at.
pub(super) fn inspector(
    In(mut pointed): In<Option<String>>,
    mut easel: Easel,
    (mut desk, mut tools, mut inspector): (ResMut<Desk>, ResMut<Tools>, ResMut<Inspector>),
    (help, mut notices): (Res<State<Help>>, ResMut<Notices>),
) -> Option<String> {
    let slot = easel.layout.choices;
    let mut pen = easel.pen("inspector");
    let (title, rows) = Inspector::rows(&desk, &tools);
    let room = pen.panel(slot, &capitalised(title).chars().take(24).collect::<String>());
    let (highlight, mut touched) = (inspector.highlight.min(rows.len() - 1), None);
    pen.list(room, (rows.len(), 16.0), highlight, |pen, nth, rect| {
        let (row, is_here) = (&rows[nth], inspector.has_keys && nth == highlight);
        if pen.ui.rect_contains_pointer(rect) || (is_here && pointed.is_none()) {
            pointed = Some(row.help.into());
        }
        let typed =
            inspector.typing.as_mut().filter(|(typing, _)| typing.control == row.control).map(|it| &mut it.1);
        if let Some(touch) = draw(pen, rect.with_max_y(rect.bottom() - 1.0), (nth, row), is_here, typed) {
            touched = Some((nth, touch));
        }
    });
    if let Some((nth, touch)) = touched.filter(|_| desk.prompt.is_none() && *help == Help::Hidden) {
        inspector.finish_typing(&mut desk, &mut notices);
        (inspector.highlight, inspector.has_keys) = (nth, true);
        match touch {
            Touch::Activate => inspector.activate(&rows[nth], &mut desk, &mut tools),
            Touch::Turn(up) => Inspector::turn(&rows[nth], up, &mut desk),
        }
    }
    pointed
}

fn draw(
    pen: &mut Pen,
    rect: Rect,
    (nth, row): (usize, &Row),
    is_here: bool,
    typed: Option<&mut String>,
) -> Option<Touch> {
    if row.is_button() {
        return pen
            .press(rect, nth, &capitalised(row.label.clone()), Mood::lit_if(is_here))
            .then_some(Touch::Activate);
    }
    pen.text(
        rect.left_center() + vec2(0.0, 1.0),
        Align2::LEFT_CENTER,
        &row.label,
        if is_here { Ink::GOLD } else { Ink::STEEL },
    );
    let mut value = rect.with_min_x(rect.left() + 52.0);
    if let Some(text) = typed {
        let field = pen.field(value, "typing", text, &row.usual);
        if !field.has_focus() {
            field.request_focus();
        }
        return None;
    }
    let mut touch = None;
    if row.turns() {
        let (less, more) = (value.with_max_x(value.left() + 13.0), value.with_min_x(value.right() - 13.0));
        for (button, sign, up) in [(less, "-", false), (more, "+", true)] {
            touch = touch.or(pen.press(button, (nth, up), sign, Mood::Plain).then_some(Touch::Turn(up)));
        }
        value = value.shrink2(vec2(13.0, 0.0));
    }
    pen.plate(value, Ink::NIGHT, if is_here { Ink::GOLD } else { Ink::MORTAR });
    let (words, ink) =
        if row.value.is_empty() { (&row.usual, Ink::LIT_STONE) } else { (&row.value, Ink::BONE) };
    pen.write(
        value.center() + vec2(0.0, 1.0),
        Align2::CENTER_CENTER,
        prose::within(prose::plain(words, ink), value.width() - 4.0, 1),
    );
    touch.or(pen.sense(value, nth).clicked().then_some(Touch::Activate))
}
