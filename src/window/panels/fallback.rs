//! Borrowing the system's fonts for letters that the game's own lack, once such a letter is on screen.

use std::{collections::BTreeSet, sync::LazyLock};

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiFullOutput, EguiPostUpdateSet,
    egui::{
        FontData, FontFamily, FontId, Shape,
        epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    },
};
use write_fonts::read::{FontRef, TableProvider};

use crate::window::{
    art::font,
    errand::{Alarm, Errand},
};

/// Each is held in memory, and one for Chinese may take 20 MB.
const MOST_FONTS: usize = 16;

/// Listing them takes a moment, so it waits until one is wanted.
static SYSTEM_FONTS: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    fonts
});

pub(super) fn plugin(app: &mut App) {
    let between_egui_steps = (note_letters, borrow_fonts)
        .chain()
        .after(EguiPostUpdateSet::EndPass)
        .before(EguiPostUpdateSet::ProcessOutput);
    app.init_resource::<Fallback>().add_systems(PostUpdate, between_egui_steps);
}

#[derive(Resource, Default)]
struct Fallback {
    /// Every letter beyond ASCII that has been on screen. A font is sought only once for each.
    met: BTreeSet<char>,
    /// Those that have not been looked up yet.
    fresh: Vec<char>,
    search: Option<Errand<Vec<(String, FontData)>>>,
    borrowed: usize,
}

fn note_letters(output: Single<&EguiFullOutput>, mut fallback: ResMut<Fallback>) {
    for clipped in output.0.iter().flat_map(|output| &output.shapes) {
        let Shape::Text(text) = &clipped.shape else { continue };
        for letter in text.galley.text().chars().filter(|letter| !letter.is_ascii()) {
            if fallback.met.insert(letter) {
                fallback.fresh.push(letter);
            }
        }
    }
}

fn borrow_fonts(mut context: Single<&mut EguiContext>, alarm: Res<Alarm>, mut fallback: ResMut<Fallback>) {
    let context = context.get_mut();
    if let Some(search) = &fallback.search {
        let Some(found) = search.take() else { return };
        fallback.search = None;
        for (name, data) in found {
            debug!("borrowed the font {name}");
            let last_resort = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
            let families = [FontFamily::Proportional, FontFamily::Monospace].map(last_resort);
            context.add_font(FontInsert::new(&name, data, families.into()));
            fallback.borrowed += 1;
        }
        // egui takes the fonts up in the next frame, and only then can tell which letters it still lacks.
        return;
    }
    let font = FontId::proportional(font::SIZE);
    let mut lacking = std::mem::take(&mut fallback.fresh);
    lacking.retain(|&letter| !context.fonts_mut(|fonts| fonts.has_glyph(&font, letter)));
    if !lacking.is_empty() {
        let most = MOST_FONTS - fallback.borrowed;
        fallback.search = Some(alarm.send(move |_, found| found(fonts_for(lacking, most))));
    }
}

/// Up to `most` of the system's fonts, with their names, that draw as many of the letters as can be.
fn fonts_for(mut letters: Vec<char>, most: usize) -> Vec<(String, FontData)> {
    let mut faces: Vec<_> = SYSTEM_FONTS.faces().collect();
    // Upright, of the usual weight and without serifs is nearest to the game's own lettering.
    faces.sort_by_key(|face| {
        let is_sans = face.post_script_name.contains("Sans");
        let name = &face.post_script_name;
        (face.style != fontdb::Style::Normal, face.weight.0.abs_diff(400), !is_sans, name.len(), name.clone())
    });
    let borrow_if_of_use = |face: &fontdb::FaceInfo| {
        let data = SYSTEM_FONTS.with_face_data(face.id, |bytes, index| {
            let font = FontRef::from_index(bytes, index).ok()?;
            // egui draws only outlines, which the fonts of coloured emoji may lack.
            let has_outlines = font.glyf().is_ok() || font.cff().is_ok() || font.cff2().is_ok();
            let map = font.cmap().ok().filter(|_| has_outlines)?;
            let wanted = letters.len();
            letters.retain(|&letter| map.map_codepoint(letter).is_none_or(|glyph| glyph.to_u32() == 0));
            (letters.len() < wanted).then(|| FontData { index, ..FontData::from_owned(bytes.into()) })
        });
        Some((face.post_script_name.clone(), data??))
    };
    faces.into_iter().filter_map(borrow_if_of_use).take(most).collect()
}
