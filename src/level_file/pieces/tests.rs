use super::*;
use crate::{
    board::{Game, Health, behaviours, conditions, effects, shorthands, targets, triggers},
    level::Level,
    pieces::Side,
};

const FIXTURE: &str = include_str!("../../../tests/fixtures/define-v1.ron");

fn defining(define: &str) -> Result<Level, String> {
    let text = format!("Board(map: [\">g\"],\ndefine: ({define}))");
    Source::new("a.ron", text).parse().map_err(|error| error.to_string())
}

#[test]
fn the_first_form_of_definitions_opens_whole() {
    let level = Source::new("a.ron", FIXTURE.into()).parse().unwrap();
    let (yeti, borc) = (level.pieces.kind("yeti").unwrap(), level.pieces.kind("Borc").unwrap());
    assert_eq!(
        (yeti.stats.health, &yeti.stats.strength, yeti.side),
        (12, &borc.stats.strength, Side::Monsters)
    );
    assert_ne!(yeti.appearance.sprite, borc.appearance.sprite);
    let lance = level.pieces.hazard("long-lance").unwrap();
    let damages: Vec<_> = lance.shape.iter().map(|touch| (touch.cell.x, touch.damage)).collect();
    assert_eq!((damages, lance.lasts), (vec![(-2, 1), (0, 3), (1, 5), (2, 7)], Some(4)));
    assert_eq!(read_pieces(&level.pieces.sources).unwrap(), level.pieces);
}

#[test]
fn every_built_in_piece_has_a_sprite_and_a_sound_of_its_own() {
    let pieces = built_in_pieces();
    let kinds = pieces.kinds.iter().map(|kind| (&kind.appearance, kind.is_reserved));
    let all: Vec<_> =
        kinds.chain(pieces.hazards.iter().map(|hazard| (&hazard.appearance, hazard.is_reserved))).collect();
    for &(own, is_from_the_first_game) in &all {
        let twins = |same: &dyn Fn(&_) -> bool| all.iter().filter(|(other, _)| same(other)).count();
        assert_eq!(
            twins(&|other| other.sprite == own.sprite || other.symbol == own.symbol),
            1,
            "{}",
            own.symbol
        );
        let is_distinct = own.sprite.0.len() >= 2 && twins(&|other| other.sound == own.sound) == 1;
        assert!(!own.sound.is_empty() && (is_from_the_first_game || is_distinct), "{}", own.symbol);
    }
}

#[test]
fn a_piece_may_be_like_a_later_one_and_may_take_a_name_that_is_not_reserved() {
    let kinds = r#"(name: "Cub", like: Troll, health: 2), (name: "Troll", like: Troll, armour: 4)"#;
    let pieces = defining(&format!("kinds: [{kinds}]")).unwrap().pieces;
    let cub = &pieces.kind("Cub").unwrap().stats;
    assert_eq!((cub.health, cub.armour, cub.gait.name), (2, 4, "Heedless"));
    assert_eq!(pieces.named_kinds().count(), built_in_pieces().kinds.len() + 1);
}

