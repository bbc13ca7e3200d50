//! `hollow share`

use clap::Args;

use super::{GameArgs, output};
use crate::level_file::Library;

#[derive(Args)]
pub struct ShareArgs {
    #[command(flatten)]
    game: GameArgs,
}

impl ShareArgs {
    pub fn execute(self, library: &Library) -> anyhow::Result<()> {
        output::print(&format!("{}\n", self.game.open(library)?.to_code()?))
    }
}
