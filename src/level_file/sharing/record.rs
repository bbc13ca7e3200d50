//! Reading back what `play --record` keeps and `run --json` prints.
//!
//! A record names its level but does not hold it, so a level is held against the record by playing the game.

use std::{collections::HashSet, path::Path};

use serde::Deserialize;

use super::{SharedGame, WrittenOrders};
use crate::{
    board::{Game, transcript},
    files,
    grid::Cell,
    level::{Level, limits, printable},
    level_file::{LevelError, Source},
    pieces::{Action, Item, Map, Tile},
};

pub struct RecordedGame {
    path: String,
    header: RecordedHeader,
    /// The first is turn 0.
    turns: Vec<RecordedTurn>,
    is_won: bool,
}

#[derive(Deserialize)]
struct RecordedHeader {
    level: String,
    seed: u64,
    width: i32,
    height: i32,
    hand: Vec<String>,
    /// A checksum, which only the record of a hunt has, and then not always.
    map: Option<String>,
}

impl RecordedHeader {
    fn has_the_map_of(&self, other: &Self) -> bool {
        (self.width, self.height) == (other.width, other.height)
            && (self.map.is_none() || self.map == other.map)
    }
}

/// The last line has only the outcome.
#[derive(Default, Deserialize, PartialEq)]
#[serde(default)]
struct RecordedTurn {
    turn: Option<u32>,
    placed: Vec<String>,
    ordered: Option<char>,
    actors: Vec<RecordedActor>,
    outcome: Option<String>,
}

#[derive(Deserialize, PartialEq)]
struct RecordedActor {
    id: u32,
    x: i32,
    y: i32,
    health: i32,
}

impl RecordedGame {
    /// Whether a file begins as a record does. No level begins with a curly bracket.
    pub fn is_in(file: &Path) -> bool {
        let begins_so = |bytes: Vec<u8>| encoding_rs::UTF_8.decode(&bytes).0.trim_start().starts_with("{\"");
        files::is_file(file) && files::read(file, 64).is_ok_and(begins_so)
    }

    pub fn read(file: &Path) -> Result<Self, LevelError> {
        let path = printable(&file.to_string_lossy());
        let bytes = files::read(file, limits::RECORD_BYTES + 1)
            .map_err(|cause| LevelError::Unreadable { path: path.clone(), cause })?;
        let refusal = |cause: String| LevelError::BadRecord { path: path.clone(), cause: printable(&cause) };
        if bytes.len() as u64 > limits::RECORD_BYTES {
            return Err(refusal(format!("a record may have at most {} MB", limits::RECORD_BYTES >> 20)));
        }
        let (header, mut turns) = parse(&encoding_rs::UTF_8.decode(&bytes).0)
            .map_err(|cause| refusal(format!("it is not what `run --json` prints ({cause})")))?;
        let is_won = turns.iter().any(|line| line.outcome.as_deref() == Some("won"));
        turns.retain(|line| line.turn.is_some());
        Ok(Self { path, header, turns, is_won })
    }

    /// Returns the game on the first of these levels that it fits.
    pub fn on_any(&self, levels: impl Iterator<Item = Source>) -> Result<SharedGame, LevelError> {
        let name = &self.header.level;
        let mut failure =
            self.refusal(format!("its level, {name:?}, is not found: use `hollow play LEVEL --replay FILE`"));
        for source in levels.filter(|source| source.parse().is_ok_and(|level| level.name == *name)) {
            match self.on(source) {
                Ok(game) => return Ok(game),
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    /// Returns the game on this level, unless that plays otherwise than the record says.
    pub fn on(&self, source: Source) -> Result<SharedGame, LevelError> {
        let has_borrowed = source.parse()?.hand.is_empty() && !self.header.hand.is_empty();
        let mut orders = WrittenOrders { has_borrowed, ..WrittenOrders::default() };
        for (turn, line) in (0..).zip(&self.turns) {
            orders.placements.extend(line.placed.iter().map(|placement| format!("{placement}@{turn}")));
            if let Some(letter) = line.ordered {
                orders.set_action(turn, Action::from_letter(letter as u8));
            }
        }
        let shared = SharedGame { source, seed: Some(self.header.seed), orders: Some(orders) };
        let (level, script) = shared.open()?;

        let mut game = Game::new(&level, self.header.seed);
        let mut lines = transcript::catch_up(&mut game);
        for _ in 1..self.turns.len() {
            if script.step(&mut game).is_err() || lines.len() as u64 > limits::RECORD_BYTES {
                break;
            }
            lines += &transcript::catch_up(&mut game);
        }
        let (header, played) = parse(&lines).expect("it has just been written");
        let first_difference = (0..self.turns.len()).find(|&turn| played.get(turn) != self.turns.get(turn));
        let difference = match first_difference {
            _ if !self.header.has_the_map_of(&header) => "has another map".into(),
            None => return Ok(shared),
            Some(turn) if self.may_be_the_explorers_choice(turn, &level) => return Ok(shared),
            Some(turn) => format!("plays otherwise from turn {turn}"),
        };
        Err(self.refusal(format!(
            "{} {difference}, so it is not the level that was recorded",
            shared.source.path()
        )))
    }

    /// An explorer may choose otherwise in another release, unless it was led all the way.
    fn may_be_the_explorers_choice(&self, turn: usize, level: &Level) -> bool {
        let was_ever_free = self.turns[..=turn].iter().skip(1).any(|line| line.ordered.is_none());
        level.has_explorer() && was_ever_free && (self.header.map.is_some() || self.fits(&level.map))
    }

    /// Whether the recorded steps could have been taken on this map, and a recorded win could have come of them.
    fn fits(&self, map: &Map) -> bool {
        let actors = self.turns.iter().flat_map(|line| &line.actors);
        let trodden: HashSet<_> = actors.map(|actor| map.at(Cell::new(actor.x, actor.y))).collect();
        let has_held = |item| trodden.contains(&Tile::Item(item));
        let is_passable = |tile: &Tile| match tile {
            Tile::OffMap => false,
            Tile::Wall => has_held(Item::Dynamite),
            Tile::Tree => has_held(Item::Axe) || has_held(Item::Dynamite),
            Tile::Door => has_held(Item::Key) || has_held(Item::Dynamite),
            _ => true,
        };
        let needs_the_gold = self.is_won && map.iter().any(|(_, &tile)| tile == Tile::GOLD);
        trodden.iter().all(is_passable) && (!needs_the_gold || has_held(Item::Gold))
    }

    fn refusal(&self, cause: String) -> LevelError {
        LevelError::BadRecord { path: self.path.clone(), cause: printable(&cause) }
    }
}

fn parse(text: &str) -> serde_json::Result<(RecordedHeader, Vec<RecordedTurn>)> {
    let mut lines = serde_json::Deserializer::from_str(text);
    let header = RecordedHeader::deserialize(&mut lines)?;
    Ok((header, lines.into_iter().collect::<Result<_, _>>()?))
}
