//! Each turn, with its chance, a spawner brings on one of its kinds.

use bevy::prelude::*;

use crate::{
    board::{
        CurrentLevel, Progress,
        actor::{Actor, ArrivedOn},
        roster::RosterCommands,
        state::SpawnerDice,
    },
    level::limits,
};

pub(super) fn spawn(
    level: Res<CurrentLevel>,
    mut dice: ResMut<SpawnerDice>,
    mut progress: ResMut<Progress>,
    mut commands: RosterCommands,
) {
    commands.roster.meter.add(level.spawners.len());
    for (spawner, dice) in level.spawners.iter().zip(dice.iter_mut()) {
        if !dice.chance(spawner.chance) {
            continue;
        }
        // Rolled even on a full board, so that a hazard which makes room changes no later roll.
        let role = &spawner.roles[dice.below(spawner.roles.len())];
        let own_dice = dice.split();
        if commands.roster.actors().len() < limits::ACTORS {
            let newcomer = Actor::appear(
                progress.next_id,
                role,
                ArrivedOn(progress.turn),
                &level,
                own_dice,
                &commands.roster.meter,
            );
            commands.spawn_actor(newcomer);
            progress.next_id += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::board::tests::*;

    #[test]
    fn a_newcomer_takes_the_next_id_and_moves_at_once() {
        let mut game = game(
            r#"map: ["       E"], cast: [(kind: Timmy, at: (0, 0))],
               spawners: [(kinds: [Porc], chance: 1, at: (6, 0)), (kinds: [Dorc], chance: 0, at: (6, 0))]"#,
        );
        game.step();
        assert_eq!(places(&game), [(1, 0), (5, 0)]);
        assert_eq!(
            actors(&game)[1].who,
            Who { id: 1, kind: Kind::named("Porc"), side: crate::pieces::Side::Monsters, is_quarry: false }
        );
    }

    #[test]
    fn a_spawner_may_override_the_numbers_of_its_kinds() {
        let mut game = game(
            r#"map: ["       E"], cast: [(kind: Timmy, at: (0, 0))],
               spawners: [(kinds: [Porc], chance: 1, at: (6, 0), health: 2, strength: 1, armour: 3, gait: Guard)]"#,
        );
        game.step();
        let porc = actors(&game).remove(1);
        assert_eq!(
            (porc.cell.x, porc.health.now, porc.arms),
            (6, 2, Arms { strength: 1, armour: 3, ward: 0 })
        );
    }

    #[test]
    fn the_cast_starts_on_any_open_cell_of_its_rectangle_with_any_of_its_strengths() {
        let level = Level::of(
            r#"map: [" * E", "~   "], cast: [(kind: Dorc, at: (3, 1), to: (0, 0)), (kind: Timmy, at: (0, 0))]"#,
        );
        let dorcs: Vec<_> = (0..60).map(|seed| actors(&Game::new(&level, seed)).remove(0)).collect();
        let cells: BTreeSet<_> = dorcs.iter().map(|dorc| (dorc.cell.x, dorc.cell.y)).collect();
        let strengths: BTreeSet<_> = dorcs.iter().map(|dorc| dorc.arms.strength).collect();
        assert_eq!(cells, [(0, 0), (1, 1), (2, 0), (2, 1), (3, 1)].into());
        assert_eq!(strengths, [6, 7, 8].into());
    }
}
