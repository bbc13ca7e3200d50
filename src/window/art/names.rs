//! Which sprite stands for which piece.

use super::Ink;
use crate::{
    pieces::{Hazard, Item, Kind},
    saucer::Seat,
};

pub fn kind_sprite(kind: Kind) -> &'static str {
    match kind {
        Kind::Timmy => "timmy",
        Kind::Harold => "harold",
        Kind::Explorer => "explorer",
        Kind::Dorc => "dorc",
        Kind::Borc => "borc",
        Kind::Porc => "porc",
        Kind::Dragon => "dragon",
    }
}

/// The colour of its name, and of its path in a forecast.
pub fn kind_ink(kind: Kind) -> Ink {
    match kind {
        Kind::Timmy | Kind::Explorer => Ink::SKY,
        Kind::Harold => Ink::GLINT,
        Kind::Dorc => Ink::LIME,
        Kind::Borc => Ink::VIOLET,
        Kind::Porc => Ink::PINK,
        Kind::Dragon => Ink::RED,
    }
}

pub fn hazard_sprite(hazard: Hazard) -> &'static str {
    match hazard {
        Hazard::Fireball => "fireball",
        Hazard::RollingFireball => "rolling_fireball",
        Hazard::ArrowWall => "arrow",
    }
}

pub fn item_sprite(item: Item) -> &'static str {
    match item {
        Item::Axe => "axe",
        Item::Key => "key",
        Item::Dynamite => "dynamite",
        Item::Gold => "gold",
    }
}

pub fn ship_sprite(seat: Seat) -> &'static str {
    ["kestrel", "beetle"][seat as usize]
}

/// A saucer looks the way that it flies.
pub fn saucer_sprite(pace: u8, sway: u8) -> &'static str {
    match (pace, sway) {
        (_, 1..) => "jelly",
        (..=2, _) => "dart",
        _ => "saucer",
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::window::art::sheet::frames;

    #[test]
    fn every_kind_has_a_sprite_of_at_least_two_frames() {
        for &kind in Kind::VARIANTS {
            assert!(frames(kind_sprite(kind)).len() >= 2, "{kind:?}");
        }
    }
}
