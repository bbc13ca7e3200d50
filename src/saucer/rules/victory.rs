//! A raid is won once its last wave has come, and no saucer is left.

use bevy::prelude::*;

use super::{CurrentRaid, Tick, TickPhase};
use crate::{
    pieces::craft::TICKS_A_SECOND,
    saucer::{Saucer, Ship, Tally},
};

const POINTS_A_HEART: u32 = 100;
/// Each second by which the last wave is cleared sooner than [`SECONDS_ALLOWED`] scores this.
const POINTS_A_SECOND: u32 = 5;
const SECONDS_ALLOWED: u32 = 120;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, win.in_set(TickPhase::Victory).run_if(not(any_with_component::<Saucer>)));
}

fn win(raid: Res<CurrentRaid>, mut tally: Single<&mut Tally>, ships: Query<&Ship>) {
    let Some(late) = raid.last_wave().and_then(|last| tally.tick.checked_sub(last)).filter(|_| !tally.over)
    else {
        return;
    };
    let hearts: u32 = ships.iter().map(|ship| u32::from(ship.hearts)).sum();
    let bonus =
        POINTS_A_HEART * hearts + POINTS_A_SECOND * SECONDS_ALLOWED.saturating_sub(late / TICKS_A_SECOND);
    tally.score = tally.score.saturating_add(bonus);
    tally.won = true;
}

#[cfg(test)]
mod tests {
    use crate::saucer::tests::*;

    #[test]
    fn a_boss_that_finds_the_sky_full_comes_later_and_must_be_beaten() {
        let waves =
            "(count: 1, replaced: false), (count: 1, after: 5, boss: true, health: 50, replaced: false)";
        let mut flight = flight(&format!("most: 1, waves: [{waves}]"));
        hold(&mut flight, default(), 29);
        flight.step([Controls { nuke: true, ..default() }; 2]);
        hold(&mut flight, default(), 2);
        let Sky { tally, saucers, .. } = flight.sky();
        assert_eq!((tally.won, saucers.iter().map(|saucer| saucer.is_boss).collect()), (false, vec![true]));
    }

    #[test]
    fn only_a_raid_with_a_last_wave_can_be_won_and_only_after_it() {
        let ending = |waves: &str| {
            let mut flight = flight(&format!("nukes: 9, waves: [{waves}]"));
            for _ in 0..5 {
                hold(&mut flight, default(), 29);
                flight.step([Controls { nuke: true, ..default() }; 2]);
            }
            let Tally { won, tick, score, .. } = flight.sky().tally;
            (won, tick, score)
        };
        let lone = "count: 1, replaced: false";
        assert_eq!(ending(&format!("({lone}), ({lone}, after: 70)")), (true, 90, 20 + 3 + 200 + 600));
        assert_eq!(ending(&format!("({lone}, every: 900)")), (false, 150, 15));
        assert!(!ending("(count: 1)").0 && !ending("").0);
    }
}
