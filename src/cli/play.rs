//! `hollow play`

use std::path::PathBuf;

use clap::Args;

use super::windowed;
use crate::level_file::Library;

#[derive(Args)]
pub struct PlayArgs {
    /// A .ron or .in file, or a built-in level's name, such as classic
    level: PathBuf,
    /// The dice [default: the level's own, else fresh]
    #[arg(long)]
    seed: Option<u64>,
    /// Keep in this file what `run --json` would print for the game so far
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl PlayArgs {
    pub fn execute(self, library: Library) -> anyhow::Result<()> {
        let source = library.source(&self.level)?;
        source.parse_any()?;
        windowed::play(library, self.level, source, self.seed, self.record)
    }
}
