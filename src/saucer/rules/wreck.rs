//! A saucer with no health left is wrecked. It scores, and may be replaced or leave a pick-up.

use bevy::prelude::*;

use super::{CurrentRaid, HostState, Tick, TickPhase};
use crate::{
    pieces::craft::{FIELD, SHIP_ROWS},
    saucer::{Pickup, Saucer, Tally},
};

/// A kill scores this for each point of health that the saucer began with.
const POINTS_A_KILL: u32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, wreck.in_set(TickPhase::Wreck));
}

fn wreck(
    raid: Res<CurrentRaid>,
    saucers: Query<(Entity, &Saucer)>,
    mut tally: Single<&mut Tally>,
    mut host: Option<ResMut<HostState>>,
    mut commands: Commands,
) {
    let mut wrecks: Vec<_> = saucers.iter().filter(|(_, saucer)| saucer.health == 0).collect();
    wrecks.sort_by_key(|(_, saucer)| saucer.id);
    for (entity, saucer) in wrecks {
        commands.entity(entity).despawn();
        let Some(wave) = saucer.wave_in(&raid) else { continue };
        tally.score = tally.score.saturating_add(POINTS_A_KILL * u32::from(wave.health));
        if let Some(host) = host.as_mut().filter(|_| wave.replaced) {
            host.owed.push(saucer.wave);
        }
        if let Some(loot) = wave.drops {
            let at = FIELD.nearest(saucer.cell(tally.tick));
            let from = (at.x as i8, at.y.clamp(*SHIP_ROWS.start(), *SHIP_ROWS.end()) as i8);
            commands.spawn(Pickup { id: tally.new_id(), loot, since: tally.tick, from });
        }
    }
}
