//! Short ways for any test to write a level, a built-in piece or a placement.

use std::{str::FromStr, sync::Arc};

use super::{Source, built_in_pieces};
use crate::{
    board::Timed,
    level::Level,
    pieces::{Hazard, Kind, Placement},
};

impl Level {
    /// A level from the fields of a `Board(…)`.
    pub fn of(fields: &str) -> Arc<Self> {
        let source = Source::new("test.ron", format!("Board({fields})"));
        Arc::new(source.parse().unwrap_or_else(|error| panic!("{error}")))
    }
}

impl Kind {
    pub fn named(name: &str) -> Self {
        built_in_pieces().kind(name).unwrap().id
    }
}

impl Hazard {
    pub fn named(name: &str) -> Self {
        built_in_pieces().hazard(name).unwrap().id
    }
}

impl FromStr for Placement {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        built_in_pieces().read_placement(text)
    }
}

impl FromStr for Timed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text, built_in_pieces())
    }
}
