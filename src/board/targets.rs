//! Whom an effect can be aimed at with `On`, in place of the one that its trigger is about.

use bevy::prelude::*;

use super::{
    Roster, Who,
    effects::EffectRequest,
    reactions::{Subject, entity_of},
};
use crate::{
    grid::Cell,
    pieces::{Focus, Parameter, Slot, Term, Whom},
};

pub struct TargetType {
    pub term: Term,
    /// Lists the actors, from the oldest.
    pub(super) find: fn(&World, EffectRequest) -> Vec<Subject>,
}

pub static ALL: &[&TargetType] = &[
    &TargetType {
        term: Term { name: "Itself", parameters: &[], holders: Slot::ACTORS, focus: None, about: "it" },
        find: |_, request| vec![request.holder.itself()],
    },
    &TargetType {
        term: Term {
            name: "Attacker",
            parameters: &[],
            holders: Slot::ANY_PIECE,
            focus: Some(Focus::Identity),
            about: "the attacker",
        },
        find: attacker,
    },
    &TargetType {
        term: Term {
            name: "NearestFoe",
            parameters: &[],
            holders: Slot::ANY_PIECE,
            focus: Some(Focus::Identity),
            about: "the nearest foe",
        },
        find: nearest_foe,
    },
    &TargetType {
        term: Term {
            name: "Near",
            parameters: &[Parameter::Whom],
            holders: Slot::ANY_PIECE,
            focus: Some(Focus::Cell),
            about: "each {noun} within a step",
        },
        find: near,
    },
    &TargetType {
        term: Term {
            name: "Everyone",
            parameters: &[Parameter::Whom],
            holders: Slot::ANY_PIECE,
            focus: None,
            about: "each {noun}",
        },
        find: |world, request| {
            everyone(world)
                .filter(|(who, _)| request.arguments.whom.includes(who.kind, who.side))
                .map(|(_, subject)| subject)
                .collect()
        },
    },
];

fn attacker(world: &World, request: EffectRequest) -> Vec<Subject> {
    let entity = request.subject.attacker.and_then(|who| entity_of(who, world));
    entity.and_then(|entity| Some(Subject::actor(entity, *world.get(entity)?))).into_iter().collect()
}

fn nearest_foe(world: &World, EffectRequest { subject, .. }: EffectRequest) -> Vec<Subject> {
    let Some(own) = subject.who(world) else { return Vec::new() };
    let foes = everyone(world).filter(|(who, _)| who.side != own.side).map(|(_, foe)| foe);
    foes.min_by_key(|foe| foe.cell.distance(subject.cell)).into_iter().collect()
}

/// The one that the trigger is about is not near itself.
fn near(world: &World, EffectRequest { subject, arguments, .. }: EffectRequest) -> Vec<Subject> {
    let mut actors = actors_on(subject.cell.around(1).cells(), arguments.whom, world);
    actors.retain(|other| other.actor != subject.actor);
    actors
}

fn everyone(world: &World) -> impl Iterator<Item = (Who, Subject)> {
    let roster = world.resource::<Roster>();
    roster.actors().iter().map(|&actor| {
        let (&who, &cell) = world.entity(actor).components::<(&Who, &Cell)>();
        (who, Subject::actor(actor, cell))
    })
}

/// Lists some of the actors on these cells, from the oldest.
pub(super) fn actors_on(cells: impl IntoIterator<Item = Cell>, whom: Whom, world: &World) -> Vec<Subject> {
    let roster = world.resource::<Roster>();
    let mut found = Vec::new();
    for cell in cells {
        found.extend(roster.occupants(cell).map(|(id, actor)| (id, Subject::actor(actor, cell))));
        roster.meter.add(1);
    }
    roster.meter.add(found.len());
    found.sort_by_key(|&(id, _)| id);
    let is_meant =
        |subject: &Subject| subject.get::<Who>(world).is_some_and(|who| whom.includes(who.kind, who.side));
    found.into_iter().map(|(_, subject)| subject).filter(is_meant).collect()
}
