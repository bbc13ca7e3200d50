//! Taking health from an actor, whatever its armour and its ward. Blows and hazards wound through this too.

use bevy::prelude::*;

use super::{EffectRequest, EffectType, run};
use crate::{
    board::{Cause, CurrentLevel, Fate, Health, Hit, News, Who, news::NewsWriter, roster::RosterCommands},
    grid::Cell,
    pieces::{Focus, Parameter, Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Hurt",
        parameters: &[Parameter::Number(1..=999)],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Actor),
        about: "{subject} loses {number} health",
    },
    apply: |world, request| run(world, hurt, request),
};

fn hurt(
    In(EffectRequest { holder, subject, arguments }): In<EffectRequest>,
    level: Res<CurrentLevel>,
    mut actors: Query<(Entity, &Who, &Cell, &mut Health)>,
    mut commands: RosterCommands,
) {
    let Some(Ok((entity, &target, &cell, mut health))) = subject.actor.map(|actor| actors.get_mut(actor))
    else {
        return;
    };
    let by = holder.cause();
    let is_spared = matches!(by, Cause::Hazard(hazard) if level.pieces[hazard].is_fire && level.pieces[target.kind].is_fireproof);
    if !is_spared
        && wound(&mut health, Hit { target, by, damage: arguments.number as i32, cell }, &mut commands.news)
    {
        commands.despawn_actor(entity, target, cell, Fate::Killed(by));
    }
}

/// Returns whether this is the hit that kills. It is for the caller to take the dead off the board.
#[inline]
pub(in crate::board) fn wound(health: &mut Health, hit: Hit, news: &mut NewsWriter) -> bool {
    let kills = (1..=hit.damage).contains(&health.now);
    health.now = (health.now - hit.damage).max(0);
    news.write(News::Hit(hit));
    kills
}
