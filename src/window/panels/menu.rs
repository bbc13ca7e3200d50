//! The title screen, and a shelf of levels beside a preview of one.

use bevy::prelude::{App, IntoScheduleConfigs, Res, in_state};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Rect, Response, vec2},
};

use super::{
    Coat, footer,
    pen::{Easel, Mood, Pen},
    prose, top_bar,
};
use crate::window::{
    art::{Ink, lettering::TITLE},
    intent::Intent,
    layout::Layout,
    menu::{Menu, ROWS},
    screen::Screen,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, menu.in_set(Coat::Panels).run_if(in_state(Screen::Menu)));
}

fn menu(mut easel: Easel, menu: Res<Menu>) {
    let layout = *easel.layout;
    let mut pen = easel.pen("menu");
    match &menu.shelf {
        None => title(&mut pen, &layout, &menu),
        Some(open) => {
            top_bar::banner(&pen, layout.top_bar, &open.title());
            shelf(&mut pen, &layout, &menu);
            let room = pen.panel(layout.tale, &menu.caption.0);
            pen.passage(room, prose::coloured(&menu.caption.1, Ink::SILVER));
        }
    }
    footer::strip(&mut pen, layout.footer, "Click, or use the arrow keys.", &[(Intent::Confirm, "Go")]);
}

fn title(pen: &mut Pen, layout: &Layout, menu: &Menu) {
    let banner = layout.top_bar;
    pen.picture(TITLE, banner.center_top() + vec2(0.0, 10.0), Align2::CENTER_TOP, 3.0);
    let motto = "Heroes walk into danger by themselves. All you may do is place the hazards.";
    pen.text(banner.center_bottom() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, motto, Ink::STEEL);

    let (room, columns) = (layout.choices, menu.entries.len().div_ceil(ROWS).max(1));
    let pitch = ((room.width() - 20.0) / columns as f32).floor().min(112.0);
    for (place, entry) in menu.entries.iter().enumerate() {
        let (row, column) = (place / columns, place % columns);
        let in_row = columns.min(menu.entries.len() - row * columns) as f32;
        let left = (room.center().x + pitch * (column as f32 - in_row / 2.0)).round();
        let rect = Rect::from_min_size(
            [left + 2.0, room.top() + 4.0 + 27.0 * row as f32].into(),
            vec2(pitch - 4.0, 24.0),
        );
        let (response, ink) = pen.button(rect, place, Mood::lit_if(place == menu.highlight));
        pen.write(
            rect.center() + vec2(0.0, 1.0),
            Align2::CENTER_CENTER,
            prose::within(prose::plain(&entry.label, ink), rect.width() - 6.0, 1),
        );
        respond(pen, &response, menu, place);
    }
}

fn shelf(pen: &mut Pen, layout: &Layout, menu: &Menu) {
    let room = pen.panel(layout.choices, "Levels");
    pen.list(room, (menu.entries.len(), 19.0), menu.highlight, |pen, place, rect| {
        let (response, ink) = pen.button(rect, place, Mood::lit_if(place == menu.highlight));
        let entry = &menu.entries[place];
        let end = entry.stars.map_or(rect.right(), |stars| {
            pen.fill(rect.shrink(3.0).with_min_x(rect.right() - 38.0), Ink::PANEL);
            pen.stars(rect.right_center() - vec2(20.0, 0.0), stars, 1.0).left()
        });
        let label = prose::within(prose::plain(&entry.label, ink), end - rect.left() - 9.0, 1);
        pen.write(rect.left_center() + vec2(6.0, 1.0), Align2::LEFT_CENTER, label);
        respond(pen, &response, menu, place);
    });
}

fn respond(pen: &mut Pen, response: &Response, menu: &Menu, place: usize) {
    if place != menu.highlight && (response.clicked() || pen.is_pointed_at(response)) {
        pen.mean(Intent::Pick(place));
    }
    if response.clicked() {
        pen.mean(Intent::Confirm);
    }
}
