//! A bullet flies a column a tick toward where it was aimed, and kills one saucer. A nuke kills all.

use bevy::prelude::*;

use super::{CurrentRaid, HostState, Tick, TickControls, TickPhase};
use crate::{
    pieces::craft::FIELD,
    saucer::{Bullet, Saucer, Ship, Tally},
};

const POINTS_A_KILL: u32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, (fire, hit.pipe(nuke).pipe(wreck)).chain().in_set(TickPhase::Shoot));
}

fn fire(
    raid: Res<CurrentRaid>,
    controls: Res<TickControls>,
    mut tally: Single<&mut Tally>,
    mut ships: Query<&mut Ship>,
    mut commands: Commands,
) {
    for mut ship in ships.iter_mut().sort_by_key::<&Ship, _>(|ship| ship.seat) {
        let Some((x, y)) = controls.of(ship.seat).fire.filter(|_| tally.tick >= ship.may_fire) else {
            continue;
        };
        let nose = ship.nose();
        let slope = match (x.saturating_sub(nose.x as i16), y.saturating_sub(nose.y as i16)) {
            (..=0, _) => (1, 0),
            slope => slope,
        };
        let from = (nose.x as i8, nose.y as i8);
        commands.spawn(Bullet { id: tally.new_id(), seat: ship.seat, since: tally.tick, from, slope });
        ship.may_fire = tally.tick.saturating_add(raid.reload.into());
    }
}

/// Returns the saucers that are hit. Each bullet, oldest first, hits the oldest saucer that it touches.
fn hit(
    tally: Single<&Tally>,
    bullets: Query<(Entity, &Bullet)>,
    saucers: Query<(Entity, &Saucer)>,
    mut commands: Commands,
) -> Vec<Entity> {
    let mut dead = Vec::new();
    for (entity, bullet) in bullets.iter().sort_by_key::<&Bullet, _>(|bullet| bullet.id) {
        let sweep = bullet.sweep(tally.tick);
        let touched = saucers.iter().filter(|(_, saucer)| saucer.hull(tally.tick).overlaps(sweep));
        let victim = touched.filter(|(saucer, _)| !dead.contains(saucer)).min_by_key(|(_, saucer)| saucer.id);
        if victim.is_some() || !FIELD.contains(bullet.cell(tally.tick)) {
            commands.entity(entity).despawn();
        }
        dead.extend(victim.map(|(saucer, _)| saucer));
    }
    dead
}

/// Adds every saucer to those hit if a ship uses a nuke. Two pilots who ask together spend only one.
fn nuke(
    In(hit): In<Vec<Entity>>,
    controls: Res<TickControls>,
    mut ships: Query<&mut Ship>,
    saucers: Query<Entity, With<Saucer>>,
) -> Vec<Entity> {
    let armed = ships.iter_mut().filter(|ship| ship.nukes > 0 && controls.of(ship.seat).nuke);
    let Some(mut ship) = armed.min_by_key(|ship| ship.seat) else { return hit };
    ship.nukes -= 1;
    saucers.iter().collect()
}

fn wreck(
    In(dead): In<Vec<Entity>>,
    raid: Res<CurrentRaid>,
    saucers: Query<(Entity, &Saucer)>,
    mut tally: Single<&mut Tally>,
    mut host: Option<ResMut<HostState>>,
    mut commands: Commands,
) {
    for (entity, saucer) in saucers.iter_many(dead) {
        commands.entity(entity).despawn();
        tally.score = tally.score.saturating_add(POINTS_A_KILL);
        if let Some(host) = &mut host
            && raid.waves[usize::from(saucer.wave)].replaced
        {
            host.owed.push(saucer.wave);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::saucer::tests::*;

    fn firing(fire: Option<(i16, i16)>) -> [Controls; 2] {
        [Controls { fire, ..default() }, default()]
    }

    #[test]
    fn a_bullet_passes_through_the_cell_aimed_at_or_flies_straight_if_that_is_not_east() {
        for (aim, (x, y)) in
            [((29, 12), (29, 12)), ((29, 0), (29, 0)), ((9, 20), (29, 5)), ((i16::MIN, i16::MAX), (29, 5))]
        {
            let mut flight = flight("waves: []");
            hold(&mut flight, firing(Some(aim)), 21);
            let sky = flight.sky();
            assert_eq!(sky.bullets[0].cell(sky.tally.tick), Cell::new(x, y));
        }
    }

    #[test]
    fn a_gun_fires_once_in_thirty_ticks_and_bullets_end_with_the_field() {
        let mut flight = flight("waves: []");
        hold(&mut flight, firing(Controls::STRAIGHT_AHEAD), 100);
        assert_eq!(flight.sky().bullets.iter().map(|bullet| bullet.since).collect::<Vec<_>>(), [31, 61, 91]);
    }

    #[test]
    fn one_bullet_kills_one_saucer_which_scores_ten_and_is_replaced() {
        let mut flight = flight("waves: [(count: 2, at: (83, 5))]");
        flight.step(firing(Controls::STRAIGHT_AHEAD));
        hold(&mut flight, default(), 64);
        let sky = flight.sky();
        assert_eq!((sky.tally.score, sky.bullets.len(), ids(&sky)), (12, 0, vec![3, 5]));
    }

    #[test]
    fn a_steep_shot_cannot_jump_a_saucer() {
        let mut flight = flight("waves: [(count: 1, at: (83, 12), pace: 1, replaced: false)]");
        hold(&mut flight, default(), 70);
        hold(&mut flight, firing(Some((10, 22))), 2);
        assert_eq!(ids(&flight.sky()), [0; 0]);
    }

    #[test]
    fn each_ship_has_one_nuke_which_kills_every_saucer() {
        let mut flight = flight("");
        let scores = [(); 3].map(|()| {
            flight.step([Controls { nuke: true, ..default() }; 2]);
            flight.sky().tally.score
        });
        assert_eq!((scores, flight.sky().saucers.len()), ([160, 320, 320], 16));
    }
}
