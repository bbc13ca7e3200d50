//! Which maps a tournament is played on, what each is worth, and which of them students may see.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
};

use anyhow::ensure;
use clap::Args;

use crate::{
    cli::{bounty::EditionArg, output},
    level_file::{LevelError, Library},
    marking::MarkingMap,
    net::bounty::BountyGame,
};

#[derive(Args)]
pub struct MapArgs {
    /// Maps and folders of them, or built-in names such as hunts
    #[arg(required = true)]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    edition: EditionArg,
    /// The most moves in a game [default: the level's own, 10000 for a .in map]
    #[arg(short, long)]
    moves: Option<u32>,
    /// One of the maps, or a folder of them, that students may see along with their games on it [default: none]
    #[arg(long, value_name = "PATH")]
    public: Vec<PathBuf>,
    /// The points for a win on every map, or on one map or folder. A later one overrules an earlier [default: 1]
    #[arg(long, value_name = "[PATH=]POINTS")]
    points: Vec<Worth>,
}

#[derive(Clone)]
struct Worth {
    path: Option<PathBuf>,
    points: f64,
}

impl FromStr for Worth {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let (path, points) =
            typed.rsplit_once('=').map_or((None, typed), |(path, points)| (Some(path.into()), points));
        let points = points.parse().ok().filter(|points| (0.0..=1e6).contains(points));
        Ok(Self {
            path,
            points: points.ok_or("expected points from 0 to 1000000, as in 2 or maps/s9.in=2.5")?,
        })
    }
}

impl MapArgs {
    pub fn read(&self, library: &Library) -> anyhow::Result<Vec<MarkingMap>> {
        let mut maps = Vec::new();
        for path in &self.paths {
            let mut found = library.expand(path)?.peekable();
            ensure!(found.peek().is_some(), "there is no .in or .ron file in {path:?}");
            for (map, source) in found {
                match source {
                    // This map was not asked for by name, so the other maps of its folder are still played.
                    Err(error @ LevelError::BrokenLink { .. }) if map != *path => {
                        output::remark(&format!("warning: {error}, so it is left out"));
                    }
                    source => {
                        let source = source?;
                        let level =
                            BountyGame::prepare_level(&source.parse()?, self.edition.edition, self.moves)?;
                        maps.push((map, source, level));
                    }
                }
            }
        }
        ensure!(!maps.is_empty(), "there is no map to play");
        let mut maps = MarkingMap::list(maps);
        for path in &self.public {
            named_by(path, &mut maps)?.for_each(|map| map.is_public = true);
        }
        for Worth { path, points } in &self.points {
            match path {
                Some(path) => named_by(path, &mut maps)?.for_each(|map| map.points = *points),
                None => maps.iter_mut().for_each(|map| map.points = *points),
            }
        }
        Ok(maps)
    }
}

/// Picks the maps that are at or under a path. A bare name is not enough, since a secret map may have it too.
fn named_by<'a>(
    path: &Path,
    maps: &'a mut [MarkingMap],
) -> anyhow::Result<impl Iterator<Item = &'a mut MarkingMap>> {
    let is_named = move |map: &MarkingMap| match (map.path.canonicalize(), path.canonicalize()) {
        (Ok(map), Ok(path)) => map.starts_with(path),
        // A built-in map is no file.
        _ => path != Path::new("") && (map.path.starts_with(path) || map.path.with_extension("") == path),
    };
    ensure!(
        maps.iter().any(is_named),
        "{path:?} is none of the maps: give a path such as {:?}",
        maps[0].path
    );
    Ok(maps.iter_mut().filter(move |map| is_named(map)))
}
