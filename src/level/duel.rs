//! The `duel` field, which makes a board level an arena.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    Goal, Level, limits,
    node::{Node, Reading},
    problem::Problems,
    schema,
};
use crate::pieces::{Gait, Hazard, Side};

const WARNINGS: RangeInclusive<u32> = 2..=9;
const BURNS: RangeInclusive<u32> = 1..=20;
const PACES: RangeInclusive<f32> = 0.0..=60.0;
/// The hazards that stay where they are put, which are the only ones that a duel has.
pub(super) const LASTING: [Hazard; 2] = [Hazard::Fireball, Hazard::ArrowWall];

/// The rules of one arena, which both seats know. `pace` and `clock` are in seconds, and other times in
/// turns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DuelRules {
    pub refill: u32,
    /// The cards that are dealt, one after another.
    pub refills: Vec<Hazard>,
    pub holds: usize,
    /// The most hazards that may be marked or burning at once.
    pub most: usize,
    pub warning: u32,
    pub burns: u32,
    pub pace: f32,
    pub clock: f32,
}

impl Default for DuelRules {
    fn default() -> Self {
        let refills = vec![Hazard::Fireball];
        Self { refill: 12, refills, holds: 2, most: 2, warning: 3, burns: 6, pace: 0.5, clock: 2.0 }
    }
}

impl DuelRules {
    /// Whether they could have come from a level. A host's may not have.
    pub fn are_sound(&self) -> bool {
        self.refill > 0
            && !self.refills.is_empty()
            && WARNINGS.contains(&self.warning)
            && BURNS.contains(&self.burns)
            && PACES.contains(&self.pace)
    }
}

pub(super) fn read<'a>(node: Node<'a>, problems: &mut Problems<'a>) -> Option<DuelRules> {
    let record = problems.note(node.record())?;
    record.allow(&schema::DUEL, problems);
    let usual = DuelRules::default();
    let refills = record
        .each("refills", problems, |node, problems| problems.note(node.name("hazard for a duel", &LASTING)));
    let pace = record.optional("pace", problems, |node| node.number(PACES)).unwrap_or(usual.pace);
    Some(DuelRules {
        refill: record
            .optional("refill", problems, |node| node.number(1..=limits::NUMBER))
            .unwrap_or(usual.refill),
        refills: if refills.is_empty() { usual.refills } else { refills },
        holds: record.optional("holds", problems, |node| node.number(1..=9)).unwrap_or(usual.holds),
        most: record.optional("most", problems, |node| node.number(1..=9)).unwrap_or(usual.most),
        warning: record.optional("warning", problems, |node| node.number(WARNINGS)).unwrap_or(usual.warning),
        burns: record.optional("burns", problems, |node| node.number(BURNS)).unwrap_or(usual.burns),
        pace,
        clock: record
            .optional("clock", problems, |node| node.number(pace..=600.0))
            .unwrap_or(pace.max(usual.clock)),
    })
}

pub(super) fn check<'a>(level: &Level, node: Node<'a>) -> Reading<'a, ()> {
    let heroes: Vec<_> = level.cast.iter().filter(|role| role.kind.side() == Side::Heroes).collect();
    let is_lone_explorer =
        matches!(heroes[..], [hero] if hero.stats.gait == Gait::Explore && hero.area.min == hero.area.max);
    let cause = if !is_lone_explorer || level.spawns_heroes() {
        "a duel has just one hero: an Explorer, drawn on the map with ^, >, v or <".into()
    } else if level.goal != Goal::Gold {
        "a duel needs gold: draw g on each site where it may lie".into()
    } else if level.map.width().max(level.map.height()) > limits::ARENA_SIDE {
        format!("an arena may have at most {0}×{0} cells", limits::ARENA_SIDE)
    } else if level.hand.iter().any(|hazard| !LASTING.contains(hazard)) {
        "a duel's hand may hold only Fireballs and ArrowWalls".into()
    } else {
        return Ok(());
    };
    Err(node.problem(cause))
}
