//! What has happened so far: the tale in words, where the dead lie, and how each of the cast has fared.

use std::collections::{BTreeSet, VecDeque};

use bevy::prelude::*;

use super::BoardChanged;
use crate::{
    board::{Change, CurrentLevel, Fate, News, Who, tale},
    grid::Cell,
    pieces::Bag,
};

const MOST_LINES: usize = 1000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chronicle>().add_observer(write_down);
}

#[derive(Resource, Default)]
pub struct Chronicle {
    /// Each sentence comes with its turn.
    pub lines: VecDeque<(u32, String)>,
    pub graves: BTreeSet<Cell>,
    /// There is one for each of the level's cast, and it outlasts the actor.
    pub cast: Vec<CastRecord>,
    turns_ended: u32,
}

#[derive(Clone, Copy, Default)]
pub struct CastRecord {
    /// Whatever has been healed is not counted.
    pub damage_taken: i32,
    /// How it left the board, if it has.
    pub fate: Option<Fate>,
    pub bag: Bag,
}

impl Chronicle {
    /// Changes the record of one of the cast. Those who were spawned have none.
    fn note(&mut self, who: Who, change: impl FnOnce(&mut CastRecord)) {
        if let Some(record) = self.cast.get_mut(who.id as usize) {
            change(record);
        }
    }
}

fn write_down(
    _: On<BoardChanged>,
    mut news: MessageReader<News>,
    level: Res<CurrentLevel>,
    mut chronicle: ResMut<Chronicle>,
) {
    for &news in news.read() {
        if let Some(sentence) = tale::tell(news, &level) {
            let turn = chronicle.turns_ended + 1;
            chronicle.lines.push_back((turn, sentence));
        }
        if chronicle.lines.len() > MOST_LINES {
            chronicle.lines.pop_front();
        }
        match news {
            News::Began => {
                let cast =
                    level.cast.iter().map(|role| CastRecord { damage_taken: role.wounds, ..default() });
                *chronicle = Chronicle { cast: cast.collect(), ..default() };
            }
            News::Befell { who, change: Change::Healed(healed), .. } => {
                chronicle.note(who, |record| record.damage_taken -= healed)
            }
            News::Hit(hit) => chronicle.note(hit.target, |record| {
                record.damage_taken = record.damage_taken.saturating_add(hit.damage);
            }),
            News::Acted { who, walker, .. } => chronicle.note(who, |record| record.bag = walker.bag),
            News::TurnEnded { turn, .. } => chronicle.turns_ended = turn,
            News::Gone { who, cell, fate } => {
                if matches!(fate, Fate::Killed(_)) {
                    chronicle.graves.insert(cell);
                }
                chronicle.note(who, |record| record.fate = Some(fate));
            }
            _ => {}
        }
    }
}
