//! What `If` and `Unless` can ask about the subject of a reaction.

use bevy::prelude::*;

use super::{CurrentLevel, Health, Roster, Statuses, effects::EffectRequest};
use crate::pieces::{Focus, Parameter, Placement, Slot, Term};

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
            subject.who(world).is_some_and(|who| who.is_among(arguments.whom))
        },
    },
    &ConditionType {
        term: asking("InFire", &[], Focus::Cell, "fire reaches {subject}"),
        holds: |world, request| world.resource::<Roster>().exposure(request.subject.cell).fires > 0,
    },
    &ConditionType {
        term: asking("Under", &[Parameter::Hazard], Focus::Cell, "{a hazard} reaches {subject}"),
        holds: is_under,
    },
];

fn is_under(world: &World, EffectRequest { subject, arguments, .. }: EffectRequest) -> bool {
    let (level, roster) = (world.resource::<CurrentLevel>(), world.resource::<Roster>());
    let hazard = &level.pieces[arguments.hazard];
    let lit = roster.hazards().iter().filter_map(|&hazard| world.get::<Placement>(hazard));
    roster.meter.add(roster.hazards().len());
    lit.filter(|placed| placed.hazard == hazard.id).any(|placed| {
        roster.meter.add_scan(hazard.reach_size(&level.map));
        hazard.reach(placed.cell, &level.map).any(|touch| touch.cell == subject.cell)
    })
}
