//! All that passes between the referee and a seat. Each way has one type, so that everything arrives in
//! order.

use std::sync::Arc;

use anyhow::ensure;
use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{
        Order, Record, Script, TimedOrder,
        sighting::{DuelBriefing, Sighting},
    },
    level::Level,
    level_file::Source,
    pieces::Action,
};

pub(super) fn plugin(app: &mut App) {
    app.add_server_message::<HostMessage>(Channel::Ordered)
        .add_client_message::<SeatMessage>(Channel::Ordered);
}

#[derive(Message, Clone, Serialize, Deserialize)]
pub(super) enum HostMessage {
    /// A match begins.
    Briefing(DuelBriefing),
    Turn {
        sighting: Box<Sighting>,
        heros_action: Option<Action>,
        /// The turn's orders, for the record. Only a keeper is sent them.
        orders: Vec<TimedOrder>,
        /// A guest who comes back is told of each turn again. One that is past needs no answer.
        is_past: bool,
    },
    /// A keeper is sent this at the start. A hero is sent it only when the host is done with the match.
    Record(MatchRecord),
    /// An order was dropped, for this reason.
    Refused(String),
    Ended(DuelResult),
}

/// The seat's answer once this many turns have been played. With no order, it waits.
#[derive(Message, Clone, Copy, Serialize, Deserialize)]
pub(super) struct SeatMessage(pub u32, pub Option<Order>);

/// All that it takes to play a match again. The resource exists once this machine's seat may know it.
#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct MatchRecord {
    pub arena: Source,
    pub seed: u64,
    /// Where the hero has no order, its bot chose.
    pub script: Script,
    pub turns: u32,
}

impl MatchRecord {
    /// Reads the arena. It may have come from a host, so it is validated like a file.
    pub fn level(&self) -> anyhow::Result<Arc<Level>> {
        let level = self.arena.parse()?;
        ensure!(level.duel.is_some(), "{} is no duel: it has no `duel` field", level.name);
        Ok(Arc::new(level))
    }

    /// Returns it as the record of a game of its arena, once that has been read.
    pub fn on(&self, level: Arc<Level>) -> Record {
        Record { level, seed: self.seed, script: self.script.clone() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DuelOutcome {
    HeroWon,
    KeeperWon,
    Stopped,
    PeerLeft,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DuelResult {
    pub outcome: DuelOutcome,
    pub turns: u32,
}
