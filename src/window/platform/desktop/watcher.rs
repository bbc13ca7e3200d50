//! Noticing that the open file was saved. Its folder is watched, since many editors save by renaming.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Duration,
};

use bevy::prelude::*;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::{
    level_file::PACK_FILE,
    window::{
        notices::Notices,
        platform::{FileChanged, Waker, WatchFile},
    },
};

/// One save is several events, with the file empty or missing in between. It is over after this much quiet.
const SETTLING: Duration = Duration::from_millis(80);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(watch).add_systems(PreUpdate, report_change.run_if(resource_exists::<FileWatcher>));
}

#[derive(Resource)]
struct FileWatcher {
    _watcher: RecommendedWatcher,
    has_changed: Arc<AtomicBool>,
}

impl FileWatcher {
    fn start(file: &Path, waker: Waker) -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let watched = file.to_owned();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let matters = |path: &PathBuf| *path == watched || path.ends_with(PACK_FILE);
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(matters)) {
                let _ = sender.send(());
            }
        })?;
        watcher.watch(file.parent().unwrap_or(file), RecursiveMode::NonRecursive)?;
        let has_changed = Arc::<AtomicBool>::default();
        let flag = has_changed.clone();
        thread::spawn(move || {
            while events.recv().is_ok() {
                while events.recv_timeout(SETTLING).is_ok() {}
                flag.store(true, Relaxed);
                waker.wake();
            }
        });
        Ok(Self { _watcher: watcher, has_changed })
    }
}

fn watch(request: On<WatchFile>, waker: Res<Waker>, mut notices: ResMut<Notices>, mut commands: Commands) {
    commands.remove_resource::<FileWatcher>();
    let Some(file) = request.0.as_ref().and_then(|file| file.canonicalize().ok()) else { return };
    match FileWatcher::start(&file, waker.clone()) {
        Ok(watcher) => commands.insert_resource(watcher),
        Err(error) => notices.tell(format!("Changes to this file will not be noticed: {error}.")),
    }
}

fn report_change(watcher: Res<FileWatcher>, mut changes: MessageWriter<FileChanged>) {
    if watcher.has_changed.swap(false, Relaxed) {
        changes.write(FileChanged);
    }
}
