//! Hazards hurt whoever stands in their reach, whatever their armour. Every hazard strikes, oldest
//! first, and only then do the dead leave.

use bevy::prelude::*;

use crate::{
    board::{
        Arms, Cause, CurrentLevel, Fate, Health, Hit, Meter, Terrain, Who, effects::hurt::wound,
        roster::RosterCommands,
    },
    grid::Cell,
    pieces::Placement,
};

pub(super) fn burn(
    hazards: Query<&Placement>,
    level: Res<CurrentLevel>,
    terrain: Res<Terrain>,
    mut actors: Query<(&Who, &Cell, &Arms, &mut Health)>,
    mut commands: RosterCommands,
    mut caught: Local<Vec<(u32, Entity, i32)>>,
) {
    let mut dead = Vec::new();
    for placement in hazards.iter_many(commands.roster.hazards()) {
        let hazard = &level.pieces[placement.hazard];
        for touch in hazard.reach(placement.cell, &terrain).filter(|touch| touch.damage > 0) {
            caught
                .extend(commands.roster.occupants(touch.cell).map(|(id, entity)| (id, entity, touch.damage)));
        }
        commands.roster.meter.add(hazard.reach_size(&terrain) + Meter::HIT * caught.len());
        caught.sort_unstable();
        let by = Cause::Hazard(placement.hazard);
        for (_, entity, damage) in caught.drain(..) {
            let Ok((&target, &cell, arms, mut health)) = actors.get_mut(entity) else { continue };
            let damage = damage - arms.ward;
            let is_spared = damage <= 0 || (hazard.is_fire && level.pieces[target.kind].is_fireproof);
            if !is_spared && wound(&mut health, Hit { target, by, damage, cell }, &mut commands.news) {
                dead.push((entity, target, cell, by));
            }
        }
    }
    for (entity, who, cell, by) in dead {
        commands.despawn_actor(entity, who, cell, Fate::Killed(by));
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    /// Makes a game in which everyone is walled in, and so stays put.
    fn cells(hazards: &str, timmy_health: i32) -> Game {
        game(&format!(
            r#"map: ["* * * *E", "********", "* * * **"], hazards: [{hazards}],
               cast: [(kind: Harold, at: (5, 0)), (kind: Dragon, at: (3, 2)),
                      (kind: Timmy, at: (3, 0), health: {timmy_health})]"#
        ))
    }

    #[test]
    fn a_fireball_deals_four_on_its_cell_and_two_on_the_eight_around() {
        let map = crate::pieces::Map::filled(5, 5, Tile::Floor);
        let reach = crate::level_file::built_in_pieces().reach("fireball:2,2".parse().unwrap(), &map);
        let (cells, damage): (Vec<_>, Vec<_>) = reach.map(|touch| (touch.cell, touch.damage)).unzip();
        assert_eq!(damage, [2, 2, 2, 2, 4, 2, 2, 2, 2]);
        assert_eq!((cells[0], cells[8]), (Cell::new(1, 1), Cell::new(3, 3)));
    }

    #[test]
    fn an_arrow_wall_hits_its_whole_column_through_walls_and_armour_by_id() {
        assert_eq!(hits(&step(&mut cells("(kind: ArrowWall, at: (3, 1))", 15))), [(1, 1), (2, 1)]);
    }

    #[test]
    fn damage_adds_up_each_turn_oldest_hazard_first() {
        let mut game = cells("(kind: Fireball, at: (3, 0)), (kind: ArrowWall, at: (3, 0))", 15);
        game.step();
        assert_eq!(hits(&step(&mut game)), [(2, 4), (1, 1), (2, 1)]);
        assert_eq!(healths(&game), [15, 98, 5]);
    }

    #[test]
    fn the_dead_leave_once_and_only_after_every_hazard_has_struck() {
        let news = step(&mut cells("(kind: Fireball, at: (3, 0)), (kind: ArrowWall, at: (3, 0))", 1));
        assert_eq!(hits(&news), [(2, 4), (1, 1), (2, 1)]);
        assert_eq!(fates(&news), [(2, Fate::Killed(Cause::Hazard(Hazard::named("Fireball"))))]);
    }
}
