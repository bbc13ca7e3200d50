//! Bringing an actor onto a cell that it could step onto. It first moves when the steps are next taken.

use bevy::prelude::*;

use super::{EffectRequest, EffectType, run};
use crate::{
    board::{
        Change, CurrentLevel, Meter, News, Progress, Terrain,
        actor::{Actor, ArrivedOn},
        roster::RosterCommands,
    },
    grid::{Cell, Heading},
    level::{Role, limits},
    pieces::{Dice, Focus, KindDefinition, Parameter, Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Summon",
        parameters: &[Parameter::Kind],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Cell),
        about: "{a kind} appears there",
    },
    apply: |world, request| run(world, summon, request),
};

/// This keeps a summoned actor's dice apart from those of one that has an entrance.
const FOR_A_SUMMONS: u64 = 0;

fn summon(
    In(EffectRequest { subject, arguments, .. }): In<EffectRequest>,
    (level, terrain): (Res<CurrentLevel>, Res<Terrain>),
    mut progress: ResMut<Progress>,
    mut commands: RosterCommands,
) {
    let (kind, cell) = (&level.pieces[arguments.kind], subject.cell);
    let has_room = terrain.at(cell).is_open_to(kind.side)
        && !commands.roster.is_blocked(cell)
        && commands.roster.actors().len() < limits::ACTORS;
    if has_room && !kind.stats.explores() {
        let newcomer = newcomer(progress.next_id, kind, cell, &level, &progress, &commands.roster.meter);
        progress.next_id += 1;
        commands.news.write(News::Befell { who: newcomer.who, cell, change: Change::Summoned });
        commands.spawn_actor(newcomer);
    }
}

/// Makes an actor that an effect brings on, with its kind's own numbers.
pub(super) fn newcomer(
    id: u32,
    kind: &KindDefinition,
    cell: Cell,
    level: &CurrentLevel,
    progress: &Progress,
    meter: &Meter,
) -> Actor {
    let role = Role {
        kind: kind.id,
        side: kind.side,
        stats: kind.stats.clone(),
        area: cell.around(0),
        heading: Heading::East,
        wounds: 0,
    };
    let dice = Dice::for_purpose(level.seed, &[FOR_A_SUMMONS, id.into()]);
    Actor::appear(id, &role, ArrivedOn(progress.turn + 1), level, dice, meter)
}
