//! Where an agent went in one game, and what can be told from that.

use super::MarkingMap;
use crate::{
    net::bounty::BountyGame,
    pieces::{Action, Edition, Tile, View, Walker},
};

/// Fewer rounds or moves than these could be an agent's ordinary business.
const LEAST_ROUNDS: usize = 3;
const LEAST_MOVES: usize = 16;

#[derive(Default)]
pub struct Trail {
    /// This has each action, and the walker as it was afterwards.
    pub moves: Vec<(Action, Walker)>,
    /// This is how many moves had been made when the prize first came into view.
    pub saw_prize: Option<usize>,
    /// These are the bytes that the agent sent.
    letters: Vec<u8>,
}

/// The same moves through the same places, over and over until the end of the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rut {
    /// This counts the moves before it.
    pub from: usize,
    pub length: usize,
}

impl Trail {
    /// Plays a game again from its actions.
    pub fn retrace(map: &MarkingMap, actions: &str) -> Self {
        let (mut trail, mut game) = (Self::default(), BountyGame::new(&map.level));
        for letter in actions.bytes() {
            if game.view().is_ok() {
                trail.play(&mut game, letter, map.level.edition);
            }
        }
        trail
    }

    pub fn play(&mut self, game: &mut BountyGame, letter: u8, edition: Edition) {
        game.act(edition.action(letter));
        self.moves.push((edition.action(letter), game.walker()));
        self.letters.push(letter);
    }

    pub fn has_a_line_end_after_each_move(&self) -> bool {
        let mut lines = self.letters.split(|&letter| letter == b'\n');
        self.letters.contains(&b'\n') && lines.all(|line| line.trim_ascii().len() <= 1)
    }

    pub fn see(&mut self, view: &View) {
        if view.sights.iter().any(|sight| matches!(sight.tile, Tile::GOLD | Tile::Cave)) {
            self.saw_prize.get_or_insert(self.moves.len());
        }
    }

    pub fn took_prize(&self) -> Option<usize> {
        self.moves.iter().position(|(_, walker)| walker.bag.gold).map(|nth| nth + 1)
    }

    /// Finds the longest ending that repeats itself, with the prefix function of the moves taken backwards.
    pub fn rut(&self) -> Option<Rut> {
        let backwards: Vec<_> = self.moves.iter().rev().collect();
        let mut overlaps = vec![0; backwards.len()];
        let mut rut = None;
        for nth in 1..backwards.len() {
            let mut overlap = overlaps[nth - 1];
            while overlap > 0 && backwards[nth] != backwards[overlap] {
                overlap = overlaps[overlap - 1];
            }
            overlaps[nth] = overlap + usize::from(backwards[nth] == backwards[overlap]);
            let (moves, length) = (nth + 1, nth + 1 - overlaps[nth]);
            if moves >= LEAST_MOVES.max(LEAST_ROUNDS * length) {
                rut = Some(Rut { from: backwards.len() - moves, length });
            }
        }
        rut
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Cell, Heading};

    fn rut(letters: &str) -> Option<Rut> {
        let mut walker = Walker::new(Cell::new(0, 0), Heading::East);
        let take = |letter| {
            walker.act(Action::from_letter(letter), Tile::Floor, |_, _| {});
            (Action::from_letter(letter), walker)
        };
        Trail { moves: letters.bytes().map(take).collect(), ..Trail::default() }.rut()
    }

    #[test]
    fn a_loop_comes_back_to_the_same_places() {
        assert_eq!(rut(&format!("FFF?{}F", "FLL".repeat(20))), Some(Rut { from: 4, length: 6 }));
        assert_eq!(rut(&"C".repeat(20)), Some(Rut { from: 0, length: 1 }));
        assert_eq!(rut(&"FLFR".repeat(20)), None);
        assert_eq!(rut(&format!("{}FFFF", "L".repeat(40))), None);
    }
}
