//! Opening a window on a desktop.

use bevy::prelude::*;

use super::Opening;
use crate::{
    level_file::Library,
    window::{
        navigation::{LevelLibrary, Origin},
        platform::desktop,
        screens::play::Recording,
    },
};

/// A window that has found its display and its graphics adapter.
pub struct ReadyWindow(App);

impl ReadyWindow {
    pub fn with<M>(mut self, plugins: impl bevy::app::Plugins<M>) -> Self {
        self.0.add_plugins(plugins);
        self
    }

    /// Returns when the player closes the window.
    pub fn run(mut self) -> anyhow::Result<()> {
        anyhow::ensure!(self.0.run().is_success(), "the window closed on an error");
        Ok(())
    }
}

pub fn prepare(library: Library, opening: Opening) -> anyhow::Result<ReadyWindow> {
    // A bad file is reported before a display is looked for.
    let mut recording = None;
    match &opening {
        Opening::Level { name, shared, record: Some(path) } => {
            let unfiled = Origin::Unfiled(shared.clone().into_game()?.source);
            recording = Some(Recording::open(path, Origin::of(name, &library, shared).unwrap_or(unfiled))?);
        }
        Opening::Editor(target) => drop(target.document(&library)?),
        _ => {}
    }
    let mut app = desktop::engine()?;
    app.insert_resource(LevelLibrary(library)).insert_resource(desktop::users_storage());
    app.add_plugins((crate::window::plugin, desktop::plugin));
    if let Some(recording) = recording {
        app.insert_resource(recording);
    }
    opening.begin(&mut app)?;
    Ok(ReadyWindow(app))
}
