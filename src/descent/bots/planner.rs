//! A beam search for a good way through a whole hall, knowing the pile.
//!
//! Each line is judged as the greedy bot judges a play, by its forecast. But several lines are kept from turn to turn,
//! so one that pays only later can win.

use std::{cmp::Reverse, collections::HashSet};

use super::worth::{Aims, cost_of};
use crate::{
    analysis::Effort,
    board::{Roster, Snapshot},
    descent::{
        Hall, Play,
        hall::{give_play, outlooks},
    },
    grid::Cell,
};

/// This many lines are kept from each turn to the next.
const WIDTH: usize = 10;
/// Of the lines whose forecasts come to the same, no more than this many are looked at.
const LINES_ALIKE: usize = 3;
const EFFORT: u64 = 2_000_000;

struct Line {
    plays: Vec<Play>,
    /// The board after those plays.
    board: Snapshot,
    merit: i64,
}

/// Returns what to play on each turn. If the effort runs out, that is the start of the best line so far.
pub(super) fn best_way(hall: &Hall, aims: Aims) -> Vec<Play> {
    let mut game = hall.game();
    game.forget_news();
    let mut effort = Effort::of(EFFORT);
    let mut beam = vec![Line { plays: Vec::new(), board: hall.board().clone(), merit: 0 }];
    let mut ended = Vec::new();
    while !beam.is_empty() && effort.pay_for(&mut game).is_some() {
        let mut tried = Vec::new();
        for line in &beam {
            for (play, outlook) in outlooks(&mut game, &line.board) {
                tried.push((aims.worth(outlook, &hall.level) - cost_of(play), line, play, outlook));
            }
        }
        tried.sort_by_key(|&(merit, ..)| Reverse(merit));
        let (mut next, mut seen, mut looked_at) = (Vec::new(), HashSet::new(), Vec::new());
        for (merit, line, play, outlook) in tried {
            if looked_at.iter().filter(|&&other| other == outlook).count() == LINES_ALIKE {
                continue;
            }
            looked_at.push(outlook);
            game.resume(&line.board);
            give_play(&mut game, play).expect("it was listed as open");
            game.step();
            let actors = game.resource::<Roster>().actors().iter();
            let cells: Vec<_> = actors.filter_map(|&actor| game.get::<Cell>(actor).copied()).collect();
            if seen.insert((outlook, cells)) {
                let line =
                    Line { plays: [&line.plays[..], &[play]].concat(), board: Snapshot::take(&game), merit };
                if game.outcome().is_some() { ended.push(line) } else { next.push(line) }
            }
            if next.len() == WIDTH {
                break;
            }
        }
        beam = next;
    }
    ended
        .into_iter()
        .chain(beam)
        .min_by_key(|line| Reverse(line.merit))
        .map(|line| line.plays)
        .unwrap_or_default()
}
