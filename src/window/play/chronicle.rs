//! What has happened so far: the tale in words, where the dead lie, and how each hero fared.

use std::collections::{BTreeSet, VecDeque};

use bevy::prelude::*;

use crate::{
    board::{CurrentLevel, Fate, News, tale},
    grid::Cell,
    pieces::Bag,
};

const MOST_LINES: usize = 1000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chronicle>();
}

#[derive(Resource, Default)]
pub struct Chronicle {
    /// Each with its turn.
    pub lines: VecDeque<(u32, String)>,
    pub graves: BTreeSet<Cell>,
    /// One for each of the level's cast, which outlasts the actor.
    pub fortunes: Vec<Fortune>,
    turns_ended: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Fortune {
    pub hurt: i32,
    pub fate: Option<Fate>,
    pub bag: Bag,
}

pub(super) fn catch_up(world: &mut World) {
    world.run_system_cached(write_down).expect("a game has begun");
}

fn write_down(mut news: MessageReader<News>, setting: Res<CurrentLevel>, mut chronicle: ResMut<Chronicle>) {
    for &news in news.read() {
        if let Some(sentence) = tale::tell(news, &setting) {
            let turn = chronicle.turns_ended + 1;
            chronicle.lines.push_back((turn, sentence));
        }
        if chronicle.lines.len() > MOST_LINES {
            chronicle.lines.pop_front();
        }
        match news {
            News::Began => {
                *chronicle = Chronicle { fortunes: vec![default(); setting.cast.len()], ..default() }
            }
            News::Hit(hit) => {
                if let Some(fortune) = chronicle.fortunes.get_mut(hit.target.id as usize) {
                    fortune.hurt = fortune.hurt.saturating_add(hit.damage);
                }
            }
            News::Acted { who, walker, .. } => {
                if let Some(fortune) = chronicle.fortunes.get_mut(who.id as usize) {
                    fortune.bag = walker.bag;
                }
            }
            News::TurnEnded { turn, .. } => chronicle.turns_ended = turn,
            News::Gone { who, cell, fate } => {
                if matches!(fate, Fate::Killed(_)) {
                    chronicle.graves.insert(cell);
                }
                if let Some(fortune) = chronicle.fortunes.get_mut(who.id as usize) {
                    fortune.fate = Some(fate);
                }
            }
            _ => {}
        }
    }
}
