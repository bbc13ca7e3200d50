//! What is written on the board. It keeps to a size that can be read, so that a larger cell has more room.

use bevy::prelude::*;

use super::{
    numerals::{small_numeral, small_width},
    offset,
};
use crate::window::{
    art::{Art, Ink},
    camera::Lens,
    state::FrameSet,
    ui::Layout,
};

/// One pixel of a label is at most this many points.
const LARGEST_PIXEL: f32 = 1.5;
pub(super) const TAG_HEIGHT: f32 = 9.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, scale_labels.in_set(FrameSet::Animate));
}

/// Its sprites shrink against the board as the camera comes closer.
#[derive(Component, Default)]
#[require(Transform, Visibility)]
pub(super) struct BoardLabel;

fn scale_labels(
    lens: Single<&Lens>,
    layout: Res<Layout>,
    mut labels: Query<&mut Transform, With<BoardLabel>>,
) {
    let scale = ((LARGEST_PIXEL * layout.scale).round() / lens.zoom()).min(1.0);
    for mut transform in labels.iter_mut().filter(|transform| transform.scale.x != scale) {
        transform.scale = vec3(scale, scale, 1.0);
    }
}

/// A picture and a small number on a plate with an edge, so that they never run into another number.
#[derive(Clone)]
pub(super) struct Tag {
    pub picture: Option<Sprite>,
    pub text: String,
    pub ink: Ink,
    pub edge: Ink,
    pub fill: Ink,
}

impl Tag {
    pub fn new(text: impl Into<String>, ink: Ink) -> Self {
        Self { picture: None, text: text.into(), ink, edge: ink, fill: Ink::NIGHT }
    }

    /// The turns until something comes.
    pub fn countdown(art: &Art, turns: u32) -> Self {
        let picture = Some(art.sprite("hourglass", 0));
        Self { picture, edge: Ink::BRASS, ..Self::new(turns.min(99).to_string(), Ink::GLINT) }
    }

    pub fn sprites(self, art: &Art) -> impl Bundle + use<> {
        let size_of = |picture: &Sprite| picture.custom_size.or(picture.rect.map(|rect| rect.size()));
        let picture_width = self.picture.as_ref().and_then(size_of).map_or(0.0, |size| size.x);
        let text_width = if self.text.is_empty() { 0.0 } else { small_width(&self.text) };
        let inside = vec2(picture_width + text_width, TAG_HEIGHT - 2.0);
        let mut parts = vec![
            (art.block(inside + 2.0, self.edge), offset(0.0, 0.0, 0.0)),
            (art.block(inside, self.fill), offset(0.0, 0.0, 1.0)),
        ];
        parts.extend(self.picture.map(|picture| (picture, offset(-text_width / 2.0, 0.0, 2.0))));
        let number = (small_numeral(art, &self.text, self.ink), offset(picture_width / 2.0, 0.0, 0.0));
        (Visibility::Inherited, Children::spawn((parts, Spawn(number))))
    }
}
