//! Where a panel's system gets its `Ui`.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContext,
    egui::{Id, LayerId, Rect, Sense, Ui, UiBuilder},
};

use super::{Layout, Painting, PointedText};
use crate::window::input::{Control, InputDevice, KeyLabels, Keymap};

#[derive(SystemParam)]
pub struct Canvas<'w, 's> {
    context: Single<'w, 's, &'static mut EguiContext>,
    pub layout: Res<'w, Layout>,
    pub device: Res<'w, InputDevice>,
    keymap: Res<'w, Keymap>,
    labels: Res<'w, KeyLabels>,
}

impl Canvas<'_, '_> {
    /// A `Ui` over part of the window, which lays widgets out from the top down. The name must be unique.
    pub fn region(&mut self, name: &'static str, rect: Rect) -> Ui {
        let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(rect);
        let mut ui = Ui::new(self.context.get_mut().clone(), Id::new(name), builder);
        // A frame may stand a little proud of its region, and the window may be a point wider than its
        // layout.
        ui.set_clip_rect(self.layout.window.expand(2.0));
        ui
    }

    /// What is printed on the player's key for this control. It is empty if their device has none.
    pub fn key_name(&self, control: Control) -> String {
        self.device.key_name(control, &self.keymap, &self.labels)
    }

    /// Begins a sentence that tells the player to use a control: by its key, or else by its button's label.
    pub fn press(&self, control: Control, label: &str) -> String {
        match self.key_name(control) {
            key if key.is_empty() => format!("{} {label}", self.device.click()),
            key => format!("Press {key}"),
        }
    }

    /// Returns the frontmost text under the pointer, among all that has been drawn since this was last called.
    pub fn take_pointed_text(&mut self) -> Option<PointedText> {
        PointedText::take(self.context.get_mut())
    }

    /// A `Ui` over the whole window, which dims all that was drawn before and keeps clicks from it.
    pub fn modal(&mut self, name: &'static str, darkness: f32) -> Ui {
        self.take_pointed_text();
        let ui = self.region(name, self.layout.window);
        ui.dim(ui.clip_rect(), darkness);
        ui.interact(ui.clip_rect(), ui.id().with("shield"), Sense::CLICK | Sense::DRAG);
        ui
    }
}
