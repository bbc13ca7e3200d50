//! What is kept in the user's own folders: progress, settings, drafts and levels.

mod drafts;
mod progress;
mod settings;
mod stored;

use std::path::PathBuf;

use directories::ProjectDirs;
pub use drafts::Drafts;
pub use progress::{Achievements, stars};
pub use settings::Settings;
pub use stored::{Format, Stored};

/// With no home folder, the working one serves.
fn folder(which: fn(&ProjectDirs) -> &std::path::Path) -> PathBuf {
    ProjectDirs::from("", "", "dragons-hollow")
        .map_or(".dragons-hollow".into(), |folders| which(&folders).into())
}

pub fn levels_folder() -> PathBuf {
    folder(ProjectDirs::data_dir).join("levels")
}
