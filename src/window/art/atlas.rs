//! Many pictures in one texture.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};

use super::Picture;

pub(super) struct Atlas {
    pub image: Handle<Image>,
    pub size: Vec2,
    pub in_egui: egui::TextureId,
    /// Where each picture's frames lie in the texture.
    pub frames: HashMap<String, Arc<[Rect]>>,
}

impl Atlas {
    /// Packs named pictures. Of two with one name, the later is kept.
    pub fn pack(pictures: impl Iterator<Item = (String, Vec<Picture>)>, world: &mut World) -> Self {
        let images: Vec<(String, Vec<Image>)> =
            pictures.map(|(name, frames)| (name, frames.into_iter().map(Image::from).collect())).collect();
        let mut builder = TextureAtlasBuilder::default();
        builder.padding(UVec2::splat(2)).max_size(UVec2::splat(4096));
        for image in images.iter().flat_map(|(_, frames)| frames) {
            builder.add_texture(None, image);
        }
        let (packing, _, texture) =
            builder.build().expect("the limits on pieces keep their art within one texture");
        let mut places = packing.textures.iter().map(URect::as_rect);
        let frames =
            images.iter().map(|(name, frames)| (name.clone(), places.by_ref().take(frames.len()).collect()));
        let frames = frames.collect();

        let image = world.add_asset(texture);
        let in_egui =
            world.resource_mut::<EguiUserTextures>().add_image(EguiTextureHandle::Strong(image.clone()));
        Self { image, size: packing.size.as_vec2(), in_egui, frames }
    }
}
