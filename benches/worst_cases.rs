//! Writes the levels that cost `hollow check` the most: each pushes one kind of work to the limits.
//!
//! `worst_cases FOLDER` puts those that load in `FOLDER/valid`, and those that must be refused in
//! `FOLDER/invalid`. It needs nothing but `rustc --edition 2024`.

use std::{fs, path::Path};

const SIDE: usize = 256;
const LIST: usize = 2_000;
const FILE_BYTES: usize = 2 << 20;
/// With a wrong par and a hand to try, the solver uses all the effort that it is given.
const SEARCH: &str = "par: 9, turns: 1000000, hand: [Fireball, ArrowWall, RollingFireball],";
const IMMORTAL: &str = "health: 1000000";

fn main() {
    let folder = std::env::args().nth(1).expect("give the folder to write to");
    for (kind, levels) in [("valid", valid()), ("invalid", invalid())] {
        let folder = Path::new(&folder).join(kind);
        fs::create_dir_all(&folder).unwrap();
        for (name, text) in levels {
            assert!(text.len() <= FILE_BYTES, "{name} is over the limit");
            fs::write(folder.join(name).with_extension("ron"), text).unwrap();
        }
    }
}

/// A `map` field of the largest size.
fn map(symbol: impl Fn(usize, usize) -> char) -> String {
    let rows: Vec<String> = (0..SIDE).map(|y| (0..SIDE).map(|x| symbol(x, y)).collect()).collect();
    format!("map: {rows:#?},")
}

fn list(field: &str, count: usize, entry: impl Fn(usize) -> String) -> String {
    format!("{field}: [{}],", (0..count).map(entry).collect::<Vec<_>>().join(",\n"))
}

fn board(fields: &[&str]) -> String {
    format!("Board({})", fields.join("\n"))
}

fn valid() -> Vec<(&'static str, String)> {
    let last = SIDE - 1;
    // No one can reach the cave, so every game lasts as long as its heroes do.
    let with_cave = |floor: fn(usize, usize) -> bool| {
        map(|x, y| {
            if (x, y) == (last, 0) {
                'E'
            } else if floor(x, y) {
                ' '
            } else {
                '*'
            }
        })
    };
    let hall = with_cave(|x, _| x < SIDE - 3);
    let cell = with_cave(|x, y| (x, y) == (SIDE - 3, SIDE - 1));
    let in_the_cell = format!("at: ({}, {last})", SIDE - 3);
    let anywhere = format!("at: (0, 1), to: ({last}, {last})");
    let heroes = |count, rest: &str| list("cast", count, |_| format!("(kind: Timmy, {IMMORTAL}, {rest})"));
    let spawners = |kind: &str, place: &str| {
        list("spawners", LIST, |_| format!("(kinds: [{kind}], chance: 1, {place})"))
    };
    let fighter = |nth: usize| {
        format!("(kind: {}, {IMMORTAL}, strength: 9, {in_the_cell})", ["Timmy", "Dorc"][nth % 2])
    };
    let walls = list("hazards", SIDE - 3, |x| format!("(kind: ArrowWall, at: ({x}, 0))"));
    let fires = list("hazards", LIST, |nth| format!("(kind: Fireball, at: ({}, {}))", nth % 250, nth / 250));
    let explorers = |pockets: fn(usize, usize) -> char| {
        map(|x, y| match (x, y) {
            _ if (x, y) == (last, last) => 'g',
            (0, 0..8) => '>',
            (1..3, 0..8) => 'd',
            _ => pockets(x, y),
        })
    };
    let many_kinds = list("kinds", 190, |_| "Dorc".into());
    let square = format!("{:?}", vec!["0".repeat(15); 15]);
    let slabs = list("hazards", 50, |nth| {
        format!("(name: H{nth}, shape: {square}, behaviours: [Freezes, Kindles(H{})])", (nth + 1) % 50)
    });
    let sheets =
        list("hazards", 50, |nth| format!("(name: H{nth}, shape: [{:?}], spans: Column)", "1".repeat(15)));
    let caster = "kinds: [(name: Witch, gait: Guard, fireproof: true, behaviours: [Casts(H0, 1)])],";
    let own_hazards = list("hazards", LIST, |nth| format!("(kind: H{}, at: ({}, 9))", nth % 50, nth / 50));
    let own_hand = list("hand", 50, |nth| format!("H{nth}")) + "par: 9, turns: 1000000,";
    let timmy_and = |kind: &str| {
        list("cast", LIST, |nth| {
            format!("(kind: {}, {IMMORTAL}, {anywhere})", if nth == 0 { "Timmy" } else { kind })
        })
    };
    vec![
        ("hunters", board(&[&hall, &timmy_and("Hound"), SEARCH])),
        ("casters", board(&[&format!("define: ({caster} {slabs}),"), &hall, &timmy_and("Witch"), SEARCH])),
        (
            "own-slabs",
            board(&[
                &format!("define: ({slabs}),"),
                &hall,
                &heroes(LIST, &anywhere),
                &own_hazards,
                &own_hand,
            ]),
        ),
        (
            "own-sheets",
            board(&[
                &format!("define: ({sheets}),"),
                &hall,
                &heroes(LIST, &anywhere),
                &own_hazards,
                &own_hand,
            ]),
        ),
        ("brawl", board(&[&cell, &list("cast", LIST, fighter), SEARCH])),
        (
            "siege",
            board(&[
                &cell,
                &heroes(LIST, &format!("armour: 99, {in_the_cell}")),
                &spawners("Dragon", &in_the_cell),
                SEARCH,
            ]),
        ),
        ("throng", board(&[&cell, &spawners("Timmy", &in_the_cell), SEARCH])),
        ("one-open-cell", board(&[&cell, &heroes(LIST, &anywhere), &spawners("Timmy", &anywhere), SEARCH])),
        ("crowd", board(&[&hall, &heroes(LIST, &anywhere), &spawners("Harold", &anywhere), SEARCH])),
        ("arrows", board(&[&hall, &heroes(LIST, &anywhere), &walls, SEARCH])),
        ("fires", board(&[&hall, &heroes(1, &anywhere), &fires, SEARCH])),
        (
            "every-site",
            board(&[
                &hall,
                &heroes(1, &anywhere),
                &list("hand", LIST, |_| "Fireball".into()),
                "par: 9, turns: 1",
            ]),
        ),
        (
            "every-kind",
            board(&[
                &hall,
                &heroes(1, &anywhere),
                &list("spawners", LIST, |_| {
                    format!("({many_kinds} chance: 0, at: (1, 1))").replace('\n', "")
                }),
                SEARCH,
            ]),
        ),
        (
            "small-and-deep",
            board(&[
                r#"map: ["          *E", "          **"],"#,
                &heroes(2, "at: (0, 0)"),
                SEARCH.replace("1000000", "40").as_str(),
            ]),
        ),
        (
            "dynamite-grid",
            board(&[&explorers(|x, y| if x % 2 == 0 && y % 2 == 0 { 'd' } else { '*' }), SEARCH]),
        ),
        ("dynamite-chequers", board(&[&explorers(|x, y| if (x + y) % 2 == 0 { 'd' } else { '*' }), SEARCH])),
        (
            "dynamite-galleries",
            board(&[
                &explorers(|x, y| {
                    if y % 4 == 0 && y < 250 {
                        ' '
                    } else if x % 2 == 0 && y % 4 == 2 {
                        'd'
                    } else {
                        '*'
                    }
                }),
                SEARCH,
            ]),
        ),
        ("boats", board(&[&explorers(|x, y| ['B', '~', '*', 'd', 'T'][(x + 2 * y) % 5]), SEARCH])),
        ("waves", format!("Saucer({})", list("waves", LIST, |_| "(count: 10000, every: 1)".into()))),
    ]
}

