//! Borrowing the system's fonts for letters that the game's own lack, once such a letter is on screen.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiFullOutput, EguiPostUpdateSet,
    egui::{
        FontFamily, FontId, Shape,
        epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    },
};

use crate::window::{
    art::font,
    platform::{BackgroundTask, NamedFont, SystemFonts, Waker},
};

/// Each font is held in memory, and one for Chinese may take 20 MB.
const MOST_FONTS: usize = 16;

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
    /// The letters that have not been looked up yet.
    fresh: Vec<char>,
    search: Option<BackgroundTask<Vec<NamedFont>>>,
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

fn borrow_fonts(
    mut context: Single<&mut EguiContext>,
    waker: Res<Waker>,
    system_fonts: If<Res<SystemFonts>>,
    mut fallback: ResMut<Fallback>,
) {
    let context = context.get_mut();
    if let Some(search) = &fallback.search {
        let Some(found) = search.take_result() else { return };
        fallback.search = None;
        for NamedFont { name, data } in found {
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
        let find = system_fonts.find;
        fallback.search = Some(BackgroundTask::spawn(&waker, move |_| find(lacking, most)));
    }
}
