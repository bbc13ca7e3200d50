use std::fs;

use proptest::prelude::*;

use super::{code::spell, *};
use crate::{
    board::{Game, transcript},
    level_file::{Library, PackFile},
};

fn code_of(game: &SharedGame) -> String {
    Shared::Game(game.clone()).to_code().unwrap()
}

fn classic() -> SharedGame {
    Library::default().game("classic".as_ref()).unwrap()
}

/// Plays the game as `run --json` does, for at most 200 turns.
fn printed(shared: &SharedGame) -> Result<String, String> {
    let (level, script) = shared.open().map_err(|error| error.to_string())?;
    let mut game = Game::new(&level, shared.seed.unwrap());
    let mut lines = transcript::catch_up(&mut game);
    while game.outcome().is_none() && game.turn() < 200 {
        script.step(&mut game).map_err(|error| error.to_string())?;
        lines += &transcript::catch_up(&mut game);
    }
    Ok(lines)
}

fn orders(placements: &[&str], actions: &str) -> Option<WrittenOrders> {
    let placements = placements.iter().map(|&text| text.into()).collect();
    Some(WrittenOrders { placements, actions: actions.into(), has_borrowed: false })
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn any_text_dice_and_orders_survive_a_code_however_it_is_wrapped(
        text in "(\\PC|\n|\t){0,400}",
        seed in any::<Option<u64>>(),
        orders in proptest::option::of((proptest::collection::vec("\\PC{0,20}", 0..4), "[LRFCOB.]{0,30}", any::<bool>())),
        width in 1..80_usize,
        line_end in "\r\n|\n> |\u{200b}| |\u{ad}\n",
    ) {
        let orders = orders.map(|(placements, actions, has_borrowed)| WrittenOrders { placements, actions, has_borrowed });
        let game = SharedGame { source: Source::decode("é.ron", text.as_bytes()).unwrap(), seed, orders };
        let code = code_of(&game);
        prop_assert!(code.bytes().all(|letter| letter.is_ascii_alphanumeric()), "{code}");
        let lines: Vec<_> = code.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
        for sent in [code.clone(), format!("_{code}_"), format!("Try `{}`, it is fun.", lines.join(&line_end)), format!("https://a.example/hollow2-x/#{code}")] {
            prop_assert_eq!(Shared::from_code(&sent), Ok(Shared::Game(game.clone())));
        }
    }

    #[test]
    fn a_game_of_any_built_in_board_plays_alike_from_its_code(
        level in any::<prop::sample::Index>(),
        sites in proptest::collection::vec((any::<prop::sample::Index>(), 1..3_u32), 0..3),
        actions in "[LRF.]{0,9}",
        seed in any::<u64>(),
    ) {
        let library = Library::default();
        let source = library.source(level.get(&library.names()).as_ref()).unwrap();
        let Ok(level) = source.parse() else { return Ok(()) };
        let place = |(&card, (site, turn)): (&crate::pieces::Hazard, &(prop::sample::Index, u32))| {
            let sites: Vec<_> = level.pieces[card].sites(&level.map).collect();
            let turn = if level.placing == crate::level::Placing::Before { 1 } else { *turn };
            Timed { placement: *site.get(&sites), turn }.spell(&level.pieces)
        };
        let placements = level.hand.iter().zip(&sites).map(place).collect();
        let game = SharedGame { source, seed: Some(seed), orders: Some(WrittenOrders { placements, actions, has_borrowed: false }) };
        let arrived = Shared::from_code(&code_of(&game)).unwrap().into_game().unwrap();
        prop_assert_eq!(printed(&arrived), printed(&game));
    }
}

#[test]
fn every_campaign_puzzle_fits_in_600_characters() {
    for (name, source) in Library::default().expand("campaign".as_ref()).unwrap() {
        let length = code_of(&source.unwrap().into()).len();
        assert!(length <= 600, "{name:?} takes {length}");
    }
}

#[test]
fn a_code_holds_no_folder_and_only_the_pieces_that_are_used() {
    let pack = r#"Pack(author: "Me", define: (kinds: [(name: "Unused", like: Borc), (name: "Imp", behaviours: [Casts(Spark, 2)]),
        (name: "BigImp", like: Imp)], hazards: [(name: "Spark", like: Ember)]))"#;
    let level = r#"Board(map: ["  E"], cast: [(kind: Timmy, at: (0, 0)), (kind: "big-imp", at: (1, 0))])"#;
    let source = Source::new("/home/me/a.ron", level.into())
        .in_pack(Some(PackFile::new(Source::new("pack.ron", pack.into()))));
    let arrived = Shared::from_code(&code_of(&source.into())).unwrap().into_game().unwrap().source;
    let pieces = arrived.parse().unwrap().pieces;
    assert_eq!(arrived.path(), "a.ron");
    assert!(
        pieces.kind("Imp").is_some() && pieces.hazard("Spark").is_some() && pieces.kind("Unused").is_none()
    );
}

#[test]
fn a_bad_code_is_refused_with_its_cause() {
    let code = code_of(&classic());
    for length in "hollow2x".len()..code.len() - 4 {
        assert_eq!(Shared::from_code(&code[..length]), Err(CodeError::CutShort), "{length}");
    }
    for place in 8..code.len() - 12 {
        let mut changed = code.clone().into_bytes();
        changed[place] = if changed[place] == b'A' { b'g' } else { b'A' };
        let opened = Shared::from_code(&String::from_utf8_lossy(&changed));
        assert!(opened.is_err() || opened == Shared::from_code(&code), "{place}");
    }
    for (text, cause) in [
        (code.replace("hollow2x", "hollow3x"), CodeError::Newer),
        ("Dragon's Hollow".into(), CodeError::Missing),
        (spell(&[9, 9, 9]), CodeError::Damaged),
        (spell(&vec![0; limits::CODE_BYTES as usize + 1]), CodeError::TooLarge),
    ] {
        assert_eq!(Shared::from_code(&text), Err(cause));
    }
}

