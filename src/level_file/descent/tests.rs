use super::*;
use crate::level::descent::RewardKind;

const SMALL: &str = r#"Descent(
    name: "Small", heroes: [Timmy], deck: [Fireball], rewards: [Card, rest(3)], upgrades: [(Ember, Fireball)],
    define: (hazards: [(name: "Fireball", like: Fireball, lasts: 2)]),
    acts: [(
        name: "One", monsters: [Troll], finds: [Keg], halls: [(name: "Hall", monsters: 2)],
        music: (beat: 300, parts: [(notes: "A4 . | c5 Bb3 F#2")]),
    )],
    ranks: [(words: "More", monsters: 1), (words: "Worse", monsters: 2, frailty: 3)],
)"#;

fn parse(text: &str) -> Result<Arc<Descent>, String> {
    Source::new("small.ron", text.into()).parse_descent().map_err(|error| error.to_string())
}

#[test]
fn a_descent_may_renumber_a_reserved_piece_and_its_ranks_add_up() {
    let descent = parse(SMALL).unwrap();
    assert_eq!(descent.pieces[descent.deck[0]].lasts, Some(2));
    assert_eq!(descent.rewards, [RewardKind::Card(None), RewardKind::Rest(3)]);
    let notes = &descent.acts[0].music.as_ref().unwrap().parts[0].notes;
    assert_eq!(notes, &[Some(0), None, Some(3), Some(-11), Some(-27)]);
    let totals = [1, 2, 3].map(|rank| descent.handicap(rank)).map(|sum| (sum.monsters, sum.frailty));
    assert_eq!(totals, [(0, 0), (1, 0), (3, 3)]);
}

#[test]
fn each_mistake_is_named_at_its_line() {
    for (right, wrong, cause, line) in [
        ("name: \"Small\"", "version: 2", "unknown level version", 2),
        ("[Timmy]", "[Troll]", "expected a hero", 2),
        ("[Timmy]", "[Timmy, Timmy]", "listed twice", 2),
        ("[Timmy]", "[Timmy], party: 2", "from 1 to 1", 2),
        ("[Timmy]", "[(kind: Timmy, cards: [Fierball])]", "did you mean `Fireball`?", 2),
        (
            "[Timmy]",
            r#"[(kind: Timmy, feat: (words: "Win", deed: Goals, needs: 1))]"#,
            "would have no party",
            2,
        ),
        (
            "[Timmy]",
            r#"[Timmy, (kind: Harold, feat: (words: "Win", deed: Wins, needs: 1))]"#,
            "unknown deed",
            2,
        ),
        ("[Timmy]", "[Timmy], builds: [(name: Pyre, cards: [])]", "needs at least one entry", 2),
        ("frailty: 3", "rules: [Damp]", "unknown relic", 8),
        ("[Timmy]", "[Explorer]", "an explorer cannot", 2),
        ("deck: [Fireball]", "deck: []", "`deck` needs at least one entry", 2),
        ("rest(3)", "Rest", "takes a number", 2),
        ("rest(3)", "Resst(3)", "did you mean `Rest`?", 2),
        ("(Ember, Fireball)", "Ember", "a card and what it becomes", 2),
        ("[Troll]", "[Harold]", "expected a monster", 5),
        ("[Keg]", "[ArrowWall]", "spans a whole line", 5),
        ("monsters: 2)]", "monsters: 99)]", "from 0 to 24", 5),
        ("Bb3", "H3", "\"H3\" is not a note", 6),
        ("frailty", "frail", "unknown field", 8),
    ] {
        let error = parse(&SMALL.replacen(right, wrong, 1)).unwrap_err();
        assert!(error.contains(cause) && error.contains(&format!("small.ron:{line}:")), "{error}");
    }
}

const ROUTED: &str = r#"Descent(
    name: "Routed", heroes: [Timmy], deck: [Fireball],
    define: (relics: [(name: Tally, behaviours: [When(Dies(Monsters), Count)]), (name: Idle)]),
    goals: [(name: Slayer, words: "Slay one", gold: 3, rule: Tally)],
    camp: (name: "Nook", offers: [(gives: [Upgrade, Rest(2)])]),
    acts: [(
        name: "One", monsters: [Troll],
        route: ["Gate", [Hall, Camp], [Hall, Hall, Lair], Boss],
        halls: [(name: "Gate", monsters: 1, goals: [Slayer]), (name: "Nave", monsters: 1, floor: [
            "   *    ",
            "   ~    ",
            "   **   ",
            "   * :  ",
            "        ",
        ])],
        lairs: [(name: "Den", monsters: 2, turns: 30)],
        bosses: [(name: "Throne", monsters: 0, ring: true, boss: Dragon)],
    )],
)"#;

#[test]
fn an_exit_a_goal_or_a_stop_that_cannot_work_is_named_at_its_line() {
    parse(ROUTED).unwrap();
    for (right, wrong, cause, line) in [
        ("rule: Tally", "rule: Idle", "nothing counts for this goal", 4),
        ("[Upgrade, Rest(2)]", "[Upgrade, Removal]", "only one of Upgrade", 5),
        ("[Hall, Camp]", "[Hall, Shop]", "there is no Shop to stop at", 8),
        ("[Hall, Camp]", "[Hall, Event]", "give the descent some `events`", 8),
        ("[Hall, Camp]", "[Hall, Cmap]", "unknown stop", 8),
        ("[Hall, Camp]", "[Hall, \"Nave\"]", "that the route does not name", 8),
        ("[Hall, Camp]", "[]", "needs at least one stop", 8),
        ("[Hall, Camp]", "Camp", "no exit leads to the last of these stops", 8),
        ("[\"Gate\",", "[\"Gait\",", "no hall of that name", 8),
        ("[\"Gate\",", "[Camp,", "must begin in one hall", 8),
        ("Lair], Boss]", "Lair], Camp]", "must end in a hall", 8),
        ("route: [\"Gate\", [Hall, Camp], [Hall, Hall, Lair], Boss],", "", "no route leads to this lair", 16),
        ("[Slayer]", "[Slaver]", "did you mean `Slayer`?", 9),
        ("   *    ", "   *   *", "this would block an exit", 10),
        ("\"        \",", "\"   *    \",", "no way on to an exit", 10),
        ("   ~    ", "   E    ", "what no floor may have", 11),
        ("turns: 30", "turns: 9", "the torches would go out", 16),
        ("ring: true, boss: Dragon", "ring: true", "there is no way out", 17),
        ("ring: true, boss: Dragon", "ring: false", "`boss` is missing", 17),
    ] {
        let error = parse(&ROUTED.replacen(right, wrong, 1)).unwrap_err();
        assert!(error.contains(cause) && error.contains(&format!("small.ron:{line}:")), "{wrong}: {error}");
    }
}

#[test]
fn a_descent_and_a_board_that_are_taken_for_each_other_say_how_to_play_them() {
    let error = Source::new("small.ron", SMALL.into()).parse().unwrap_err().to_string();
    assert!(error.contains("hollow descent"), "{error}");
    let error = parse(r#"Board(map: [" >g"])"#).unwrap_err();
    assert!(error.contains("not a descent"), "{error}");
}
