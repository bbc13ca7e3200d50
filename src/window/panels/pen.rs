//! The strokes that every panel is drawn with. All keep to whole points, so the art stays crisp.

use std::{hash::Hash, sync::Arc};

use bevy::{
    ecs::system::SystemParam,
    prelude::{Commands, Res, Single, State},
};
use bevy_egui::{
    EguiContext,
    egui::{
        Align2, Color32, Galley, Id, LayerId, Pos2, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind,
        Ui, UiBuilder, Vec2, text::LayoutJob, vec2,
    },
};

use super::prose;
use crate::grid::Area;
use crate::window::{
    art::{Art, Ink},
    intent::Intent,
    key_labels::KeyLabels,
    keys::Keymap,
    layout::Layout,
    screen::Screen,
    stage::Lens,
};

#[derive(SystemParam)]
pub struct Easel<'w, 's> {
    context: Single<'w, 's, &'static mut EguiContext>,
    art: Res<'w, Art>,
    pub layout: Res<'w, Layout>,
    keymap: Res<'w, Keymap>,
    labels: Res<'w, KeyLabels>,
    screen: Res<'w, State<Screen>>,
    commands: Commands<'w, 's>,
}

impl Easel<'_, '_> {
    pub fn pen(&mut self, name: &'static str) -> Pen<'_> {
        let builder =
            UiBuilder::new().layer_id(LayerId::background()).max_rect(self.layout.window.expand(2.0));
        let ui = Ui::new(self.context.get_mut().clone(), Id::new(name), builder);
        Pen {
            ui,
            art: &self.art,
            layout: &self.layout,
            keys: (&self.keymap, **self.screen),
            labels: &self.labels,
            commands: self.commands.reborrow(),
        }
    }
}

pub struct Pen<'a> {
    pub(super) ui: Ui,
    keys: (&'a Keymap, Screen),
    pub(super) labels: &'a KeyLabels,
    art: &'a Art,
    layout: &'a Layout,
    commands: Commands<'a, 'a>,
}

/// How a button looks.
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

impl Pen<'_> {
    pub fn window(&self) -> Rect {
        self.layout.window
    }

    pub fn mean(&mut self, intent: Intent) {
        self.commands.trigger(intent);
    }

    pub fn fill(&self, rect: Rect, colour: impl Into<Color32>) {
        self.ui.painter().rect_filled(rect, 0, colour);
    }

