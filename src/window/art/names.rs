//! Which sprite stands for which piece.

use crate::pieces::{Hazard, Item, Kind};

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::art::sheet::frames;

    #[test]
    fn every_kind_has_a_sprite_of_at_least_two_frames() {
        for kind in Kind::ALL {
            assert!(frames(kind_sprite(kind)).len() >= 2, "{kind:?}");
        }
    }
}
