//! Noticing that the open file was saved. Its folder is watched, since many editors save by renaming.

use std::{
    path::Path,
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

use super::{errand::Alarm, notice::Notices};

/// One save is several events, with the file empty or missing in between.
const SETTLING: Duration = Duration::from_millis(80);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileChanged>().add_systems(PreUpdate, pass_on.run_if(resource_exists::<Watch>));
}

#[derive(Message)]
pub struct FileChanged;

#[derive(Resource)]
pub struct Watch {
    _watcher: RecommendedWatcher,
    changed: Arc<AtomicBool>,
}

impl Watch {
    pub fn set(world: &mut World, file: Option<&Path>) {
        world.remove_resource::<Self>();
        let Some(file) = file.and_then(|file| file.canonicalize().ok()) else { return };
        match Self::start(&file, world.resource::<Alarm>().clone()) {
            Ok(watch) => world.insert_resource(watch),
            Err(error) => world
                .resource_mut::<Notices>()
                .tell(format!("Changes to this file will not be noticed: {error}.")),
        }
    }

    fn start(file: &Path, alarm: Alarm) -> notify::Result<Self> {
        let ((stirred, stirrings), watched) = (mpsc::channel(), file.to_owned());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.contains(&watched)) {
                let _ = stirred.send(());
            }
        })?;
        watcher.watch(file.parent().unwrap_or(file), RecursiveMode::NonRecursive)?;
        let watch = Self { _watcher: watcher, changed: Arc::default() };
        let changed = watch.changed.clone();
        thread::spawn(move || {
            while stirrings.recv().is_ok() {
                while stirrings.recv_timeout(SETTLING).is_ok() {}
                changed.store(true, Relaxed);
                alarm.ring();
            }
        });
        Ok(watch)
    }
}

fn pass_on(watch: Res<Watch>, mut changes: MessageWriter<FileChanged>) {
    if watch.changed.swap(false, Relaxed) {
        changes.write(FileChanged);
    }
}
