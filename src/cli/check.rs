//! `hollow check`

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;

use super::output;
use crate::{
    analysis::warnings,
    descent::check_lesson,
    level::AnyLevel,
    level_file::{Finding, Library, PACK_FILE, Source},
};

#[derive(Args)]
pub struct CheckArgs {
    /// Level files, folders and zips of them, codes, or built-in names such as campaign
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

impl CheckArgs {
    pub fn execute(self, library: &Library) -> anyhow::Result<()> {
        let mut tally = CheckTally::default();
        for path in &self.paths {
            if let Err(error) = tally.add_path(library, path) {
                tally.add_level(Err(error));
            }
        }
        let CheckTally { levels, broken, warned } = tally;
        ensure!(levels > 0, "there was nothing to check");
        ensure!(broken == 0, "{broken} of {} cannot be played", counted(levels, "level"));
        let caveat =
            if warned > 0 { format!(", with {}", counted(warned, "warning")) } else { String::new() };
        output::print(&format!("{} can be played{caveat}.\n", counted(levels, "level")))
    }
}

#[derive(Default)]
struct CheckTally {
    levels: usize,
    broken: usize,
    warned: usize,
}

impl CheckTally {
    /// A mistake in a `pack.ron` is reported once, and not for each of the pack's levels.
    fn add_path(&mut self, library: &Library, path: &Path) -> anyhow::Result<()> {
        let Some(pack) = library.whole_pack(path)? else {
            let source = library.source(path)?;
            if source.is_a_pack_file() && path.ends_with(PACK_FILE) {
                return self.add_path(library, &path.with_file_name("."));
            }
            self.add_level(check(&source));
            return Ok(());
        };
        self.warn(&pack.check()?);
        let before = self.levels;
        for (_, source) in pack.into_sources() {
            self.add_level(source.map_err(Into::into).and_then(|source| check(&source)));
        }
        if self.levels == before {
            output::remark(&format!("warning: there is no .ron or .in file in {path:?}"));
        }
        Ok(())
    }

    fn add_level(&mut self, checked: anyhow::Result<Vec<Finding>>) {
        self.levels += 1;
        match checked {
            Ok(warnings) => self.warn(&warnings),
            Err(error) => {
                self.broken += 1;
                output::complain(&error);
                output::remark("");
            }
        }
    }

    fn warn(&mut self, warnings: &[Finding]) {
        self.warned += warnings.len();
        for warning in warnings {
            output::remark(&format!("{}\n", warning.report));
        }
    }
}

fn check(source: &Source) -> anyhow::Result<Vec<Finding>> {
    let level = match source.parse_any()? {
        AnyLevel::Board(level) => level,
        AnyLevel::Saucer(_) => return Ok(Vec::new()),
        AnyLevel::Descent(descent) => {
            check_lesson(&descent).with_context(|| format!("in {}", source.path()))?;
            return Ok(Vec::new());
        }
    };
    let doing = format!("checking {}", source.path());
    Ok(output::searching(&doing, |monitor| warnings::check(source, &level, monitor)))
}

pub(super) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
