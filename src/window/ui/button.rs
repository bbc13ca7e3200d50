//! Buttons. A button is a label and the action that it triggers.

use bevy_egui::egui::{Margin, Response, Sense, Ui, Vec2, Widget, vec2};

use super::{Containers, Kit, Painting, icon, icon::keycap_size, keycap, painting::on_whole_points, text};
use crate::window::{
    art::{Ink, font},
    input::{Control, ScreenAction},
};

const USUAL_HEIGHT: f32 = 20.0;
/// The room at each side of a label, unless the layout gives the button its width.
const PADDING: f32 = 5.0;
/// The room inside a button's edge. The lit rim along its top takes up a little.
const FACE_MARGIN: Margin = Margin { left: 1, right: 1, top: 2, bottom: 0 };
const KEY_INDENT: f32 = 3.0;
/// The height of a picture with a label below it.
const ICON_AND_LABEL: f32 = 20.0;

pub struct Button<A> {
    label: String,
    action: A,
    /// It shows the first of these that the player's device has.
    keys: Vec<Control>,
    icon: Option<&'static str>,
    mood: Mood,
    least_size: Vec2,
}

/// How a button looks, and whether it can be clicked.
#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Plain,
    Lit,
    Disabled,
}

impl Mood {
    pub fn lit_if(is_lit: bool) -> Self {
        if is_lit { Self::Lit } else { Self::Plain }
    }

    pub fn enabled_if(is_enabled: bool) -> Self {
        if is_enabled { Self::Plain } else { Self::Disabled }
    }
}

pub fn button<A: ScreenAction>(label: impl Into<String>, action: A) -> Button<A> {
    let least_size = vec2(0.0, USUAL_HEIGHT);
    Button { label: label.into(), action, keys: Vec::new(), icon: None, mood: Mood::Plain, least_size }
}

/// A button that also shows the key which does the same.
pub fn key_button<A: ScreenAction>(label: impl Into<String>, action: A) -> Button<A> {
    let controls = A::CONTROLS.iter().filter(|&&(_, own)| own == action);
    Button { keys: controls.map(|&(control, _)| control).collect(), ..button(label, action) }
}

impl<A> Button<A> {
    pub fn mood(self, mood: Mood) -> Self {
        Self { mood, ..self }
    }

    /// Puts a picture above the label.
    pub fn icon(self, name: &'static str) -> Self {
        Self { icon: Some(name), ..self }
    }

    /// It still grows wider if its label needs the room.
    pub fn at_least(self, width: f32, height: f32) -> Self {
        Self { least_size: vec2(width, height), ..self }
    }
}

impl<A: ScreenAction> Widget for Button<A> {
    fn ui(self, ui: &mut Ui) -> Response {
        let key = self.keys.into_iter().find(|&key| !ui.key_name(key).is_empty());
        let key_width = key.map_or(0.0, |key| KEY_INDENT + keycap_size(ui, key).x);
        let label_width = text(&self.label, Ink::BONE).size(ui).x;
        let wanted_width = key_width + label_width + 2.0 * PADDING - 2.0;
        let size = vec2(wanted_width, 0.0).max(self.least_size).min(vec2(ui.available_width(), f32::MAX));
        let (response, mut face, ink) = button_face(ui, size, self.mood);
        // The label matters more than the key, where there is no room for both.
        if let Some(key) = key.filter(|_| key_width + label_width <= face.available_width()) {
            face.add_space(KEY_INDENT);
            face.add(keycap(key));
        }
        let rows = if self.icon.is_some() { 1 } else { (face.available_height() / font::SIZE) as usize };
        let label = text(self.label, ink).rows(rows.max(1));
        if let Some(name) = self.icon {
            let spare = (face.available_height() - ICON_AND_LABEL).max(0.0);
            let mut stack = face.padded(Margin::symmetric(0, (spare / 2.0) as i8));
            stack.downward().add(icon(name).tinted(if self.mood == Mood::Plain { Ink::GOLD } else { ink }));
            stack.upward().add(label);
        } else {
            face.middle().add(label);
        }
        if response.clicked() && self.mood != Mood::Disabled {
            ui.trigger(self.action);
        }
        response
    }
}

/// Adds an empty button. Returns its response, a row to put its contents in, and the ink to write them with.
///
/// It never takes the keyboard's focus, since Space and Enter belong to the game.
pub fn button_face(ui: &mut Ui, size: Vec2, mood: Mood) -> (Response, Ui, Ink) {
    let response = ui.allocate_response(size.max(Vec2::splat(ui.tappable(0.0))), Sense::CLICK);
    let rect = on_whole_points(response.rect);
    let (face, rim, ink) = match mood {
        Mood::Lit => (Ink::GOLD, Ink::BONE, Ink::BARK),
        Mood::Plain if response.hovered() => (Ink::STONE, Ink::STEEL, Ink::BONE),
        Mood::Plain => (Ink::MORTAR, Ink::LIT_STONE, Ink::SILVER),
        Mood::Disabled => (Ink::PANEL, Ink::MORTAR, Ink::LIT_STONE),
    };
    ui.plate(rect, face, Ink::NIGHT);
    ui.fill(rect.shrink(1.0).with_max_y(rect.top() + 2.0), rim);
    (response, ui.inside(rect - FACE_MARGIN).rightward(), ink)
}

/// Shares all the room that is left in a row equally among the buttons.
pub fn button_row<A: ScreenAction>(row: &mut Ui, gap: f32, buttons: impl IntoIterator<Item = Button<A>>) {
    let buttons: Vec<_> = buttons.into_iter().collect();
    let width = ((row.available_width() + gap) / buttons.len() as f32).floor() - gap;

    let mut row = row.rightward().with_gap(gap);
    for button in buttons {
        row.column(width).filled().add(button.at_least(0.0, 0.0));
    }
}
