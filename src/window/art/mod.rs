//! The pictures in `assets/`, packed into one texture that sprites and panels share.

mod accents;
pub mod font;
mod ink;
pub mod lettering;
mod names;
pub mod noise;
mod picture;
pub mod sheet;

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};
pub use ink::{Ink, Rgb};
pub use names::{hazard_sprite, item_sprite, kind_ink, kind_sprite, saucer_sprite, ship_sprite};
pub use picture::Picture;

use super::platform::WindowIcon;

const ICON_SIDE: i32 = 64;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Art>().insert_resource(window_icon());
}

/// The window's icon is the Dragon, at twice its size.
fn window_icon() -> WindowIcon {
    let dragon = sheet::picture("dragon", 0);
    let margin = (ICON_SIDE / 2 - dragon.size()) / 2;
    WindowIcon(Picture::paint(IVec2::splat(ICON_SIDE), |point| dragon.at(point / 2 - margin)).into())
}

/// The atlas, and where each picture is in it. It is cheap to clone.
#[derive(Resource, Clone)]
pub struct Art {
    atlas: Handle<Image>,
    atlas_size: Vec2,
    in_egui: egui::TextureId,
    frames: Arc<HashMap<String, Vec<Rect>>>,
}

impl Art {
    /// Frames count round, so any number names one.
    pub fn frame(&self, name: &str, frame: usize) -> Rect {
        let frames = &self.frames[name];
        frames[frame % frames.len()]
    }

    pub fn sprite(&self, name: &str, frame: usize) -> Sprite {
        Sprite { image: self.atlas.clone(), rect: Some(self.frame(name, frame)), ..default() }
    }

    pub fn tinted(&self, name: &str, tint: impl Into<Color>) -> Sprite {
        Sprite { color: tint.into(), ..self.sprite(name, 0) }
    }

    /// A plain rectangle. It is cut from the atlas too, so that it is drawn in the same batch.
    pub fn block(&self, size: Vec2, colour: impl Into<Color>) -> Sprite {
        Sprite { custom_size: Some(size), ..self.tinted("block", colour) }
    }

    /// The texture and the part of it that egui needs to draw a picture.
    pub fn for_egui(&self, name: &str) -> (egui::TextureId, egui::Rect) {
        let Rect { min, max } = self.frame(name, 0);
        let corner = |point: Vec2| (point / self.atlas_size).to_array().into();
        (self.in_egui, egui::Rect::from_min_max(corner(min), corner(max)))
    }
}

impl FromWorld for Art {
    fn from_world(world: &mut World) -> Self {
        let drawn = sheet::sprites().map(|(name, frames)| (name.to_owned(), frames.to_vec()));
        let block = ("block".to_owned(), vec![Picture::paint(IVec2::splat(2), |_| Some([255; 3]))]);
        let images: Vec<(String, Image)> = (drawn.chain(lettering::composed()).chain([block]))
            .flat_map(|(name, frames)| frames.into_iter().map(move |frame| (name.clone(), frame.into())))
            .collect();

        let mut builder = TextureAtlasBuilder::default();
        builder.padding(UVec2::splat(2));
        for (_, image) in &images {
            builder.add_texture(None, image);
        }
        let (packing, _, atlas) = builder.build().expect("the art fits one texture");
        let mut frames = HashMap::<_, Vec<_>>::new();
        for ((name, _), place) in images.iter().zip(&packing.textures) {
            frames.entry(name.clone()).or_default().push(place.as_rect());
        }

        let atlas = world.add_asset(atlas);
        let in_egui =
            world.resource_mut::<EguiUserTextures>().add_image(EguiTextureHandle::Strong(atlas.clone()));
        Self { atlas, atlas_size: packing.size.as_vec2(), in_egui, frames: Arc::new(frames) }
    }
}