fn invalid() -> Vec<(&'static str, String)> {
    let filled = |piece: &str| piece.repeat((FILE_BYTES - 2_000) / piece.len());
    let nested = |open: &str, inside: &str, close: &str| {
        format!("Board(map: {}{inside}{})", open.repeat(60), close.repeat(60))
    };
    let rock = map(|x, y| if (x, y) == (0, 0) { 'E' } else { '*' });
    let nowhere = "at: (0, 1), to: (255, 255)";
    let misspelt = format!("(kinds: [{}], chance: 1, at: (0, 0))", "Dork,".repeat(190));
    vec![
        ("unknown-fields", format!("Board({})", filled("x:1,"))),
        ("unknown-kinds", board(&[&rock, &list("spawners", LIST, |_| misspelt.clone())])),
        ("unknown-symbols", board(&[&map(|_, _| '?')])),
        ("one-long-line", format!("Board({}/*{}*/)", "x:1,".repeat(200), filled("é"))),
        ("mistakes-at-the-end", format!("Board({}{})", filled("\n"), "x:1,".repeat(200))),
        ("no-open-cell", board(&[&rock, &list("cast", LIST, |_| format!("(kind: Timmy, {nowhere})"))])),
        ("huge-shape", format!("Board(define: (hazards: [(name: A, shape: [\"{}\"])]))", filled("1"))),
        ("long-name", format!("Board(hand: [\"{}\"])", filled("-"))),
        ("long-list", format!("Board(hand: [{}])", filled("a,"))),
        ("long-row", format!("Board(map: [\"{}\"])", filled("*"))),
        ("long-number", format!("Board(seed: {})", filled("9"))),
        ("many-numbers", format!("Board(stars: [{}])", filled("1,"))),
        ("many-strings", format!("Board(map: [{}])", filled("\"\","))),
        ("many-escapes", format!("Board(name: \"{}\")", filled("\\n"))),
        ("many-comments", format!("Board({}", filled("/**/"))),
        ("nested-tuples", nested("(", &filled("1,"), ")")),
        ("nested-records", nested("(a:", &format!("[{}]", filled("(),")), ")")),
        ("too-deep", format!("Board(map: {}", filled("("))),
        ("unclosed-string", format!("Board(name: \"{}", filled("a\n"))),
        ("no-break-spaces", filled("\u{a0}\r")),
    ]
}
