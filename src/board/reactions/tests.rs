use crate::{board::tests::*, level::limits, level_file::Source};

/// Timmy stands guard at (0, 0), out of the way, and is the first of the actors.
fn hall(define: &str, cast: &str, rest: &str) -> Game {
    game(&format!(
        r#"map: [" *      E", "**       ", "**       "], define: ({define}),
           cast: [(kind: Timmy, at: (0, 0), gait: Guard), {cast}], {rest}"#
    ))
}

fn kinds(game: &Game) -> Vec<&str> {
    let pieces = &game.resource::<CurrentLevel>().pieces;
    actors(game).iter().skip(1).map(|actor| pieces[actor.who.kind].name.written()).collect()
}

const GUST: &str = r#"hazards: [(name: "Gust", shape: ["0"], fire: false, lasts: 1,
    behaviours: [When(Touches(Monsters), Push(North))])]"#;

#[test]
fn a_gust_pushes_a_monster_one_cell_but_not_off_the_map_or_on_through_a_second_gust() {
    let mut game = hall(
        GUST,
        "(kind: Sentinel, at: (4, 2)), (kind: Sentinel, at: (6, 0))",
        "hazards: [(kind: Gust, at: (4, 2)), (kind: Gust, at: (4, 1)), (kind: Gust, at: (6, 0))]",
    );
    game.step();
    assert_eq!(places(&game), [(0, 0), (4, 1), (6, 0)]);
}

#[test]
fn a_slime_splits_on_the_turn_that_it_dies() {
    let mut game = hall(
        r#"kinds: [(name: "Slime", like: Porc, behaviours: [When(Dies, [Summon(Blob), Summon(Blob)])])]"#,
        "(kind: Slime, at: (4, 1), gait: Guard, health: 4)",
        "hazards: [(kind: Fireball, at: (4, 1))]",
    );
    game.step();
    assert_eq!(kinds(&game), ["Blob", "Blob"]);
    assert_eq!((&places(&game)[1..], &healths(&game)[1..]), (&[(4, 1); 2][..], &[2; 2][..]));
}

#[test]
fn a_relic_hurts_only_a_monster_that_heat_has_turned_and_only_if_it_is_held() {
    for (held, healths_left) in [("relics: [Goad]", [15, 2, 5]), ("", [15, 5, 5])] {
        let mut game = hall(
            r#"relics: [(name: "Goad", behaviours: [When(Swerves(Monsters), Hurt(3))])]"#,
            "(kind: Dorc, at: (5, 1), gait: Wary), (kind: Dorc, at: (7, 2), gait: Wary)",
            &format!("hazards: [(kind: Ember, at: (4, 1))], {held}"),
        );
        game.step();
        assert_eq!((places(&game), healths(&game)), (vec![(0, 0), (4, 0), (6, 2)], healths_left.into()));
    }
}

#[test]
fn a_portal_carries_an_actor_to_its_twin_and_not_straight_back() {
    let mut game = hall(
        r#"hazards: [(name: Portal, shape: ["0"], behaviours: [When(Touches(Anyone), Teleport(Portal))])]"#,
        "(kind: Troll, at: (8, 2))",
        "hazards: [(kind: Portal, at: (7, 2)), (kind: Portal, at: (5, 0))]",
    );
    let path = [(); 2].map(|()| (game.step(), places(&game)[1]).1);
    assert_eq!(path, [(5, 0), (4, 0)]);
}

#[test]
fn a_status_acts_and_shields_for_its_turns_and_then_wears_off() {
    let define = |behaviour| {
        format!(
            r#"statuses: [(name: Odd, behaviours: [{behaviour}])],
               hazards: [(name: Pill, shape: ["0"], behaviours: [When(Entered(Anyone), [Take, Afflict(Odd, 2)])])]"#
        )
    };
    let healths_with = |behaviour, more| {
        let hazards = format!("hazards: [(kind: Pill, at: (4, 1)), {more}]");
        let mut game = hall(&define(behaviour), "(kind: Sentinel, at: (4, 1))", &hazards);
        [(); 5].map(|()| (game.step(), healths(&game)[1]).1)
    };
    assert_eq!(healths_with("When(Every(1), Hurt(1))", ""), [8, 7, 6, 6, 6]);
    assert_eq!(healths_with("Ward(1)", "(kind: Ember, at: (4, 1))"), [8, 8, 8, 7, 6]);
}

#[test]
fn a_boss_that_changes_its_kind_must_still_be_defeated() {
    let mut game = hall(
        "kinds: [(name: Egg, like: Sentinel, behaviours: [When(Wounded, If(HealthAtMost(4), Become(Chick)))]),
                 (name: Chick, like: Sentinel)]",
        "(kind: Egg, at: (4, 1))",
        "hazards: [(kind: Fireball, at: (4, 1))], defeat: Egg",
    );
    game.step();
    assert_eq!((kinds(&game), healths(&game)[1], game.outcome()), (vec!["Chick"], 4, None));
    game.step();
    assert_eq!(game.outcome(), Some(Outcome::Won));
}

#[test]
fn a_relic_changes_a_hazards_damage_and_how_long_it_lasts() {
    let mut game = hall(
        r#"hazards: [(name: Spark, shape: ["1"], lasts: 1)],
           relics: [(name: Bellows, behaviours: [Damage(Fires, 2), Lasts(Spark, 1)])]"#,
        "(kind: Sentinel, at: (4, 1))",
        "hazards: [(kind: Spark, at: (4, 1))], relics: [Bellows]",
    );
    assert_eq!([(); 3].map(|()| hits(&step(&mut game))), [vec![(1, 3)], vec![(1, 3)], vec![]]);
}

