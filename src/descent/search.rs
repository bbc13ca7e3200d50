//! A beam search for a good way through a hall.
//!
//! Each line is judged by how the hall would end if no more cards were played. So every line that is tried is
//! a whole way through, and the search can stop at any time with the best so far.

use std::{
    cmp::Reverse,
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use super::{
    Hall, Play,
    hall::{give_play, living_heroes, open_plays},
    worth::{rearmost_hero, worth},
};
use crate::{
    analysis::Effort,
    board::{CurrentLevel, Game, Outcome, Roster, Snapshot},
    grid::Cell,
    pieces::Span,
};

/// A card that lands further than this behind the last hero is not tried.
const BEHIND: i32 = 2;

/// A way is worth this much less for each card, so that none is played for nothing.
const A_CARD: i32 = 40;

/// What to play on each turn, and what comes of it. On the turns after these, the player passes.
#[derive(Clone)]
pub(super) struct Way {
    pub plays: Vec<Play>,
    pub is_won: bool,
    pub survivors: usize,
    /// All the survivors' health together.
    pub health: i32,
    /// What the board is worth at the end.
    worth: i32,
    /// The number of heroes on the board, summed over the turns. Of two ways that lose, this tells the better.
    endurance: i32,
    /// It stands for the cells that the heroes walk through.
    trail: u64,
}

impl Way {
    fn merit(&self) -> i32 {
        let cards = self.plays.iter().flatten().count() as i32;
        self.worth - A_CARD * cards + if self.is_won { 0 } else { self.endurance }
    }
}

/// Returns what comes of passing on every turn.
pub(super) fn idle_way(hall: &Hall) -> Way {
    play_out(&mut hall.game(), Vec::new())
}

/// Keeps `width` lines from each turn to the next, and stops as soon as one `is_enough`.
pub(super) fn best_way(
    hall: &Hall,
    width: usize,
    effort: &mut Effort,
    is_enough: impl Fn(&Way) -> bool,
) -> Way {
    let mut game = hall.game();
    game.forget_news();
    let start = Snapshot::take(&game);
    let mut best = play_out(&mut game, Vec::new());
    let mut beam = vec![(best.clone(), start)];
    while !beam.is_empty() {
        let mut tried = Vec::new();
        for (parent, (line, now)) in beam.iter().enumerate() {
            game.resume(now.clone());
            for play in plays_worth_trying(&mut game) {
                game.resume(now.clone());
                give_play(&mut game, play).expect("it was listed as open");
                let way = play_out(&mut game, [&line.plays[..], &[play]].concat());
                if is_enough(&way) {
                    return way;
                }
                if way.merit() > best.merit() {
                    best = way.clone();
                }
                if effort.pay_for(&mut game).is_none() {
                    return best;
                }
                tried.push((parent, way));
            }
        }
        tried.sort_by_key(|(_, way)| Reverse(way.merit()));
        // Of the lines that come to the same, only the one with the fewest cards is kept.
        let mut seen = HashSet::new();
        let distinct = tried.into_iter().filter(|(_, way)| seen.insert((way.worth, way.trail)));
        let advance = |(parent, way): (usize, Way)| {
            game.resume(beam[parent].1.clone());
            give_play(&mut game, *way.plays.last()?).ok()?;
            game.step();
            game.outcome().is_none().then(|| (way, Snapshot::take(&game)))
        };
        beam = distinct.filter_map(advance).take(width).collect();
    }
    best
}

fn plays_worth_trying(game: &mut Game) -> Vec<Play> {
    let rearmost = rearmost_hero(game).unwrap_or(0);
    let mut plays = open_plays(game);
    let pieces = &game.resource::<CurrentLevel>().pieces;
    plays.retain(|play| {
        play.is_none_or(|site| pieces[site.hazard].span == Span::Row || site.cell.x + BEHIND >= rearmost)
    });
    plays
}

/// Passes until the hall is over.
fn play_out(game: &mut Game, plays: Vec<Play>) -> Way {
    let mut trail = DefaultHasher::new();
    let mut endurance = (game.turn() as usize * game.resource::<Roster>().heroes().len()) as i32;
    while game.outcome().is_none() {
        game.step();
        for &hero in game.resource::<Roster>().heroes() {
            game.get::<Cell>(hero).hash(&mut trail);
            endurance += 1;
        }
    }
    let living = living_heroes(game);
    Way {
        plays,
        is_won: game.outcome() == Some(Outcome::Won),
        survivors: living.len(),
        health: living.iter().map(|(_, health)| health.now).sum(),
        worth: worth(game),
        endurance,
        trail: trail.finish(),
    }
}
