//! Actors take their steps one at a time, newest first, and fight the foes that they then stand with.

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{
    board::{
        Arms, Cause, Explore, Fate, Health, Hit, Meter, News, Terrain, Who, actor::Step,
        roster::RosterCommands,
    },
    grid::Cell,
    pieces::Effect,
};

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Body {
    entity: Entity,
    who: &'static Who,
    arms: &'static Arms,
    step: &'static Step,
    cell: &'static mut Cell,
    health: &'static mut Health,
}

pub(super) fn take_steps(
    mut bodies: Query<Body>,
    mut explorers: Query<&mut Explore>,
    mut terrain: ResMut<Terrain>,
    mut commands: RosterCommands,
    mut queue: Local<Vec<Entity>>,
) {
    queue.extend(commands.roster.actors());
    commands.meter.add(Meter::TURN + Meter::STEP * queue.len());
    while let Some(entity) = queue.pop() {
        let Ok(mut mover) = bodies.get_mut(entity) else { continue };
        if mover.health.is_spent() {
            continue;
        }
        let who = *mover.who;
        match *mover.step {
            Step::Stay => {}
            Step::To(next) => commands.move_actor(entity, who, &mut mover.cell, next),
            Step::Act(action) => {
                let Ok(mut explore) = explorers.get_mut(entity) else { continue };
                let effect = explore.act(action, &mut terrain);
                let walker = explore.walker;
                commands.news.write(News::Acted { who, effect, walker });
                if let Effect::Perished(tile) = effect {
                    commands.despawn_actor(entity, who, *mover.cell, Fate::Perished(tile));
                    continue;
                }
                commands.move_actor(entity, who, &mut mover.cell, walker.cell);
            }
            Step::OffTheBoard => {
                commands.despawn_actor(entity, who, *mover.cell, Fate::WanderedOff);
                continue;
            }
        }
        // Counting down meets the newest foe first, and is not upset by the dead leaving.
        let foes = who.side.foe();
        let cell = *mover.cell;
        commands.meter.add_scan(commands.roster.crowd(who.side, cell).len());
        for place in (0..commands.roster.crowd(foes, cell).len()).rev() {
            let (_, foe) = commands.roster.crowd(foes, cell)[place];
            let Ok([mut mover, mut foe]) = bodies.get_many_mut([entity, foe]) else { continue };
            trade_blows(&mut mover, &mut foe, &mut commands);
            if mover.health.is_spent() {
                break;
            }
        }
    }
}

/// Both strike at once, so a dying fighter's blow still lands.
fn trade_blows<'w, 's>(
    mover: &mut BodyItem<'w, 's>,
    foe: &mut BodyItem<'w, 's>,
    commands: &mut RosterCommands,
) {
    commands.meter.add(2 * Meter::HIT);
    strike(mover, foe, commands);
    strike(foe, mover, commands);
    for (body, killer) in [(&*foe, *mover.who), (&*mover, *foe.who)] {
        if body.health.is_spent() {
            commands.despawn_actor(body.entity, *body.who, *body.cell, Fate::Killed(Cause::Blow(killer)));
        }
    }
}

fn strike(attacker: &BodyItem, target: &mut BodyItem, commands: &mut RosterCommands) {
    let damage = attacker.arms.blow_on(*target.arms);
    if damage > 0 {
        target.health.lose(damage);
        let by = Cause::Blow(*attacker.who);
        commands.news.write(News::Hit(Hit { target: *target.who, by, damage, cell: *target.cell }));
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    fn corridor(cast: &str) -> Game {
        game(&format!(r#"map: ["        E"], cast: [{cast}]"#))
    }

    #[test]
    fn both_strike_at_once_for_strength_less_armour_the_mover_first() {
        let mut game = corridor("(kind: Harold, at: (2, 0)), (kind: Dorc, at: (4, 0), strength: 7)");
        let news = step(&mut game);
        assert_eq!(hits(&news), [(1, 5), (0, 6)]);
        assert_eq!(healths(&game), [9]);
    }

    #[test]
    fn the_newest_moves_first_so_neighbours_cannot_slip_past_each_other() {
        let mut game = corridor("(kind: Timmy, at: (2, 0)), (kind: Porc, at: (3, 0), strength: 5)");
        assert_eq!(hits(&step(&mut game)), [(0, 2), (1, 3)]);
        assert_eq!(places(&game), [(3, 0), (2, 0)]);
    }

    #[test]
    fn a_mover_fights_its_foes_newest_first_and_only_while_it_lives() {
        let mut game = corridor(
            "(kind: Timmy, at: (2, 0)), (kind: Harold, at: (2, 0)), (kind: Porc, at: (3, 0), strength: 4)",
        );
        assert_eq!(hits(&step(&mut game)), [(1, 3), (2, 5)]);
    }

    #[test]
    fn the_dead_take_no_step() {
        let mut game =
            corridor("(kind: Timmy, at: (7, 0)), (kind: Harold, at: (0, 0)), (kind: Dragon, at: (7, 0))");
        assert_eq!(hits(&step(&mut game)), [(0, 97)], "a blow of 0 is no hit");
        assert_eq!((places(&game), game.outcome()), (vec![(1, 0), (7, 0)], None));
    }

    #[test]
    fn friends_share_a_cell_in_peace_and_foes_that_stay_fight_twice_a_turn() {
        let mut game = game(
            r#"map: ["* * *E"], cast: [(kind: Timmy, at: (3, 0)), (kind: Harold, at: (1, 0)),
               (kind: Timmy, at: (1, 0)), (kind: Porc, at: (3, 0), strength: 4, health: 20)]"#,
        );
        game.step();
        assert_eq!(healths(&game), [13, 15, 15, 14]);
    }
}
