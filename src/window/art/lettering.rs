//! Pictures put together from smaller ones: titles, and the board's numbers.

use bevy::prelude::*;

use super::{Ink, Picture, font, sheet};

pub const TITLE: &str = "Dragon's Hollow";
pub const SAUCER_SHOOT: &str = "Saucer Shoot";
pub const DUEL: &str = "Duel";
pub const GAME_OVER: &str = "Game over";
pub const VICTORY: &str = "Victory!";
pub const DEFEAT: &str = "Defeat";

pub(super) fn composed() -> Vec<(String, Vec<Picture>)> {
    let fiery = [Ink::BONE, Ink::GOLD, Ink::GOLD, Ink::FLAME, Ink::RED, Ink::BLOOD];
    let verdant = [Ink::BONE, Ink::GLINT, Ink::GLINT, Ink::EMERALD, Ink::EMERALD, Ink::MOSS];
    let ashen = [Ink::BONE, Ink::PINK, Ink::RED, Ink::RED, Ink::BLOOD, Ink::BLOOD];
    let starry = [Ink::BONE, Ink::GLINT, Ink::SKY, Ink::SKY, Ink::VIOLET, Ink::NAVY];
    let mut pictures = vec![
        (TITLE.into(), vec![heading(TITLE, fiery)]),
        (SAUCER_SHOOT.into(), vec![heading(SAUCER_SHOOT, starry)]),
        (DUEL.into(), vec![heading(DUEL, fiery)]),
        (GAME_OVER.into(), vec![heading(GAME_OVER, ashen)]),
        (VICTORY.into(), vec![heading(VICTORY, verdant)]),
        (DEFEAT.into(), vec![heading(DEFEAT, ashen)]),
    ];
    let letters = font::letters();
    pictures.extend("0123456789-".chars().map(|digit| (digit.into(), vec![numeral(&letters[&digit])])));
    let small = sheet::letters(include_str!("../../../assets/lettering/small.txt"));
    pictures
        .extend(small.iter().map(|(digit, picture)| (format!("small {digit}"), vec![picture.outlined()])));
    pictures
}

/// A line in the title lettering, shaded from top to bottom.
fn heading(text: &str, shades: [Ink; 6]) -> Picture {
    let letters = sheet::letters(include_str!("../../../assets/lettering/title.txt"));
    let advance = |letter| letters.get(&letter).map_or(4, |drawn| drawn.size().x) + 1;
    let size = IVec2::new(text.chars().map(advance).sum::<i32>() - 1, letters[&'D'].size().y);
    let mut line = Picture::paint(size, |_| None);
    let mut x = 0;
    for letter in text.chars() {
        if let Some(drawn) = letters.get(&letter) {
            line.stamp(drawn, IVec2::new(x, 0));
        }
        x += advance(letter);
    }
    let shade = |point: IVec2| shades[((point.y + 1) * 6 / (size.y + 1)) as usize].rgb();
    Picture::paint(size, |point| line.at(point).map(|_| shade(point))).outlined()
}

/// A digit on the board is bolder than in running text, and lacks the rows below the baseline.
fn numeral(digit: &Picture) -> Picture {
    let size = IVec2::new(digit.size().x + 1, font::ABOVE_BASELINE);
    Picture::paint(size, |point| digit.at(point).or(digit.at(point - IVec2::X))).outlined()
}
