//! Accented letters, put together from a drawn letter and the marks of `assets/lettering/accents.txt`.

use std::collections::BTreeMap;

use bevy::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::{Picture, font::ABOVE_BASELINE, sheet};

/// The rows that are added above every letter, which hold up to two accents.
pub(super) const HEADROOM: i32 = 5;
/// The first row below the baseline, in a letter that has its headroom.
const BASELINE: i32 = HEADROOM + ABOVE_BASELINE;

#[derive(Clone, Copy, PartialEq)]
enum AccentPlace {
    Above,
    Below,
    /// At the letter's top right, which makes it wider.
    Beside,
}

/// Each combining mark, with its stand-in on the sheet.
const MARKS: [(char, char, AccentPlace); 17] = [
    ('\u{300}', '`', AccentPlace::Above),
    ('\u{301}', '´', AccentPlace::Above),
    ('\u{302}', '^', AccentPlace::Above),
    ('\u{303}', '~', AccentPlace::Above),
    ('\u{304}', '¯', AccentPlace::Above),
    ('\u{306}', '˘', AccentPlace::Above),
    ('\u{307}', '˙', AccentPlace::Above),
    ('\u{308}', '¨', AccentPlace::Above),
    ('\u{309}', '?', AccentPlace::Above),
    ('\u{30a}', '˚', AccentPlace::Above),
    ('\u{30b}', '˝', AccentPlace::Above),
    ('\u{30c}', 'ˇ', AccentPlace::Above),
    ('\u{31b}', '’', AccentPlace::Beside),
    ('\u{323}', '.', AccentPlace::Below),
    ('\u{326}', ',', AccentPlace::Below),
    ('\u{327}', '¸', AccentPlace::Below),
    ('\u{328}', '˛', AccentPlace::Below),
];

/// Every drawn letter with its headroom, and each Latin or Cyrillic letter that can be made from them.
pub(super) fn with_accented(drawn: &BTreeMap<char, Picture>) -> BTreeMap<char, Picture> {
    let raise = |picture: &Picture| {
        let shift = IVec2::Y * HEADROOM;
        Picture::paint(picture.size() + shift, |point| picture.at(point - shift))
    };
    let mut letters: BTreeMap<_, _> =
        drawn.iter().map(|(&letter, picture)| (letter, raise(picture))).collect();
    let marks = sheet::letters(include_str!("../../../assets/lettering/accents.txt"));
    for letter in ('\u{c0}'..='\u{24f}').chain('\u{400}'..='\u{4ff}').chain('\u{1e00}'..='\u{1eff}') {
        if let Some(picture) = compose(letter, &letters, &marks) {
            letters.insert(letter, picture);
        }
    }
    letters
}

/// Returns nothing if the letter has no accent, or if a part of it is not drawn.
fn compose(
    letter: char,
    letters: &BTreeMap<char, Picture>,
    marks: &BTreeMap<char, Picture>,
) -> Option<Picture> {
    let mut parts = std::iter::once(letter).nfd();
    let base = parts.next().filter(|&base| base != letter)?;
    let mark_for = |combining: char| match (base, combining) {
        // On a tall letter, Czech and Slovak write the caron as an apostrophe.
        ('d' | 'l' | 't' | 'L', '\u{30c}') => Some(('’', AccentPlace::Beside)),
        // Latvian puts it above the g, whose tail is in the way.
        ('g', '\u{327}') => Some(('´', AccentPlace::Above)),
        _ => {
            MARKS.iter().find(|&&(mark, ..)| mark == combining).map(|&(_, stand_in, place)| (stand_in, place))
        }
    };
    let accents: Vec<_> = parts.map(mark_for).collect::<Option<_>>()?;
    let is_capped = accents.iter().any(|&(_, place)| place == AccentPlace::Above);
    let picture = match base {
        'i' | 'і' if is_capped => letters.get(&'ı')?.clone(),
        'j' if is_capped => letters.get(&'ȷ')?.clone(),
        _ if is_capped => shortened(letters.get(&base)?),
        _ => letters.get(&base)?.clone(),
    };
    Some(accents.into_iter().fold(picture, |picture, (mark, place)| accented(&picture, &marks[&mark], place)))
}

/// A tall letter without one of its rows that repeats, so that an accent fits within the line.
fn shortened(letter: &Picture) -> Picture {
    let repeats = |&y: &i32| {
        (0..letter.size().x).all(|x| letter.at(IVec2::new(x, y)) == letter.at(IVec2::new(x, y + 1)))
    };
    let dropped = (HEADROOM..BASELINE - 1).find(repeats).filter(|_| top_row(letter) == HEADROOM);
    let moves_down = |point: IVec2| dropped.is_some_and(|row| point.y <= row);
    Picture::paint(letter.size(), |point| letter.at(point - IVec2::Y * i32::from(moves_down(point))))
}

fn top_row(letter: &Picture) -> i32 {
    let is_inked = |&y: &i32| (0..letter.size().x).any(|x| letter.at(IVec2::new(x, y)).is_some());
    (0..BASELINE).find(is_inked).unwrap_or(BASELINE)
}

fn accented(letter: &Picture, mark: &Picture, place: AccentPlace) -> Picture {
    let (own, added) = (letter.size().x, mark.size().x);
    let width = if place == AccentPlace::Beside { own + added } else { own.max(added) };
    let centred = |part: i32| (width - part + 1) / 2;
    let (letter_left, mark_corner) = match place {
        // A mark of two rows leaves one clear above the letter.
        AccentPlace::Above => (centred(own), IVec2::new(centred(added), top_row(letter) - 3)),
        AccentPlace::Below => (centred(own), IVec2::new(centred(added), BASELINE)),
        AccentPlace::Beside => (0, IVec2::new(own, top_row(letter) - 1)),
    };
    Picture::paint(letter.size().with_x(width), |point| {
        letter.at(point - IVec2::X * letter_left).or(mark.at(point - mark_corner))
    })
}
