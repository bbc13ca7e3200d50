//! A monster with an entrance comes on at the start of its turn, and moves in that turn.

use bevy::prelude::*;

use crate::{
    board::{
        CurrentLevel, Progress,
        actor::{Actor, ArrivedOn},
        roster::RosterCommands,
    },
    level::limits,
    pieces::Dice,
};

pub(super) fn enter(level: Res<CurrentLevel>, mut progress: ResMut<Progress>, mut commands: RosterCommands) {
    commands.roster.meter.add_scan(level.entrances.len());
    let turn = progress.turn + 1;
    for (place, entrance) in (1..).zip(&level.entrances).filter(|(_, entrance)| entrance.turn == turn) {
        if commands.roster.actors().len() < limits::ACTORS {
            let dice = Dice::for_purpose(level.seed, &[place]);
            let newcomer = Actor::appear(
                progress.next_id,
                &entrance.role,
                ArrivedOn(progress.turn),
                &level,
                dice,
                &commands.roster.meter,
            );
            commands.spawn_actor(newcomer);
            progress.next_id += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn a_monster_enters_once_on_its_turn_and_moves_at_once() {
        let mut game = game(
            r#"map: ["        ", "********", " *E"], cast: [(kind: Timmy, at: (0, 2))],
               entrances: [(kind: Troll, at: (7, 0), turn: 2, health: 3)]"#,
        );
        let mut next_turn = || {
            game.step();
            places(&game)
        };
        assert_eq!(next_turn(), [(0, 2)]);
        assert_eq!(next_turn(), [(0, 2), (6, 0)]);
        assert_eq!(next_turn(), [(0, 2), (5, 0)]);
        assert_eq!(healths(&game), [15, 3]);
    }
}
