//! The fields of a descent, and of the records in it.

use std::sync::LazyLock;

use strum::VariantArray;

use super::{Choices, Field, ValueShape, WHOLE, field, list_of, nested, one_of, story, title};
use crate::level::{
    Scenery,
    descent::{Deed, StopKind},
};

const NEW_HALL: &str = r#"(name: "A New Hall", monsters: 8)"#;
const NEW_BOSS: &str = r#"(name: "A New Throne", monsters: 4, boss: Troll, ring: true, turns: 30)"#;
const NEW_DRAWN_HALL: &str = r#"Board(
                    name: "A Drawn Hall",
                    map: [
                        "************",
                        "*          E",
                        "*          E",
                        "*          *",
                        "*          E",
                        "*          E",
                        "************",
                    ],
                    cast: [(kind: Timmy, at: (1, 2)), (kind: Harold, at: (1, 4)), (kind: Borc, at: (8, 3))],
                )"#;
const NEW_ACT: &str =
    r#"(name: "A New Act", monsters: [Dorc, Borc], halls: [(name: "A New Hall", monsters: 8)])"#;
const NEW_ENCOUNTER: &str = r#"(name: "A Stranger", offers: [(words: "Trade", price: 10, gives: [Card])])"#;

pub static DESCENT: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let encounter = || record(&ENCOUNTER, &[("A new one", NEW_ENCOUNTER)]);
    vec![
        nested("version"),
        title(),
        story(),
        nested("like"),
        nested("define"),
        field("cards", list_of(Choices::Hazards), "The cards that may be offered."),
        field("relics", list_of(Choices::Relics), "The relics that may be offered."),
        field("heroes", records(&HERO, &[("A hero", "(kind: Timmy)")]), "Those that a party is chosen from."),
        field("party", WHOLE, "How many heroes go down together.").usually(format_args!("all")),
        field(
            "deck",
            list_of(Choices::Hazards),
            "The cards that a run begins with, besides its heroes' own.",
        ),
        field(
            "acts",
            records(&ACT, &[("A new act", NEW_ACT)]),
            "Its halls, its bosses, and the route through them.",
        ),
        field("holds", WHOLE, "The most cards in the hand.").usually(3),
        field("draw_every", WHOLE, "The turns between draws.").usually(2),
        field("rules", list_of(Choices::Relics), "These relics hold in every hall."),
        field("grief", list_of(Choices::Relics), "These hold too while a hero lies fallen."),
        field("twists", list_of(Choices::Relics), "A day's run begins with one of these."),
        field("upgrades", list(ValueShape::PairOf(Choices::Hazards)), "Each card, and what it can become."),
        field("rewards", rewards(), "Three of these are offered after each hall."),
        field("prizes", rewards(), "Three of these are offered too after a lair or a boss."),
        field("shop", encounter(), "It sells each of its offers once."),
        field("camp", encounter(), "The player takes one of its offers."),
        field("events", list(encounter()), "The player takes one of an event's offers."),
        field(
            "goals",
            records(&GOAL, &[("A goal", r#"(name: "Errand", words: "Do a good turn", gold: 5)"#)]),
            "A hall has one of these, which pays gold.",
        ),
        field(
            "ranks",
            records(&RANK, &[("A rank", r#"(words: "Each hall has one more monster.", monsters: 1)"#)]),
            "The ranks above the first. Each adds to all those before it.",
        ),
        field(
            "builds",
            records(&BUILD, &[("A build", r#"(name: "Blaze", cards: [Fireball])"#)]),
            "These tell the bots what to draft.",
        ),
        nested("lesson"),
    ]
});

pub static HERO: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let feat = r#"(words: "Start 10 brawls in one run", deed: Brawls, needs: 10)"#;
    vec![
        field("kind", ValueShape::OneOf(Choices::Heroes), "Who it is."),
        field("cards", list_of(Choices::Hazards), "These are added to the first deck."),
        field("feat", record(&FEAT, &[("A feat", feat)]), "With one, the hero must be earned."),
    ]
});

pub static FEAT: LazyLock<Vec<Field>> = LazyLock::new(|| {
    vec![
        words(),
        field("deed", one_of(Deed::VARIANTS), "What is counted."),
        field("needs", WHOLE, "How often it must be done in one run."),
    ]
});

pub static ACT: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let halls = |generated| {
        records(
            &HALL_RECIPE,
            &[("One that the seed lays out", generated), ("One that you draw", NEW_DRAWN_HALL)],
        )
    };
    let row_of_stops = list(one_of(StopKind::VARIANTS));
    vec![
        title(),
        nested("like"),
        look(),
        field(
            "monsters",
            list_of(Choices::Monsters),
            "Its halls draw from these. List one twice to make it likelier.",
        ),
        field("halls", halls(NEW_HALL), "Its plain halls."),
        field("lairs", halls(NEW_HALL), "Harder halls, with a better prize."),
        field("bosses", halls(NEW_BOSS), "The halls of its bosses."),
        finds(),
        props(),
        field("route", list(row_of_stops), "A run makes one stop in each of these rows."),
        nested("music"),
    ]
});

/// A hall that the generator lays out.
pub static HALL_RECIPE: LazyLock<Vec<Field>> = LazyLock::new(|| {
    vec![
        title(),
        story(),
        field("monsters", WHOLE, "How many are drawn."),
        field("among", list_of(Choices::Monsters), "They are drawn from these, or else from the act's."),
        with(),
        field("boss", ValueShape::OneOf(Choices::Monsters), "With one, the hall is won by its defeat."),
        field(
            "ring",
            one_of(&[true, false]),
            "Whoever leaves one end of a boss's ring comes in at the other.",
        )
        .usually(false),
        field("width", WHOLE, "Its columns of floor.").usually(12),
        field("walls", WHOLE, "The walls across it, each with two ways through.").usually(0),
        turns(),
        field(
            "toll",
            ValueShape::Range,
            "The least health that doing nothing should cost, or the least and the most.",
        )
        .usually(8),
        finds(),
        props(),
        nested("floor"),
        nested("goals"),
    ]
});

/// A hall that is drawn as a level.
pub static DRAWN_HALL: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let goal = r#"(words: "Do a good turn", gold: 5)"#;
    let mut fields = vec![
        title(),
        story(),
        look(),
        turns(),
        field(
            "defeat",
            ValueShape::OneOf(Choices::Monsters),
            "With this, the hall is won by the first one's defeat.",
        ),
        field("wraps", one_of(&[true, false]), "Whoever leaves one end comes in at the other.")
            .usually(false),
        field("relics", list_of(Choices::Relics), "These hold in this hall too."),
        field(
            "goal",
            record(&SIDE_GOAL, &[("A goal", goal)]),
            "It pays gold once a piece has counted enough.",
        ),
    ];
    fields.extend(["version", "map", "cast", "entrances", "hazards"].map(nested));
    fields
});

pub static SIDE_GOAL: LazyLock<Vec<Field>> = LazyLock::new(side_goal);

pub static GOAL: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let mut fields = vec![field("name", ValueShape::Text, "One word, by which a hall may ask for it.")];
    fields.extend(side_goal());
    let rule = field(
        "rule",
        ValueShape::OneOf(Choices::Relics),
        "A relic that holds in the hall, and does the counting.",
    );
    fields.extend([rule, finds(), props(), with()]);
    fields
});

