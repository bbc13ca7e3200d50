//! Descents that build on ours, use their pack's pieces, or have halls that are drawn by hand.

use super::*;
use crate::level_file::{PACK_FILE, PackFile, Shared};

const STING: &str = r#"define: (hazards: [(name: "Sting", like: Ember, shape: ["7"])])"#;
const YARD: &str = r#"Board(name: "The Yard", turns: 9, map: ["      E", "  ~   E"], hazards: [(kind: Potion, at: (4, 0))],
    cast: [(kind: Timmy, at: (0, 0)), (kind: Timmy, at: (0, 1)), (kind: Rat, at: (5, 1), gait: Guard, armour: 4, strength: 1)],
    entrances: [(kind: Bat, at: (5, 0), turn: 7)])"#;

fn like_ours(fields: &str) -> Source {
    Source::new("bees.ron", format!(r#"Descent(name: "Bees", like: TheDescent, {fields})"#))
}

fn with_halls(fields: &str) -> Source {
    like_ours(&format!(r#"acts: [(name: "Above", monsters: [Rat], {fields})]"#))
}

fn error_of(source: Source) -> String {
    source.parse_descent().unwrap_err().to_string()
}

fn cards_of(descent: &Descent) -> Vec<&str> {
    descent.cards.iter().map(|&card| descent.pieces[card].name.written()).collect()
}

#[test]
fn one_that_says_nothing_more_has_the_same_halls_as_ours_and_no_lesson() {
    let own = like_ours("").parse_descent().unwrap();
    assert_eq!(begin(&own, 5, 3).hall.text, begin(built_in_descent(), 5, 3).hall.text);
    assert!(own.lesson.is_none() && !own.is_built_in);
}

#[test]
fn a_list_replaces_ours_unless_it_names_ours_among_its_entries() {
    let read = |cards| like_ours(&format!("{STING}, cards: {cards}")).parse_descent().unwrap();
    assert_eq!(cards_of(&read("[Sting, Lightning]")), ["Sting", "Lightning"]);
    assert_eq!(
        cards_of(&read("[Sting, TheDescent]")),
        [vec!["Sting"], cards_of(built_in_descent())].concat()
    );
}

#[test]
fn an_act_that_is_like_one_of_ours_takes_its_place_unless_it_has_another_name() {
    let act =
        r#"like: "the frozen vaults", bosses: [TheDescent, (name: "The Hive", monsters: 2, boss: Troll)]"#;
    let bosses = |name: &str| -> Vec<_> {
        let descent = like_ours(&format!("acts: [TheDescent, ({name}{act})]")).parse_descent().unwrap();
        descent.acts.iter().map(|act| act.halls.iter().filter_map(HallPlan::boss).count()).collect()
    };
    assert_eq!(bosses(""), [2, 3, 2]);
    assert_eq!(bosses(r#"name: "Deeper", "#), [2, 2, 2, 3]);
}

#[test]
fn a_piece_with_the_name_of_one_of_ours_takes_its_place_in_our_halls() {
    let descent =
        like_ours(r#"define: (kinds: [(name: "Rat", like: Rat, health: 77)])"#).parse_descent().unwrap();
    assert!(begin(&descent, 1, 1).hall.text.contains("health: 77"));
}

#[test]
fn a_single_hero_is_a_whole_party() {
    assert_eq!(like_ours("heroes: [Mab]").parse_descent().unwrap().party_size, 1);
}

#[test]
fn a_mistake_in_what_is_inherited_is_shown_at_like_and_names_the_piece() {
    let error = error_of(like_ours(r#"define: (kinds: [(name: "Bat", like: Timmy)])"#));
    assert!(
        error.contains("it takes `Bat` from TheDescent: expected a monster") && error.contains("bees.ron:1:"),
        "{error}"
    );
}

#[test]
fn naming_a_piece_of_ours_without_like_says_to_add_that() {
    let text = r#"Descent(name: "A", heroes: [Timmy], deck: [Potion], acts: [(name: "B", monsters: [Borc], halls: [(name: "C", monsters: 1)])])"#;
    assert!(error_of(Source::new("a.ron", text.into())).contains("add `like: TheDescent`"));
}

#[test]
fn a_run_goes_on_with_a_piece_that_a_later_release_has_dropped_though_its_file_names_that_as_a_mistake() {
    let earlier = built_in_descent().texts.own.replace("Lightning", "Levin");
    let source = like_ours("deck: [Levin]");
    let texts = DescentTexts { own: source.text().into(), pack: None, model: Some(earlier) };
    let run = begin(&crate::level_file::descent_of(texts).unwrap(), 1, 1);
    let reloaded: Run = ron::from_str(&ron::to_string(&run).unwrap()).unwrap();
    assert!(reloaded == run && reloaded.hall.text.contains("Levin"));

    let error = error_of(source);
    assert!(error.contains("unknown hazard") && error.contains("Levin"), "{error}");
    assert!(run.shared().descent().is_err());
    assert_eq!(records_of(&run.shared(), built_in_descent()).unwrap().len(), 1);
}

#[test]
fn a_run_is_saved_though_a_card_of_its_own_has_the_name_of_one_of_our_monsters() {
    let descent =
        like_ours(r#"define: (hazards: [(name: "Bat", like: Ember)]), deck: [Bat]"#).parse_descent().unwrap();
    let run = begin(&descent, 1, 1);
    assert!(ron::from_str::<Run>(&ron::to_string(&run).unwrap()).unwrap() == run);
}

#[test]
fn its_packs_pieces_go_with_its_code_and_its_runs_but_for_those_that_it_does_not_use() {
    let pack = r#"Pack(define: (hazards: [(name: "Sting", shape: ["7"]), (name: "Secret")], kinds: [(name: "Rat", health: 77)]))"#;
    let source = like_ours("deck: [Sting]").in_pack(Some(PackFile::new(Source::new(PACK_FILE, pack.into()))));
    let run = begin(&source.parse_descent().unwrap(), 1, 1);
    assert!(run.hall.text.contains("health: 77") && run.hall.text.contains("Sting"));
    assert!(ron::from_str::<Run>(&ron::to_string(&run).unwrap()).unwrap() == run);

    let opened = |shared: Shared| Shared::from_code(&shared.to_code().unwrap()).unwrap();
    let Shared::Run(of_the_run) = opened(Shared::Run(run.shared())) else { panic!("it is no run") };
    let of_its_code = opened(Shared::Game(source.into())).into_game().unwrap().source.parse_descent();
    for descent in [of_the_run.descent().unwrap(), of_its_code.unwrap()] {
        assert_eq!(begin(&descent, 1, 1).hall.text, run.hall.text);
        assert!(descent.pieces.hazard("Secret").is_none());
    }
}

#[test]
fn a_drawn_hall_is_as_it_was_drawn_with_the_party_on_its_starts() {
    let descent = with_halls(&format!("halls: [{YARD}]")).parse_descent().unwrap();
    let hall =
        Run::begin(descent.clone(), RunStart { heroes: vec!["Mab".into(), "Odo".into()], ..4.into() }).hall;
    let cast = hall
        .level
        .cast
        .iter()
        .map(|role| (descent.pieces[role.kind].name.written(), role.area.min.y, role.stats.armour));
    assert_eq!(cast.collect::<Vec<_>>(), [("Mab", 0, 0), ("Odo", 1, 0), ("Rat", 1, 4)]);
    assert_eq!((hall.level.turns, hall.level.entrances.len(), hall.level.hazards.len()), (9, 1, 1));
    assert!(Hall::open(&descent, &hall.text, &[]).unwrap() == hall);
}

#[test]
fn a_rank_strengthens_the_monsters_of_a_drawn_hall() {
    let descent = with_halls(&format!("halls: [{YARD}]")).parse_descent().unwrap();
    let health = |rank| begin(&descent, 1, rank).hall.level.cast[2].stats.health;
    assert_eq!(health(10) - health(1), descent.handicap(10).health);
}

#[test]
fn a_drawn_hall_with_one_flight_of_stairs_leaves_the_choice_of_two_exits_to_the_player() {
    let source = with_halls(&format!(
        r#"halls: [{YARD}, (name: "A", monsters: 0)], route: ["The Yard", [Shop, Camp], "A"]"#
    ));
    let mut run = pass_through(begin(&source.parse_descent().unwrap(), 1, 1));
    run.decide(Decision::Skip).unwrap();
    assert_eq!(run.decisions(), [Decision::Go(0), Decision::Go(1)]);
}

#[test]
fn a_drawn_hall_that_cannot_work_says_why() {
    for (old, new, expected) in [
        ("(kind: Timmy, at: (0, 1)), ", "", "no start for each of a party of 2"),
        ("  ~   E", "  k   E", "no hall may have what is at (2, 1)"),
        ("turns: 9", "turns: 61", "from 1 to 60"),
        ("turns: 9", "hand: [Fireball]", "unknown field"),
        ("      E", "                              E", "at most 24 columns"),
    ] {
        let error = error_of(with_halls(&format!("halls: [{}]", YARD.replace(old, new))));
        assert!(error.contains(expected), "{error}");
    }
}
