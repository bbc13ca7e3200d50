//! Giving an actor a status for the rest of this turn and some more. One that it has already only lasts longer.

use bevy::prelude::*;

use super::{EffectRequest, EffectType, run};
use crate::{
    board::{
        Arms, Change, CurrentLevel, News, Progress, Statuses, Who, roster::RosterCommands,
        statuses::Affliction,
    },
    grid::Cell,
    pieces::{Focus, Parameter, Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Afflict",
        parameters: &[Parameter::Status, Parameter::Number(1..=99)],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Actor),
        about: "{subject} gets {status} for {turns}",
    },
    apply: |world, request| run(world, afflict, request),
};

fn afflict(
    In(EffectRequest { subject, arguments, .. }): In<EffectRequest>,
    (level, progress): (Res<CurrentLevel>, Res<Progress>),
    mut actors: Query<(Entity, &Who, &Cell, &mut Arms)>,
    afflicted: Query<&Statuses>,
    mut commands: RosterCommands,
) {
    let Some(Ok((entity, &who, &cell, mut arms))) = subject.actor.map(|actor| actors.get_mut(actor)) else {
        return;
    };
    let (status, turn) = (arguments.status, progress.turn + 1);
    let until = turn + arguments.number;
    let mut statuses = afflicted.get(entity).cloned().unwrap_or_default();
    if let Some(own) = statuses.iter_mut().find(|own| own.status == status) {
        own.until = own.until.max(until);
    } else {
        statuses.push(Affliction { status, given_on: turn, until });
        arms.add_status(status, 1, &level.pieces);
        commands.news.write(News::Befell { who, cell, change: Change::Afflicted(status) });
    }
    commands.commands.entity(entity).insert(statuses);
}
