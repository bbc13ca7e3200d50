//! Helpers for the rules' tests, and what must hold of any flight.

use std::sync::Arc;

pub(super) use bevy::prelude::default;
use proptest::prelude::*;

pub(super) use super::*;
pub(super) use crate::grid::Cell;
use crate::{level::Raid, level_file::Source};

pub(super) fn raid(fields: &str) -> Arc<Raid> {
    Source::new("test.ron", format!("Saucer({fields})"))
        .parse_raid()
        .unwrap_or_else(|error| panic!("{error}"))
}

pub(super) fn flight(fields: &str) -> Flight {
    Flight::new(&raid(fields), 0, &Seat::BOTH)
}

pub(super) fn hold(flight: &mut Flight, controls: [Controls; 2], ticks: u32) {
    for _ in 0..ticks {
        flight.step(controls);
    }
}

pub(super) fn ids(sky: &Sky) -> Vec<u32> {
    sky.saucers.iter().map(|saucer| saucer.id).collect()
}

/// A level with a seed must play the same game in every release. If this fails, mend the rules.
#[test]
fn a_whole_flight_is_pinned() {
    let first_format = Source::new("v1.ron", include_str!("../../tests/fixtures/saucer-v1.ron").into());
    let mut flight = Flight::new(&first_format.parse_raid().unwrap(), 7, &Seat::BOTH);
    let gunner = |row| Controls { fire: Some((60, row)), ..default() };
    hold(&mut flight, [gunner(3), gunner(17)], 2_000);
    let Sky { tally, saucers, .. } = flight.sky();
    let cells: Vec<_> = saucers.iter().map(|saucer| saucer.cell(tally.tick).to_string()).collect();
    insta::assert_snapshot!(format!("{tally:?}\n{}", cells.join(" ")));
}

#[test]
fn a_level_that_sets_nothing_is_the_original() {
    let original =
        Source::new("a.ron", include_str!("../../levels/saucer/original.ron").into()).parse_raid().unwrap();
    assert_eq!(*raid(""), Raid { name: "test".into(), story: None, ..Raid::clone(&original) });
}

fn any_controls() -> impl Strategy<Value = [Controls; 2]> {
    let steer = prop::sample::select(&[Steer::Up, Steer::Hold, Steer::Down][..]);
    let aim = prop_oneof![(0..80_i16, 0..24_i16), any::<(i16, i16)>()];
    let one = (steer, prop::option::of(aim), prop::bool::weighted(0.002));
    prop::array::uniform2(one.prop_map(|(steer, fire, nuke)| Controls { steer, fire, nuke, place: None }))
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn a_prediction_has_the_ships_and_score_that_the_host_will_have(
        seed: u64, controls in prop::collection::vec(any_controls(), 400),
    ) {
        let raid = raid("mortal: false, reload: 4, waves: [(at: (120, 0), to: (160, 22), pace: 2, sway: 2)]");
        let mut host = Flight::new(&raid, seed, &Seat::BOTH);
        let mut guest = Flight::default();
        for stretch in controls.chunks(10).take_while(|stretch| stretch.iter().flatten().all(|pilot| !pilot.nuke)) {
            let predicted = guest.predict(&raid, host.sky(), stretch.iter().copied());
            for &controls in stretch {
                host.step(controls);
            }
            let truth = host.sky();
            prop_assert_eq!((&predicted.ships, predicted.tally.score), (&truth.ships, truth.tally.score));
            prop_assert!(!truth.ships[0].hull().overlaps(truth.ships[1].hull()));
        }
    }
}
