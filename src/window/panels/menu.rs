//! The title screen, and a shelf of levels beside a preview of one.

use bevy::prelude::{App, IntoScheduleConfigs, Local, Res, in_state};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, FontId, Rect, Response, ScrollArea, text::LayoutJob, vec2},
};

use super::{
    Coat, footer,
    pen::{Easel, Mood, Pen},
    prose, top_bar,
};
use crate::{
    board::Setting,
    window::{
        art::{Ink, lettering::TITLE},
        intent::Intent,
        layout::Layout,
        menu::Menu,
        screen::Screen,
    },
};

const ROW: f32 = 20.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, menu.in_set(Coat::Panels).run_if(in_state(Screen::Menu)));
}

fn menu(mut easel: Easel, menu: Res<Menu>, setting: Option<Res<Setting>>, mut seen_highlight: Local<usize>) {
    let layout = *easel.layout;
    let mut pen = easel.pen("menu");
    match &menu.shelf {
        None => title(&mut pen, &layout, &menu),
        Some(name) => {
            let moved = std::mem::replace(&mut *seen_highlight, menu.highlight) != menu.highlight;
            shelf(&mut pen, &layout, &menu, name, moved);
            let room = pen.panel(layout.tale, "The story");
            if let Some(level) = setting.filter(|_| menu.trouble.is_none()) {
                let story = level.story.clone().unwrap_or_else(|| top_bar::goal(&level) + ".");
                pen.write(
                    room.min,
                    Align2::LEFT_TOP,
                    prose::within(prose::coloured(&story, Ink::SILVER), room.width(), 3),
                );
            }
        }
    }
    if let Some(trouble) = &menu.trouble {
        pen.fill(layout.stage, Ink::NIGHT);
        let room = pen.panel(layout.stage, "This level cannot be opened").shrink(3.0);
        let report =
            LayoutJob::simple(trouble.clone(), FontId::monospace(8.0), Ink::BONE.into(), room.width());
        pen.write(
            room.min,
            Align2::LEFT_TOP,
            prose::within(report, room.width(), (room.height() / 10.0) as usize),
        );
    }
    footer::strip(&mut pen, layout.footer, "Click, or use the arrow keys.", (Intent::Confirm, "Go"));
}

fn title(pen: &mut Pen, layout: &Layout, menu: &Menu) {
    let banner = layout.top_bar;
    pen.picture(TITLE, banner.center_top() + vec2(0.0, 14.0), Align2::CENTER_TOP, 3.0);
    let motto = "Heroes walk into danger by themselves. All you may do is place the hazards.";
    pen.text(banner.center_bottom() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, motto, Ink::STEEL);

    let (row, count) = (layout.choices, menu.choices.len() as f32);
    let pitch = ((row.width() - 20.0) / count).floor().min(112.0);
    for (place, (label, _)) in menu.choices.iter().enumerate() {
        let left = (row.center().x + pitch * (place as f32 - count / 2.0)).round();
        let rect = Rect::from_min_size([left + 3.0, row.top() + 12.0].into(), vec2(pitch - 6.0, 28.0));
        let (response, ink) = pen.button(rect, place, mood(menu, place));
        let label = prose::within(prose::plain(label, ink), rect.width() - 6.0, 1);
        pen.write(rect.center() + vec2(0.0, 1.0), Align2::CENTER_CENTER, label);
        respond(pen, &response, menu, place);
    }
}

fn shelf(pen: &mut Pen, layout: &Layout, menu: &Menu, name: &str, highlight_moved: bool) {
    let bar = layout.top_bar.shrink2(vec2(4.0, 3.0));
    pen.frame(bar);
    pen.write(bar.left_center() + vec2(9.0, 0.0), Align2::LEFT_CENTER, prose::enlarged(name, Ink::GOLD, 2.0));
    pen.picture(TITLE, bar.right_center() - vec2(9.0, 0.0), Align2::RIGHT_CENTER, 1.0);

    let room = pen.panel(layout.choices, "Levels");
    let pointing = pen.sense(room, "list").contains_pointer();
    let mut area = ScrollArea::vertical();
    if highlight_moved && !pointing {
        area =
            area.vertical_scroll_offset(((menu.highlight as f32 + 0.5) * ROW - room.height() / 2.0).max(0.0));
    }
    pen.rows(room, area, (menu.choices.len(), ROW), |pen, place, rect| {
        let (response, ink) = pen.button(rect, place, mood(menu, place));
        let label = prose::within(prose::plain(&menu.choices[place].0, ink), rect.width() - 12.0, 1);
        pen.write(rect.left_center() + vec2(6.0, 1.0), Align2::LEFT_CENTER, label);
        respond(pen, &response, menu, place);
    });
}

fn mood(menu: &Menu, place: usize) -> Mood {
    if place == menu.highlight { Mood::Lit } else { Mood::Plain }
}

fn respond(pen: &mut Pen, response: &Response, menu: &Menu, place: usize) {
    if place != menu.highlight && (response.clicked() || pen.is_pointed_at(response)) {
        pen.mean(Intent::Pick(place));
    }
    if response.clicked() {
        pen.mean(Intent::Confirm);
    }
}
