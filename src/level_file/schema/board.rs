//! The fields of a board level, and of the entries in its lists.

use std::sync::LazyLock;

use strum::VariantArray;

use super::{
    Choices, Field, ValueShape, WHOLE, field, in_steps_of, list_of, nested, one_of, pieces::overrides, story,
    title,
};
use crate::{
    level::{DuelRules, Level, Placing, Scenery},
    level_file::built_in_pieces,
    pieces::Map,
};

pub static BOARD: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let usual = Level::bare(String::new(), built_in_pieces().clone(), Map::default(), Vec::new());
    vec![
        nested("version"),
        title(),
        nested("define"),
        nested("map"),
        nested("cast"),
        nested("spawners"),
        nested("entrances"),
        nested("hazards"),
        field("look", one_of(Scenery::VARIANTS), "How the ground and the walls are drawn."),
        field("placing", one_of(Placing::VARIANTS), "Before allows hazards only before turn 1.")
            .usually(usual.placing),
        field("save", WHOLE, "How many heroes must reach the goal.").usually(usual.save),
        field("turns", in_steps_of(10.0), "The game is lost after this many.").usually(usual.turns),
        field("seed", WHOLE, "Fixes the dice, which makes the level a puzzle.")
            .usually(format_args!("fresh")),
        field("par", WHOLE, "The fewest hazards that win a puzzle.").usually(format_args!("none")),
        story(),
        field("chapter", ValueShape::Text, "The story's heading."),
        field("hint", ValueShape::Paragraph, "A puzzle's first hint."),
        field(
            "defeat",
            ValueShape::OneOf(Choices::Monsters),
            "With this, the level is won when they are all dead.",
        ),
        field("hand", ValueShape::CountOf(Choices::Hazards), "How many of these the player may place."),
        field("relics", list_of(Choices::Relics), "These hold for the whole game."),
        nested("duel"),
    ]
});

/// A `pack.ron`.
pub static PACK: LazyLock<Vec<Field>> = LazyLock::new(|| {
    vec![
        nested("version"),
        title(),
        field("author", ValueShape::Text, "Whom it is by."),
        field("story", ValueShape::Paragraph, "A line for the menu."),
        field("closing", ValueShape::Paragraph, "It is shown once every level is won."),
        nested("levels"),
        nested("define"),
    ]
});

/// An entry of `cast`. Its usual numbers depend on its kind; see [`Field::usual_for`].
pub static ROLE: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let mut fields =
        vec![field("kind", ValueShape::OneOf(Choices::Kinds), "Who it is."), first_corner(), second_corner()];
    fields.extend(overrides());
    fields
});

/// An entry of `entrances`.
pub static ENTRANCE: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let kind = field("kind", ValueShape::OneOf(Choices::Monsters), "Who it is.");
    [kind, first_corner(), field("turn", WHOLE, "The turn on which it comes.")]
        .into_iter()
        .chain(overrides())
        .collect()
});

pub static SPAWNER: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let mut fields = vec![
        field("chance", in_steps_of(0.05), "How likely one is to appear each turn, from 0 to 1."),
        first_corner(),
        second_corner(),
    ];
    fields.extend(overrides());
    fields.push(field(
        "kinds",
        ValueShape::CountOf(Choices::Spawnable),
        "This kind's share of those that appear.",
    ));
    fields
});

/// An entry of `hazards`.
pub static STANDING_HAZARD: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let help = "Some hazards take their cell's whole column or row.";
    vec![field("kind", ValueShape::OneOf(Choices::Hazards), help), first_corner()]
});

pub static DUEL: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let usual = DuelRules::default();
    vec![
        field("refill", WHOLE, "The keeper is dealt a card after every this many turns.")
            .usually(usual.refill),
        field(
            "refills",
            ValueShape::CountOf(Choices::Hazards),
            "How many of these are in each round of cards dealt.",
        ),
        field("holds", WHOLE, "The most cards in the keeper's hand.").usually(usual.holds),
        field("most", WHOLE, "The most hazards marked or burning at once.").usually(usual.most),
        field("warning", WHOLE, "A mark first burns after this many of the hero's actions.")
            .usually(usual.warning),
        field("burns", WHOLE, "For this many turns.").usually(usual.burns),
        field("pace", in_steps_of(0.1), "The fewest seconds in a turn.")
            .usually(format_args!("{}", usual.pace)),
        field("clock", in_steps_of(0.5), "The most.").usually(format_args!("{}", usual.clock)),
    ]
});

fn first_corner() -> Field {
    field("at", ValueShape::Cell, "Its cell: a column and a row, from 0.")
}

fn second_corner() -> Field {
    field("to", ValueShape::Cell, "With this, it appears anywhere in the rectangle from `at`.")
}
