//! Codes, records and packs on the command line.

use std::{fs, io::Write};

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::support::{Scratch, command, hollow, json_lines, refusal};

fn share(arguments: &str) -> String {
    let printed = hollow(&format!("share {arguments}"));
    assert_eq!(printed.split_whitespace().count(), 1);
    printed.trim().into()
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn running_a_code_prints_what_running_its_level_does(
        (level, card) in prop::sample::select(vec![
            ("classic", "fireball"),
            ("tests/fixtures/define-v1.ron", "long-lance"),
            ("campaign/20-bodyguard", "fireball"),
            ("the-cold-larder/2-company", "icicle"),
            ("hunts/8-trial-by-fire", "fireball"),
        ]),
        seed in any::<u64>(),
        (x, y, turn) in (1..9, 1..5, prop_oneof![3 => Just(1), 1 => 2..5]),
        format in "|--json",
    ) {
        let game = format!("{level} --seed {seed} --place {card}:{x},{y}@{turn}");
        let direct = command(&format!("run {game} {format}")).output().unwrap();
        let code = command(&format!("share {game}")).output().unwrap();
        if code.status.success() {
            let code = String::from_utf8(code.stdout).unwrap();
            prop_assert_eq!(command(&format!("run {code} {format}")).output().unwrap(), direct);
        } else {
            prop_assert_eq!(code, direct);
        }
    }
}

#[test]
fn a_code_stands_wherever_a_level_does() {
    let name = "the-cold-larder/1-mind-your-head";
    let code = share(name);
    for form in ["solve LEVEL --all", "odds LEVEL --games 3", "run LEVEL", "check LEVEL", "share LEVEL"] {
        assert_eq!(hollow(&form.replace("LEVEL", &code)), hollow(&form.replace("LEVEL", name)), "{form}");
    }
    let scratch = Scratch::new();
    let wrapped: Vec<_> = code.as_bytes().chunks(72).map(String::from_utf8_lossy).collect();
    let file = scratch.write("message.txt", wrapped.join("\r\n"));
    for word in [format!("'{}'", wrapped.join("\n")), file, format!("'https://a.example/game.html#{code}'")] {
        assert_eq!(share(&word), code);
    }
    assert!(refusal(&format!("run {}", &code[..100])).contains("cut short"));
    assert!(refusal(&format!("run {}", code.replace("hollow2x", "hollow7x"))).contains("newer version"));
    assert!(refusal("share classic --place fireball:0,0").contains("cannot place"));
}

#[test]
fn the_codes_and_the_pack_of_every_version_open_and_play_as_they_did() {
    let game = hollow("run tests/fixtures/game-v1.code --json");
    assert_eq!(game, hollow("run tests/fixtures/pack-v1.zip/first.ron --json --seed 7 --place icicle:6,4"));
    assert_eq!(game, hollow("run tests/fixtures/game-v2.code --json"));
    assert_eq!(json_lines(&game).last().unwrap()["outcome"], "won");
    assert!(hollow("check tests/fixtures/pack-v1.zip").starts_with("1 level can be played"));
    assert!(refusal("run tests/fixtures/run-v1.code").contains("a run of a descent"));
    let run = fs::read_to_string("tests/fixtures/run-v1.code").unwrap();
    assert_eq!(json_lines(&hollow(&format!("descent {run} --json --bot idle")))[0]["runs"], 1);
}

#[test]
fn a_record_becomes_a_code_whether_its_level_is_found_or_named() {
    let scratch = Scratch::new();
    for level in ["classic", "tests/fixtures/board-v1.ron"] {
        let printed = hollow(&format!("run {level} --json --seed 7 --place fireball:20,3@2"));
        let record = scratch.write("game.jsonl", &printed);
        let named = if level == "classic" { record } else { format!("{level} --replay {record}") };
        assert_eq!(hollow(&format!("run {} --json", share(&named))), printed);
    }
}

#[test]
fn a_mistake_in_a_pack_is_reported_once() {
    let scratch = Scratch::new();
    scratch.write("pack.ron", r#"Pack(nmae: "A")"#);
    for name in ["a.in", "b.in"] {
        scratch.write(name, ">g");
    }
    for path in [scratch.path(""), scratch.path("pack.ron")] {
        assert_eq!(refusal(&format!("check {path}")).matches("did you mean `name`").count(), 1);
    }
    assert!(hollow("check the-cold-larder").starts_with("3 levels can be played."));
}

#[test]
fn a_descent_gives_the_same_results_from_a_folder_a_zip_and_each_code() {
    let scratch = Scratch::new();
    let (pack, zip) = (scratch.path("pack"), scratch.path("pack.zip"));
    let files = [
        (
            "pack.ron",
            r#"Pack(define: (hazards: [(name: "Spare"), (name: "Sting", shape: ["5"], lasts: 2)], kinds: [(name: "Rat", health: 9, gait: Wary)]))"#,
        ),
        (
            "bees.ron",
            r#"Descent(name: "Bees", like: TheDescent, deck: [Sting, Lightning], acts: [(like: "The Mossy Caves", route: ["The Threshold", Hall])])"#,
        ),
    ];
    fs::create_dir(&pack).unwrap();
    let mut writer = zip::ZipWriter::new(fs::File::create(&zip).unwrap());
    for (name, text) in files {
        scratch.write(&format!("pack/{name}"), text);
        writer.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap();
    let paths = [format!("{pack}/bees.ron"), format!("{zip}/bees.ron"), pack, zip];
    let codes = paths.each_ref().map(|path| share(path));
    let results = |name: &String| hollow(&format!("descent {name} --bot greedy --runs 2 --json"));
    let expected = results(&paths[0]);
    assert!(expected.contains("\"sting\""), "{expected}");
    for name in paths.iter().chain(&codes) {
        assert_eq!(results(name), expected, "{name}");
    }
}

#[test]
fn a_command_that_needs_one_level_says_so_of_a_folder_or_a_descent() {
    let empty = Scratch::new();
    for command in ["solve", "odds", "run"] {
        for (name, expected) in [
            (
                "levels/the-cold-larder",
                "name one of its levels, such as levels/the-cold-larder/1-mind-your-head.ron",
            ),
            ("the-cold-larder", "name one of its levels, such as the-cold-larder/1-mind-your-head"),
            (&empty.path(""), "there is no .ron or .in file in"),
            ("the-bee-loft/bees", "is a descent"),
        ] {
            let complaint = refusal(&format!("{command} {name}"));
            assert!(complaint.contains(expected), "{command} {name}: {complaint}");
        }
    }
}
