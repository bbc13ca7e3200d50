//! What has happened so far in a game: the tale in words, where the dead lie, and how each of the cast has fared.
//!
//! A saved run holds one, so its fields are part of that format.

use std::collections::{BTreeSet, VecDeque};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Change, Fate, News, Who, tale};
use crate::{grid::Cell, level::Level, pieces::Bag};

const MOST_LINES: usize = 1000;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chronicle {
    /// Each sentence comes with its turn.
    pub lines: VecDeque<(u32, String)>,
    pub graves: BTreeSet<Cell>,
    /// There is one for each of the level's cast, and it outlasts the actor.
    pub cast: Vec<CastRecord>,
    turns_ended: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CastRecord {
    /// Whatever has been healed is not counted.
    pub damage_taken: i32,
    pub departure: Option<Departure>,
    /// Only an explorer has anything in it, and no hall of a run has one.
    #[serde(skip)]
    pub bag: Bag,
}

/// How an actor has left the board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Departure {
    Saved,
    Lost,
}

impl Chronicle {
    pub fn opening(level: &Level) -> Self {
        let cast = level.cast.iter().map(|role| CastRecord { damage_taken: role.wounds, ..default() });
        Self { cast: cast.collect(), ..default() }
    }

    pub fn write_down(&mut self, news: News, level: &Level) {
        self.lines
            .extend(tale::tell(news, level).map(|sentence| (self.turns_ended.saturating_add(1), sentence)));
        if self.lines.len() > MOST_LINES {
            self.lines.pop_front();
        }
        match news {
            News::Began => *self = Self::opening(level),
            News::Befell { who, change: Change::Healed(healed), .. } => {
                self.note(who, |record| record.damage_taken = record.damage_taken.saturating_sub(healed));
            }
            News::Hit(hit) => self.note(hit.target, |record| {
                record.damage_taken = record.damage_taken.saturating_add(hit.damage);
            }),
            News::Acted { who, walker, .. } => self.note(who, |record| record.bag = walker.bag),
            News::TurnEnded { turn, .. } => self.turns_ended = turn,
            News::Gone { who, cell, fate } => {
                if matches!(fate, Fate::Killed(_)) {
                    self.graves.insert(cell);
                }
                let departure = if fate == Fate::Saved { Departure::Saved } else { Departure::Lost };
                self.note(who, |record| record.departure = Some(departure));
            }
            _ => {}
        }
    }

    /// Lists the sentences of the turn that was played last.
    pub fn last_turn(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().filter(|(turn, _)| *turn == self.turns_ended).map(|(_, sentence)| sentence.as_str())
    }

    /// Changes the record of one of the cast. Those who were spawned have none.
    fn note(&mut self, who: Who, change: impl FnOnce(&mut CastRecord)) {
        if let Some(record) = self.cast.get_mut(who.id as usize) {
            change(record);
        }
    }
}
