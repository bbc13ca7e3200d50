//! What `If` and `Unless` can ask about the subject of a reaction.

use bevy::prelude::*;

use super::{Health, Roster, Statuses, effects::EffectRequest};
use crate::pieces::{Focus, Parameter, Slot, Term};

pub struct ConditionType {
    pub term: Term,
    pub(super) holds: fn(&World, EffectRequest) -> bool,
}

const fn asking(
    name: &'static str,
    parameters: &'static [Parameter],
    focus: Focus,
    about: &'static str,
) -> Term {
    Term { name, parameters, holders: Slot::ANY_PIECE, focus: Some(focus), about }
}

pub static ALL: &[&ConditionType] = &[
    &ConditionType {
        term: asking(
            "HealthAtMost",
            &[Parameter::Number(1..=999)],
            Focus::Actor,
            "{subject} has at most {number} health",
        ),
        holds: |world, EffectRequest { subject, arguments, .. }| {
            subject.get::<Health>(world).is_some_and(|health| health.now <= arguments.number as i32)
        },
    },
    &ConditionType {
        term: asking("Has", &[Parameter::Status], Focus::Actor, "{subject} has {status}"),
        holds: |world, EffectRequest { subject, arguments, .. }| {
            subject
                .get::<Statuses>(world)
                .is_some_and(|all| all.iter().any(|own| own.status == arguments.status))
        },
    },
    &ConditionType {
        term: asking("Is", &[Parameter::Whom], Focus::Identity, "{subject} is {someone}"),
        holds: |world, EffectRequest { subject, arguments, .. }| {
            subject.who(world).is_some_and(|who| arguments.whom.includes(who.kind, who.side))
        },
    },
    &ConditionType {
        term: asking("InFire", &[], Focus::Cell, "fire reaches {subject}"),
        holds: |world, request| world.resource::<Roster>().exposure(request.subject.cell).fires > 0,
    },
];
