//! A run's result, as the few lines that a player pastes to a friend.

use crate::{
    level::descent::RunStart,
    window::{
        navigation::ShareResult,
        platform::date_of,
        saves::{DescentId, PastRun, RunEnd, RunHistory},
    },
};

/// Of a maker's descent, no more is told than this much of its name, and its last halls.
const LONGEST_NAME: usize = 40;
const MOST_SQUARES: usize = 24;

/// Returns which try at its day's run this was, from 1, if it was a day's.
pub(super) fn try_number(past: &PastRun, history: &RunHistory) -> Option<usize> {
    let mut tries = history.tries_at(&past.descent, past.start.day()?);
    tries.position(|other| std::ptr::eq(other, past)).map(|place| place + 1)
}

/// Only the built-in descent's has a code, since a friend may not have any other. A run of the second release has no result.
pub(super) fn result_of(past: &PastRun, history: &RunHistory) -> Option<ShareResult> {
    let (summary, start) = (past.summary.as_ref()?, &past.start);
    let title = match &past.descent {
        DescentId::BuiltIn => "Dragon's Hollow".into(),
        DescentId::Named(name) => {
            format!("{}, seed {}", name.chars().take(LONGEST_NAME).collect::<String>(), start.seed)
        }
    };
    let occasion = match start.day().zip(try_number(past, history)) {
        Some((day, 1)) => date_of(day),
        Some((day, number)) => format!("{}, try {number}", date_of(day)),
        None => format!("rank {}", start.rank),
    };
    let end = match past.end {
        RunEnd::Won => "won",
        RunEnd::Lost => "fell",
        RunEnd::GivenUp => "left",
    };
    let squares: String =
        summary.squares.chars().skip(summary.squares.chars().count().saturating_sub(MOST_SQUARES)).collect();
    let (party, score) = (summary.party.join(" & "), summary.score);
    Some(ShareResult {
        lines: format!("{title}, {occasion}\n{party} {end}: {score} points\n{squares}\n"),
        start: (past.descent == DescentId::BuiltIn)
            .then(|| RunStart { score_to_beat: Some(score), ..start.clone() }),
    })
}
