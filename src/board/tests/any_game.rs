//! What must hold of any game at all.

use proptest::prelude::*;

use super::*;

fn try_and_step(game: &mut Game, (name, cell): (&str, Cell)) -> (Result<(), Refusal>, Vec<News>) {
    let placement = game.resource::<CurrentLevel>().pieces.hazard(name).unwrap().at(cell);
    (give(game, Order::Place(placement)), step(game))
}

proptest! {
    #![proptest_config(crate::seeded(96))]

    #[test]
    fn health_never_rises_and_no_one_stands_in_a_wall(
        level in any_level(), seed: u64, placements in any_placements(),
    ) {
        let mut game = Game::new(&level, seed);
        for placement in placements {
            let before = actors(&game);
            let (_, news) = try_and_step(&mut game, placement);
            for actor in actors(&game) {
                let tile = game.resource::<Terrain>().at(actor.cell);
                prop_assert!(!tile.is_obstacle() && tile != Tile::OffMap, "{actor:?} in {tile:?}");
                let earlier = before.iter().find(|earlier| earlier.who == actor.who);
                let had = earlier.map_or(actor.health.full, |earlier| earlier.health.now);
                let own_hits = hits(&news).into_iter().filter(|&(target, _)| target == actor.who.id);
                let lost: i32 = own_hits.map(|(_, damage)| damage).sum();
                prop_assert!((1..=had).contains(&actor.health.now) && actor.health.now == had - lost);
            }
        }
        prop_assert!(game.outcome().is_some());
    }

    #[test]
    fn a_snapshot_holds_every_component_that_the_rules_put_on_a_piece(
        level in prop_oneof![any_level(), any_level_with_triggers()], seed: u64, placements in any_placements(),
    ) {
        let (mut game, mut copy) = (Game::new(&level, seed), Game::new(&level, seed));
        let counts = |game: &Game| -> Vec<_> {
            let roster = game.resource::<Roster>();
            let pieces = roster.actors().iter().chain(roster.hazards());
            pieces.map(|&piece| game.entity(piece).archetype().component_count()).collect()
        };
        for placement in placements {
            let _ = try_and_step(&mut game, placement);
            copy.resume(&Snapshot::take(&game));
            prop_assert_eq!(counts(&game), counts(&copy));
        }
    }

    #[test]
    fn a_restored_game_goes_on_alike_in_a_world_that_has_played_another(
        level in prop_oneof![any_level(), any_level_with_triggers()],
        other in prop_oneof![any_level(), any_level_with_triggers()],
        seed: u64, placements in any_placements(), pause in 0..8usize,
    ) {
        let (mut game, mut copy) = (Game::new(&level, seed), Game::new(&other, seed));
        for &placement in &placements[..pause] {
            let _ = try_and_step(&mut game, placement);
            let _ = try_and_step(&mut copy, placement);
        }
        copy.resume(&Snapshot::take(&game));
        for &placement in &placements[pause..] {
            prop_assert_eq!(try_and_step(&mut game, placement), try_and_step(&mut copy, placement));
        }
        prop_assert_eq!(Snapshot::take(&game), Snapshot::take(&copy));
    }
}
