//! How a piece looks and sounds, as plain data. The window turns it into textures and samples.

use std::sync::LazyLock;

use strum::VariantArray;

use serde::{Deserialize, Serialize};

use crate::grid::Grid;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Appearance {
    pub sprite: PixelArt,
    /// The palette's letter for the piece's name, and for its path or its glow.
    pub colour: u8,
    /// The piece's character on a board that is printed as text.
    pub symbol: char,
    /// What is heard when the piece strikes.
    pub sound: Vec<Tone>,
}

/// The frames of a picture. Each pixel is a letter of the palette, or is clear.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PixelArt(pub Vec<Grid<Option<u8>>>);

impl PixelArt {
    /// Replaces the first letter of each pair by the second, all at once.
    pub fn recolour(&mut self, swaps: &[(u8, u8)]) {
        for frame in &mut self.0 {
            for cell in frame.area().cells() {
                let swap = swaps.iter().find(|&&(old, _)| frame[cell] == Some(old));
                frame[cell] = swap.map(|&(_, new)| new).or(frame[cell]);
            }
        }
    }
}

/// Lists each letter of `assets/palette.txt`, with its colour as six hexadecimal digits.
pub fn palette() -> impl Iterator<Item = (u8, &'static str)> {
    static PALETTE: LazyLock<Vec<(u8, &str)>> = LazyLock::new(|| {
        let entries =
            include_str!("../../assets/palette.txt").lines().filter_map(|line| line.split_once("  #"));
        entries.map(|(letter, colour)| (letter.as_bytes()[0], &colour[..6])).collect()
    });
    PALETTE.iter().copied()
}

/// One part of a sound. It glides from one pitch to another, in hertz, as it dies away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tone {
    pub voice: Voice,
    /// The milliseconds before it begins.
    pub after: u16,
    /// Its length in milliseconds.
    pub lasts: u16,
    pub from: u16,
    pub to: u16,
    /// A percentage.
    pub loudness: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray, Serialize, Deserialize)]
pub enum Voice {
    Sine,
    Square,
    /// Its pitch is how often it takes a new value.
    Noise,
}
