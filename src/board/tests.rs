//! Helpers for the rules' tests, and what must hold of any game at all.

use std::sync::Arc;

use proptest::prelude::*;
use strum::VariantArray;

use super::actor::Actor;
pub(super) use super::*;
pub(super) use crate::{
    grid::Cell,
    level::Level,
    pieces::{Hazard, Kind, Tile},
};
use crate::{
    level::{Library, Source},
    pieces::{BadSite, Gait, Placement},
};

pub(super) fn game(fields: &str) -> Game {
    Game::new(&Level::of(fields), 0)
}

/// Plays a turn, and returns its news.
pub(super) fn step(game: &mut Game) -> Vec<News> {
    game.step();
    game.news().collect()
}

pub(super) fn actors(game: &Game) -> Vec<Actor> {
    let roster = game.resource::<Roster>();
    roster.actors().iter().map(|&actor| Actor::of(game.entity(actor)).unwrap()).collect()
}

pub(super) fn places(game: &Game) -> Vec<(i32, i32)> {
    actors(game).iter().map(|actor| (actor.cell.x, actor.cell.y)).collect()
}

pub(super) fn healths(game: &Game) -> Vec<i32> {
    actors(game).iter().map(|actor| actor.health.now).collect()
}

/// Returns each hit as its target's id and the damage.
pub(super) fn hits(news: &[News]) -> Vec<(u32, i32)> {
    let hit = |news: &News| match news {
        News::Hit(hit) => Some((hit.target.id, hit.damage)),
        _ => None,
    };
    news.iter().filter_map(hit).collect()
}

pub(super) fn fates(news: &[News]) -> Vec<(u32, Fate)> {
    let fate = |news: &News| match news {
        News::Gone { who, fate, .. } => Some((who.id, *fate)),
        _ => None,
    };
    news.iter().filter_map(fate).collect()
}

pub(super) fn place(game: &mut Game, placement: &str) -> Result<(), Refusal> {
    give(game, Order::Place(placement.parse().unwrap()))
}

const TABLE: &str = r#"map: ["*:  ~E"], cast: [(kind: Timmy, at: (1, 0))], turns: 2,
    hand: [Fireball, Fireball, ArrowWall]"#;

#[test]
fn a_refused_placement_says_why_and_costs_nothing() {
    let mut game = game(TABLE);
    let before = Snapshot::take(&game);
    for (placement, why) in [
        ("fireball:0,0", BadSite::On(Tile::Wall).into()),
        ("fireball:1,0", BadSite::On(Tile::WetFloor).into()),
        ("fireball:2,-1", BadSite::On(Tile::OffMap).into()),
        ("arrow-wall:6", BadSite::On(Tile::OffMap).into()),
        ("arrow-wall:0", BadSite::NoFooting.into()),
        ("arrow-wall:4", BadSite::NoFooting.into()),
        ("rolling-fireball:2,0", Refusal::NotInHand(Hazard::RollingFireball)),
    ] {
        assert_eq!(place(&mut game, placement), Err(why));
    }
    assert_eq!(Snapshot::take(&game), before);
}

#[test]
fn each_card_is_played_once_and_never_onto_its_twin() {
    let mut game = game(TABLE);
    assert_eq!(place(&mut game, "arrow-wall:2"), Ok(()));
    assert_eq!(place(&mut game, "fireball:2,0"), Ok(()));
    assert_eq!(place(&mut game, "fireball:2,0"), Err(Refusal::Repeat(Hazard::Fireball)));
    assert_eq!(place(&mut game, "fireball:3,0"), Ok(()));
    assert_eq!(place(&mut game, "fireball:5,0"), Err(Refusal::NotInHand(Hazard::Fireball)));
    assert_eq!(hits(&step(&mut game)), [(0, 1), (0, 4), (0, 2)]);
}

#[test]
fn placing_ends_with_turn_one_or_with_the_game() {
    let mut before = game(&format!("{TABLE}, placing: Before"));
    let mut anytime = game(TABLE);
    before.step();
    anytime.step();
    assert_eq!(place(&mut before, "arrow-wall:5"), Err(Refusal::TooLate));
    assert_eq!(place(&mut anytime, "arrow-wall:5"), Ok(()));
    anytime.step();
    assert_eq!(place(&mut anytime, "fireball:5,0"), Err(Refusal::GameOver));
}

#[test]
fn a_hazard_changes_no_ones_rolls() {
    let classic = Library::default().open("classic".as_ref()).unwrap();
    for seed in 0..20 {
        let (mut plain, mut burning) = (Game::new(&classic, seed), Game::new(&classic, seed));
        place(&mut burning, "fireball:23,3").unwrap();
        while plain.outcome().or(burning.outcome()).is_none() {
            plain.step();
            burning.step();
            let twins = actors(&plain);
            for actor in actors(&burning) {
                if let Some(twin) = twins.iter().find(|twin| twin.who.id == actor.who.id) {
                    assert_eq!(Actor { health: twin.health, ..actor }, *twin);
                }
            }
        }
    }
}

prop_compose! {
    fn any_role()(
        kind in prop::sample::select(Kind::VARIANTS),
        gait in prop::sample::select(Gait::VARIANTS),
        health in 1..30,
    ) -> String {
        format!("(kind: {kind:?}, gait: {gait:?}, health: {health}, at: (0, 0), to: (8, 4))")
    }
}

fn any_level() -> impl Strategy<Value = Arc<Level>> {
    let row = prop::collection::vec(prop::sample::select(&b"            ***:T-~Bakd"[..]), 9);
    let parts = (prop::collection::vec(row, 5), prop::collection::vec(any_role(), 0..6), any::<bool>());
    parts.prop_filter_map("a valid level", |(rows, cast, gold)| {
        let goal = if gold { 'g' } else { 'E' };
        let row = |row: &Vec<u8>| format!("{}{goal}", String::from_utf8_lossy(row));
        let text = format!(
            "Board(map: {:?}, turns: 25, hand: [Fireball, ArrowWall, RollingFireball, Fireball],
             cast: [(kind: Harold, at: (0, 0), to: (1, 4)), {}],
             spawners: [(kinds: [Dorc, Borc, Porc], chance: 0.5, at: (7, 0), to: (8, 4))])",
            rows.iter().map(row).collect::<Vec<_>>(),
            cast.join(", "),
        );
        Source::new("any.ron", text).parse().ok().map(Arc::new)
    })
}

/// Gives a placement for each turn, whether or not the rules allow it.
fn any_placements() -> impl Strategy<Value = Vec<Placement>> {
    let one = (prop::sample::select(Hazard::VARIANTS), -1..11, -1..6);
    prop::collection::vec(one.prop_map(|(hazard, x, y)| hazard.at(Cell::new(x, y))), 25)
}

fn try_and_step(game: &mut Game, placement: Placement) -> (Result<(), Refusal>, Vec<News>) {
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
    fn a_restored_game_goes_on_alike_in_a_world_that_has_played_another(
        level in any_level(), other in any_level(), seed: u64, placements in any_placements(), pause in 0..8usize,
    ) {
        let (mut game, mut copy) = (Game::new(&level, seed), Game::new(&other, seed));
        for &placement in &placements[..pause] {
            let _ = try_and_step(&mut game, placement);
            let _ = try_and_step(&mut copy, placement);
        }
        Snapshot::take(&game).restore(&mut copy);
        for &placement in &placements[pause..] {
            prop_assert_eq!(try_and_step(&mut game, placement), try_and_step(&mut copy, placement));
        }
        prop_assert_eq!(Snapshot::take(&game), Snapshot::take(&copy));
    }
}
