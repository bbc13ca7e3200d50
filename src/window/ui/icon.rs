//! Small pictures: icons from the atlas, keys, stars and badges.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Response, Sense, Ui, Vec2, Widget, vec2};

use super::{Containers, Kit, Painting, name_landmark, painting::on_whole_points, text};
use crate::window::{art::Ink, input::Control};

const KEY_HEIGHT: f32 = 12.0;
const NARROWEST_KEY: f32 = 11.0;
/// The room at the two sides of the words on a key or a badge, together.
const PADDING: f32 = 5.0;
const STAR_PITCH: f32 = 11.0;

/// A widget that shows a picture from the atlas. It can also be painted at a point.
#[derive(Clone, Copy)]
pub struct Icon<'a> {
    name: &'a str,
    scale: f32,
    tint: Color32,
}

pub fn icon(name: &str) -> Icon<'_> {
    Icon { name, scale: 1.0, tint: Color32::WHITE }
}

impl Icon<'_> {
    pub fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Scales it to fit a room of this size, by a whole number if that makes it larger.
    pub fn fitted(self, ui: &Ui, room: Vec2) -> Self {
        let scale = (room / self.scaled(1.0).size(ui)).min_elem();
        self.scaled(if scale >= 1.0 { scale.floor() } else { scale })
    }

    pub fn tinted(self, tint: impl Into<Color32>) -> Self {
        Self { tint: tint.into(), ..self }
    }

    pub fn size(self, ui: &Ui) -> Vec2 {
        Vec2::from(ui.art().frame(self.name, 0).size().to_array()) * self.scale
    }

    /// Paints it with its `anchor` at that point, and takes no room from the layout.
    pub fn paint(self, ui: &Ui, at: Pos2, anchor: Align2) {
        let rect = on_whole_points(anchor.anchor_size(at, self.size(ui)));
        let (texture, part) = ui.art().for_egui(self.name);
        ui.painter().image(texture, rect, part, self.tint);
        // A tinted picture is often a shadow of the thing, such as an item that the explorer lacks.
        if self.tint == Color32::WHITE {
            name_landmark(ui, self.name, rect);
        }
    }
}

impl Widget for Icon<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let (rect, response) = ui.allocate_exact_size(self.size(ui), Sense::hover());
        self.paint(ui, rect.min, Align2::LEFT_TOP);
        response
    }
}

/// A widget that shows the player's key for a control, as it looks on the keyboard. With no such key it is empty.
pub fn keycap(control: Control) -> impl Widget {
    move |ui: &mut Ui| {
        let (rect, response) = ui.allocate_exact_size(keycap_size(ui, control), Sense::hover());
        if !rect.is_positive() {
            return response;
        }
        let rect = on_whole_points(rect);
        ui.fill(rect, Ink::BRASS);
        ui.fill(rect.with_max_y(rect.bottom() - 1.0), Ink::BONE);
        text(ui.key_name(control), Ink::NIGHT).paint(ui, rect.center_top(), Align2::CENTER_TOP);
        response
    }
}

pub fn keycap_size(ui: &Ui, control: Control) -> Vec2 {
    match ui.key_name(control) {
        name if name.is_empty() => Vec2::ZERO,
        name => vec2((text(name, Ink::NIGHT).size(ui).x + PADDING).max(NARROWEST_KEY), KEY_HEIGHT),
    }
}

/// A widget that shows three stars, of which this many are won.
pub fn stars(won: usize, scale: f32) -> impl Widget {
    move |ui: &mut Ui| {
        let (rect, response) = ui.allocate_exact_size(vec2(3.0, 1.0) * STAR_PITCH * scale, Sense::hover());
        let mut row = ui.inside(rect).rightward();
        for nth in 0..3 {
            let star = icon(if nth < won { "prize" } else { "prize_unwon" }).scaled(scale);
            row.column(STAR_PITCH * scale).middle().add(star);
        }
        response
    }
}

/// Paints how many there are of something, in the bottom right corner of its picture.
pub fn badge(ui: &Ui, picture: Rect, count: usize) {
    let count = text(format!("×{count}"), Ink::BARK);
    let rect =
        Align2::RIGHT_BOTTOM.align_size_within_rect(vec2(count.size(ui).x + PADDING, KEY_HEIGHT), picture);
    ui.plate(rect, Ink::GOLD, Ink::NIGHT);
    count.paint(ui, rect.center(), Align2::CENTER_CENTER);
}
