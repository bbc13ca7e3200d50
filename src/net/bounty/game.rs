//! A game on the board's own rules, in which the first explorer is moved from outside.

use std::{fmt, sync::Arc};

use anyhow::{anyhow, ensure};

use crate::{
    board::{self, Explore, Fate, Game, News, Order, Outcome, Terrain, Who, text},
    grid::Cell,
    level::Level,
    pieces::{Action, Edition, Tile, View, Walker},
};

/// How a game ended. It displays in the original engine's words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BountyEnding {
    Won(u32),
    /// This holds the explorer's fate, unless it was others who lost the game.
    Lost(Option<Fate>),
    OutOfMoves(u32),
}

impl BountyEnding {
    /// Says what the explorer did to lose, as in "drowned".
    pub fn cause_of_loss(self) -> Option<&'static str> {
        Some(match self {
            Self::Won(_) => return None,
            Self::OutOfMoves(_) => "used up its moves",
            Self::Lost(Some(Fate::Perished(Tile::Water))) => "drowned",
            Self::Lost(Some(Fate::Perished(_))) => "walked off the map",
            Self::Lost(Some(_)) => "was killed",
            Self::Lost(None) => "lost a hero that the level needs",
        })
    }
}

impl fmt::Display for BountyEnding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Won(moves) => write!(f, "Game Won in {moves} moves."),
            Self::Lost(_) => write!(f, "Game Lost."),
            Self::OutOfMoves(moves) => write!(f, "Exceeded maximum of {moves} moves."),
        }
    }
}

pub struct BountyGame {
    game: Game,
    id: u32,
    walker: Walker,
    /// This is the cell that the explorer last stepped from.
    came_from: Cell,
    fate: Option<Fate>,
    most_moves: u32,
}

impl BountyGame {
    /// Returns the level as an agent plays it: with this limit, no hand, and fixed dice so that actions can
    /// be replayed.
    pub fn prepare_level(
        level: &Level,
        edition: Option<Edition>,
        most_moves: Option<u32>,
    ) -> anyhow::Result<Arc<Level>> {
        ensure!(level.has_explorer(), "{} has no explorer for an agent to move", level.name);
        let turns = most_moves.unwrap_or(level.turns);
        let seed = level.seed.or(Some(0));
        let played = Level { turns, seed, hand: Vec::new(), ..level.clone() };
        let played = match edition {
            Some(edition) => played.in_edition(edition).map_err(|why| anyhow!("{} {why}", level.name))?,
            None => played,
        };
        Ok(Arc::new(played))
    }

    pub fn new(level: &Arc<Level>) -> Self {
        let mut game = Game::new(level, level.seed_or(None));
        let id = level.first_explorer().unwrap_or(0);
        let mut explorers = game.query::<(&Who, &Explore)>();
        let (_, &Explore { walker, .. }) =
            explorers.iter(&game).find(|(who, _)| who.id == id).expect("it has an explorer");
        Self { game, id, walker, came_from: walker.cell, fate: None, most_moves: level.turns }
    }

    pub fn walker(&self) -> Walker {
        self.walker
    }

    pub fn moves(&self) -> u32 {
        self.game.turn()
    }

    /// Returns what the explorer sees, or else how the game has ended.
    pub fn view(&mut self) -> Result<View, BountyEnding> {
        match (self.game.outcome(), self.fate) {
            (Some(Outcome::Won), _) | (_, Some(Fate::Saved)) => Err(BountyEnding::Won(self.moves())),
            (Some(Outcome::TooFewHeroes), _) | (_, Some(_)) => Err(BountyEnding::Lost(self.fate)),
            _ if self.moves() >= self.most_moves => Err(BountyEnding::OutOfMoves(self.most_moves)),
            _ => board::view_of(&mut self.game, self.id).ok_or(BountyEnding::Lost(None)),
        }
    }

    pub fn act(&mut self, action: Action) {
        board::give(&mut self.game, Order::Act { id: self.id, action }).expect("it has just had a view");
        self.came_from = self.walker.cell;
        self.game.step();
        for news in self.game.news() {
            match news {
                News::Acted { who, walker, .. } if who.id == self.id => self.walker = walker,
                News::Gone { who, fate, .. } if who.id == self.id => self.fate = Some(fate),
                _ => {}
            }
        }
        // The original engines leave water where the explorer stepped off the map.
        if self.fate == Some(Fate::Perished(Tile::OffMap)) {
            self.game.resource_mut::<Terrain>()[self.came_from] = Tile::Water;
        }
    }

    /// Draws the board. As in the original engine, the explorer is on the last one too.
    pub fn draw(&self) -> String {
        text::draw(&self.game, self.fate.map(|_| self.walker))
    }
}
