//! Moving an actor one cell, unless it could not step there. It then fights any foes there, or reaches its goal.

use bevy::prelude::*;

use super::{EffectRequest, EffectType};
use crate::{
    board::{
        Change, CurrentLevel, Explore, News, Terrain,
        roster::RosterCommands,
        rules::{
            arrive,
            movement::{Body, fight},
        },
    },
    grid::Cell,
    pieces::{Focus, Parameter, Slot, Term, Tile},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Push",
        parameters: &[Parameter::Heading],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Actor),
        about: "{subject} is pushed {heading}",
    },
    apply: |world, EffectRequest { subject, arguments, .. }| {
        move_to(world, subject.actor, subject.cell.step(arguments.heading))
    },
};

/// Moves an actor to any cell as a push does.
pub(super) fn move_to(world: &mut World, actor: Option<Entity>, cell: Cell) {
    if let Some(actor) = actor {
        let cell = world.resource::<CurrentLevel>().wrapped(cell);
        world.run_system_cached_with(relocate, (actor, cell)).expect("a game has begun");
        world.run_system_cached(arrive::arrive).expect("a game has begun");
    }
}

fn relocate(
    In((actor, to)): In<(Entity, Cell)>,
    terrain: Res<Terrain>,
    mut bodies: Query<Body>,
    mut explorers: Query<&mut Explore>,
    mut commands: RosterCommands,
) {
    let Ok(mut body) = bodies.get_mut(actor) else { return };
    let (who, from) = (*body.who, *body.cell);
    if !terrain.at(to).is_open_to(who.side) || commands.roster.is_blocked(to) {
        return;
    }
    if let Ok(mut explore) = explorers.get_mut(actor) {
        // An explorer leaves a boat, and picks a thing up, only by a step of its own.
        if terrain.at(from).is_wet() || matches!(terrain.at(to), Tile::Item(_)) {
            return;
        }
        explore.be_moved(to, terrain.at(to));
    }
    commands.move_actor(actor, who, &mut body.cell, to);
    commands.news.write(News::Befell { who, cell: to, change: Change::Moved(from) });
    fight(actor, who.side.foe(), to, &mut bodies, &mut commands);
}
