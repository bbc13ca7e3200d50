//! The formats in which settings, progress, runs and drafts are stored, and keeping their files up to date.

mod backup;
mod drafts;
mod history;
mod keeping;
mod level_key;
mod lineage;
mod progress;
mod runs;
mod settings;
mod summary;
#[cfg(test)]
mod tests;
mod upgrades;

pub use backup::Backup;
use bevy::prelude::*;
pub use drafts::{Drafts, FiledDraft};
pub use history::{DescentId, PastRun, RunEnd, RunHistory};
pub use keeping::SavedFiles;
pub use level_key::LevelKey;
pub use lineage::Lineage;
pub use progress::{Achievements, stars};
pub use runs::{KeptRun, KeptRuns, RunKeeper};
pub use settings::{Settings, has_full_motion};
pub use summary::RunSummary;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((keeping::plugin, backup::plugin));
}

/// Returns a text's FNV-1a hash, which unlike the standard hasher's is the same in every release.
fn lasting_hash(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
