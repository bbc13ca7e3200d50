//! Putting a snapshot into a world.
//!
//! A piece that is on both boards keeps its entity. That spares a search most of its spawning, and lets the window
//! follow a piece from one turn to the next.

use std::collections::BTreeMap;

use bevy::{ecs::component::Mutable, prelude::*};

use super::{Arms, CurrentLevel, Fuse, Health, Meter, Roster, Snapshot, Who, actor::Step, behaviours};
use crate::{
    grid::Cell,
    pieces::{Hazard, Placement},
};

/// A lit hazard's kind, its first turn and its cell.
type HazardKey = (Hazard, u32, Cell);

/// The components that every actor has.
type ActorBasics =
    (&'static mut Who, &'static mut Cell, &'static mut Health, &'static mut Arms, &'static mut Step);
const ACTOR_BASICS: usize = 5;
const HAZARD_BASICS: usize = 2;

/// One world's queries, which a search keeps from one restore to the next.
pub(super) struct PieceQueries {
    actors: QueryState<ActorBasics>,
    hazards: QueryState<(&'static mut Placement, &'static mut Fuse)>,
}

impl PieceQueries {
    pub fn new(world: &mut World) -> Self {
        Self { actors: world.query(), hazards: world.query() }
    }
}

impl Snapshot {
    /// Puts this state into the world, with a new entity for each piece.
    pub fn set_out_afresh(&self, world: &mut World) {
        Self { actors: Vec::new(), hazards: Vec::new(), ..self.clone() }.set_out(world);
        self.set_out(world);
    }

    /// Puts this state into the world, in place of whatever game is there.
    pub fn set_out(&self, world: &mut World) {
        self.set_out_with(&mut PieceQueries::new(world), world);
    }

    pub(super) fn set_out_with(&self, queries: &mut PieceQueries, world: &mut World) {
        match world.get_resource_mut::<CurrentLevel>() {
            Some(mut level) => level.clone_from(&self.level),
            None => world.insert_resource(self.level.clone()),
        }
        set_resource(world, &self.terrain);
        set_resource(world, &self.hand);
        set_resource(world, &self.pile);
        set_resource(world, &self.saved_heroes);
        set_resource(world, &self.spawner_dice);
        *world.resource_mut() = self.progress;

        let mut roster = std::mem::take(&mut *world.resource_mut::<Roster>());
        let (old_actors, old_hazards) = (queries.actors.query(world), queries.hazards.query(world));
        let old_actor =
            |&actor: &Entity| old_actors.get(actor).ok().map(|(&who, &cell, ..)| (actor, who, cell));
        let old_hazard = |&hazard: &Entity| {
            old_hazards.get(hazard).ok().map(|(&placement, &fuse)| (key_of(placement, fuse), hazard))
        };
        let mut actors = Vec::with_capacity(roster.actors().len());
        actors.extend(roster.actors().iter().filter_map(old_actor));
        let hazards: Vec<_> = roster.hazards().iter().filter_map(old_hazard).collect();
        roster.empty(&self.terrain, actors.iter().map(|&(_, who, cell)| (who.side, cell)));
        roster.marks.clone_from(&self.marks);
        roster.meter.add(self.weight() as usize + Meter::ENTITY * (actors.len() + hazards.len()));
        self.set_out_actors(actors, &mut roster, queries, world);
        self.set_out_hazards(hazards, &mut roster, queries, world);
        *world.resource_mut() = roster;
    }

    /// Both the old actors and the new are in the order of their ids.
    fn set_out_actors(
        &self,
        old: Vec<(Entity, Who, Cell)>,
        roster: &mut Roster,
        queries: &mut PieceQueries,
        world: &mut World,
    ) {
        let mut old = old.into_iter().peekable();
        for actor in &self.actors {
            while let Some((gone, ..)) = old.next_if(|(_, who, _)| who.id < actor.who.id) {
                world.despawn(gone);
            }
            let entity = if let Some((same, ..)) = old.next_if(|(_, who, _)| who.id == actor.who.id) {
                let (mut who, mut cell, mut health, mut arms, mut step) =
                    queries.actors.get_mut(world, same).expect("it is an actor");
                (*who, *cell, *health, *arms, *step) =
                    (actor.who, actor.cell, actor.health, actor.arms, Step::Stay);
                behaviours::set_components(&mut world.entity_mut(same), &actor.components, ACTOR_BASICS);
                same
            } else {
                let mut new = world.spawn_empty();
                actor.fill(&mut new);
                new.id()
            };
            roster.add_actor(entity, actor.who, actor.cell);
        }
        for (gone, ..) in old {
            world.despawn(gone);
        }
    }

    /// A hazard has no id. It is the old one in its place or, if it has moved, another that was lit with it.
    fn set_out_hazards(
        &self,
        old: Vec<(HazardKey, Entity)>,
        roster: &mut Roster,
        queries: &mut PieceQueries,
        world: &mut World,
    ) {
        let mut unclaimed = BTreeMap::new();
        for (key, entity) in old {
            if let Some(twin) = unclaimed.insert(key, entity) {
                world.despawn(twin);
            }
        }
        let unmoved: Vec<_> = self
            .hazards
            .iter()
            .map(|hazard| unclaimed.remove(&key_of(hazard.placement, hazard.fuse)))
            .collect();
        for (hazard, unmoved) in self.hazards.iter().zip(unmoved) {
            let (kind, from, cell) = key_of(hazard.placement, hazard.fuse);
            let moved = || {
                let [first, last] = [i32::MIN, i32::MAX].map(|far| (kind, from, Cell::new(far, far)));
                let (&key, _) = unclaimed.range(first..=last).next()?;
                unclaimed.remove(&key)
            };
            let entity =
                unmoved.or_else(moved).unwrap_or_else(|| world.spawn((hazard.placement, hazard.fuse)).id());
            let (mut placement, mut fuse) = queries.hazards.get_mut(world, entity).expect("it is a hazard");
            placement.set_if_neq(hazard.placement);
            *fuse = hazard.fuse;
            behaviours::set_components(&mut world.entity_mut(entity), &hazard.components, HAZARD_BASICS);
            roster.hazards.push(entity);
            roster.expose(&self.level.pieces[kind], cell, &self.terrain, 1);
        }
        for gone in unclaimed.into_values() {
            world.despawn(gone);
        }
    }
}

fn key_of(placement: Placement, fuse: Fuse) -> HazardKey {
    (placement.hazard, fuse.from, placement.cell)
}

/// A resource that is already so is not marked as changed.
fn set_resource<R: Resource<Mutability = Mutable> + Clone + PartialEq>(world: &mut World, value: &R) {
    let mut resource = world.resource_mut::<R>();
    if *resource != *value {
        resource.clone_from(value);
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn a_piece_keeps_its_entity_when_it_has_moved_and_when_an_older_one_has_gone() {
        let fields = r#"map: ["        E"], cast: [(kind: Porc, at: (1, 0)), (kind: Timmy, at: (2, 0))],
                        hazards: [(kind: Blast, at: (6, 0)), (kind: RollingFireball, at: (7, 0))]"#;
        let (mut played, mut shown) = (game(fields), game(fields));
        let entities = |game: &Game| {
            let roster = game.resource::<Roster>();
            [roster.actors(), roster.hazards()].map(<[_]>::to_vec)
        };
        let [actors, hazards] = entities(&shown);
        played.step();
        Snapshot::take(&played).set_out(&mut shown);
        assert_eq!(entities(&shown), [&actors[1..], &hazards[1..]]);
        assert_eq!(Snapshot::take(&shown), Snapshot::take(&played));
    }
}
