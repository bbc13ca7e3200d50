//! Giving an actor health back, up to its full health.

use bevy::prelude::*;

use super::{EffectRequest, EffectType, run};
use crate::{
    board::{Change, Health, News, Who, news::NewsWriter},
    grid::Cell,
    pieces::{Focus, Parameter, Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Heal",
        parameters: &[Parameter::Number(1..=999)],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Actor),
        about: "{subject} gets {number} health back",
    },
    apply: |world, request| run(world, heal, request),
};

fn heal(
    In(EffectRequest { subject, arguments, .. }): In<EffectRequest>,
    mut actors: Query<(&Who, &Cell, &mut Health)>,
    mut news: NewsWriter,
) {
    let Some(Ok((&who, &cell, mut health))) = subject.actor.map(|actor| actors.get_mut(actor)) else {
        return;
    };
    let healed = (arguments.number as i32).min(health.wounds());
    if healed > 0 {
        health.now += healed;
        news.write(News::Befell { who, cell, change: Change::Healed(healed) });
    }
}
