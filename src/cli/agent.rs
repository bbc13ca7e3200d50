//! `hollow agent`

use std::{fs::File, io, path::PathBuf};

use anyhow::Context;
use clap::Args;

use super::{CommandStatus, output};
use crate::{
    net::{
        Address,
        bounty::{self, AgentExit, BountyConnection},
    },
    pieces::Edition,
};

const USUAL_LOG: &str = "agent.log";

#[derive(Args)]
pub struct AgentArgs {
    /// The engine's port
    #[arg(short, long, required_unless_present = "address")]
    port: Option<u16>,
    /// The engine's machine, with its port if you like
    #[arg(short, long, default_value = "127.0.0.1")]
    address: String,
    /// The engine's year or name: 2013 Rogue, 2015 Bounty, 2016 Stepping, 2017 Raft, 2018 Step [default: work it out]
    #[arg(long, value_name = "YEAR")]
    edition: Option<Edition>,
    /// Where to write each new plan, with the belief map and the bag [default: agent.log]
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

impl AgentArgs {
    pub fn execute(self) -> anyhow::Result<CommandStatus> {
        let Address { machine, port } = Address::parse(&self.address)?.with_port(self.port)?;
        let port = port.context("the engine's port is missing: give it with -p")?;
        // The log is created only after connecting, so that the last game's log outlives a failure to
        // connect.
        let connection = BountyConnection::connect(&machine, port)?;
        let path = self.log.clone().unwrap_or(USUAL_LOG.into());
        let exit = match File::create(&path).with_context(|| format!("cannot log to {path:?}")) {
            Ok(log) => bounty::play(connection, self.edition, log),
            // A log that no one asked for is not worth the game.
            Err(error) if self.log.is_none() => {
                output::remark(&format!("warning: {error:#}"));
                bounty::play(connection, self.edition, io::sink())
            }
            Err(error) => Err(error),
        };
        match exit? {
            AgentExit::Won { moves } => output::print(&format!("The gold is home in {moves} moves.\n"))?,
            AgentExit::Stopped { moves } => output::print(&format!("The game ended after {moves} moves.\n"))?,
            AgentExit::GaveUp(why) => {
                output::remark(&why.to_string());
                return Ok(CommandStatus::No);
            }
        }
        Ok(CommandStatus::Yes)
    }
}
