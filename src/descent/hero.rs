//! What a hero carries from hall to hall.

use crate::pieces::{Kind, KindDefinition};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hero {
    pub kind: Kind,
    /// It is 0 once the hero has fallen.
    pub health: i32,
    pub full_health: i32,
    pub strength: i32,
}

impl Hero {
    /// Makes a hero who sets out with this much less health than its kind has.
    pub(super) fn new(kind: &KindDefinition, frailty: i32) -> Self {
        let health = (kind.stats.health - frailty).max(1);
        Self { kind: kind.id, health, full_health: health, strength: *kind.stats.strength.end() }
    }

    pub fn is_alive(self) -> bool {
        self.health > 0
    }

    pub fn wounds(self) -> i32 {
        self.full_health - self.health
    }
}
