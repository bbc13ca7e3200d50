//! `assets/lettering/body.txt` as a TrueType font, one square a pixel, so that egui can lay it out
//! and fall back on other fonts for other scripts.

use std::collections::BTreeMap;

use bevy::prelude::*;
use write_fonts::{
    FontBuilder,
    read::tables::glyf::CurvePoint,
    tables::{
        cmap::Cmap,
        glyf::{Contour, GlyfLocaBuilder, SimpleGlyph},
        head::Head,
        hhea::Hhea,
        hmtx::{Hmtx, LongMetric},
        maxp::Maxp,
    },
    types::GlyphId,
};

use super::{
    Picture,
    accents::{HEADROOM, with_accented},
    sheet,
};

/// The size at which one of its pixels is one point, which is also the height of a line.
pub const SIZE: f32 = 11.0;
pub(super) const ABOVE_BASELINE: i32 = 7;
const UNITS_A_PIXEL: i16 = 64;
/// Letters that are not drawn, most of them Cyrillic, because they look like others.
const LOOK_ALIKES: &str = "АВЕКМНОРСТХІЈЅаеорсухіјѕћÐĸ";
/// The drawn letter that each of [`LOOK_ALIKES`] looks like.
const STAND_INS: &str = "ABEKMHOPCTXIJSaeopcyxijsħĐк";

/// The letters without accents.
pub(super) fn letters() -> BTreeMap<char, Picture> {
    let mut letters = sheet::letters(include_str!("../../../assets/lettering/body.txt"));
    for (letter, drawn) in LOOK_ALIKES.chars().zip(STAND_INS.chars()) {
        letters.insert(letter, letters[&drawn].clone());
    }
    letters
}

pub fn true_type() -> Result<Vec<u8>> {
    let space = Picture::paint(IVec2::new(2, 1), |_| None);
    let letters = with_accented(&letters());
    // A font's first glyph is the one for a character that it lacks.
    let pictures = [&letters[&'?'], &space].into_iter().chain(letters.values());
    let characters = [' '].into_iter().chain(letters.keys().copied());

    let mut outlines = GlyfLocaBuilder::new();
    let mut metrics = Vec::new();
    for picture in pictures {
        let glyph = trace(picture);
        metrics.push(LongMetric::new((picture.size().x as u16 + 1) * UNITS_A_PIXEL as u16, glyph.bbox.x_min));
        outlines.add_glyph(&glyph)?;
    }
    let (glyphs, locations, format) = outlines.build();
    let count = metrics.len() as u16;
    let em = SIZE as i16 * UNITS_A_PIXEL;
    let ascent = (ABOVE_BASELINE as i16 + 2) * UNITS_A_PIXEL;
    let line = Hhea {
        ascender: ascent.into(),
        descender: (ascent - em).into(),
        number_of_h_metrics: count,
        ..default()
    };
    Ok(FontBuilder::new()
        .add_table(&Head { units_per_em: em as u16, index_to_loc_format: format as i16, ..default() })?
        .add_table(&line)?
        .add_table(&Maxp::new(count))?
        .add_table(&Hmtx::new(metrics, Vec::new()))?
        .add_table(&Cmap::from_mappings(characters.zip((1..).map(GlyphId::new)))?)?
        .add_table(&glyphs)?
        .add_table(&locations)?
        .build())
}

fn trace(picture: &Picture) -> SimpleGlyph {
    let size = picture.size();
    let inked = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
    let square = |pixel: IVec2| -> Contour {
        let corner = |offset| {
            let IVec2 { x, y } = pixel + offset;
            CurvePoint::on_curve(
                x as i16 * UNITS_A_PIXEL,
                (HEADROOM + ABOVE_BASELINE - y) as i16 * UNITS_A_PIXEL,
            )
        };
        [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(corner).to_vec().into()
    };
    let contours = inked.filter(|&pixel| picture.at(pixel).is_some()).map(square).collect();
    let mut glyph = SimpleGlyph { contours, ..default() };
    glyph.recompute_bounding_box();
    glyph
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ascii_accented_latin_and_cyrillic_are_all_in_the_font() {
        let letters = with_accented(&letters());
        let latin = ('!'..='~').chain('À'..='ſ').chain('Ạ'..='ỹ').chain("ȘșȚțƠơƯư".chars());
        let wanted = latin.filter(|&letter| letter != '÷').chain('Ѐ'..='џ').chain("Ґґ".chars());
        assert_eq!(wanted.filter(|letter| !letters.contains_key(letter)).collect::<String>(), "");
    }

    #[test]
    fn each_accent_makes_a_different_letter() {
        let letters = with_accented(&letters());
        let looks: std::collections::HashSet<_> =
            "aàáâãäåāăąạảAÀÁÂÃÄÅĀĂĄ".chars().map(|letter| format!("{:?}", letters[&letter])).collect();
        assert_eq!(looks.len(), 22);
    }
}
