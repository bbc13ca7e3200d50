//! `hollow generate`

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use clap::{Subcommand, ValueEnum, value_parser};

use super::output;
use crate::{
    analysis::{
        hunts::{self, HuntKind},
        puzzles,
    },
    level::{fresh_seed, limits},
    pieces::Edition,
};

const NONE_FOUND: &str = "the search stopped at its bound without finding one: try another seed";

#[derive(Subcommand)]
pub enum GenerateArgs {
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
        /// The year whose rules it is for: 2013, 2015, 2016, 2017 or 2018
        #[arg(long, value_name = "YEAR", default_value_t)]
        edition: Edition,
        /// How many maps to make, on consecutive seeds
        #[arg(long, value_name = "N", requires = "out", value_parser = value_parser!(u32).range(1..=10_000))]
        count: Option<u32>,
        /// Write to this folder, naming each map after its edition, kind and seed
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// A puzzle whose par the solver has proved, with at most three answers
    Puzzle {
        /// The fewest hazards that win it
        #[arg(long, default_value_t = 2, value_parser = value_parser!(u8).range(1..=puzzles::MOST_PAR as i64))]
        par: u8,

        /// The same seed gives the same puzzle [default: fresh]
        #[arg(long)]
        seed: Option<u64>,

        /// Columns and rows, walls included
        #[arg(long, value_name = "WxH", default_value = "10x7", value_parser = puzzle_size)]
        size: (i32, i32),
    },
}

impl GenerateArgs {
    pub fn execute(self) -> anyhow::Result<()> {
        match self {
            Self::Hunt { kind, seed, size, edition, count, out } => {
                let first = seed.unwrap_or_else(|| {
                    let seed = fresh_seed();
                    output::remark(&format!("seed {seed}"));
                    seed
                });
                for seed in (0..count.unwrap_or(1)).map(|nth| first.wrapping_add(nth.into())) {
                    let kinds = HuntKind::value_variants();
                    let kind = kind.unwrap_or(kinds[(seed % kinds.len() as u64) as usize]);
                    let map =
                        output::searching("trying maps", |_| hunts::generate(kind, edition, size, seed));
                    let map = map.context(NONE_FOUND)?;
                    match &out {
                        Some(folder) => {
                            write_new(folder, &format!("{edition}-{kind:?}-{seed}.in").to_lowercase(), &map)?
                        }
                        None => output::print(&map)?,
                    }
                }
                Ok(())
            }
            Self::Puzzle { par, seed, size } => {
                let seed = seed.unwrap_or_else(fresh_seed);
                let name = format!("Puzzle {seed}");
                let generate = |monitor: &_| puzzles::generate(&name, size, par.into(), seed, monitor);
                output::print(&output::searching("trying boards", generate).context(NONE_FOUND)?)
            }
        }
    }
}

/// Writes a map, unless that would replace a different one, and prints its path.
fn write_new(folder: &Path, name: &str, map: &str) -> anyhow::Result<()> {
    let file = folder.join(name);
    ensure!(
        fs::read(&file).map_or(true, |old| old == map.as_bytes()),
        "{file:?} is there already, and differs"
    );
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(&file, map))
        .with_context(|| format!("cannot write {file:?}"))?;
    output::print(&format!("{}\n", file.display()))
}

fn hunt_size(text: &str) -> Result<(i32, i32), String> {
    let (least, most) = (hunts::SMALLEST_SIDE, limits::BOUNTY_SIDE as i32);
    size(text, (least, least), (most, most))
}

fn puzzle_size(text: &str) -> Result<(i32, i32), String> {
    size(text, puzzles::SMALLEST, puzzles::LARGEST)
}

fn size(text: &str, least: (i32, i32), most: (i32, i32)) -> Result<(i32, i32), String> {
    let side =
        |side: &str, least, most| side.trim().parse().ok().filter(|side| (least..=most).contains(side));
    let (least_width, least_height) = least;
    let (most_width, most_height) = most;
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
        side(width, least_width, most_width).zip(side(height, least_height, most_height))
    });
    sides.ok_or(format!(
        "a size is WIDTHxHEIGHT, from {least_width}x{least_height} to {most_width}x{most_height}"
    ))
}
