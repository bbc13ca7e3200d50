//! All that crosses the link. Each way has one message, so that everything arrives in order.

use std::sync::Arc;

use anyhow::ensure;
use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    board::{
        Order,
        sighting::{DuelBriefing, Sighting},
    },
    level::{Level, Source},
    pieces::Action,
};

pub(super) fn plugin(app: &mut App) {
    app.add_server_message::<Word>(Channel::Ordered).add_client_message::<Reply>(Channel::Ordered);
}

#[derive(Message, Clone, Serialize, Deserialize)]
pub(super) enum Word {
    Briefing(DuelBriefing),
    /// With the hero's last action and, for a keeper alone, the turn's orders for its dossier.
    Turn(Box<Sighting>, Option<Action>, Vec<(u32, Order)>),
    /// A keeper has it from the start. A hero gets it only when the host is done with the match.
    Dossier(Dossier),
    /// Why an order was dropped.
    Rebuke(String),
    Ending(Debrief),
}

#[derive(Message, Clone, Copy, Serialize, Deserialize)]
pub(super) enum Reply {
    /// For the turn after this many. With none, the seat waits.
    Order(u32, Option<Order>),
    Heard,
    Again,
}

/// All that it takes to play a match again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Dossier {
    pub(super) text: String,
    pub seed: u64,
    /// Each with the number of turns played before it. Where the hero has none, its bot chose.
    pub orders: Vec<(u32, Order)>,
    pub turns: u32,
}

impl Dossier {
    /// A host's is validated like a file.
    pub fn level(&self) -> anyhow::Result<Arc<Level>> {
        let level = Source::decode("arena.ron", self.text.as_bytes())?.parse()?;
        ensure!(level.duel.is_some(), "{} is no duel: it has no `duel` field", level.name);
        Ok(Arc::new(level))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    HeroWon,
    KeeperWon,
    Stopped,
    PeerLeft,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Debrief {
    pub outcome: Outcome,
    pub turns: u32,
}