/// A shop, a camp or an event.
pub static ENCOUNTER: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let any_piece = Choices::Several(vec![Choices::Kinds, Choices::Hazards, Choices::Relics]);
    vec![
        title(),
        story(),
        field("picture", ValueShape::OneOf(any_piece), "This piece is shown beside the story."),
        field(
            "offers",
            records(&OFFER, &[("An offer", "(price: 10, gives: [Card])")]),
            "What the player may take.",
        ),
    ]
});

pub static OFFER: LazyLock<Vec<Field>> = LazyLock::new(|| {
    vec![
        words(),
        field("price", WHOLE, "In gold.").usually(0),
        field("gives", rewards(), "Whoever takes it gets all of these, the good and the bad."),
    ]
});

pub static RANK: LazyLock<Vec<Field>> = LazyLock::new(|| {
    vec![
        field("words", ValueShape::Paragraph, "What the player is told."),
        field("rules", list_of(Choices::Relics), "These relics hold in every hall."),
        field("cards", list_of(Choices::Hazards), "These are added to the first deck."),
        with(),
        field("monsters", WHOLE, "Each hall has this many more.").usually(0),
        field("strength", WHOLE, "Each monster has this much more.").usually(0),
        field("health", WHOLE, "Each monster has this much more.").usually(0),
        field("frailty", WHOLE, "Each hero has this much less health.").usually(0),
        field("prices", super::in_steps_of(10.0), "Each price is this many percent higher.").usually(0),
    ]
});

pub static BUILD: LazyLock<Vec<Field>> = LazyLock::new(|| {
    vec![
        field("name", ValueShape::Text, "One word."),
        field("cards", list_of(Choices::Hazards), "A bot that drafts toward it wants these."),
        field("relics", list_of(Choices::Relics), "A bot that drafts toward it wants these."),
    ]
});

fn side_goal() -> Vec<Field> {
    vec![
        words(),
        field("needs", WHOLE, "How often the Count effect must happen. With 0, it must not.").usually(1),
        field("gold", WHOLE, "What it pays."),
    ]
}

fn list(entry: ValueShape) -> ValueShape {
    ValueShape::ListOf(Box::new(entry))
}

fn record(fields: &'static [Field], templates: &[(&str, &str)]) -> ValueShape {
    ValueShape::Record {
        fields,
        templates: templates.iter().map(|&(label, ron)| (label.into(), ron.into())).collect(),
    }
}

fn records(fields: &'static [Field], templates: &[(&str, &str)]) -> ValueShape {
    list(record(fields, templates))
}

fn rewards() -> ValueShape {
    let plain = ["Card", "Relic", "Upgrade", "Removal", "Copy"];
    let with_numbers = ["Rest(4)", "Wound(2)", "Training(1)", "Vigour(3)", "Revival(6)", "Gold(15)"];
    list_of(Choices::Fixed(plain.into_iter().chain(with_numbers).map(String::from).collect()))
}

fn words() -> Field {
    field("words", ValueShape::Text, "What the player is told.")
}

fn look() -> Field {
    field("look", one_of(Scenery::VARIANTS), "How the ground and the walls are drawn.")
}

fn turns() -> Field {
    field("turns", WHOLE, "The torches go out after this many. It is usually twice the width.")
}

fn finds() -> Field {
    field("finds", list_of(Choices::Hazards), "These lie off the heroes' way.")
}

fn props() -> Field {
    field("props", list_of(Choices::Hazards), "These lie anywhere.")
}

fn with() -> Field {
    field("with", list_of(Choices::Monsters), "These stand at the east end from the start.")
}
