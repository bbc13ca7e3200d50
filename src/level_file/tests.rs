use std::path::Path;

use proptest::prelude::*;

use super::*;
use crate::{
    board::behaviours::wary,
    grid::Cell,
    level::{Goal, Level, Placing},
    pieces::{Stats, Tile},
};

/// The first format, as written before any later field existed. It must always load.
const VERSION_1: &str = include_str!("../../tests/fixtures/board-v1.ron");

fn parse(path: &str, bytes: impl AsRef<[u8]>) -> Result<Level, String> {
    let level = Source::decode(path, bytes.as_ref()).and_then(|source| source.parse());
    level.map_err(|error| error.to_string())
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn mistake(right: &str, wrong: &str) -> String {
    assert!(VERSION_1.contains(right), "{right}");
    parse("level.ron", VERSION_1.replacen(right, wrong, 1)).unwrap_err()
}

#[test]
fn every_built_in_level_loads() {
    let library = Library::default();
    assert!(library.names().contains(&"classic".to_owned()));
    for name in library.names() {
        library.source(Path::new(&name)).unwrap().parse_any().unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn fields_left_out_take_their_defaults() {
    let level =
        parse("some/Cellar.ron", r#"Board(map: [" E", " "], cast: [(kind: Timmy, at: (0, 0))])"#).unwrap();
    assert_eq!((level.name.as_str(), level.save, level.turns), ("Cellar", 1, 10_000));
    assert_eq!((level.placing, level.seed, level.goal), (Placing::Anytime, None, Goal::Cave));
    assert_eq!(level.map.at(Cell::new(1, 1)), Tile::OffMap);
}

#[test]
fn the_cast_may_override_its_kinds_numbers() {
    let level = Level::of(
        r#"map: [" E"], cast: [(kind: Timmy, at: (0, 0), health: 9, strength: 2, armor: 7, gait: Wary)]"#,
    );
    assert_eq!(level.cast[0].stats, Stats { health: 9, strength: 2..=2, armour: 7, gait: &wary::BEHAVIOUR });
}

#[test]
fn a_level_is_the_same_however_it_was_saved_or_typed() {
    let clean = parse("a.ron", VERSION_1).unwrap();
    let shouted = VERSION_1.replace("kind: Timmy", "KIND: timmy").replace("Board", "board");
    for bytes in [
        VERSION_1.replace('\n', "\r\n").into_bytes(),
        VERSION_1.replace('\n', "\r").into_bytes(),
        VERSION_1.replace("  ", "\u{a0} ").replace(": ", ":\u{202f}").into_bytes(),
        format!("\u{feff}{VERSION_1}").into_bytes(),
        VERSION_1.replace("\n    ", "\n\t").into_bytes(),
        shouted.into_bytes(),
        format!("#![enable(implicit_some)] /* ( */ {VERSION_1} // )").into_bytes(),
        utf16(VERSION_1),
    ] {
        assert_eq!(parse("a.RON", bytes).unwrap(), clean);
    }
}

#[test]
fn a_bounty_map_is_the_same_however_it_was_saved() {
    let text = "~~~\n~> g~\n~\n";
    let clean = parse("a.in", text).unwrap();
    for bytes in [
        text.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}\n\n{text}\nnotes below the map").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace('\n', "\r\r\n").into_bytes(),
        text.replace(' ', "\u{a0}").into_bytes(),
        text.trim_end().into(),
        utf16(text),
    ] {
        assert_eq!(parse("a.IN", bytes).unwrap(), clean);
    }
}

#[test]
fn a_bad_bounty_map_is_refused_with_its_line_and_column() {
    for (text, place, cause) in [
        ("\n>g\n x", "a.in:3:2", "unknown symbol 'x'"),
        (">\tg", "a.in:1:2", "a tab"),
        ("\n g", "a.in:2:1", "no start"),
        (">g\n <", "a.in:2:2", "second start"),
        (&format!(">g\n{}", " ".repeat(81)), "a.in:2:81", "at most 80×80"),
        (&format!(">g{}", "\n ".repeat(80)), "a.in:81:1", "at most 80×80"),
        ("", "a.in:1:1", "empty"),
    ] {
        let error = parse("a.in", text).unwrap_err();
        assert!(error.contains(place) && error.contains(cause), "{error}");
    }
}

#[test]
fn mistakes_are_explained() {
    let reports = [
        mistake("spawners", "spawnres"),
        mistake("Timmy", "Timy"),
        mistake("ArrowWall", "Catapult"),
        mistake("version: 1", "version: 2, weather: Rain"),
        mistake("version: 1", "version: 1, Version: 1"),
        mistake("(25, 3)", "(0, 3)"),
        mistake("(25, 3)", "(40, 3)"),
        mistake("(25, 3)", "25"),
        mistake("(25, 3)", "(26, 3)"),
        mistake(", at: (25, 3)", ""),
        mistake("(25, 3)", "(25, 3), health: 0"),
        mistake("(25, 3)", "(25, 3), gait: Explore"),
        mistake("at: (25, 1), to: (25, 5)", "at: (0, 1), to: (0, 5)"),
        mistake("0.6", "60"),
        mistake("[Dorc, Borc, Porc]", "[]"),
        mistake("[Fireball, ArrowWall]", "Fireball"),
        mistake("\"Dragon's Hollow\",", "\"Dragon's Hollow\""),
        mistake("\"Dragon's Hollow\"", "Hollow"),
        mistake("*       ", "*   #   "),
        mistake("hand:", "save: 3, hand:"),
        mistake("hand:", "hazards: [(kind: Fireball, at: (0, 0))], hand:"),
        mistake("hand:", "hazards: [(kind: ArrowWall, at: (4, 1)), (kind: ArrowWall, at: (4, 2))], hand:"),
        mistake("Board", "Bored"),
        parse("level.ron", VERSION_1.replace("E\"", "*\"")).unwrap_err(),
        parse("level.ron", r#"Board(map: [" E"])"#).unwrap_err(),
        parse("level.ron", b"Board(\nname: \"caf\xe9\")").unwrap_err(),
        parse("level.ron", "").unwrap_err(),
    ];
    insta::assert_snapshot!(reports.join("\n\n"));
}

#[test]
fn what_other_programs_leave_in_a_file_is_named() {
    for (from, to, remedy) in [
        ("name: ", "name:\u{200b}", "an invisible character (U+200B)"),
        ("*   ", "*\u{feff}  ", "an invisible character (U+FEFF)"),
        ("\"Dragon's Hollow\"", "“Hollow”", "curly quotes"),
    ] {
        let error = parse("a.ron", VERSION_1.replace(from, to)).unwrap_err();
        assert!(error.contains(remedy), "{error}");
    }
}

#[test]
fn a_missing_or_curly_closing_quote_is_blamed_on_its_own_line() {
    let curly = include_str!("../../tests/fixtures/faults/curly-quote.ron");
    for (text, place, help) in [
        (curly.to_owned(), "a.ron:2:11", "curly quotes"),
        (curly.replace('”', ""), "a.ron:2:11", "straight quote"),
        (curly.replace('”', "\"").replace("E\"", "E"), "a.ron:6:9", "straight quote"),
        (curly.replace('”', "\"").replace("hand:", "hint: \"Mind, hand:"), "a.ron:11:11", "straight quote"),
        // Text may run over several lines, and is then not to blame for a later mistake.
        (curly.replace('”', "\nown\"").replace("hand:", "hand"), "a.ron:12:", "not valid RON"),
    ] {
        let error = parse("a.ron", text).unwrap_err();
        assert!(error.contains(place) && error.contains(help), "{error}");
    }
}

#[test]
fn a_value_of_the_wrong_shape_is_an_error_wherever_it_stands() {
    let board = |field: &str| format!(r#"Board(map: ["> g"], {field}: VALUE)"#);
    let fields = [
        "name", "seed", "save", "turns", "par", "story", "chapter", "hint", "placing", "version", "look",
        "defeat", "define",
    ];
    let lists = ["cast", "spawners", "hazards", "hand"];
    let raid_fields = ["name", "most", "reload", "nukes", "mortal", "ships"];
    let mut places: Vec<String> = fields.map(board).into();
    places.extend(lists.map(|list| board(list).replace("VALUE", "[VALUE]")));
    places.extend(raid_fields.map(|field| format!("Saucer({field}: VALUE)")));
    places.extend(
        ["VALUE", "(refill: VALUE)", "(refills: [VALUE])"].map(|rules| board("duel").replace("VALUE", rules)),
    );
    places.extend(
        ["waves: [VALUE]", "waves: [(at: VALUE)]", "stars: [VALUE]"].map(|field| format!("Saucer({field})")),
    );
    for place in places {
        for value in ["Yes", "None", "[]", "{}", "{refill: 3}", "'x'", "(1, 2, 3)", "Some(())"] {
            let text = place.replace("VALUE", value);
            assert!(Source::new("a.ron", text.clone()).parse_any().is_err(), "{text}");
        }
    }
    assert!(Source::new("a.ron", "Saucer".into()).parse_any().is_err());
}

#[test]
fn all_errors_of_meaning_come_at_once() {
    let text = VERSION_1.replace("Harold", "Harry").replace("0.6", "6").replace("hand", "hnad");
    assert_eq!(parse("a.ron", text).unwrap_err().matches("error:").count(), 3);
}

#[test]
fn control_characters_never_leave_a_level() {
    let level = parse("a.ron", VERSION_1.replace("Dragon's", "\u{1b}[2J\u{9b}")).unwrap();
    let error = mistake("*       ", "*\u{1b}[2J\u{9b}");
    for text in [level.name, error.replace('\n', "")] {
        assert!(!text.contains(char::is_control), "{text:?}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let error = parse("a.ron", format!("Board(map: {}", "[".repeat(100_000))).unwrap_err();
    assert!(error.contains("nested too deeply"), "{error}");
}

#[test]
fn every_example_in_the_manual_loads() {
    let pages = [include_str!("../../docs/levels.md"), include_str!("../../docs/duel.md")].concat();
    let examples: Vec<_> =
        pages.split("```ron\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() >= 4);
    for example in examples {
        Source::new("example.ron", example.into()).parse_any().unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn a_saucer_levels_mistakes_are_explained() {
    let text = "Saucer(\n ships: [(7, 5), (8, 6)],\n stars: [(90, 2)],\n waves: [(cuont: 3, at: (10, 3), escapes: Flee)],\n mortal: no,\n)";
    insta::assert_snapshot!(Source::new("raid.ron", text.into()).parse_any().unwrap_err());
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn a_damaged_level_loads_or_names_a_place(
        valid in prop::sample::select(&[VERSION_1, include_str!("../../tests/fixtures/saucer-v1.ron")][..]),
        at: prop::sample::Index,
        cut in 0..12usize,
        insert in r#"[\[\](){}",:*Eg>0-9 \n\\/é-]{0,4}"#,
    ) {
        let mut text = valid.to_owned();
        let at = at.index(valid.len());
        text.replace_range(at..(at + cut).min(text.len()), &insert);
        let source = Source::new("a.ron", text);
        source.edited(&Edit::Resize { width: 4, height: 9 });
        if let Err(error) = source.parse_any() {
            prop_assert!(error.to_string().contains("a.ron:"), "{error}");
        }
    }
}
