//! `hollow share`

use clap::Args;

use super::{GameArgs, output};
use crate::level_file::{Library, Shared};

#[derive(Args)]
pub struct ShareArgs {
    #[command(flatten)]
    game: GameArgs,
}

impl ShareArgs {
    pub fn execute(self, library: &Library) -> anyhow::Result<()> {
        let shared = match library.whole_pack(&self.game.placed.level)? {
            Some(pack) if !self.game.has_options() => Shared::Pack(pack.into_shared()?),
            _ => self.game.open(library)?,
        };
        output::print(&format!("{}\n", shared.to_code()?))
    }
}
