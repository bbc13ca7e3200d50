//! The `duel` field, which makes a board level an arena.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    Goal, Level, limits,
    node::{Node, Reading},
    problem::Problems,
};
use crate::pieces::{Gait, Hazard, Side};

const FIELDS: &[&str] = &["refill", "refills", "holds", "most", "warning", "burns", "pace", "clock"];
const WARNINGS: RangeInclusive<u32> = 2..=9;
const BURNS: RangeInclusive<u32> = 1..=20;
const PACES: RangeInclusive<f32> = 0.0..=60.0;
const LASTING: [Hazard; 2] = [Hazard::Fireball, Hazard::ArrowWall];

/// Both seats know these. They are in turns, but for the last two, which are in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DuelRules {
    pub refill: u32,
    /// What is dealt, in turn.
    pub refills: Vec<Hazard>,
    pub holds: usize,
    /// Marked or burning at once.
    pub most: usize,
    pub warning: u32,
    pub burns: u32,
    pub pace: f32,
    pub clock: f32,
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
    record.allow(FIELDS, problems);
    let refills = record
        .each("refills", problems, |node, problems| problems.note(node.name("hazard for a duel", &LASTING)));
    let pace = record.optional("pace", problems, |node| node.number(PACES)).unwrap_or(0.5);
    Some(DuelRules {
        refill: record.optional("refill", problems, |node| node.number(1..=limits::NUMBER)).unwrap_or(12),
        refills: if refills.is_empty() { vec![Hazard::Fireball] } else { refills },
        holds: record.optional("holds", problems, |node| node.number(1..=9)).unwrap_or(2),
        most: record.optional("most", problems, |node| node.number(1..=9)).unwrap_or(2),
        warning: record.optional("warning", problems, |node| node.number(WARNINGS)).unwrap_or(3),
        burns: record.optional("burns", problems, |node| node.number(BURNS)).unwrap_or(6),
        pace,
        clock: record.optional("clock", problems, |node| node.number(pace..=600.0)).unwrap_or(pace.max(2.0)),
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
