//! Tests of placing a hazard, and of what it may change.

use std::sync::Arc;

use super::*;
use crate::{
    level_file::{Library, Source},
    pieces::BadSite,
};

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
        ("rolling-fireball:2,0", Refusal::NotInHand),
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
    assert_eq!(place(&mut game, "fireball:2,0"), Err(Refusal::Repeat));
    assert_eq!(place(&mut game, "fireball:3,0"), Ok(()));
    assert_eq!(place(&mut game, "fireball:5,0"), Err(Refusal::NotInHand));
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
fn a_fireball_under_another_name_plays_exactly_as_a_fireball() {
    let classic = include_str!("../../../tests/fixtures/board-v1.ron").replacen("*        ", "*     :: ", 1);
    let games = |text: &str, name: &str| -> String {
        let level = Arc::new(Source::new("a.ron", text.into()).parse().unwrap());
        let mut game = Game::new(&level, 0);
        let mut transcripts = String::new();
        for (seed, cell) in (0..).zip(level.map.area().cells()) {
            game.restart(&level, seed);
            transcripts +=
                &format!("{:?}", give(&mut game, Order::Place(level.pieces.hazard(name).unwrap().at(cell))));
            while game.outcome().is_none() {
                transcripts += &transcript::catch_up(&mut game);
                game.step();
            }
        }
        transcripts.replace(&name.to_lowercase(), "fireball")
    };
    for fields in ["like: Fireball", r#"shape: ["222", "242", "222"]"#] {
        let own = format!(r#"define: (hazards: [(name: "Comet", {fields})]), hand: [Comet"#);
        assert!(
            games(&classic.replace("hand: [Fireball", &own), "Comet") == games(&classic, "Fireball"),
            "{fields}"
        );
    }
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