    pub fn plate(&self, rect: Rect, fill: Ink, edge: Ink) {
        self.ui.painter().rect(rect, 0, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    }

    pub fn outline(&self, rect: Rect, width: f32, colour: impl Into<Color32>) {
        self.ui.painter().rect_stroke(rect, 0, Stroke::new(width, colour), StrokeKind::Inside);
    }

    /// From now on it draws only there.
    pub fn clip(&mut self, rect: Rect) {
        self.ui.set_clip_rect(rect);
    }

    /// A wooden frame with gilt corners.
    pub fn frame(&self, rect: Rect) {
        self.plate(rect.expand(1.0), Ink::NIGHT, Ink::NIGHT);
        self.plate(rect, Ink::PANEL, Ink::WOOD);
        self.plate(rect.shrink(1.0), Ink::PANEL, Ink::BARK);
        for corner in [Align2::LEFT_TOP, Align2::RIGHT_TOP, Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM] {
            for arm in [vec2(5.0, 1.0), vec2(1.0, 5.0), vec2(2.0, 2.0)] {
                self.fill(corner.align_size_within_rect(arm, rect), Ink::GOLD);
            }
        }
    }

    /// A frame with its title on a ribbon. Returns the room inside.
    pub fn panel(&self, slot: Rect, title: &str) -> Rect {
        let rect = slot.shrink(4.0).with_min_y(slot.top() + 9.0);
        self.frame(rect);
        let title = self.lay_out(prose::plain(title, Ink::BONE));
        let ribbon = Rect::from_min_size(rect.min + vec2(11.0, -6.0), vec2(title.size().x + 11.0, 13.0));
        self.plate(ribbon, Ink::BLOOD, Ink::BRASS);
        self.put(ribbon.min + vec2(6.0, 1.0), Align2::LEFT_TOP, title);
        rect.shrink(5.0).with_min_y(rect.top() + 9.0).with_max_y(rect.bottom() - 3.0)
    }

    pub fn size_of(&self, picture: &str) -> Vec2 {
        self.art.frame(picture, 0).size().to_array().into()
    }

    pub fn picture(&self, name: &str, at: Pos2, anchor: Align2, scale: f32) -> Rect {
        self.tinted(name, at, anchor, scale, Color32::WHITE)
    }

    pub fn tinted(&self, name: &str, at: Pos2, anchor: Align2, scale: f32, tint: impl Into<Color32>) -> Rect {
        let (texture, part) = self.art.for_egui(name);
        let rect = place(at, anchor, self.size_of(name) * scale);
        self.ui.painter().image(texture, rect, part, tint.into());
        rect
    }

    pub fn lay_out(&self, job: LayoutJob) -> Arc<Galley> {
        self.ui.painter().layout_job(job)
    }

    pub fn put(&self, at: Pos2, anchor: Align2, text: Arc<Galley>) -> Rect {
        let rect = place(at, anchor, text.size());
        self.ui.painter().galley(rect.min - text.rect.min.to_vec2().round(), text, Color32::WHITE);
        rect
    }

    pub fn write(&self, at: Pos2, anchor: Align2, job: LayoutJob) -> Rect {
        self.put(at, anchor, self.lay_out(job))
    }

    pub fn text(&self, at: Pos2, anchor: Align2, text: &str, ink: Ink) -> Rect {
        self.write(at, anchor, prose::plain(text, ink))
    }

    /// The key for an intent, as it looks on the keyboard.
    pub fn key(&self, at: Pos2, anchor: Align2, intent: Intent) -> Rect {
        self.keycap(at, anchor, &self.cap(intent))
    }

    pub fn cap(&self, intent: Intent) -> String {
        self.keys.0.cap(self.keys.1, intent, self.labels)
    }

    pub fn keycap(&self, at: Pos2, anchor: Align2, cap: &str) -> Rect {
        let cap = self.lay_out(prose::plain(cap, Ink::NIGHT));
        let rect = place(at, anchor, vec2((cap.size().x + 5.0).max(11.0), 12.0));
        self.fill(rect, Ink::BRASS);
        self.fill(rect.with_max_y(rect.bottom() - 1.0), Ink::BONE);
        self.put(rect.center_top() + vec2(0.5, 0.0), Align2::CENTER_TOP, cap);
        rect
    }

    /// How many there are of something, in its corner.
    pub fn badge(&self, bottom_left: Pos2, count: usize) {
        let count = self.lay_out(prose::plain(&format!("×{count}"), Ink::BARK));
        let badge = place(bottom_left, Align2::LEFT_BOTTOM, vec2(count.size().x + 5.0, 12.0));
        self.plate(badge, Ink::GOLD, Ink::NIGHT);
        self.put(badge.center(), Align2::CENTER_CENTER, count);
    }

    /// Never takes the keyboard's focus, since Space and Enter belong to the game.
    pub fn sense(&self, rect: Rect, name: impl Hash + std::fmt::Debug) -> Response {
        self.ui.interact(rect, self.ui.id().with(name), Sense::CLICK)
    }

    /// Whether the pointer has just moved onto or within it. A resting pointer must not fight the keys.
    pub fn is_pointed_at(&self, response: &Response) -> bool {
        response.hovered() && self.ui.input(|input| input.pointer.delta() != Vec2::ZERO)
    }

    /// An empty button, and the ink to write on it with.
    pub fn button(&self, rect: Rect, name: impl Hash + std::fmt::Debug, mood: Mood) -> (Response, Ink) {
        let response = self.sense(rect, name);
        let (face, rim, ink) = match mood {
            Mood::Lit => (Ink::GOLD, Ink::BONE, Ink::BARK),
            Mood::Plain if response.hovered() => (Ink::STONE, Ink::STEEL, Ink::BONE),
            Mood::Plain => (Ink::MORTAR, Ink::LIT_STONE, Ink::SILVER),
            Mood::Disabled => (Ink::PANEL, Ink::MORTAR, Ink::LIT_STONE),
        };
        self.plate(rect, face, Ink::NIGHT);
        self.fill(rect.shrink(1.0).with_max_y(rect.top() + 2.0), rim);
        (response, ink)
    }

    /// A wide button that names its key, and means the same.
    pub fn offer(&mut self, rect: Rect, label: &str, intent: Intent, mood: Mood) {
        let (response, ink) = self.button(rect, label, mood);
        let key = self.key(rect.left_center() + vec2(4.0, 1.0), Align2::LEFT_CENTER, intent);
        self.text(rect.with_min_x(key.right()).center() + vec2(0.0, 1.0), Align2::CENTER_CENTER, label, ink);
        if response.clicked() && mood != Mood::Disabled {
            self.mean(intent);
        }
    }

    /// Rows of one height, of which only those in view are drawn. Returns how far they are scrolled.
    pub fn rows(
        &mut self,
        rect: Rect,
        area: ScrollArea,
        rows: (usize, f32),
        mut draw: impl FnMut(&mut Pen, usize, Rect),
    ) -> f32 {
        let (count, height) = rows;
        let mut inner = self.ui.new_child(UiBuilder::new().max_rect(rect));
        area.auto_shrink(false)
            .min_scrolled_height(0.0)
            .show_rows(&mut inner, height, count, |ui, visible| {
                let places: Vec<_> = visible
                    .map(|row| (row, ui.allocate_space(vec2(ui.available_width(), height)).1))
                    .collect();
                let mut pen =
                    Pen { ui: ui.new_child(UiBuilder::new()), commands: self.commands.reborrow(), ..*self };
                for (row, rect) in places {
                    draw(&mut pen, row, place(rect.min, Align2::LEFT_TOP, rect.size()));
                }
            })
            .state
            .offset
            .y
    }
}

impl Layout {
    /// Where some cells are on the screen, in points.
    pub fn rect_of(&self, lens: &Lens, area: Area) -> Rect {
        let (min, max) = (lens.rect_of(area.min).min, lens.rect_of(area.max).max);
        Rect::from_min_max(min.to_array().into(), max.to_array().into()) / self.scale
    }
}

fn place(at: Pos2, anchor: Align2, size: Vec2) -> Rect {
    Rect::from_min_size(anchor.anchor_size(at, size).min.round(), size.round())
}
