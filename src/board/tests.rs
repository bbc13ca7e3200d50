//! Helpers for the rules' tests, and what must hold of any game at all.

use std::sync::Arc;

use proptest::prelude::*;

use super::actor::Actor;
pub(super) use super::*;
pub(super) use crate::{
    grid::Cell,
    level::Level,
    pieces::{Hazard, Kind, Tile},
};
use crate::{
    level_file::{Library, Source},
    pieces::BadSite,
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
    let classic = include_str!("../../tests/fixtures/board-v1.ron").replacen("*        ", "*     :: ", 1);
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
fn the_manuals_example_of_an_effect_is_the_real_one() {
    let (_, rest) = include_str!("../../docs/architecture.md").split_once("```rust\n").unwrap();
    let (example, _) = rest.split_once("```").unwrap();
    assert!(include_str!("effects/heal.rs").contains(example));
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

const KINDS: [&str; 12] = [
    "Timmy",
    "Explorer",
    "Dorc",
    "Dragon",
    "Troll",
    "Hound",
    "Salamander",
    "Sentinel",
    "ElderDragon",
    "K0",
    "K1",
    "K1",
];
const HAZARDS: [&str; 14] = [
    "Fireball",
    "ArrowWall",
    "RollingFireball",
    "Lure",
    "Frost",
    "Boulder",
    "Keg",
    "Oil",
    "H0",
    "H0",
    "H1",
    "H1",
    "H2",
    "H2",
];

/// Writes a field with one of these values, or leaves it out.
fn any_field(name: &'static str, values: &'static [&str]) -> impl Strategy<Value = String> {
    let field = move |value: Option<&str>| value.map_or(String::new(), |value| format!("{name}: {value}, "));
    prop::option::of(prop::sample::select(values)).prop_map(field)
}

fn any_gait() -> impl Strategy<Value = String> {
    any_field("gait", &["March", "Wary", "Heedless", "Seek", "Hunt", "Sweep", "Guard"])
}

fn any_kind() -> impl Strategy<Value = String> {
    let fields = vec![
        any_field("like", &KINDS[..9]).boxed(),
        any_gait().boxed(),
        any_field("health", &["1", "7", "30"]).boxed(),
        any_field("fireproof", &["true"]).boxed(),
        any_field("behaviours", &["[Casts(H0, 1)]", "[Casts(H1, 2)]", "[Casts(Frost, 4)]"]).boxed(),
    ];
    fields.prop_map(|fields| fields.concat())
}

fn any_hazard() -> impl Strategy<Value = String> {
    let rows = |count| prop::collection::vec("[ 0-4][0-9][ 0-4]", count);
    let shape = prop_oneof![
        rows(3).prop_map(|rows| format!("shape: {rows:?}, ")),
        (rows(1), rows(3)).prop_map(|(shape, pull)| format!("shape: {shape:?}, pull: {pull:?}, ")),
        rows(1).prop_map(|rows| format!("shape: {rows:?}, spans: Column, ")),
        Just("spans: Row, ".into()),
    ];
    let fields = vec![
        shape.boxed(),
        any_field("lasts", &["1", "2", "5"]).boxed(),
        any_field("delay", &["1", "3"]).boxed(),
        any_field("fire", &["false"]).boxed(),
        any_field("solid", &["true", "false", "false"]).boxed(),
        any_field("sudden", &["true"]).boxed(),
        any_field("behaviours", &["[Rolls]", "[Freezes, Rolls]", "[Kindles(H1)]", "[Kindles(H2), Freezes]"])
            .boxed(),
    ];
    fields.prop_map(|fields| fields.concat())
}

/// Gives a small level that defines two kinds and three hazards of its own, and deals every hazard.
pub fn any_level() -> impl Strategy<Value = Arc<Level>> {
    level_with([any_kind(), any_kind()], [(); 3].map(|()| any_hazard()), Just(Default::default()))
}

/// Gives such a level whose pieces have random triggers, with random relics and statuses.
pub fn any_level_with_triggers() -> impl Strategy<Value = Arc<Level>> {
    let kind = || {
        let fields = (any_gait(), any_field("health", &["1", "7", "30"]), any_reactions(KINDS_TRIGGERS));
        fields.prop_map(|(gait, health, reactions)| format!("{gait}{health}behaviours: [{reactions}]"))
    };
    let hazard = || {
        let shape = prop::sample::select(&[r#"["0"]"#, r#"["121"]"#, r#"["000", "030", "000"]"#][..]);
        let fields = (shape, any_field("lasts", &["1", "5"]), any_reactions(HAZARDS_TRIGGERS));
        fields
            .prop_map(|(shape, lasts, reactions)| format!("shape: {shape}, {lasts}behaviours: [{reactions}]"))
    };
    let of_a_relic = prop::sample::select(
        &["Armour(Heroes, 2)", "Ward(Anyone, 1)", "Damage(Fires, 1)", "Heat(H0, 3)", "Lasts(Hazards, 2)"][..],
    );
    let of_a_status = prop::sample::select(&["Armour(3)", "Strength(-2)", "Ward(2)"][..]);
    let passives =
        (of_a_relic, any_reactions(RELICS_TRIGGERS), of_a_status, any_reactions(STATUSES_TRIGGERS));
    let passives = passives.prop_map(|(relic, its_reactions, status, reactions)| {
        let define = format!(
            "relics: [(name: R0, behaviours: [{relic}, {its_reactions}])],
             statuses: [(name: S0, behaviours: [{status}, {reactions}])]"
        );
        (define, "relics: [R0],")
    });
    level_with([kind(), kind()], [hazard(), hazard(), hazard()], passives)
}

const KINDS_TRIGGERS: &[&str] = &["Every(2)", "Swerves", "Wounded", "Dies", "Dies(Monsters)"];
const HAZARDS_TRIGGERS: &[&str] =
    &["Touches(Anyone)", "Touches(Monsters)", "Entered(Anyone)", "Wounded(Heroes)"];
const STATUSES_TRIGGERS: &[&str] = &["Every(1)", "Swerves", "Wounded"];
const RELICS_TRIGGERS: &[&str] = &["Swerves(Anyone)", "Wounded(Monsters)", "Dies(Anyone)"];

/// Writes one or two reactions with these triggers, each of which is about an actor.
fn any_reactions(triggers: &'static [&str]) -> impl Strategy<Value = String> {
    let effects = &[
        "Push(North)",
        "Push(West)",
        "Hurt(2)",
        "Heal(2)",
        "Summon(Blob)",
        "Become(K1)",
        "Afflict(S0, 2)",
        "Teleport(H0)",
        "Place(H1)",
        "Clear(H2)",
    ];
    let wrappers =
        &["_", "_", "On(Near(Anyone), _)", "On(Attacker, _)", "Unless(Has(S0), _)", "If(InFire, _)"];
    let effect = (prop::sample::select(&wrappers[..]), prop::sample::select(&effects[..]))
        .prop_map(|(wrapper, effect)| wrapper.replace('_', effect));
    let reaction = (prop::sample::select(triggers), prop::collection::vec(effect, 1..3)).prop_map(
        |(trigger, effects)| {
            let effects = format!("[{}]", effects.join(", "));
            if trigger.starts_with("Dies") {
                format!("When({trigger}, [Summon(Blob), On(NearestFoe, {effects})])")
            } else {
                format!("When({trigger}, {effects})")
            }
        },
    );
    prop::collection::vec(reaction, 1..3).prop_map(|reactions| reactions.join(", "))
}

/// `more` gives further fields of `define`, and further fields of the level.
fn level_with(
    kinds: [impl Strategy<Value = String>; 2],
    hazards: [impl Strategy<Value = String>; 3],
    more: impl Strategy<Value = (String, &'static str)>,
) -> impl Strategy<Value = Arc<Level>> {
    let rows = prop::collection::vec(
        prop::collection::vec(prop::sample::select(&b"            ***:T-~Bakd"[..]), 9),
        5,
    );
    let role = (prop::sample::select(&KINDS[..]), any_gait(), 1..30);
    let goal = prop::sample::select(&[('E', ""), ('g', ""), ('E', "defeat: K0")][..]);
    let parts = (rows, prop::collection::vec(role, 0..6), goal, kinds, hazards, more);
    parts.prop_filter_map(
        "a valid level",
        |(rows, cast, (symbol, goal), kinds, hazards, (passives, held))| {
            let row = |row: &Vec<u8>| format!("{}{symbol}", String::from_utf8_lossy(row));
            let role = |(kind, gait, health)| {
                format!("(kind: {kind}, {gait} health: {health}, at: (0, 0), to: (8, 4)),")
            };
            let define = |letter, all: &[String]| -> String {
                all.iter()
                    .enumerate()
                    .map(|(nth, fields)| format!("(name: \"{letter}{nth}\", {fields}),"))
                    .collect()
            };
            let text = format!(
                "Board(map: {:?}, turns: 25, hand: {HAZARDS:?}, {held}
             define: (kinds: [{}], hazards: [{}], {passives}),
             cast: [(kind: Harold, at: (0, 0), to: (1, 4)), (kind: K0, at: (5, 0), to: (8, 4)), {}],
             spawners: [(kinds: [Dorc, Borc, K1], chance: 0.5, at: (7, 0), to: (8, 4))], {goal})",
                rows.iter().map(row).collect::<Vec<_>>(),
                define('K', &kinds),
                define('H', &hazards),
                cast.into_iter().map(role).collect::<String>(),
            );
            Source::new("any.ron", text).parse().ok().map(Arc::new)
        },
    )
}

/// Gives a hazard's name and a cell for each turn, whether or not the rules allow it there.
pub fn any_placements() -> impl Strategy<Value = Vec<(&'static str, Cell)>> {
    let cell = (-1..11, -1..6).prop_map(|(x, y)| Cell::new(x, y));
    prop::collection::vec((prop::sample::select(&HAZARDS[..]), cell), 25)
}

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
