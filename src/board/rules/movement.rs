//! Actors take their steps one at a time, newest first, and fight the foes that they then stand with.

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{
    board::{
        Arms, Cause, Change, Explore, Fate, Health, Hit, Meter, News, Terrain, Who, actor::Step,
        effects::hurt::wound, roster::RosterCommands,
    },
    grid::Cell,
    pieces::Effect,
    pieces::Side,
};

#[derive(QueryData)]
#[query_data(mutable)]
pub(in crate::board) struct Body {
    entity: Entity,
    pub who: &'static Who,
    arms: &'static Arms,
    step: &'static Step,
    pub cell: &'static mut Cell,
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
    commands.roster.meter.add(Meter::TURN + Meter::STEP * queue.len());
    while !queue.is_empty() {
        // One pass over the bodies is quicker than looking each up, but a fight needs two of them at once.
        let mut movers = bodies.iter_many_mut(std::iter::from_fn(|| queue.pop()));
        let mut attacker = None;
        while attacker.is_none()
            && let Some(mut mover) = movers.fetch_next()
        {
            let is_on_the_board = !mover.health.is_spent()
                && take_step(&mut mover, &mut explorers, &mut terrain, &mut commands);
            if is_on_the_board && !commands.roster.crowd(mover.who.side.foe(), *mover.cell).is_empty() {
                attacker = Some((mover.entity, mover.who.side.foe(), *mover.cell));
            }
        }
        if let Some((entity, foes, cell)) = attacker {
            fight(entity, foes, cell, &mut bodies, &mut commands);
        }
    }
}

/// Returns whether the mover is still on the board.
fn take_step(
    mover: &mut BodyItem,
    explorers: &mut Query<&mut Explore>,
    terrain: &mut ResMut<Terrain>,
    commands: &mut RosterCommands,
) -> bool {
    let (entity, who) = (mover.entity, *mover.who);
    match *mover.step {
        Step::Stay => {}
        Step::To(next) => commands.move_actor(entity, who, &mut mover.cell, next),
        Step::Swerve(next) => {
            commands.move_actor(entity, who, &mut mover.cell, next);
            if commands.roster.is_news_heard {
                commands.news.write(News::Befell { who, cell: next, change: Change::Swerved });
            }
        }
        Step::Act(action) => {
            let Ok(mut explore) = explorers.get_mut(entity) else { return false };
            let effect = explore.act(action, terrain);
            let walker = explore.walker;
            commands.news.write(News::Acted { who, effect, walker });
            if let Effect::Perished(tile) = effect {
                commands.despawn_actor(entity, who, *mover.cell, Fate::Perished(tile));
                return false;
            }
            commands.move_actor(entity, who, &mut mover.cell, walker.cell);
        }
        Step::OffTheBoard => {
            commands.despawn_actor(entity, who, *mover.cell, Fate::WanderedOff);
            return false;
        }
    }
    true
}

/// The attacker trades a blow with everyone else of that side in its cell, for as long as it lives.
pub(in crate::board) fn fight(
    attacker: Entity,
    foes: Side,
    cell: Cell,
    bodies: &mut Query<Body>,
    commands: &mut RosterCommands,
) {
    // Counting down meets the newest foe first, and is not upset by the dead leaving.
    for place in (0..commands.roster.crowd(foes, cell).len()).rev() {
        let (_, foe) = commands.roster.crowd(foes, cell)[place];
        let Ok([mut attacker, mut foe]) = bodies.get_many_mut([attacker, foe]) else { continue };
        trade_blows(&mut attacker, &mut foe, commands);
        if attacker.health.is_spent() {
            break;
        }
    }
}

/// Both strike at once, so a dying fighter's blow still lands.
fn trade_blows<'w, 's>(
    mover: &mut BodyItem<'w, 's>,
    foe: &mut BodyItem<'w, 's>,
    commands: &mut RosterCommands,
) {
    commands.roster.meter.add(2 * Meter::HIT);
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
        let hit = Hit { target: *target.who, by: Cause::Blow(*attacker.who), damage, cell: *target.cell };
        wound(&mut target.health, hit, &mut commands.news);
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
