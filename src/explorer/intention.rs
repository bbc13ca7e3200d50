//! Why the explorer is doing what it is doing.

use std::fmt;

use super::spend::Spend;
use crate::pieces::Tile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intention {
    /// The explorer has not made a plan yet.
    Wake,
    Scout,
    /// It is going to an item, or to the emerald.
    Fetch(Tile),
    /// It is going to the gold or the emerald by a way that it has not seen all of.
    Seek(Tile),
    /// It will make this spend, as a step of a plan that wins.
    Spend(Spend),
    /// It will make this spend, though it has no plan that wins.
    Gamble(Spend),
    GoHome,
    /// It is leaving the fire, having nothing else to do.
    Shelter,
    LetPass,
    /// It is waiting for a duel's fire to go out.
    WaitOut,
    /// It is keeping clear of a duel's fire.
    Dodge,
    /// It is running through a duel's fire.
    Brave,
    SawNoGoal,
    GoalOutOfReach,
    /// Its search for a way ran out of effort, so there may be one.
    TooManyWays,
    BarredByFire,
}

impl Intention {
    /// Whether the explorer has stopped for want of a plan.
    pub fn is_stuck(self) -> bool {
        matches!(self, Self::SawNoGoal | Self::GoalOutOfReach | Self::TooManyWays | Self::BarredByFire)
    }
}

impl fmt::Display for Intention {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Wake => write!(f, "Let me get my bearings."),
            Self::Scout => write!(f, "I am going where I can see the most for the fewest steps."),
            Self::Fetch(tile) => write!(f, "I am going for {}.", tile.name()),
            Self::Seek(tile) => write!(f, "I have seen {}, and I am looking for a way to it.", tile.name()),
            Self::Spend(spend) => write!(f, "I will {}: I have worked out the whole way.", spend.words()),
            Self::Gamble(spend) => write!(f, "To see more, I will take a chance and {}.", spend.words()),
            Self::GoHome => write!(f, "I have the gold, and I am taking it home."),
            Self::Shelter => write!(f, "I am getting out of the fire."),
            Self::LetPass => write!(f, "I am waiting for that monster to pass."),
            Self::WaitOut => write!(f, "I am waiting for that fire to go out."),
            Self::Dodge => write!(f, "I am keeping clear of the keeper's fire."),
            Self::Brave => write!(f, "I would rather lose some health than the time."),
            Self::SawNoGoal => write!(f, "I give up: I have seen all that I can reach, and no treasure."),
            Self::GoalOutOfReach => write!(f, "I give up: my tools cannot get me to the treasure."),
            Self::TooManyWays => write!(f, "I give up: there may be a way, but there are too many to try."),
            Self::BarredByFire => write!(f, "I give up: the hazards would kill me on every way on."),
        }
    }
}