#[test]
fn each_mistake_in_a_definition_is_one_error_at_its_place() {
    let long_row = format!("{:?}", "1".repeat(17));
    let wide_sprite = format!("{:?}", "w".repeat(33));
    let crowd: String = (0..=limits::DEFINITIONS).map(|nth| format!("(name: K{nth}),")).collect();
    for (list, before, culprit, cause) in [
        ("kinds", r#"(name: "Yeti"), (name: "#, r#""yeti")"#, "already defined"),
        ("kinds", "(name: ", r#""Fireball")"#, "already defined"),
        ("kinds", "(name: ", r#""Snow Man")"#, "cannot be a piece's name"),
        ("kinds", "(name: Yeti, like: ", "Brok)", "unknown kind"),
        ("kinds", "(name: Yeti, like: ", "Yeti)", "loop"),
        ("kinds", "(name: Yeti, like: Explorer, side: ", "Monsters)", "only a hero"),
        ("kinds", "(name: Yeti, health: ", "99999999999)", "from 1 to 1000000"),
        ("kinds", "(name: Yeti, strength: (5, ", "4))", "from 5 to"),
        ("kinds", "(name: Yeti, behaviours: [", "Rolls])", "unknown behaviour for a kind"),
        ("kinds", "(name: Yeti, behaviours: [", "Casts(Ember)])", "a hazard and a number"),
        ("kinds", r#"(name: Yeti, sprite: ["ww", "#, r#""w"])"#, "ragged"),
        ("kinds", r#"(name: Yeti, sprite: ["ww|ww", "#, r#""w|www"])"#, "ragged"),
        ("kinds", "(name: Yeti, sprite: [", r#""wZ"])"#, "not a colour"),
        ("kinds", "(name: Yeti, sprite: [", &format!("{wide_sprite}])"), "too large"),
        ("hazards", r#"(name: Lance, shape: ["111", "#, r#""1", "111"])"#, "ragged"),
        ("hazards", "(name: Lance, shape: ", r#"["11"])"#, "must be odd"),
        ("hazards", "(name: Lance, shape: ", "[])", "empty"),
        ("hazards", "(name: Lance, shape: ", r#"["   "])"#, "reaches no cell"),
        ("hazards", "(name: Lance, shape: [", r#""1x1"])"#, "unknown symbol"),
        ("hazards", "(name: Lance, shape: [", &format!("{long_row}])"), "too large"),
        ("hazards", "(name: Lance, like: Fireball, spans: ", "Row)", "one column wide"),
        ("hazards", "(name: Lance, lasts: ", "0)", "from 1 to"),
        ("hazards", "(name: Lance, behaviours: [Kindles(", "Blats)])", "did you mean `Blast`"),
    ] {
        let error = defining(&format!("{list}: [{before}{culprit}]")).unwrap_err();
        let column = format!("define: ({list}: [{before}").len() + 1;
        assert!(error.contains(&format!("a.ron:2:{column}\n")) && error.contains(cause), "{error}");
        assert_eq!(error.matches("error:").count(), 1, "{error}");
    }
    assert!(defining(&format!("kinds: [{crowd}]")).unwrap_err().contains("at most 150 entries"));
    assert_eq!(
        defining("kinds: [(name: A, like: B), (name: B, like: A)]").unwrap_err().matches("loop").count(),
        2
    );
}

#[test]
fn a_hosts_definitions_are_checked_as_a_files_are() {
    let error = read_pieces(&[r#"(hazards: [(name: Lance, shape: ["11"])])"#.into()]).unwrap_err();
    assert!(error.to_string().contains("must be odd"), "{error}");
}

#[test]
fn the_manual_names_every_behaviour_every_built_in_piece_and_every_field() {
    let manual = [include_str!("../../../docs/rules.md"), include_str!("../../../docs/levels.md")].concat();
    let pieces = built_in_pieces();
    let names =
        pieces.kinds.iter().map(|kind| &kind.name).chain(pieces.hazards.iter().map(|hazard| &hazard.name));
    let fields = (schema::PIECE_LISTS.into_iter().flat_map(schema::piece_fields))
        .chain(&*schema::TONE)
        .map(|field| format!("`{}`", field.name));
    let terms = (triggers::ALL.iter().map(|trigger| &trigger.term))
        .chain(effects::ALL.iter().map(|effect| &effect.term))
        .chain(targets::ALL.iter().map(|target| &target.term))
        .chain(conditions::ALL.iter().map(|condition| &condition.term))
        .chain(shorthands::ALL.iter().map(|shorthand| &shorthand.term));
    let behaviours =
        behaviours::ALL.iter().map(|behaviour| behaviour.name).chain(terms.map(|term| term.name));
    for word in names.map(|name| name.written()).chain(behaviours).map(String::from).chain(fields) {
        assert!(manual.contains(&word), "{word}");
    }
}

#[test]
fn a_built_in_piece_brings_on_the_levels_own_hazard_of_that_name() {
    let text = include_str!("../../../tests/fixtures/faults/replaced-blast.ron");
    let level = Arc::new(Source::new("a.ron", text.into()).parse().unwrap());
    let mut game = Game::new(&level, 0);
    game.finish();
    assert_eq!(game.query::<&Health>().single(&game).unwrap().now, 14);
}
