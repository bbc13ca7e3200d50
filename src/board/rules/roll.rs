//! Having burnt, a RollingFireball rolls one cell west, and goes out where it cannot.

use bevy::prelude::*;

use super::{Turn, TurnPhase};
use crate::{
    board::{Terrain, roster::RosterCommands},
    grid::Heading,
    pieces::{Hazard, Placement},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, roll.in_set(TurnPhase::Roll));
}

fn roll(mut hazards: Query<(Entity, &mut Placement)>, terrain: Res<Terrain>, mut commands: RosterCommands) {
    for (entity, mut placement) in &mut hazards {
        if placement.hazard() == Hazard::RollingFireball {
            let next = placement.hazard().at(placement.cell().step(Heading::West));
            match next.check_site(&terrain) {
                Ok(()) => commands.move_hazard(&mut placement, next, &terrain),
                Err(_) => commands.despawn_hazard(entity, *placement, &terrain),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn it_burns_then_rolls_and_goes_out_before_wet_floor() {
        let mut game = game(
            r#"map: [":    E", "******", "* ****", "* ****"], cast: [(kind: Timmy, at: (1, 3))],
               hazards: [(kind: RollingFireball, at: (3, 0))]"#,
        );
        for heat in [[0, 2, 4, 2], [2, 4, 2, 0], [0; 4]] {
            game.step();
            assert_eq!([0, 1, 2, 3].map(|x| game.resource::<Roster>().heat(Cell::new(x, 0))), heat);
        }
    }

    #[test]
    fn it_strikes_where_it_stood_before_rolling() {
        let mut game = game(
            r#"map: ["     E"], cast: [(kind: Timmy, at: (0, 0))], hazards: [(kind: RollingFireball, at: (3, 0))]"#,
        );
        assert_eq!([(); 2].map(|()| hits(&step(&mut game))), [vec![], vec![(0, 4)]]);
    }
}
