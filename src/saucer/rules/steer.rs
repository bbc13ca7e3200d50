//! A ship moves a row every two ticks, within its rows, unless the other is in the way.

use bevy::prelude::*;

use super::{Tick, TickControls, TickPhase};
use crate::{
    pieces::craft::SHIP_ROWS,
    saucer::{Ship, Steer, Tally},
};

const TICKS_A_ROW: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, steer.in_set(TickPhase::Steer));
}

fn steer(tally: Single<&Tally>, controls: Res<TickControls>, mut ships: Query<&mut Ship>) {
    let mut ships: Vec<_> = ships.iter_mut().collect();
    ships.sort_by_key(|ship| ship.seat);
    for nth in 0..ships.len() {
        let ship = *ships[nth];
        let steer = controls.of(ship.seat).steer;
        let may_move = tally.tick.saturating_add(TICKS_A_ROW);
        let moved = Ship { y: ship.y.saturating_add(steer as i8), may_move, ..ship };
        let blocked =
            ships.iter().any(|other| other.seat != ship.seat && other.hull().overlaps(moved.hull()));
        if steer != Steer::Hold
            && tally.tick >= ship.may_move
            && SHIP_ROWS.contains(&moved.cell().y)
            && !blocked
        {
            *ships[nth] = moved;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::saucer::tests::*;

    fn rows(flight: &mut Flight, steers: [Steer; 2], ticks: u32) -> Vec<i32> {
        hold(flight, steers.map(|steer| Controls { steer, ..default() }), ticks);
        flight.sky().ships.iter().map(|ship| ship.cell().y).collect()
    }

    #[test]
    fn ships_move_a_row_every_two_ticks_within_their_rows() {
        let mut flight = flight("waves: []");
        assert_eq!(rows(&mut flight, [Steer::Down, Steer::Hold], 6), [8, 19]);
        assert_eq!(rows(&mut flight, [Steer::Up, Steer::Down], 60), [4, 22]);
    }

    #[test]
    fn ships_block_each_other_only_in_the_same_columns() {
        assert_eq!(rows(&mut flight("waves: []"), [Steer::Down, Steer::Hold], 60), [16, 19]);
        let mut staggered = flight("waves: [], ships: [(7, 5), (11, 19)]");
        assert_eq!(rows(&mut staggered, [Steer::Down, Steer::Up], 60), [22, 4]);
    }
}
