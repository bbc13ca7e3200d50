//! `hollow generate`

use clap::{Subcommand, ValueEnum};

use super::output;
use crate::{
    analysis::hunts::{self, HuntKind},
    level::{fresh_seed, limits},
};

#[derive(Subcommand)]
pub enum Generate {
    /// A Bounty map that the explorer wins
    Hunt {
        /// [default: by the seed]
        #[arg(long)]
        kind: Option<HuntKind>,
        /// The same seed gives the same map [default: fresh]
        #[arg(long)]
        seed: Option<u64>,
        /// Columns and rows
        #[arg(long, value_name = "WxH", default_value = "31x21", value_parser = hunt_size)]
        size: (i32, i32),
    },
}

impl Generate {
    pub fn execute(self) -> anyhow::Result<()> {
        match self {
            Self::Hunt { kind, seed, size } => {
                let (seed, kinds) = (seed.unwrap_or_else(fresh_seed), HuntKind::value_variants());
                let kind = kind.unwrap_or(kinds[(seed % kinds.len() as u64) as usize]);
                output::print(&hunts::generate(kind, size, seed))
            }
        }
    }
}

fn hunt_size(text: &str) -> Result<(i32, i32), String> {
    size(text, hunts::SMALLEST_SIDE, limits::BOUNTY_SIDE as i32)
}

fn size(text: &str, least: i32, most: i32) -> Result<(i32, i32), String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (least..=most).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or(format!("a size is WIDTHxHEIGHT, from {least}x{least} to {most}x{most}"))
}
