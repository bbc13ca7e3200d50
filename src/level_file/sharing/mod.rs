//! What one player hands to another: a level, a game of it, a pack, a whole run, or a run to beat.
//!
//! The types here are the layout of a code, which holds their fields by name.

mod code;
mod record;
#[cfg(test)]
mod tests;
mod version_1;

use std::{path::PathBuf, sync::Arc};

pub use code::{CodeError, has_a_code};
pub use record::RecordedGame;
use serde::{Deserialize, Serialize};

use super::{LevelError, Source, built_in_descent};
use crate::{
    board::{Order, Script, Timed, TimedOrder},
    files,
    level::{
        Level,
        descent::{Descent, DescentTexts, RunStart},
        limits, printable,
    },
    pieces::Action,
};

/// This stands for a turn on which the explorer follows its own mind.
const OWN_MIND: char = '.';

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shared {
    Game(SharedGame),
    Run(SharedRun),
    /// A run of the built-in descent, for a friend to play.
    Start(RunStart),
    Pack(SharedPack),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedPack {
    pub title: String,
    /// Each is a path within the pack, and that file's text.
    pub files: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedGame {
    pub source: Source,
    pub seed: Option<u64>,
    /// With orders, even none at all, it is a game to watch. Without, it is a level to play.
    pub orders: Option<WrittenOrders>,
}

/// A game's orders. They name each piece, so they hold in a release that has more built-in ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WrittenOrders {
    /// Each is as `--place` takes it.
    pub placements: Vec<String>,
    /// The first explorer's action on each turn, as a letter.
    pub actions: String,
    /// Whether the player borrowed hazards in a level that deals none.
    pub has_borrowed: bool,
}

/// A run of a descent. It holds each hall and the rules of its pieces, so no generator or rebalance can change it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedRun {
    /// The text of the descent's file, unless it is the built-in one. Its pieces lend their looks to the run's.
    pub descent: Option<String>,
    /// Those pieces of its pack that the descent uses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pack: Option<String>,
    /// The pieces of the halls, as they were resolved.
    pub pieces: String,
    pub holds: usize,
    pub draw_every: u32,
    #[serde(flatten)]
    pub start: RunStart,
    pub halls: Vec<PlayedHall>,
}

/// All that it takes to play a hall again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedHall {
    pub text: String,
    /// The wounds with which each hero came in.
    pub wounds: Vec<i32>,
    /// There is one for each turn: `pass`, or a card and its place.
    pub plays: Vec<String>,
}

impl Shared {
    pub fn into_game(self) -> Result<SharedGame, LevelError> {
        match self {
            Self::Game(game) => Ok(game),
            Self::Run(_) | Self::Start(_) => Err(LevelError::IsARun),
            Self::Pack(_) => Err(LevelError::IsAPacksCode),
        }
    }
}

impl SharedRun {
    /// Returns the descent in which to play its seed.
    pub fn descent(&self) -> Result<Arc<Descent>, LevelError> {
        let Some(own) = self.descent.clone() else { return Ok(built_in_descent().clone()) };
        Source::of_a_descent(&DescentTexts { pack: self.pack.clone(), ..own.into() }).parse_descent()
    }
}

impl SharedPack {
    /// Returns a name for its zip.
    pub fn file_name(&self) -> PathBuf {
        format!("{}.zip", files::name_from(&self.title)).into()
    }
}

impl From<Source> for SharedGame {
    fn from(source: Source) -> Self {
        Self { source, seed: None, orders: None }
    }
}

impl SharedGame {
    /// Returns its board as it was played, and its orders, which have been checked against that.
    pub fn open(&self) -> Result<(Arc<Level>, Script), LevelError> {
        let level = self.source.parse()?;
        let Some(orders) = &self.orders else { return Ok((Arc::new(level), Script::default())) };
        let level = if orders.has_borrowed { level.with_borrowed_hand() } else { level };
        let script = orders.read(&level).map_err(|why| LevelError::BadOrders(printable(&why)))?;
        Ok((Arc::new(level), script))
    }
}

impl WrittenOrders {
    pub fn of(level: &Level, script: &Script) -> Self {
        let mut written = Self::default();
        for &TimedOrder { turn, order } in script.orders() {
            match order {
                Order::Place(placement) => {
                    written.placements.push(Timed { placement, turn }.spell(&level.pieces))
                }
                Order::Act { action, .. } => written.set_action(turn, action),
            }
        }
        written
    }

    /// Actions must be set in the order of their turns.
    fn set_action(&mut self, turn: u32, action: Action) {
        let earlier = turn.saturating_sub(1) as usize;
        self.actions.truncate(earlier);
        self.actions.extend(std::iter::repeat_n(OWN_MIND, earlier - self.actions.len()));
        self.actions.push(action.letter().into());
    }

    fn read(&self, level: &Level) -> Result<Script, String> {
        if self.placements.len() > limits::PLACEMENTS {
            return Err(format!("a game may have at most {} placements", limits::PLACEMENTS));
        }
        if self.actions.len() > limits::ACTIONS {
            return Err(format!("a game may have at most {} steps of an explorer", limits::ACTIONS));
        }
        let read = |text: &String| {
            Timed::read(text, &level.pieces)
                .map_err(|why| format!("cannot read the placement {text:?}: {why}"))
        };
        let placements = self.placements.iter().map(read).collect::<Result<_, _>>()?;
        let mut script = Script::new(level, placements).map_err(|error| error.to_string())?;
        let Some(id) = level.first_explorer() else { return Ok(script) };
        for (turn, letter) in (1..).zip(self.actions.chars()).filter(|&(_, letter)| letter != OWN_MIND) {
            script.add(TimedOrder {
                turn,
                order: Order::Act { id, action: Action::from_letter(letter as u8) },
            });
        }
        Ok(script)
    }
}
