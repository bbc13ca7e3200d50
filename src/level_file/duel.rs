//! The `duel` field, which makes a board level an arena.

use super::{
    node::{Node, Reading},
    pieces::hazard_named,
    problem::Problems,
    schema,
};
use crate::{
    level::{DuelRules, Goal, Level, limits},
    pieces::{Catalogue, Side},
};

pub(super) fn read<'a>(node: Node<'a>, pieces: &Catalogue, problems: &mut Problems<'a>) -> Option<DuelRules> {
    let record = problems.note(node.record())?;
    record.allow(&schema::DUEL, problems);
    let usual = DuelRules::default();
    let refills = record
        .each("refills", problems, |node, problems| Some(problems.note(hazard_named(node, pieces))?.id));
    let pace = record.optional("pace", problems, |node| node.number(DuelRules::PACES)).unwrap_or(usual.pace);
    Some(DuelRules {
        refill: record
            .optional("refill", problems, |node| node.number(1..=limits::NUMBER))
            .unwrap_or(usual.refill),
        refills: if refills.is_empty() { usual.refills } else { refills },
        holds: record.optional("holds", problems, |node| node.number(1..=9)).unwrap_or(usual.holds),
        most: record.optional("most", problems, |node| node.number(1..=9)).unwrap_or(usual.most),
        warning: record
            .optional("warning", problems, |node| node.number(DuelRules::WARNINGS))
            .unwrap_or(usual.warning),
        burns: record
            .optional("burns", problems, |node| node.number(DuelRules::BURNS))
            .unwrap_or(usual.burns),
        pace,
        clock: record
            .optional("clock", problems, |node| node.number(pace..=600.0))
            .unwrap_or(pace.max(usual.clock)),
    })
}

pub(super) fn check<'a>(level: &Level, node: Node<'a>) -> Reading<'a, ()> {
    let heroes: Vec<_> = level.cast.iter().filter(|role| role.side == Side::Heroes).collect();
    let is_lone_explorer =
        matches!(heroes[..], [hero] if hero.stats.explores() && hero.area.min == hero.area.max);
    let cause = if !is_lone_explorer || level.spawns_heroes() {
        "a duel has just one hero: an Explorer, drawn on the map with ^, >, v or <".into()
    } else if level.goal != Goal::Gold {
        "a duel needs gold: draw g on each site where it may lie".into()
    } else if level.edition.has_rafts() {
        "a duel has no rafts: draw the gold as g".into()
    } else if level.map.width().max(level.map.height()) > limits::ARENA_SIDE {
        format!("an arena may have at most {0}×{0} cells", limits::ARENA_SIDE)
    } else {
        return Ok(());
    };
    Err(node.problem(cause))
}
