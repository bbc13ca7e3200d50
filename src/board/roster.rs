//! Who and what is on the board, in order and by cell. A query's own order changes with every
//! despawn, so the rules go by these lists, and all coming and going passes through this file.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Fate, Meter, News, Who, actor::Actor, news::NewsWriter};
use crate::{
    grid::{Cell, Grid},
    pieces::{Map, Placement, Side},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Roster>();
}

/// Lists the actors and hazards on the board, always oldest first.
#[derive(Resource, Default)]
pub struct Roster {
    actors: Vec<Entity>,
    heroes: Vec<Entity>,
    hazards: Vec<Entity>,
    /// For each side, this holds the ids and entities of the actors in each cell.
    crowds: [Grid<Vec<(u32, Entity)>>; 2],
    heat: Grid<i32>,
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

    /// Returns the damage due on a cell from the hazards as they stand.
    pub fn heat(&self, cell: Cell) -> i32 {
        self.heat.at(cell)
    }

    fn add_to_crowd(&mut self, entity: Entity, who: Who, cell: Cell) {
        let crowd = &mut self.crowds[who.side() as usize][cell];
        crowd.insert(crowd.partition_point(|&(id, _)| id < who.id), (who.id, entity));
    }

    fn remove_from_crowd(&mut self, who: Who, cell: Cell) {
        let crowd = &mut self.crowds[who.side() as usize][cell];
        if let Ok(place) = crowd.binary_search_by_key(&who.id, |&(id, _)| id) {
            crowd.remove(place);
        }
    }

    fn add_heat(&mut self, placement: Placement, map: &Map, times: i32) {
        for (cell, damage) in placement.reach(map) {
            if let Some(heat) = self.heat.get_mut(cell) {
                *heat += times * damage;
            }
        }
    }
}

/// Brings actors and hazards on and off the board, keeping the [`Roster`] true.
#[derive(SystemParam)]
pub struct RosterCommands<'w, 's> {
    commands: Commands<'w, 's>,
    pub(super) roster: ResMut<'w, Roster>,
    pub(super) news: NewsWriter<'w>,
    pub(super) meter: ResMut<'w, Meter>,
}

impl RosterCommands<'_, '_> {
    /// Empties the board, for a game on `map`.
    pub(super) fn clear(&mut self, map: &Map, actors: &Query<(&Who, &Cell)>) {
        let roster = &mut *self.roster;
        for (&who, &cell) in actors {
            roster.crowds[who.side() as usize][cell].clear();
        }
        self.meter.add(Meter::ENTITY * (roster.actors.len() + roster.hazards.len()));
        self.meter.add_scan(map.cell_count() / 8);
        for entity in roster.actors.drain(..).chain(roster.hazards.drain(..)) {
            self.commands.entity(entity).despawn();
        }
        roster.heroes.clear();
        // The emptied crowds keep their memory, which matters over a million games.
        if roster.heat.area() != map.area() {
            roster.crowds.fill(Grid::filled(map.width(), map.height(), Vec::new()));
        }
        roster.heat = Grid::filled(map.width(), map.height(), 0);
    }

    pub(super) fn spawn_actor(&mut self, actor: Actor) {
        let Actor { who, cell, .. } = actor;
        let entity = actor.spawn(&mut self.commands);
        self.roster.actors.push(entity);
        if who.side() == Side::Heroes {
            self.roster.heroes.push(entity);
        }
        self.roster.add_to_crowd(entity, who, cell);
        self.meter.add(Meter::ENTITY);
        self.meter.add_scan(self.roster.crowd(who.side(), cell).len());
    }

    pub(super) fn move_actor(&mut self, entity: Entity, who: Who, cell: &mut Cell, to: Cell) {
        self.roster.remove_from_crowd(who, *cell);
        self.roster.add_to_crowd(entity, who, to);
        *cell = to;
    }

    pub(super) fn despawn_actor(&mut self, entity: Entity, who: Who, cell: Cell, fate: Fate) {
        self.roster.actors.retain(|&other| other != entity);
        self.roster.heroes.retain(|&other| other != entity);
        self.roster.remove_from_crowd(who, cell);
        self.meter.add(Meter::ENTITY);
        self.meter.add_scan(self.roster.actors.len() + self.roster.heroes.len());
        self.commands.entity(entity).despawn();
        self.news.write(News::Gone { who, cell, fate });
    }

    pub(super) fn spawn_hazard(&mut self, placement: Placement, map: &Map) {
        self.roster.hazards.push(self.commands.spawn(placement).id());
        self.roster.add_heat(placement, map, 1);
        self.meter.add(Meter::ENTITY + placement.reach_area(map).cell_count());
    }

    pub(super) fn move_hazard(&mut self, placement: &mut Placement, to: Placement, map: &Map) {
        self.roster.add_heat(*placement, map, -1);
        self.roster.add_heat(to, map, 1);
        *placement = to;
    }

    pub(super) fn despawn_hazard(&mut self, entity: Entity, placement: Placement, map: &Map) {
        self.roster.hazards.retain(|&other| other != entity);
        self.roster.add_heat(placement, map, -1);
        self.meter.add_scan(self.roster.hazards.len());
        self.commands.entity(entity).despawn();
    }
}