#[test]
fn a_game_with_too_many_steps_is_refused() {
    let game = |steps| SharedGame { orders: orders(&[], &"L".repeat(steps)), ..classic() };
    assert!(game(limits::ACTIONS).open().is_ok());
    assert!(game(limits::ACTIONS + 1).open().unwrap_err().to_string().contains("at most 100000 steps"));
}

#[test]
fn a_record_is_read_back_as_the_game_that_was_played() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.jsonl");
    let hunt = folder.path().join("beside.in");
    fs::write(&hunt, "*****\n*> g*\n*****\n").unwrap();
    let led =
        SharedGame { source: Source::read(&hunt).unwrap(), seed: Some(1), orders: orders(&[], "LR.?F") };
    let placed =
        SharedGame { seed: Some(7), orders: orders(&["fireball:20,3", "arrow-wall:9@4"], ""), ..classic() };
    for game in [led, placed] {
        let record = printed(&game).unwrap();
        // PowerShell's `>` writes UTF-16.
        let utf16: Vec<_> = format!("\u{feff}{record}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [record.as_bytes(), &utf16] {
            fs::write(&file, bytes).unwrap();
            assert_eq!(printed(&Library::default().game(&file).unwrap()).unwrap(), record);
        }
    }

    let record = RecordedGame::read(&file).unwrap();
    let level = classic().source;
    let changed = level.with_text(level.text().replace("kind: Timmy,", "kind: Timmy, health: 99,"));
    assert!(record.on(changed).unwrap_err().to_string().contains("plays otherwise from turn 0"));
    assert!(record.on_any(std::iter::empty()).unwrap_err().to_string().contains("--replay FILE"));
}

#[test]
fn a_code_holds_a_packs_hazard_that_only_a_built_in_piece_brings_on() {
    let pack = r#"Pack(define: (hazards: [(name: "Blast", like: Blast, lasts: 7)]))"#;
    let level = r#"Board(map: ["  E"], cast: [(kind: Timmy, at: (0, 0))], hand: [Keg])"#;
    let source =
        Source::new("a.ron", level.into()).in_pack(Some(PackFile::new(Source::new("pack.ron", pack.into()))));
    let arrived = Shared::from_code(&code_of(&source.into())).unwrap().into_game().unwrap().source;
    assert_eq!(arrived.parse().unwrap().pieces.hazard("Blast").unwrap().lasts, Some(7));
}

#[test]
fn a_code_in_a_file_is_found_whatever_comes_before_it_and_whatever_the_file_is_called() {
    let folder = tempfile::tempdir().unwrap();
    let code = code_of(&classic());
    for before in [
        "New in Dragon's Hollow: 3-star puzzle ",
        "Try this (par 2):\n",
        "(hollow1-fan) #1 ",
        "hollow 1-",
        "Try this pack (fun): ",
        "Board (my best): ",
    ] {
        for name in ["message.txt", "message.ron", "message"] {
            let file = folder.path().join(name);
            fs::write(&file, format!("{before}{code} #games from my pack")).unwrap();
            assert_eq!(Library::default().source(&file).unwrap().text(), classic().source.text(), "{before}");
        }
    }
    assert_eq!(Shared::from_code("New in Dragon's Hollow: 3-star puzzles"), Err(CodeError::Missing));
    assert_eq!(Shared::from_code(&format!("Hollow: 3-star {}", &code[..40])), Err(CodeError::CutShort));
}

#[test]
fn a_level_that_mentions_a_code_is_still_that_level() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("level.txt");
    fs::write(&file, format!("// After {}\nBoard(map: [\">g\"], name: \"Mine\")", code_of(&classic())))
        .unwrap();
    assert_eq!(Library::default().open(&file).unwrap().name, "Mine");
}

fn hunt(row: &str) -> Source {
    let wall = "*".repeat(row.len());
    Source::new("hunt.ron", format!(r#"Board(name: "Hunt", map: ["{wall}", "{row}", "{wall}"], turns: 30)"#))
}

fn record_of(text: &str) -> RecordedGame {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    RecordedGame::read(file.path()).unwrap()
}

#[test]
fn a_hunts_record_is_refused_on_any_other_map() {
    let first_format = include_str!("../../../tests/fixtures/record-v1.jsonl");
    let present = printed(&SharedGame { seed: Some(1), ..hunt("*>   g*").into() }).unwrap();
    for record in [record_of(first_format), record_of(&present)] {
        assert!(record.on(hunt("*>   g*")).is_ok());
        for other in ["*>  *  g*", "*> * g*", "*>    g"] {
            let refusal = record.on(hunt(other)).map(drop).map_err(|error| error.to_string());
            assert!(refusal.is_err_and(|why| why.contains("not the level that was recorded")), "{other}");
        }
    }
    assert!(record_of(&present).on(hunt("*>: :g*")).is_err());
}

#[test]
fn a_hunts_record_opens_although_the_explorer_now_chooses_otherwise() {
    let first_format = include_str!("../../../tests/fixtures/record-v1.jsonl");
    let dawdling = first_format.replacen(r#""x":2"#, r#""x":1"#, 1);
    assert!(record_of(&dawdling).on(hunt("*>   g*")).is_ok());
}
