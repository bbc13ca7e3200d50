//! Telling a later copy of a run from an earlier one, and from one that has gone another way.

use rand::distr::{Alphanumeric, SampleString};
use serde::{Deserialize, Serialize};

const LETTERS_OF_A_RUN: usize = 12;
const LETTERS_OF_A_MOVE: usize = 2;

/// Random letters for a run, followed by a few more for each move. So a copy that was played on from another begins
/// with all of that one's letters, in any window and on any machine.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Lineage(pub(super) String);

impl Lineage {
    pub(super) fn fresh() -> Self {
        Self(Alphanumeric.sample_string(&mut rand::rng(), LETTERS_OF_A_RUN))
    }

    pub(super) fn extend(&mut self) {
        Alphanumeric.append_string(&mut rand::rng(), &mut self.0, LETTERS_OF_A_MOVE);
    }

    /// Whether this is that copy, or was played on from it.
    pub(super) fn comes_from(&self, earlier: &Self) -> bool {
        self.0.starts_with(&earlier.0)
    }
}