#[test]
fn triggers_that_feed_each_other_end_at_the_limits() {
    let damage_with = |effects: &str| {
        let mut game = hall(
            &format!("kinds: [(name: Sore, like: Sentinel, behaviours: [When(Wounded, {effects})])]"),
            "(kind: Sore, at: (4, 1), health: 1000000)",
            "hazards: [(kind: Ember, at: (4, 1))]",
        );
        game.step();
        1_000_000 - healths(&game)[1] as usize
    };
    assert_eq!(damage_with("Hurt(1)"), 1 + limits::CHAIN as usize);
    assert!((limits::EFFECTS / 2..=limits::EFFECTS).contains(&damage_with("[Hurt(1), Hurt(1), Hurt(1)]")));
}

#[test]
fn looking_for_a_target_in_a_crowd_counts_toward_the_limit_except_for_one_who_casts() {
    let crowd_of = |behaviour: &str| {
        let mut game = hall(
            &format!("kinds: [(name: Odd, like: Sentinel, behaviours: [{behaviour}])]"),
            &"(kind: Odd, at: (4, 1)),".repeat(1_999),
            "",
        );
        step(&mut game).iter().filter(|news| matches!(news, News::Unleashed(_))).count()
    };
    assert_eq!(crowd_of("Casts(Lure, 1)"), 1_999);
    assert!((500..1_000).contains(&crowd_of("When(Every(1), On(NearestFoe, Place(Lure)))")));
}

#[test]
fn a_piece_is_explained_from_its_definition() {
    let game = hall(GUST, "", "");
    let pieces = &game.resource::<CurrentLevel>().pieces;
    let words = pieces.explain(&pieces.hazard("Gust").unwrap().conduct);
    assert_eq!(words, ["When it touches a monster, the monster is pushed north."]);
}

#[test]
fn a_reaction_that_makes_no_sense_is_refused_with_its_cause() {
    for (list, behaviour, cause) in [
        ("kinds", "When(Touches(Heroes), Hurt(1))", "the trigger `Touches` cannot apply to a kind"),
        ("hazards", "When(Dies, Vanish)", "`Dies` by itself cannot apply to a hazard"),
        ("hazards", "When(Touches(Monstres), Hurt(1))", "unknown target"),
        ("kinds", "When(Dies, On(Nobody, Hurt(1)))", "unknown target"),
        ("kinds", "When(Wounded, Hurt(0))", "999"),
        ("kinds", "When(Dies, Become(Blob))", "`Become` cannot apply to the dead"),
        ("kinds", "When(Dies, On(Itself, Heal(1)))", "`Heal` cannot apply to the dead"),
        ("relics", "When(Every(1), Hurt(1))", "`Hurt` has nothing to work on"),
        ("kinds", "When(Dies, Afflict(Sad, 1))", "unknown status"),
    ] {
        let text =
            format!("Board(map: [\">E\"], define: ({list}: [(name: Odd, behaviours: [\n{behaviour}])]))");
        let error = Source::new("a.ron", text).parse().unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("a.ron:2:"), "{error}");
    }
}

#[test]
fn a_quarry_that_another_piece_transforms_must_still_be_defeated() {
    let mut game = hall(
        r#"hazards: [(name: Hex, shape: ["0"], lasts: 1, behaviours: [When(Touches(Monsters), Become(Blob))])]"#,
        "(kind: Sentinel, at: (4, 1))",
        "hazards: [(kind: Hex, at: (4, 1))], defeat: Sentinel",
    );
    game.step();
    assert_eq!((kinds(&game), game.outcome()), (vec!["Blob"], None));
}

#[test]
fn a_bystander_of_the_kind_that_a_quarry_turns_into_need_not_be_defeated() {
    let mut game = hall(
        "kinds: [(name: King, gait: Guard, health: 2, behaviours: [When(Wounded, Become(Sentinel))])]",
        "(kind: King, at: (4, 1)), (kind: Sentinel, at: (7, 2))",
        "hazards: [(kind: Ember, at: (4, 1))], defeat: King, turns: 5",
    );
    assert_eq!((game.finish(), game.turn()), (Outcome::Won, 2));
}

#[test]
fn a_relic_knows_who_the_dead_were_and_who_their_foes_are() {
    let mut game = hall(
        "relics: [(name: Curse, behaviours: [When(Dies(Anyone), If(Is(Sentinel), On(NearestFoe, Hurt(4))))])]",
        "(kind: Sentinel, at: (4, 1), health: 1)",
        "hazards: [(kind: Ember, at: (4, 1))], relics: [Curse]",
    );
    game.step();
    assert_eq!(healths(&game), [11]);
}

#[test]
fn a_wide_portal_carries_an_actor_to_its_twin_and_not_to_its_own_middle() {
    let mut game = hall(
        r#"hazards: [(name: Portal, shape: ["000"], behaviours: [When(Touches(Anyone), Teleport(Portal))])]"#,
        "(kind: Sentinel, at: (7, 2))",
        "hazards: [(kind: Portal, at: (6, 2)), (kind: Portal, at: (3, 0))]",
    );
    game.step();
    assert_eq!(places(&game)[1], (3, 0));
}

#[test]
fn clearing_a_hazard_takes_its_marks_too() {
    let mut game = hall(
        "hazards: [(name: Bomb, delay: 3)], kinds: [(name: Sapper, gait: Guard, behaviours: [When(Every(1), Clear(Bomb))])]",
        "(kind: Sapper, at: (7, 2))",
        "hazards: [(kind: Bomb, at: (4, 1))]",
    );
    game.step();
    assert!(!game.resource::<Roster>().has_hazards());
}
