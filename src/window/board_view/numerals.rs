//! Numbers on the board. Each is a bundle of children: its digits in a row, centred on their parent.

use bevy::prelude::*;

use super::offset;
use crate::window::art::{Art, Ink};

pub(super) fn numeral(art: &Art, number: i32, ink: Ink) -> impl Bundle + use<> {
    in_a_row(number.to_string().chars().map(|digit| art.tinted(&digit.to_string(), ink)).collect())
}

/// A few digits that fit in the corner of a cell. `-`, `!`, `k`, `♥`, `☠` and `✓` can be written too.
pub(super) fn small_numeral(art: &Art, text: &str, ink: Ink) -> impl Bundle + use<> {
    in_a_row(text.chars().map(|digit| art.tinted(&format!("small {digit}"), ink)).collect())
}

/// Writes a number in at most four characters.
pub(super) fn brief(number: i32) -> String {
    if number.abs() < 1_000 { number.to_string() } else { format!("{}k", (number / 1_000).min(999)) }
}

/// Returns the width of a small numeral, outline included.
pub(super) fn small_width(text: &str) -> f32 {
    text.chars().map(|sign| if sign.is_ascii() { 4.0 } else { 6.0 }).sum::<f32>() + 1.0
}

fn in_a_row(digits: Vec<Sprite>) -> impl Bundle {
    // Neighbours share an outline.
    let advance = |digit: &Sprite| digit.rect.unwrap_or_default().width() - 1.0;
    let mut x = -digits.iter().map(advance).sum::<f32>() / 2.0;
    let place = |digit: Sprite| {
        x += advance(&digit);
        (offset(x - advance(&digit) / 2.0, 0.0, 5.0), digit)
    };
    (Visibility::Inherited, Children::spawn(digits.into_iter().map(place).collect::<Vec<_>>()))
}
