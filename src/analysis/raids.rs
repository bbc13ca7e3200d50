//! Raids flown without a window, as fast as they can be.

use std::sync::Arc;

use rayon::prelude::*;

use crate::{
    level::Raid,
    saucer::{Controls, Flight, Seat, Sky},
};

/// Who flies both ships.
pub type Autopilot = fn(&Sky, Seat) -> Controls;

/// Yields the sky at the start and after each tick, until the raid ends or has lasted for `ticks`.
pub fn fly(raid: &Arc<Raid>, seed: u64, pilot: Autopilot, ticks: u32) -> impl Iterator<Item = Sky> + use<> {
    let mut flight = Flight::new(raid, seed, &Seat::BOTH);
    std::iter::successors(Some(flight.sky()), move |sky| {
        (!sky.tally.has_ended() && sky.tally.tick < ticks).then(|| {
            flight.step(Seat::BOTH.map(|seat| pilot(sky, seat)));
            flight.sky()
        })
    })
}

/// Flies `games` raids on consecutive seeds, on rayon's current pool, and counts those won. `played` is called
/// after each.
pub fn count_wins(
    raid: &Arc<Raid>,
    pilot: Autopilot,
    ticks: u32,
    (first_seed, games): (u64, u64),
    played: impl Fn() + Sync,
) -> u64 {
    let play = |nth: u64| {
        let last = fly(raid, first_seed.wrapping_add(nth), pilot, ticks).last();
        played();
        u64::from(last.is_some_and(|sky| sky.tally.won))
    };
    (0..games).into_par_iter().map(play).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{level_file::Library, saucer::wingman};

    fn built_in() -> Vec<Arc<Raid>> {
        Library::default()
            .expand("saucer".as_ref())
            .unwrap()
            .map(|(_, source)| source.unwrap().parse_raid().unwrap())
            .collect()
    }

    #[test]
    fn two_bots_win_the_campaigns_first_raid_and_idle_ships_win_none_of_it() {
        let campaign: Vec<_> = built_in().into_iter().filter(|raid| raid.last_wave().is_some()).collect();
        assert_eq!(campaign.len(), 6);
        assert!(count_wins(&campaign[0], wingman::controls, 9_000, (0, 5), || {}) >= 4);
        for raid in &campaign {
            assert_eq!(
                count_wins(raid, |_, _| Controls::default(), 9_000, (0, 2), || {}),
                0,
                "{}",
                raid.name
            );
        }
    }

    #[test]
    fn in_an_endless_raid_two_bots_far_outlast_two_idle_ships() {
        for raid in built_in().iter().filter(|raid| raid.mortal && raid.last_wave().is_none()) {
            for seed in 0..2 {
                let ticks = |pilot| fly(raid, seed, pilot, 1_800).last().unwrap().tally.tick;
                let (idle, flown) = (ticks(|_, _| Controls::default()), ticks(wingman::controls));
                assert!(
                    idle < 900 && flown == 1_800,
                    "{}, seed {seed}: {idle} idle, {flown} flown",
                    raid.name
                );
            }
        }
    }
}
