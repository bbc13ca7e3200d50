//! Loading the player's files, saving whatever changes, and taking in what another window has saved.

use std::{path::PathBuf, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Achievements, Drafts, KeptRuns, RunHistory, RunKeeper, Settings};
use crate::window::{
    notices::Notices,
    platform::{Format, Storage, StorageChanged, Stored},
    state::FrameSet,
};

/// A save that has failed is tried again this often, while the window is awake.
const BETWEEN_TRIES: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    let storage = app.world().resource::<Storage>().clone();
    storage.remove_leftovers();
    load::<Settings>(app, storage.settings_file());
    load::<Achievements>(app, storage.progress_file());
    load::<RunHistory>(app, storage.history_file());
    load::<KeptRuns>(app, storage.run_file());
    app.insert_resource(Drafts::in_folder(storage.drafts_folder()));
    let refresh = |mut files: SavedFiles| files.refresh();
    app.add_systems(Update, refresh.before(FrameSet::Input).run_if(on_message::<StorageChanged>));
    app.add_systems(Last, save_when_due);
}

fn load<T: Format>(app: &mut App, file: PathBuf) {
    let (stored, complaint) = Stored::<T>::open(file);
    if let Some(complaint) = complaint {
        app.world_mut().resource_mut::<Notices>().tell(complaint);
    }
    app.insert_resource(stored);
}

/// All that is kept for the player, but for their levels.
#[derive(SystemParam)]
pub struct SavedFiles<'w> {
    pub(super) settings: ResMut<'w, Stored<Settings>>,
    pub(super) progress: ResMut<'w, Stored<Achievements>>,
    pub(super) runs: RunKeeper<'w>,
    pub(super) drafts: ResMut<'w, Drafts>,
}

impl SavedFiles<'_> {
    /// Saves whatever is not saved yet. Returns a sentence for the player on each file that could not be.
    pub fn save(&mut self) -> Vec<String> {
        let results = [
            self.settings.bypass_change_detection().save(),
            self.progress.bypass_change_detection().save(),
            self.runs.save(),
            self.drafts.bypass_change_detection().save(),
        ];
        results.into_iter().filter_map(Result::err).collect()
    }

    /// Each window keeps the settings that it has, so that one does not follow another onto the full screen.
    pub(super) fn refresh(&mut self) {
        refresh(&mut self.progress);
        self.runs.refresh();
    }

    fn is_changed(&self) -> bool {
        self.settings.is_changed()
            || self.progress.is_changed()
            || self.runs.is_changed()
            || self.drafts.is_changed()
    }
}

/// Reads a file again, and marks its resource as changed only if it is.
pub(super) fn refresh<T: Format>(stored: &mut ResMut<Stored<T>>) {
    if stored.bypass_change_detection().refresh() {
        stored.set_changed();
    }
}

/// The player is told of a failure after each change, but not after each further try.
fn save_when_due(
    mut files: SavedFiles,
    time: Res<Time<Real>>,
    mut notices: ResMut<Notices>,
    mut failed_at: Local<Option<Duration>>,
) {
    let is_changed = files.is_changed();
    if !is_changed && failed_at.is_none_or(|then| time.elapsed() < then + BETWEEN_TRIES) {
        return;
    }
    let complaints = files.save();
    *failed_at = (!complaints.is_empty()).then(|| time.elapsed());
    for complaint in complaints.into_iter().filter(|_| is_changed) {
        notices.tell(complaint);
    }
}
