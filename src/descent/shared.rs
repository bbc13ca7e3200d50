//! A run for someone else to watch.

use std::sync::Arc;

use anyhow::ensure;

use super::{Run, hall::read_played};
use crate::{
    board::Record,
    level::{
        descent::{Descent, RunStart},
        limits,
    },
    level_file::{SharedRun, Source, with_resolved, write_resolved},
};

impl Run {
    /// Returns the run so far.
    pub fn shared(&self) -> SharedRun {
        let descent = &self.descent;
        let present = self.is_in_a_hall().then(|| self.hall.as_played());
        let halls: Vec<_> = self.played.iter().cloned().chain(present).collect();
        let records = halls.iter().filter_map(|hall| read_played(descent, hall).ok());
        let used: Vec<_> = records.map(|record| record.level.possible_pieces()).collect();
        let kinds = used.iter().flat_map(|used| &used.kinds).copied();
        let hazards = used.iter().flat_map(|used| &used.hazards).copied();
        let relics = used.iter().flat_map(|used| &used.relics).copied();
        let source = (!descent.is_built_in).then(|| Source::of_a_descent(&descent.texts).for_others());
        SharedRun {
            descent: source.as_ref().map(|source| source.text().into()),
            pack: source.as_ref().and_then(Source::pack).map(|pack| pack.source().text().into()),
            pieces: write_resolved(&descent.pieces, kinds, hazards, relics),
            holds: descent.holds,
            draw_every: descent.draw_every,
            start: RunStart { score_to_beat: None, ..self.start.clone() },
            halls,
        }
    }
}

/// Returns the record of each hall. The pieces look as they do in `descent`, and nothing else is taken from it.
pub fn records_of(run: &SharedRun, descent: &Descent) -> anyhow::Result<Vec<Record>> {
    ensure!(
        (1..=limits::ACTS * (limits::HALLS + 1)).contains(&run.halls.len()),
        "that run has too many halls, or none"
    );
    ensure!(run.holds > 0 && run.draw_every > 0, "that run's cards cannot be dealt");
    let pieces = Arc::new(with_resolved(&descent.pieces, &run.pieces)?);
    let as_it_was = Descent { pieces, holds: run.holds, draw_every: run.draw_every, ..descent.clone() };
    run.halls.iter().map(|hall| read_played(&as_it_was, hall)).collect()
}
