//! The bots' results as they are printed.

use serde_json::{Value, json};

use crate::descent::bots::{BotResults, trials::TrialResult};

pub(super) fn as_json(results: &BotResults) -> Value {
    let mut line = json!(results);
    line["overlap"] = results.overlap().into();
    line
}

pub(super) fn on_a_trial(TrialResult { build, pieces, gain }: &TrialResult) -> String {
    format!("{build}: {:>32} {:+.2} ± {:.2} health a hall\n", pieces.join(" + "), gain.gain, gain.error)
}

pub(super) fn in_words(results: &BotResults) -> String {
    let share = |part: u64, whole: u64| part as f64 / whole.max(1) as f64;
    let BotResults { runs, won, turns, halls_played, .. } = *results;
    let mut lines = vec![
        format!("Won {won} of {runs}, and cleared {:.2} halls a run.", share(results.halls_cleared, runs)),
        format!(
            "Of {turns} turns, {:.1}% had something to gain and {:.1}% were passes. A hall ended with {:.2} passes.",
            100.0 * share(results.turns_with_a_gain, turns),
            100.0 * share(results.passes, turns),
            share(results.closing_passes, halls_played),
        ),
    ];
    if runs > 1 {
        let (score, overlap) = (share(results.score, runs), 100.0 * results.overlap());
        lines.push(format!("A run scored {score:.0}, and had {overlap:.0}% of its new cards and relics in common with another."));
    }
    if results.halls_unproved > 0 {
        lines.push(format!("{} of the halls could not be given their toll.", results.halls_unproved));
    }
    for (name, hall) in &results.halls_by_name {
        let played = hall.cleared + hall.lost;
        let killers: Vec<_> =
            hall.killers.iter().map(|(killer, count)| format!("{killer} {count}")).collect();
        lines.push(format!(
            "{name:>24}: lost {} of {played}, in {:.1} turns and for {:.1} health. Killed by: {}",
            hall.lost,
            share(hall.turns, played),
            hall.health_lost as f64 / played as f64,
            if killers.is_empty() { "nothing".into() } else { killers.join(", ") },
        ));
    }
    for (name, sum) in &results.cards {
        let percent = 100.0 * share(sum.played, sum.held);
        lines.push(format!("{name:>24}: played on {percent:.1}% of the {} turns that it was held", sum.held));
    }
    lines.join("\n") + "\n"
}
