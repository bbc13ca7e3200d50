//! The palette, `assets/palette.txt`, by name.

use std::sync::LazyLock;

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::pieces::Appearance;

pub type Rgb = [u8; 3];

static PALETTE: LazyLock<[Option<Rgb>; 128]> = LazyLock::new(|| {
    let mut palette = [None; 128];
    for (letter, colour) in crate::pieces::palette() {
        let colour = Srgba::hex(colour).expect("the palette's colours are hexadecimal");
        palette[usize::from(letter)] = Some(colour.to_u8_array_no_alpha());
    }
    palette
});

/// A letter of the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(pub(super) u8);

impl Ink {
    pub const NIGHT: Self = Self(b'k');
    pub const PANEL: Self = Self(b'1');
    pub const MORTAR: Self = Self(b'2');
    pub const STONE: Self = Self(b'3');
    pub const LIT_STONE: Self = Self(b'4');
    pub const STEEL: Self = Self(b'5');
    pub const SILVER: Self = Self(b'6');
    pub const BONE: Self = Self(b'w');
    pub const BARK: Self = Self(b'b');
    pub const WOOD: Self = Self(b'B');
    pub const BRASS: Self = Self(b't');
    pub const PARCHMENT: Self = Self(b's');
    pub const BLOOD: Self = Self(b'r');
    pub const RED: Self = Self(b'R');
    pub const FLAME: Self = Self(b'o');
    pub const GOLD: Self = Self(b'y');
    pub const MOSS: Self = Self(b'g');
    pub const EMERALD: Self = Self(b'G');
    pub const GLINT: Self = Self(b'e');
    pub const NAVY: Self = Self(b'n');
    pub const SKY: Self = Self(b'N');
    pub const PINK: Self = Self(b'p');
    pub const VIOLET: Self = Self(b'v');
    pub const GRASS: Self = Self(b'h');
    pub const DEEP: Self = Self(b'm');
    pub const SHALLOWS: Self = Self(b'M');

    /// The colour of a piece's name, and of its path or its glow.
    pub fn of(appearance: &Appearance) -> Self {
        Self(appearance.colour)
    }

    pub fn of_letter(letter: u8) -> Self {
        Self(letter)
    }

    pub fn rgb(self) -> Rgb {
        PALETTE[usize::from(self.0)].unwrap_or_else(|| panic!("{:?} is not in the palette", self.0 as char))
    }

    pub fn faded(self, alpha: f32) -> Color {
        Color::from(self).with_alpha(alpha)
    }
}

impl From<Ink> for Color {
    fn from(ink: Ink) -> Self {
        Srgba::from_u8_array_no_alpha(ink.rgb()).into()
    }
}

impl From<Ink> for Color32 {
    fn from(ink: Ink) -> Self {
        let [red, green, blue] = ink.rgb();
        Self::from_rgb(red, green, blue)
    }
}
