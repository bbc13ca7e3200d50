//! The Sweep gait: up and down a column, turning about without a pause.

use bevy::prelude::*;

use super::{Turn, TurnPhase};
use crate::{
    board::{Terrain, Who, actor::Step},
    grid::{Cell, Heading},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, sweep.in_set(TurnPhase::Choose));
}

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Sweep {
    heading: Heading,
}

impl Default for Sweep {
    fn default() -> Self {
        Self { heading: Heading::South }
    }
}

fn sweep(terrain: Res<Terrain>, mut sweepers: Query<(&Who, &Cell, &mut Sweep, &mut Step)>) {
    for (who, &cell, mut sweep, mut step) in &mut sweepers {
        let is_open = |&way: &Heading| terrain.at(cell.step(way)).is_open_to(who.side());
        let way = [sweep.heading, sweep.heading.about()].into_iter().find(is_open);
        sweep.heading = way.unwrap_or(sweep.heading);
        *step = way.map_or(Step::Stay, |way| Step::To(cell.step(way)));
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn a_sweeper_goes_south_first_turns_without_a_pause_and_waits_when_boxed_in() {
        let mut game = game(
            r#"map: [" *E*", " *  ", " ***"],
               cast: [(kind: Dragon, at: (0, 1)), (kind: Dragon, at: (2, 1)), (kind: Timmy, at: (3, 1))]"#,
        );
        for row in [2, 1, 0, 1, 2] {
            game.step();
            assert_eq!(places(&game)[..2], [(0, row), (2, 1)]);
        }
    }
}
