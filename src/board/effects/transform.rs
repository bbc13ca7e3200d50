//! Making an actor another kind. It keeps its place in the order, its statuses, and what health the new kind can hold.

use bevy::prelude::*;

use super::{EffectRequest, EffectType, run};
use crate::{
    board::{
        Change, CurrentLevel, Explore, Health, News, Progress, Statuses, Who, actor::ArrivedOn,
        behaviours::gait_component_types, effects::summon::newcomer, roster::RosterCommands,
    },
    grid::Cell,
    pieces::{Focus, Parameter, Side, Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Become",
        parameters: &[Parameter::Kind],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Actor),
        about: "{subject} becomes {a kind}",
    },
    apply: |world, request| run(world, transform, request),
};

/// An explorer neither changes nor is changed into, since its mind belongs to the whole game.
fn transform(
    In(EffectRequest { subject, arguments, .. }): In<EffectRequest>,
    (level, progress): (Res<CurrentLevel>, Res<Progress>),
    mut actors: Query<(Entity, &mut Who, &Cell, &Health), Without<Explore>>,
    afflicted: Query<&Statuses>,
    mut commands: RosterCommands,
) {
    let Some(Ok((entity, mut who, &cell, health))) = subject.actor.map(|actor| actors.get_mut(actor)) else {
        return;
    };
    let (old_kind, kind) = (who.kind, &level.pieces[arguments.kind]);
    if kind.stats.explores() || kind.id == old_kind {
        return;
    }
    let mut new = newcomer(who.id, kind, cell, &level, &progress, &commands.roster.meter);
    new.who.is_quarry = (who.is_quarry || new.who.is_quarry) && kind.side == Side::Monsters;
    for affliction in afflicted.get(entity).into_iter().flat_map(|statuses| statuses.iter()) {
        new.arms.add_status(affliction.status, 1, &level.pieces);
    }
    commands.recast(entity, &mut who, cell, new.who);
    let (health, arms) = (Health { now: health.now.min(new.health.full), ..new.health }, new.arms);
    commands.commands.entity(entity).queue(move |mut actor: EntityWorldMut| {
        actor.remove::<ArrivedOn>().insert((health, arms));
        gait_component_types().for_each(|gait| (gait.remove_from)(&mut actor));
        new.components.iter().for_each(|component| component.write_to(&mut actor));
    });
    commands.news.write(News::Befell { who: new.who, cell, change: Change::Became(old_kind) });
}
