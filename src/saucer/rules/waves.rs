//! Saucers enter by their waves, in place of the killed, and with each one that escapes.

use bevy::prelude::*;

use super::{CurrentRaid, HostState, Tick, TickPhase};
use crate::{
    level::raid::{Escape, Wave},
    pieces::{Dice, craft::FIELD},
    saucer::{Saucer, Tally},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, (escape, launch).chain().in_set(TickPhase::Waves));
}

fn escape(
    raid: Res<CurrentRaid>,
    tally: Single<&Tally>,
    mut host: ResMut<HostState>,
    mut saucers: Query<(Entity, &mut Saucer)>,
    mut commands: Commands,
) {
    let mut gone: Vec<_> =
        saucers.iter_mut().filter(|(_, saucer)| saucer.hull(tally.tick).max.x < FIELD.min.x).collect();
    gone.sort_by_key(|(_, saucer)| saucer.id);
    for (entity, mut saucer) in gone {
        // A guest that has taken the game over may have been sent a saucer of no wave.
        let Some(wave) = saucer.wave_in(&raid) else {
            commands.entity(entity).despawn();
            continue;
        };
        match wave.escapes {
            Escape::Leave => commands.entity(entity).despawn(),
            _ => {
                *saucer =
                    Saucer { since: tally.tick, from: entry(wave, &mut host.dice), dive: None, ..*saucer }
            }
        }
        if wave.escapes == Escape::Multiply {
            host.owed.push(saucer.wave);
        }
    }
}

pub(in crate::saucer) fn launch(
    raid: Res<CurrentRaid>,
    mut tally: Single<&mut Tally>,
    mut host: ResMut<HostState>,
    saucers: Query<(), With<Saucer>>,
    mut commands: Commands,
) {
    let HostState { dice, owed } = &mut *host;
    let since = tally.tick;
    // Only 0 is a multiple of 0, so a wave without `every` comes once.
    let is_due =
        |(_, wave): &(_, &Wave)| since >= wave.after && (since - wave.after).is_multiple_of(wave.every);
    let due =
        (0..).zip(&raid.waves).filter(is_due).flat_map(|(nth, wave)| std::iter::repeat_n(nth, wave.count));
    owed.sort_unstable();
    let mut queue = std::mem::take(owed).into_iter().chain(due);
    for nth in queue.by_ref().take(raid.most.saturating_sub(saucers.count())) {
        let wave = &raid.waves[usize::from(nth)];
        let id = tally.new_id();
        let from = entry(wave, dice);
        let &Wave { pace, sway, health, shield, is_boss, holds, .. } = wave;
        commands.spawn(Saucer {
            id,
            wave: nth,
            since,
            from,
            pace,
            sway,
            health,
            shield,
            is_boss,
            holds,
            dive: None,
        });
    }
    // Whatever else finds the sky full is dropped, but a raid must not be won without its boss. A raid with
    // no boss is spared the walk through the rest of the queue.
    if raid.waves.iter().any(|wave| wave.is_boss) {
        owed.extend(queue.filter(|&nth| raid.waves[usize::from(nth)].is_boss).take(raid.most));
    }
}

fn entry(wave: &Wave, dice: &mut Dice) -> (i16, i16) {
    let cell = dice.cell_in(wave.entry);
    (cell.x as i16, cell.y as i16)
}

#[cfg(test)]
mod tests {
    use crate::saucer::tests::*;

    /// Counts the saucers after each hundred ticks.
    fn numbers(fields: &str) -> [usize; 4] {
        let mut flight = flight(&format!("mortal: false, {fields}"));
        [(); 4].map(|()| {
            hold(&mut flight, default(), 100);
            flight.sky().saucers.len()
        })
    }

    #[test]
    fn sixteen_enter_from_beyond_the_field_at_a_column_in_four_ticks() {
        let Sky { saucers, .. } = flight("").sky();
        assert_eq!(saucers.len(), 16);
        for saucer in saucers {
            assert!((83..=162).contains(&saucer.cell(0).x) && (0..=22).contains(&saucer.cell(0).y));
            assert_eq!(saucer.cell(41), saucer.cell(0) - Cell::new(10, 0));
        }
    }

    #[test]
    fn one_that_escapes_brings_another_up_to_the_most_or_returns_alone_or_leaves() {
        let wave =
            |escapes| format!("most: 5, waves: [(count: 1, at: (83, 0), pace: 1, escapes: {escapes})]");
        assert_eq!(numbers(&wave("Multiply")), [2, 4, 5, 5]);
        assert_eq!(numbers(&wave("Return")), [1; 4]);
        assert_eq!(numbers(&wave("Leave")), [0; 4]);
    }

    #[test]
    fn a_wave_may_come_late_and_again() {
        assert_eq!(numbers("waves: [(count: 3, after: 101, every: 150, pace: 60)]"), [0, 3, 6, 6]);
    }

    #[test]
    fn a_swaying_saucer_goes_up_and_down_by_its_sway() {
        let saucer = flight("waves: [(count: 1, at: (83, 10), sway: 2)]").sky().saucers[0];
        assert_eq!(
            [0, 5, 10, 15, 20, 25, 30, 35, 40].map(|tick| saucer.cell(tick).y),
            [10, 11, 12, 11, 10, 9, 8, 9, 10]
        );
    }
}
