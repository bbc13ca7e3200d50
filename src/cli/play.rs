//! `hollow` and `hollow play`

use std::path::PathBuf;

use clap::Args;

use crate::level::Library;

#[derive(Args)]
pub struct Play {
    /// A .ron or .in file, or a built-in level's name, such as classic
    level: PathBuf,
    /// The dice [default: the level's own, else fresh]
    #[arg(long)]
    seed: Option<u64>,
    /// Keep in this file what `run --json` would print for the game so far
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

#[cfg(feature = "window")]
mod windowed {
    use super::*;
    use crate::window::{self, Opening};

    impl Play {
        pub fn execute(self, library: Library) -> anyhow::Result<()> {
            let level = library.open(&self.level)?;
            let seed = level.seed_or(self.seed);
            window::open(library, Opening::Level { level, seed, record: self.record })
        }
    }

    pub fn menu(library: Library) -> anyhow::Result<()> {
        window::open(library, Opening::Menu)
    }
}

#[cfg(not(feature = "window"))]
mod windowed {
    use super::*;

    impl Play {
        pub fn execute(self, library: Library) -> anyhow::Result<()> {
            menu(library)
        }
    }

    pub fn menu(_: Library) -> anyhow::Result<()> {
        anyhow::bail!("this build has no window\n{}", crate::NO_WINDOW_NEEDED)
    }
}

pub use windowed::menu;
