//! The arguments by which several commands name a level, and the dice and the orders for it.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, ensure};
use clap::Args;

use super::raid::{RaidArgs, RaidSetup};
use crate::{
    analysis::{Strategy, keeper::Strength},
    board::Timed,
    level::{AnyLevel, Level},
    level_file::{Library, RecordedGame, Shared, SharedGame},
};

/// A level, and the hazards to place in it.
#[derive(Args)]
pub struct PlacedLevelArgs {
    /// A .ron or .in file, a built-in level's name such as classic, a code, or a record
    pub level: PathBuf,
    /// A hazard and its place, such as fireball:X,Y or arrow-wall:X, then @TURN if not on turn 1
    #[arg(long, value_name = "PLACEMENT")]
    pub place: Vec<String>,
}

/// A game for the window to show, or for a code to hold.
#[derive(Args)]
pub struct GameArgs {
    #[command(flatten)]
    pub placed: PlacedLevelArgs,
    /// The dice [default: a code's, else the level's own, else fresh]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Take the dice and the orders from this record of the level
    #[arg(long, value_name = "FILE", conflicts_with_all = ["place", "seed"])]
    pub replay: Option<PathBuf>,
}

/// A game that is played without the window.
#[derive(Args)]
pub struct SetupArgs {
    #[command(flatten)]
    placed: PlacedLevelArgs,
    /// In a duel, the bot that places them [default: middle]
    #[arg(long, conflicts_with = "place")]
    keeper: Option<Strength>,
    #[command(flatten)]
    raid: RaidArgs,
}

pub enum AnySetup {
    Board(OpenedSetup),
    /// A raid comes with the dice of its code, if it has any.
    Raid(RaidSetup, Option<u64>),
}

pub struct OpenedSetup {
    pub level: Arc<Level>,
    pub strategy: Strategy,
    /// The dice that came with the level, in a code or a record.
    pub seed: Option<u64>,
}

impl PlacedLevelArgs {
    /// Adds the placements to whatever orders came with the level.
    fn add_to(&self, mut game: SharedGame) -> anyhow::Result<SharedGame> {
        if !self.place.is_empty() {
            let level = game.source.parse()?;
            ensure!(level.duel.is_none(), "in a duel a bot places the hazards: choose it with --keeper");
            for text in &self.place {
                Timed::read(text, &level.pieces)
                    .map_err(|why| anyhow::anyhow!("cannot read --place {text:?}: {why}"))?;
            }
            game.orders.get_or_insert_default().placements.extend_from_slice(&self.place);
        }
        Ok(game)
    }
}

impl GameArgs {
    pub fn has_options(&self) -> bool {
        !self.placed.place.is_empty() || self.seed.is_some() || self.replay.is_some()
    }

    /// Fails unless a game's level is valid, and allows its orders.
    pub fn open(&self, library: &Library) -> anyhow::Result<Shared> {
        let game = match library.shared(&self.placed.level)? {
            whole @ (Shared::Run(_) | Shared::Start(_) | Shared::Pack(_)) if !self.has_options() => {
                return Ok(whole);
            }
            shared => shared.into_game().context("--place, --seed and --replay are for a level")?,
        };
        let game = match &self.replay {
            Some(record) => RecordedGame::read(record)?.on(game.source)?,
            None => self.placed.add_to(SharedGame { seed: self.seed.or(game.seed), ..game })?,
        };
        match game.orders {
            Some(_) => drop(game.open()?),
            None => drop(game.source.parse_any()?),
        }
        Ok(Shared::Game(game))
    }
}

impl SetupArgs {
    pub fn open(self, library: &Library) -> anyhow::Result<AnySetup> {
        let game = library.game(&self.placed.level)?;
        if let AnyLevel::Saucer(raid) = game.source.parse_any()? {
            let is_plain = self.placed.place.is_empty() && self.keeper.is_none();
            ensure!(is_plain, "--place and --keeper are for boards, and {} is a raid", raid.name);
            return Ok(AnySetup::Raid(self.raid.for_raid(raid), game.seed));
        }
        ensure!(!self.raid.are_given(), "--ticks and --idle are for Saucer Shoot's raids");
        let game = self.placed.add_to(game)?;
        let (level, script) = game.open()?;
        ensure!(
            level.duel.is_some() || self.keeper.is_none(),
            "--keeper is for duels, and {} is none",
            level.name
        );
        let strategy = match self.keeper {
            None if level.duel.is_none() || game.orders.is_some() => Strategy::Script(script),
            keeper => Strategy::Keeper(keeper.unwrap_or_default()),
        };
        Ok(AnySetup::Board(OpenedSetup { level, strategy, seed: game.seed }))
    }
}
