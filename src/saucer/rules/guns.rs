//! A bullet flies a column a tick toward where it was aimed, and wounds one saucer. A nuke kills all but a boss.

use bevy::prelude::*;

use super::{CurrentRaid, Tick, TickControls, TickPhase};
use crate::{
    pieces::craft::FIELD,
    saucer::{Bolt, Bullet, Saucer, Ship, Tally},
};

const NUKE_ON_A_BOSS: u8 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, (fire, hit, nuke).chain().in_set(TickPhase::Shoot));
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

/// Each bullet, oldest first, ends on the oldest saucer that it touches. A lone ship meets no shields.
fn hit(
    tally: Single<&Tally>,
    ships: Query<&Ship>,
    bullets: Query<(Entity, &Bullet)>,
    mut saucers: Query<&mut Saucer>,
    mut commands: Commands,
) {
    for (entity, bullet) in bullets.iter().sort_by_key::<&Bullet, _>(|bullet| bullet.id) {
        let sweep = bullet.sweep(tally.tick);
        let touched =
            saucers.iter_mut().filter(|saucer| saucer.health > 0 && saucer.hull(tally.tick).overlaps(sweep));
        let victim = touched.min_by_key(|saucer| saucer.id);
        if victim.is_some() || !FIELD.contains(bullet.cell(tally.tick)) {
            commands.entity(entity).despawn();
        }
        if let Some(mut saucer) = victim.filter(|saucer| ships.count() < 2 || saucer.is_open_to(bullet.seat))
        {
            saucer.health -= 1;
        }
    }
}

/// Two pilots who ask together spend only one nuke.
fn nuke(
    controls: Res<TickControls>,
    mut ships: Query<&mut Ship>,
    mut saucers: Query<&mut Saucer>,
    bolts: Query<Entity, With<Bolt>>,
    mut commands: Commands,
) {
    let armed = ships.iter_mut().filter(|ship| ship.nukes > 0 && controls.of(ship.seat).nuke);
    let Some(mut ship) = armed.min_by_key(|ship| ship.seat) else { return };
    ship.nukes -= 1;
    for mut saucer in &mut saucers {
        saucer.health = if saucer.is_boss { saucer.health.saturating_sub(NUKE_ON_A_BOSS) } else { 0 };
    }
    for bolt in &bolts {
        commands.entity(bolt).despawn();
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
    fn a_shield_lets_only_one_ships_bullets_through() {
        let health_after = |shield: &str, shooters: &[usize]| {
            let mut flight = flight(&format!(
                "waves: [(count: 1, at: (83, 12), pace: 1, holds: 40, health: 9, shield: {shield})]"
            ));
            hold(&mut flight, default(), 50);
            for &seat in shooters {
                let mut controls = [Controls::default(); 2];
                controls[seat].fire = Some((40, 12));
                flight.step(controls);
                hold(&mut flight, default(), 40);
            }
            flight.sky().saucers[0].health
        };
        assert_eq!(
            [
                health_after("None", &[0, 1]),
                health_after("Blue", &[0, 1, 1]),
                health_after("Gold", &[0, 1, 1])
            ],
            [7, 8, 7]
        );
        assert_eq!([health_after("Turns", &[0, 0, 0]), health_after("Turns", &[0, 1, 0])], [8, 6]);
    }

    #[test]
    fn a_nuke_only_wounds_a_boss() {
        let mut flight =
            flight("waves: [(count: 1, boss: true, health: 25), (count: 3, health: 25, replaced: false)]");
        flight.step([Controls { nuke: true, ..default() }; 2]);
        assert_eq!(flight.sky().saucers.iter().map(|saucer| saucer.health).collect::<Vec<_>>(), [15]);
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
