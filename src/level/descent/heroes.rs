//! The heroes that a party is chosen from, and what earns each of them.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::pieces::{Hazard, Kind};

#[derive(Clone, Debug, PartialEq)]
pub struct HeroPlan {
    pub kind: Kind,
    /// These are added to the descent's first deck.
    pub cards: Vec<Hazard>,
    /// With `None`, the hero is open from the start.
    pub unlock: Option<Unlock>,
}

/// What must be done within one run, for the window to offer a hero.
#[derive(Clone, Debug, PartialEq)]
pub struct Unlock {
    pub words: String,
    pub deed: Deed,
    pub needs: u32,
}

/// Something that a run counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
pub enum Deed {
    Brawls,
    /// Monsters that a fire has killed.
    Burnings,
    /// Things that the heroes have picked up.
    Finds,
    /// Halls that were cleared with no hero wounded.
    CleanHalls,
    /// Optional goals that were met.
    Goals,
}
