//! A beam search for a good way through a hall.
//!
//! Each line is judged by how the hall would end if no more cards were played. So every line that is tried is
//! a whole way through, and the search can stop at any time with the best so far.

use std::{cmp::Reverse, collections::HashSet};

use bevy::prelude::Deref;

use super::{
    Hall, Play,
    hall::{give_play, open_plays},
    play_out::{Endings, PlayedOut},
};
use crate::{
    analysis::Effort,
    board::{CurrentLevel, Game, Roster, Snapshot, Who},
    grid::Cell,
    pieces::{Placement, Side, Span},
};

/// How widely a search looks.
#[derive(Clone, Copy)]
pub(super) struct SearchScope {
    /// The number of lines that are kept from each turn to the next.
    pub lines: usize,
    /// A card is tried up to this many columns behind the last hero.
    pub behind: i32,
    /// A card is tried up to this many columns ahead of the first hero, and beside the boss.
    pub ahead: i32,
}

/// A way is worth this much less for each card, so that none is played for nothing.
const A_CARD: i32 = 40;

/// What to play on each turn, and what comes of it. On the turns after these, the player passes.
#[derive(Clone, Deref)]
pub(super) struct Way {
    pub plays: Vec<Play>,
    #[deref]
    ending: PlayedOut,
}

impl Way {
    fn merit(&self) -> i32 {
        let cards = self.plays.iter().flatten().count() as i32;
        self.worth - A_CARD * cards + if self.is_won { 0 } else { self.endurance }
    }
}

/// Returns what comes of passing on every turn.
pub(super) fn idle_way(hall: &Hall) -> Way {
    let mut game = hall.game();
    Way { plays: Vec::new(), ending: Endings::new(&mut game).play_out(&mut game) }
}

/// Stops as soon as a way `is_enough`.
pub(super) fn best_way(
    hall: &Hall,
    breadth: SearchScope,
    effort: &mut Effort,
    is_enough: impl Fn(&Way) -> bool,
) -> Way {
    let mut game = hall.game();
    game.forget_news();
    let start = Snapshot::take(&game);
    let mut endings = Endings::new(&mut game);
    let mut best = Way { plays: Vec::new(), ending: endings.play_out(&mut game) };
    let mut beam = vec![(best.clone(), start)];
    while !beam.is_empty() {
        let mut tried = Vec::new();
        for (parent, (line, now)) in beam.iter().enumerate() {
            game.resume(now);
            for play in plays_worth_trying(&mut game, breadth) {
                game.resume(now);
                give_play(&mut game, play).expect("it was listed as open");
                let mut way =
                    Way { plays: [&line.plays[..], &[play]].concat(), ending: endings.play_out(&mut game) };
                if is_enough(&way) {
                    // A remembered ending may be that of a board which only looked the same.
                    game.resume(now);
                    give_play(&mut game, play).expect("it was listed as open");
                    way.ending = Endings::new(&mut game).play_out(&mut game);
                    if is_enough(&way) {
                        return way;
                    }
                }
                if way.merit() > best.merit() {
                    best = way.clone();
                }
                if effort.pay(way.work).is_none() {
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
            game.resume(&beam[parent].1);
            give_play(&mut game, *way.plays.last()?).ok()?;
            game.step();
            game.outcome().is_none().then(|| (way, Snapshot::take(&game)))
        };
        beam = distinct.filter_map(advance).take(breadth.lines).collect();
    }
    best
}

fn plays_worth_trying(game: &mut Game, SearchScope { behind, ahead, .. }: SearchScope) -> Vec<Play> {
    let mut plays = open_plays(game);
    let (pieces, actors) = (&game.resource::<CurrentLevel>().pieces, game.resource::<Roster>().actors());
    let actors: Vec<_> =
        actors.iter().map(|&actor| game.entity(actor).components::<(&Who, &Cell)>()).collect();
    let heroes = || actors.iter().filter(|(who, _)| who.side == Side::Heroes).map(|(_, cell)| cell.x);
    let near_the_heroes = heroes().min().unwrap_or(0) - behind..=heroes().max().unwrap_or(0) + ahead;
    let is_beside_the_boss =
        |x: i32| actors.iter().any(|(who, cell)| who.is_quarry && (cell.x - x).abs() <= 1);
    let is_worth_it = |Placement { hazard, cell }| {
        pieces[hazard].span == Span::Row || near_the_heroes.contains(&cell.x) || is_beside_the_boss(cell.x)
    };
    plays.retain(|play| play.is_none_or(is_worth_it));
    plays
}
