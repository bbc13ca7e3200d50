//! The formats in which settings, progress, runs and drafts are stored, and loading them at the start.

mod drafts;
mod progress;
mod runs;
mod settings;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use bevy::prelude::*;
pub use drafts::Drafts;
pub use progress::{Achievements, stars};
pub use runs::{PastRun, RunEnd, RunHistory, RunInProgress};
pub use settings::{Settings, has_full_motion};

use super::{
    notices::Notices,
    platform::{Format, Storage, Stored},
};

pub(super) fn plugin(app: &mut App) {
    let storage = app.world().resource::<Storage>().clone();
    load_and_keep_saved::<Settings>(app, storage.settings_file());
    load_and_keep_saved::<Achievements>(app, storage.progress_file());
    load_and_keep_saved::<RunHistory>(app, storage.history_file());
    load_and_keep_saved::<RunInProgress>(app, storage.run_file());
    // A run that has ended must be in the history before it leaves its own file.
    app.configure_sets(Last, Saving(RunHistory::NAME).before(Saving(RunInProgress::NAME)));
    app.insert_resource(Drafts::in_folder(storage.drafts_folder()));
}

/// Checks that a file could take the place of the one with this name. Returns `None` if none has that name.
#[cfg(any(test, target_family = "wasm"))]
pub fn check(name: &str, bytes: &[u8]) -> Option<Result<(), String>> {
    use super::platform::decode;

    let storage = Storage::in_folder("".as_ref());
    let decoded = match PathBuf::from(name) {
        file if file == storage.settings_file() => decode::<Settings>(bytes).map(drop),
        file if file == storage.progress_file() => decode::<Achievements>(bytes).map(drop),
        file if file == storage.history_file() => decode::<RunHistory>(bytes).map(drop),
        file if file == storage.run_file() => decode::<RunInProgress>(bytes).map(drop),
        _ => return None,
    };
    Some(decoded.map_err(|why| why.to_string()))
}

/// The saving of the format with this name.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Saving(&'static str);

/// Adds the resource `Stored<T>`, which is saved at the end of any frame that changes it.
fn load_and_keep_saved<T: Format>(app: &mut App, file: PathBuf) {
    let (stored, complaint) = Stored::<T>::open(file);
    if let Some(complaint) = complaint {
        app.world_mut().resource_mut::<Notices>().tell(complaint);
    }
    app.insert_resource(stored)
        .add_systems(Last, save::<T>.in_set(Saving(T::NAME)).run_if(resource_changed::<Stored<T>>));
}

fn save<T: Format>(mut stored: ResMut<Stored<T>>, mut notices: ResMut<Notices>) {
    if stored.has_unsaved_changes()
        && let Err(complaint) = stored.bypass_change_detection().save()
    {
        notices.tell(complaint);
    }
}
