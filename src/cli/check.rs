//! `hollow check`

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;

use super::output;
use crate::{
    analysis::warnings,
    descent::check_lesson,
    level::AnyLevel,
    level_file::{Finding, Library},
};

#[derive(Args)]
pub struct CheckArgs {
    /// Level files and folders of them, or built-in names such as campaign
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

impl CheckArgs {
    pub fn execute(self, library: &Library) -> anyhow::Result<()> {
        let (mut files, mut broken, mut warned) = (0, 0, 0);
        for path in &self.paths {
            let found = library.expand(path);
            if found.is_empty() {
                output::remark(&format!("warning: there is no .ron or .in file in {path:?}"));
            }
            for file in found {
                files += 1;
                match check(library, &file) {
                    Ok(warnings) => {
                        warned += warnings.len();
                        for warning in &warnings {
                            output::remark(&format!("{}\n", warning.report));
                        }
                    }
                    Err(error) => {
                        broken += 1;
                        output::complain(&error);
                        output::remark("");
                    }
                }
            }
        }
        ensure!(files > 0, "there was nothing to check");
        ensure!(broken == 0, "{broken} of {} cannot be played", counted(files, "level"));
        let caveat =
            if warned > 0 { format!(", with {}", counted(warned, "warning")) } else { String::new() };
        output::print(&format!("{} can be played{caveat}.\n", counted(files, "level")))
    }
}

fn check(library: &Library, file: &Path) -> anyhow::Result<Vec<Finding>> {
    let source = library.source(file)?;
    if source.is_a_descent() {
        check_lesson(&*source.parse_descent()?).with_context(|| format!("in {}", source.path()))?;
        return Ok(Vec::new());
    }
    let AnyLevel::Board(level) = source.parse_any()? else { return Ok(Vec::new()) };
    let doing = format!("checking {}", source.path());
    Ok(output::searching(&doing, |monitor| warnings::check(&source, &level, monitor)))
}

pub(super) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
