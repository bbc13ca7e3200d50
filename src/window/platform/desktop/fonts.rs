//! Finding fonts on this machine for letters that the game's own lack.

use std::sync::LazyLock;

use bevy::prelude::*;
use bevy_egui::egui::FontData;
use write_fonts::read::{FontRef, TableProvider};

use crate::window::platform::{NamedFont, SystemFonts};

/// Listing the fonts takes a moment, so it waits until one is wanted.
static INSTALLED: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    fonts
});

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(SystemFonts { find: fonts_for });
}

fn fonts_for(mut letters: Vec<char>, most: usize) -> Vec<NamedFont> {
    let mut faces: Vec<_> = INSTALLED.faces().collect();
    // A face that is upright, of the usual weight and without serifs is nearest to the game's own lettering.
    faces.sort_by_key(|face| {
        let name = &face.post_script_name;
        let is_sans = name.contains("Sans");
        (face.style != fontdb::Style::Normal, face.weight.0.abs_diff(400), !is_sans, name.len(), name.clone())
    });
    let load_if_of_use = |face: &fontdb::FaceInfo| {
        let data = INSTALLED.with_face_data(face.id, |bytes, index| {
            let font = FontRef::from_index(bytes, index).ok()?;
            // egui draws only outlines, which the fonts of coloured emoji may lack.
            let has_outlines = font.glyf().is_ok() || font.cff().is_ok() || font.cff2().is_ok();
            let map = font.cmap().ok().filter(|_| has_outlines)?;
            let lacking_before = letters.len();
            letters.retain(|&letter| map.map_codepoint(letter).is_none_or(|glyph| glyph.to_u32() == 0));
            (letters.len() < lacking_before).then(|| FontData { index, ..FontData::from_owned(bytes.into()) })
        });
        Some(NamedFont { name: face.post_script_name.clone(), data: data.flatten()? })
    };
    faces.into_iter().filter_map(load_if_of_use).take(most).collect()
}
