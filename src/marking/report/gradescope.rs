//! Gradescope's `results.json`, which the student sees, so it keeps the same secrets as a page that is handed back.

use std::{fs, path::Path};

use anyhow::Context;
use serde_json::json;

use super::{Dossier, html::verdict, points_for, public_name, student_page::Reader};
use crate::marking::AgentOutcome;

/// Leaves the file empty if games are still to be played, so that Gradescope reports a fault and gives no mark.
pub fn write(file: &Path, dossier: &Dossier) -> anyhow::Result<()> {
    let tests = dossier.played().enumerate().map(|(nth, (map, game))| {
        let score = &game.score;
        let output = if Reader::Student.may_read(map, score) {
            let ending = format!("{} after {} moves", verdict(score), score.moves);
            let parts = [&ending, &score.reason, &score.stderr].into_iter().filter(|part| !part.is_empty());
            parts.cloned().collect::<Vec<_>>().join("\n")
        } else {
            verdict(score)
        };
        json!({
            "name": public_name(nth, map),
            "score": points_for(map, game),
            "max_score": map.points,
            "status": if score.outcome == AgentOutcome::Won { "passed" } else { "failed" },
            "output": output,
        })
    });
    let results = json!({
        "score": dossier.points(),
        "output": format!("{}\n{}", dossier.summary(), dossier.record.build_log).trim(),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests.collect::<Vec<_>>(),
    });
    let text = if dossier.is_complete() { format!("{results:#}\n") } else { String::new() };
    fs::write(file, text).with_context(|| format!("cannot write {file:?}"))
}
