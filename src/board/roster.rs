//! Who and what is on the board, in order and by cell. A query's own order changes with every
//! despawn, so the rules go by these lists, and all coming and going passes through this file,
//! `hazards.rs` and `restore.rs`.

use bevy::{ecs::system::SystemParam, platform::collections::HashSet, prelude::*};

use super::{Fate, Fuse, Meter, News, Who, actor::Actor, news::NewsWriter};
use crate::{
    grid::{Cell, Grid},
    pieces::{HazardDefinition, Map, Placement, Side},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Roster>();
}

/// Lists the actors and hazards on the board, always oldest first.
#[derive(Resource, Default)]
pub struct Roster {
    actors: Vec<Entity>,
    heroes: Vec<Entity>,
    pub(super) hazards: Vec<Entity>,
    /// The hazards that are not yet lit.
    pub(super) marks: Vec<(Placement, Fuse)>,
    /// For each side, this holds the ids and entities of the actors in each cell.
    crowds: [Grid<Vec<(u32, Entity)>>; 2],
    pub(super) exposures: Grid<Exposure>,
    /// While there are none, a walker need not look for one.
    pub(super) solid_hazards: i32,
    pub(super) meter: Meter,
    /// Whether any trigger is listening to the news just now.
    pub(super) is_news_heard: bool,
}

/// What all the lit hazards together do to one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Exposure {
    pub damage: i32,
    /// This is what a walker weighs: the damage that it can see coming, less the pull of any lure.
    pub heat: i32,
    /// The number of fires that reach the cell.
    pub fires: i32,
    /// The number of solid hazards that fill it.
    pub solids: i32,
}

impl Roster {
    pub fn actors(&self) -> &[Entity] {
        &self.actors
    }

    pub fn heroes(&self) -> &[Entity] {
        &self.heroes
    }

    pub fn hazards(&self) -> &[Entity] {
        &self.hazards
    }

    pub fn crowd(&self, side: Side, cell: Cell) -> &[(u32, Entity)] {
        self.crowds[side as usize].get(cell).map_or(&[], Vec::as_slice)
    }

    /// Lists everyone in a cell, heroes first.
    pub fn occupants(&self, cell: Cell) -> impl Iterator<Item = (u32, Entity)> {
        self.crowd(Side::Heroes, cell).iter().chain(self.crowd(Side::Monsters, cell)).copied()
    }

    pub fn marks(&self) -> &[(Placement, Fuse)] {
        &self.marks
    }

    /// Whether any hazard is lit or marked.
    pub fn has_hazards(&self) -> bool {
        !self.hazards.is_empty() || !self.marks.is_empty()
    }

    pub fn exposure(&self, cell: Cell) -> Exposure {
        self.exposures.at(cell)
    }

    /// Whether a solid hazard keeps everyone from stepping onto the cell.
    pub fn is_blocked(&self, cell: Cell) -> bool {
        self.solid_hazards > 0 && self.exposure(cell).solids > 0
    }

    /// Forgets all actors and lit hazards, ready for a game on `map`. `occupied` lists where the actors stand.
    pub(super) fn empty(&mut self, map: &Map, occupied: impl Iterator<Item = (Side, Cell)>) {
        // The emptied crowds keep their memory, which matters over a million games.
        for (side, cell) in occupied {
            self.crowds[side as usize][cell].clear();
        }
        if self.exposures.area() != map.area() {
            self.crowds.fill(Grid::filled(map.width(), map.height(), Vec::new()));
            self.exposures = Grid::over(map.area(), default());
        } else if !self.hazards.is_empty() {
            self.exposures.reset(map.area(), default());
        }
        self.meter.add_scan(map.cell_count() / 2);
        self.actors.clear();
        self.heroes.clear();
        self.hazards.clear();
        self.solid_hazards = 0;
    }

    pub(super) fn add_actor(&mut self, entity: Entity, who: Who, cell: Cell) {
        self.actors.push(entity);
        if who.side == Side::Heroes {
            self.heroes.push(entity);
        }
        self.add_to_crowd(entity, who, cell);
    }

