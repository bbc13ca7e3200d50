//! Draws the title page, or a shelf of levels beside a preview of one.

use bevy::prelude::{App, IntoScheduleConfigs, Res, ResMut, Single, Update, in_state};
use bevy_egui::egui::{Margin, Rect, Response, Ui};

use super::{Choice, Menu, Shelf, packs, preview::Caption, title};
use crate::window::{
    art::{Ink, lettering::TITLE},
    hud::PREMISE,
    input::{Control, InputDevice},
    state::{FrameSet, Screen},
    ui::{
        AddPanels, Canvas, Containers, Cutting, Kit, Layout, ListAction, Mood, Painting, Stage, banner,
        button_face, footer, help_page, highlighted_list, icon, passage, prose,
        shared_keys::{ANYWHERE, CHOOSING, SHARING},
        stars, text,
    },
};

const MOTTO: &str =
    "Heroes walk into danger by themselves, but they step aside from fire. Steer them with it.";
const SHELF_ROW_HEIGHT: f32 = 19.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_the_stage.in_set(FrameSet::Layout).run_if(in_state(Screen::Menu)));
    app.add_panels(Screen::Menu, menu_panels);
    app.add_help(Screen::Menu, |mut canvas: Canvas| {
        help_page(&mut canvas, PREMISE, &[CHOOSING, SHARING], &[ANYWHERE])
    });
}

/// Where each part of the open page goes.
struct MenuLayout {
    /// The game's title, or the caption below a preview.
    words: Rect,
    entries: Rect,
    preview: Rect,
}

impl MenuLayout {
    fn new(layout: &Layout, menu: &Menu) -> Self {
        let mut preview = layout.middle;
        match (&menu.shelf, layout.is_upright) {
            (Some(_), false) => {
                Self { entries: preview.cut_left(200.0), words: preview.cut_bottom(60.0), preview }
            }
            (Some(_), true) => {
                let entries = preview.cut_bottom((preview.height() * 0.55).round());
                Self { entries, words: preview.cut_bottom(80.0), preview }
            }
            (None, _) => {
                preview = preview.union(layout.top_bar);
                let entries = preview.cut_bottom(title::buttons_height(layout, menu));
                Self { words: preview.cut_top(76.0), entries, preview }
            }
        }
    }
}

fn set_the_stage(layout: Res<Layout>, menu: Single<&Menu>, mut stage: ResMut<Stage>) {
    *stage = Stage::for_show(MenuLayout::new(&layout, &menu).preview);
}

fn menu_panels(mut canvas: Canvas, menu: Single<(&Menu, &Caption)>) {
    let (menu, caption) = *menu;
    let layout = MenuLayout::new(&canvas.layout, menu);
    if let Some(shelf) = &menu.shelf {
        banner(&mut canvas, &menu.heading);
        let progress =
            if let Shelf::Pack(_) = shelf { packs::progress(&menu.entries) } else { String::new() };
        let title = match shelf {
            Shelf::Packs => "Packs".into(),
            Shelf::MoreGames => "Games".into(),
            _ if progress.is_empty() => "Levels".into(),
            _ => format!("{progress} won"),
        };
        shelf_rows(&mut canvas.region("shelf", layout.entries).panel(&title), menu);
        if menu.highlighted() == Some(&Choice::Closing) {
            closing_page(&mut canvas.region("closing", layout.preview.union(layout.words)), caption);
        } else {
            let mut panel = canvas.region("caption", layout.words).panel(&caption.heading);
            passage(&mut panel, prose(&caption.words, Ink::SILVER));
        }
    } else {
        let mut words =
            canvas.region("title", layout.words).padded(Margin { top: 7, bottom: 4, ..Margin::ZERO });
        words.downward().add(icon(TITLE).scaled(if canvas.layout.is_upright { 2.0 } else { 3.0 }));
        words.upward().add(text(MOTTO, Ink::STEEL));
        title::buttons(&mut canvas.region("title's buttons", layout.entries), &canvas.layout, menu);
    }
    let advice = match menu.shelf {
        Some(Shelf::Packs) if *canvas.device != InputDevice::Touch => {
            "Drop a pack's zip on the window to add it, or make one in the editor."
        }
        Some(_) => canvas.device.how_to_choose(),
        None => title::advice(menu, *canvas.device),
    };
    footer(&mut canvas, advice, &[(Control::Confirm, "Go")]);
}

fn closing_page(ui: &mut Ui, caption: &Caption) {
    let mut page = ui.panel(&caption.heading).padded(Margin::symmetric(30, 40)).downward().with_gap(16.0);
    page.add(icon("prize").scaled(3.0));
    page.add(prose(&caption.words, Ink::BONE));
}

fn shelf_rows(ui: &mut Ui, menu: &Menu) {
    highlighted_list(ui, menu.entries.len(), SHELF_ROW_HEIGHT, menu.highlight, |row, place| {
        let entry = &menu.entries[place];
        let (response, mut face, ink) =
            button_face(row, row.available_size(), Mood::lit_if(place == menu.highlight));
        let mut from_the_right = face.padded(Margin { left: 5, right: 2, ..Margin::ZERO }).leftward();
        if let Some(won) = entry.stars {
            let mut plate = from_the_right.column(35.0).padded(Margin { top: 1, bottom: 3, ..Margin::ZERO });
            plate.fill(plate.max_rect(), Ink::PANEL);
            plate.middle().add(stars(won, 1.0));
        }
        if !entry.status.is_empty() {
            from_the_right.add_space(3.0);
            from_the_right.add(text(&entry.status, if place == menu.highlight { ink } else { Ink::GOLD }));
        }
        from_the_right.add_wrapped(text(&entry.label, ink));
        respond(row, &response, menu, place);
    });
}

pub(super) fn respond(ui: &Ui, response: &Response, menu: &Menu, place: usize) {
    if place != menu.highlight && ui.is_drawn_to(response) {
        ui.trigger(ListAction::Highlight(place));
    }
    if response.clicked() {
        ui.trigger(ListAction::Choose);
    }
}
