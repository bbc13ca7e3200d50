//! `hollow play`

use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;

use super::{GameArgs, windowed};
use crate::level_file::Library;

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    game: GameArgs,
    /// Keep in this file what `run --json` would print for the game so far
    #[arg(long, value_name = "FILE", conflicts_with_all = ["place", "replay"])]
    record: Option<PathBuf>,
}

impl PlayArgs {
    pub fn execute(self, library: Library) -> anyhow::Result<()> {
        let Self { game, record } = self;
        let name = game.placed.level.clone();
        if let Some(result) = windowed::backup(&library, &name) {
            return result;
        }
        match library.shared(&name) {
            // A level's name comes before a folder's, so that a folder named `classic` does not hide it.
            Err(_) if let Some(pack) = library.pack(&name)? => {
                ensure!(
                    !game.has_options() && record.is_none(),
                    "that is a whole pack, and takes no options"
                );
                pack.check()?;
                ensure!(pack.into_sources().next().is_some(), "there is no .ron or .in file in {name:?}");
                windowed::pack(library, name)
            }
            _ => {
                let shared = game.open(&library)?;
                windowed::play(library, name, shared, record)
            }
        }
    }
}
