//! The pictures in `assets/`, and those of a level's pieces, packed into textures that sprites and panels
//! share.

mod accents;
mod atlas;
pub mod font;
mod ink;
pub mod lettering;
mod names;
pub mod noise;
mod picture;
pub mod sheet;

use std::sync::Arc;

use atlas::Atlas;
use bevy::prelude::*;
use bevy_egui::{EguiUserTextures, egui};
pub use ink::{Ink, Rgb};
pub use names::{
    cover_sprite, hazard_sprite, item_sprite, kind_sprite, piece_sprite, relic_sprite, saucer_sprite,
    ship_sprite, turned_sprite,
};
pub use picture::Picture;

use super::platform::WindowIcon;
use crate::{level_file::built_in_pieces, pieces::Catalogue};

const ICON_SIDE: i32 = 64;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Art>().insert_resource(window_icon());
}

/// The window's icon is the Dragon, at twice its size.
fn window_icon() -> WindowIcon {
    let dragon = sheet::picture("dragon_portrait", 0);
    let margin = (ICON_SIDE / 2 - dragon.size()) / 2;
    WindowIcon(Picture::paint(IVec2::splat(ICON_SIDE), |point| dragon.at(point / 2 - margin)).into())
}

/// Every picture, by name. It is cheap to clone.
#[derive(Resource, Clone)]
pub struct Art {
    sheets: Arc<Atlas>,
    /// This holds the pictures of the pieces in `catalogue`.
    pieces: Arc<Atlas>,
    catalogue: Arc<Catalogue>,
}

impl Art {
    /// Makes the pictures of these pieces the ones that can be drawn.
    pub fn load_pieces(world: &mut World, catalogue: &Arc<Catalogue>) {
        if world.resource::<Self>().catalogue != *catalogue {
            let pieces = Arc::new(Atlas::pack(names::pictures_of(catalogue), world));
            let mut art = world.resource_mut::<Self>();
            art.catalogue = catalogue.clone();
            let old = std::mem::replace(&mut art.pieces, pieces);
            world.resource_mut::<EguiUserTextures>().remove_image(&old.image);
        }
    }

    /// A piece of a level that is not on the stage has no picture, and is drawn as a cross.
    fn find(&self, name: &str) -> (&Atlas, &Arc<[Rect]>) {
        let found = [&self.sheets, &self.pieces]
            .into_iter()
            .find_map(|atlas| Some((&**atlas, atlas.frames.get(name)?)));
        found.unwrap_or_else(|| (&self.sheets, &self.sheets.frames["cross"]))
    }

    pub fn frames(&self, name: &str) -> Arc<[Rect]> {
        self.find(name).1.clone()
    }

    /// Frames count round, so any number names one.
    pub fn frame(&self, name: &str, frame: usize) -> Rect {
        let (_, frames) = self.find(name);
        frames[frame % frames.len()]
    }

    pub fn sprite(&self, name: &str, frame: usize) -> Sprite {
        let (atlas, frames) = self.find(name);
        Sprite { image: atlas.image.clone(), rect: Some(frames[frame % frames.len()]), ..default() }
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
        let (atlas, frames) = self.find(name);
        let corner = |point: Vec2| (point / atlas.size).to_array().into();
        (atlas.in_egui, egui::Rect::from_min_max(corner(frames[0].min), corner(frames[0].max)))
    }
}

impl FromWorld for Art {
    fn from_world(world: &mut World) -> Self {
        let drawn = sheet::sprites().map(|(name, frames)| (name.to_owned(), frames.to_vec()));
        let block = ("block".to_owned(), vec![Picture::paint(IVec2::splat(2), |_| Some([255; 3]))]);
        let catalogue = built_in_pieces().clone();
        Self {
            sheets: Arc::new(Atlas::pack(drawn.chain(lettering::composed()).chain([block]), world)),
            pieces: Arc::new(Atlas::pack(names::pictures_of(&catalogue), world)),
            catalogue,
        }
    }
}
