//! All that flies, as a plain value: what is drawn, what a bot sees, and where a prediction starts.

use bevy::prelude::*;

use super::{Bolt, Bullet, Pickup, Saucer, Seat, Ship, SkyHazard, Tally};
use crate::grid::Area;

/// A copy of one tick of the game. Each list is oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sky {
    pub tally: Tally,
    pub ships: Vec<Ship>,
    pub saucers: Vec<Saucer>,
    pub bullets: Vec<Bullet>,
    pub bolts: Vec<Bolt>,
    pub pickups: Vec<Pickup>,
    pub hazards: Vec<SkyHazard>,
}

type InSky =
    Or<(With<Tally>, With<Ship>, With<Saucer>, With<Bullet>, With<Bolt>, With<Pickup>, With<SkyHazard>)>;

impl Sky {
    /// Copies the world's sky. There is none before a game has begun, or before it has reached a guest.
    pub fn of(world: &mut World) -> Option<Self> {
        world.run_system_cached(collect).ok()
    }

    pub fn ship(&self, seat: Seat) -> Option<Ship> {
        self.ships.iter().copied().find(|ship| ship.seat == seat)
    }

    /// Lists what a ship must not touch on a tick, if everything keeps its course.
    pub fn dangers(&self, tick: u32) -> impl Iterator<Item = Area> {
        let saucers = self.saucers.iter().map(move |saucer| saucer.hull(tick));
        let bolts = self.bolts.iter().map(move |bolt| bolt.hull(tick));
        saucers.chain(bolts).chain(self.hazards.iter().filter_map(move |hazard| hazard.reach(tick)))
    }

    pub fn clear(world: &mut World) {
        let clear = |things: Query<Entity, InSky>, mut commands: Commands| {
            for thing in &things {
                commands.entity(thing).despawn();
            }
        };
        world.run_system_cached(clear).expect("it needs no resource");
    }

    pub(super) fn restore(self, world: &mut World) {
        Self::clear(world);
        world.spawn(self.tally);
        world.spawn_batch(self.ships);
        world.spawn_batch(self.saucers);
        world.spawn_batch(self.bullets);
        world.spawn_batch(self.bolts);
        world.spawn_batch(self.pickups);
        world.spawn_batch(self.hazards);
    }
}

fn collect(
    tally: Single<&Tally>,
    ships: Query<&Ship>,
    saucers: Query<&Saucer>,
    bullets: Query<&Bullet>,
    bolts: Query<&Bolt>,
    pickups: Query<&Pickup>,
    hazards: Query<&SkyHazard>,
) -> Sky {
    Sky {
        tally: **tally,
        ships: ships.iter().sort_by_key::<&Ship, _>(|ship| ship.seat).copied().collect(),
        saucers: saucers.iter().sort_by_key::<&Saucer, _>(|saucer| saucer.id).copied().collect(),
        bullets: bullets.iter().sort_by_key::<&Bullet, _>(|bullet| bullet.id).copied().collect(),
        bolts: bolts.iter().sort_by_key::<&Bolt, _>(|bolt| bolt.id).copied().collect(),
        pickups: pickups.iter().sort_by_key::<&Pickup, _>(|pickup| pickup.id).copied().collect(),
        hazards: hazards.iter().sort_by_key::<&SkyHazard, _>(|hazard| hazard.id).copied().collect(),
    }
}
