//! `hollow completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{CliArgs, output};

#[derive(Args)]
pub struct CompletionsArgs {
    shell: Shell,
}

impl CompletionsArgs {
    pub fn execute(self) -> anyhow::Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut CliArgs::command(), "hollow", &mut script);
        output::print(&String::from_utf8(script)?)
    }
}
