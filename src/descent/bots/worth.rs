//! How good an outlook is for the player, in points.

use crate::{
    descent::{Outlook, Play},
    level::Level,
};

const A_HERO: i64 = 1_000;
const A_POINT_OF_HEALTH: i64 = 100;
/// This is added for each point of the weakest hero's health, up to `OUT_OF_DANGER`.
const A_POINT_IN_DANGER: i64 = 40;
const OUT_OF_DANGER: i32 = 7;
const A_TREASURE: i64 = 400;
const A_COIN: i64 = 45;
/// This is for each point of health of a monster that the heroes may yet meet.
const A_THREAT: i64 = 6;
/// This is for each point of the boss's health.
const THE_BOSS: i64 = 50;
/// A hero who waits has only put its troubles off.
const A_STEP_TO_GO: i64 = 15;
const A_STRANDED_HERO: i64 = 3_000;
const THE_WANTED_STAIRS: i64 = 250;
/// A card that would gain less than this is kept.
const A_CARD: i64 = 20;

/// What a bot wants of a hall, besides what anyone would.
#[derive(Clone, Copy, Default)]
pub(super) struct Aims {
    /// The place of the stairs that it would rather take.
    pub stairs: Option<usize>,
}

impl Aims {
    pub fn worth(self, outlook: Outlook, level: &Level) -> i64 {
        let has_the_stairs = self.stairs.is_some() && outlook.stairs == self.stairs;
        A_HERO * i64::from(outlook.heroes)
            + A_POINT_OF_HEALTH * i64::from(outlook.health)
            + A_POINT_IN_DANGER * i64::from(outlook.least_health.min(OUT_OF_DANGER))
            + A_TREASURE * i64::from(outlook.treasures)
            + A_COIN * (i64::from(outlook.gold) + hope_of_the_goal(outlook, level))
            + THE_WANTED_STAIRS * i64::from(has_the_stairs)
            - A_STEP_TO_GO * i64::from(outlook.steps_to_go)
            - A_STRANDED_HERO * i64::from(outlook.stranded)
            - A_THREAT * i64::from(outlook.threats)
            - THE_BOSS * i64::from(outlook.boss)
    }
}

/// Returns the part of an optional goal's gold that is not yet won but may be counted on.
fn hope_of_the_goal(outlook: Outlook, level: &Level) -> i64 {
    let Some(goal) = level.side_goal.as_ref().filter(|_| outlook.stairs.is_none()) else { return 0 };
    match (goal.needs, outlook.counted) {
        (0, 0) => goal.gold.into(),
        (needs, counted) if counted < needs => i64::from(goal.gold * counted / needs),
        _ => 0,
    }
}

pub(super) fn cost_of(play: Play) -> i64 {
    play.map_or(0, |_| A_CARD)
}