    /// Adds a hazard's effects to the cells of its reach, or with a sign of -1 takes them away.
    pub(super) fn expose(&mut self, hazard: &HazardDefinition, cell: Cell, map: &Map, sign: i32) {
        self.solid_hazards += sign * i32::from(hazard.is_solid);
        hazard.reach(cell, map).for_each(|touch| {
            if let Some(exposure) = self.exposures.get_mut(touch.cell) {
                exposure.damage += sign * touch.damage;
                exposure.heat += sign * hazard.heat_of(touch);
                exposure.fires += sign * i32::from(hazard.is_fire);
                exposure.solids += sign * i32::from(hazard.is_solid);
            }
        });
        self.meter.add(hazard.reach_size(map));
    }

    fn add_to_crowd(&mut self, entity: Entity, who: Who, cell: Cell) {
        let crowd = &mut self.crowds[who.side as usize][cell];
        // Nearly every step is onto an empty cell, which needs no search and no shift.
        if crowd.is_empty() {
            crowd.push((who.id, entity));
        } else {
            self.meter.add_scan(crowd.len());
            crowd.insert(crowd.partition_point(|&(id, _)| id < who.id), (who.id, entity));
        }
    }

    fn remove_from_crowd(&mut self, who: Who, cell: Cell) {
        let crowd = &mut self.crowds[who.side as usize][cell];
        if matches!(crowd[..], [(id, _)] if id == who.id) {
            crowd.clear();
        } else if let Ok(place) = crowd.binary_search_by_key(&who.id, |&(id, _)| id) {
            crowd.remove(place);
        }
    }
}

/// Brings actors on and off the board, keeping the [`Roster`] true.
#[derive(SystemParam)]
pub struct RosterCommands<'w, 's> {
    pub(super) commands: Commands<'w, 's>,
    pub(super) roster: ResMut<'w, Roster>,
    pub(super) news: NewsWriter<'w>,
}

impl RosterCommands<'_, '_> {
    pub(super) fn spawn_actor(&mut self, actor: Actor) {
        let entity = self.commands.spawn_empty().id();
        self.roster.add_actor(entity, actor.who, actor.cell);
        self.roster.meter.add(Meter::ENTITY);
        self.commands.queue(move |world: &mut World| actor.fill(&mut world.entity_mut(entity)));
    }

    pub(super) fn move_actor(&mut self, entity: Entity, who: Who, cell: &mut Cell, to: Cell) {
        self.roster.remove_from_crowd(who, *cell);
        self.roster.add_to_crowd(entity, who, to);
        *cell = to;
    }

    /// Gives an actor another kind, and with it perhaps another side. It keeps its place in the order.
    pub(super) fn recast(&mut self, entity: Entity, who: &mut Who, cell: Cell, new: Who) {
        let roster = &mut *self.roster;
        roster.remove_from_crowd(*who, cell);
        roster.add_to_crowd(entity, new, cell);
        if new.side != who.side {
            let heroes: HashSet<_> = roster.heroes.iter().copied().collect();
            let is_a_hero = |actor: &Entity| heroes.contains(actor) != (*actor == entity);
            roster.heroes = roster.actors.iter().copied().filter(is_a_hero).collect();
            roster.meter.add(roster.actors.len());
        }
        *who = new;
    }

    pub(super) fn despawn_actor(&mut self, entity: Entity, who: Who, cell: Cell, fate: Fate) {
        self.roster.actors.retain(|&other| other != entity);
        self.roster.heroes.retain(|&other| other != entity);
        self.roster.remove_from_crowd(who, cell);
        self.roster.meter.add(Meter::ENTITY);
        self.roster.meter.add_scan(self.roster.actors.len() + self.roster.heroes.len());
        self.commands.entity(entity).despawn();
        self.news.write(News::Gone { who, cell, fate });
    }
}
