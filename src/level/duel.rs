//! The rules of an arena.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::pieces::Hazard;

/// The rules of one arena, which both seats know. `pace` and `clock` are in seconds, and other times in
/// turns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DuelRules {
    pub refill: u32,
    /// The cards that are dealt, one after another.
    pub refills: Vec<Hazard>,
    pub holds: usize,
    /// The most of the keeper's hazards that may be marked or burning at once.
    pub most: usize,
    pub warning: u32,
    pub burns: u32,
    pub pace: f32,
    pub clock: f32,
}

impl Default for DuelRules {
    fn default() -> Self {
        // The first of the built-in hazards is the Fireball.
        let refills = vec![Hazard::default()];
        Self { refill: 12, refills, holds: 2, most: 2, warning: 3, burns: 6, pace: 0.5, clock: 2.0 }
    }
}

impl DuelRules {
    pub const WARNINGS: RangeInclusive<u32> = 2..=9;
    pub const BURNS: RangeInclusive<u32> = 1..=20;
    pub const PACES: RangeInclusive<f32> = 0.0..=60.0;

    /// Whether they could have come from a level. A host's may not have.
    pub fn are_sound(&self) -> bool {
        self.refill > 0
            && !self.refills.is_empty()
            && Self::WARNINGS.contains(&self.warning)
            && Self::BURNS.contains(&self.burns)
            && Self::PACES.contains(&self.pace)
    }
}
