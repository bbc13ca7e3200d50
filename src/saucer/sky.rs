//! All that flies, as a plain value: what is drawn, what a bot sees, and where a prediction starts.

use bevy::prelude::*;

use super::{Bullet, Saucer, Seat, Ship, Tally};

/// A copy of one tick of the game. Each list is oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sky {
    pub tally: Tally,
    pub ships: Vec<Ship>,
    pub saucers: Vec<Saucer>,
    pub bullets: Vec<Bullet>,
}

type InSky = Or<(With<Tally>, With<Ship>, With<Saucer>, With<Bullet>)>;

impl Sky {
    /// Copies the world's sky. There is none before a game has begun, or before it has reached a guest.
    pub fn of(world: &mut World) -> Option<Self> {
        world.run_system_cached(collect).ok()
    }

    pub fn ship(&self, seat: Seat) -> Option<Ship> {
        self.ships.iter().copied().find(|ship| ship.seat == seat)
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
    }
}

fn collect(
    tally: Single<&Tally>,
    ships: Query<&Ship>,
    saucers: Query<&Saucer>,
    bullets: Query<&Bullet>,
) -> Sky {
    Sky {
        tally: **tally,
        ships: ships.iter().sort_by_key::<&Ship, _>(|ship| ship.seat).copied().collect(),
        saucers: saucers.iter().sort_by_key::<&Saucer, _>(|saucer| saucer.id).copied().collect(),
        bullets: bullets.iter().sort_by_key::<&Bullet, _>(|bullet| bullet.id).copied().collect(),
    }
}
