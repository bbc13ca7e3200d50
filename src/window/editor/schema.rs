//! The fields that the inspector offers for each part of a level.

use Form::*;

pub struct Field {
    pub name: &'static str,
    pub form: Form,
    /// What is shown when it is left out.
    pub usual: &'static str,
    pub help: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Text,
    /// With its step.
    Number(f64),
    Cell,
    OneOf(&'static [&'static str]),
    /// A list, offered as how many it has of each of these.
    Counts(&'static [&'static str]),
}

const fn field(name: &'static str, form: Form, usual: &'static str, help: &'static str) -> Field {
    Field { name, form, usual, help }
}

const WHOLE: Form = Number(1.0);
const YES_OR_NO: Form = OneOf(&["true", "false"]);
const HAZARDS: &[&str] = &["Fireball", "ArrowWall", "RollingFireball"];
const NAME: Field = field("name", Text, "", "The title.");
const STORY: Field = field("story", Text, "", "A line shown before the level is played.");
const AT: Field = field("at", Cell, "", "Its cell: a column and a row, from 0.");
const TO: Field = field("to", Cell, "", "With this, it appears anywhere in the rectangle from `at`.");

pub const BOARD: &[Field] = &[
    NAME,
    field("hand", Counts(HAZARDS), "", "How many of these the player may place."),
    field("placing", OneOf(&["Anytime", "Before"]), "Anytime", "Before allows hazards only before turn 1."),
    field("save", WHOLE, "1", "How many heroes must reach the goal."),
    field("turns", Number(10.0), "10000", "The game is lost after this many."),
    field("seed", WHOLE, "fresh", "Fixes the dice, which makes the level a puzzle."),
    field("par", WHOLE, "none", "The fewest hazards that win a puzzle."),
    STORY,
    field("chapter", Text, "", "The story's heading."),
    field("hint", Text, "", "A puzzle's first hint."),
];

pub const DUEL: &[Field] = &[
    field("refill", WHOLE, "12", "The keeper is dealt a card after every this many turns."),
    field(
        "refills",
        Counts(&["Fireball", "ArrowWall"]),
        "",
        "How many of these are in each round of cards dealt.",
    ),
    field("holds", WHOLE, "2", "The most cards in the keeper's hand."),
    field("most", WHOLE, "2", "The most hazards marked or burning at once."),
    field("warning", WHOLE, "3", "A mark first burns after this many of the hero's actions."),
    field("burns", WHOLE, "6", "For this many turns."),
    field("pace", Number(0.1), "0.5", "The fewest seconds in a turn."),
    field("clock", Number(0.5), "2", "The most."),
];

pub const RAID: &[Field] = &[
    NAME,
    STORY,
    field("most", Number(10.0), "200", "No saucer enters while this many are about."),
    field("reload", WHOLE, "30", "Ticks between a ship's shots. There are 30 to a second."),
    field("nukes", WHOLE, "1", "For each ship."),
    field("mortal", YES_OR_NO, "true", "With false, ships cannot die."),
];

pub fn of_entries(list: &str) -> &'static [Field] {
    const CAST: &[Field] = &[
        field(
            "kind",
            OneOf(&["Timmy", "Harold", "Explorer", "Dorc", "Borc", "Porc", "Dragon"]),
            "",
            "Who it is.",
        ),
        AT,
        TO,
        field("health", WHOLE, "", "Leave it empty for its kind's own."),
        field("strength", WHOLE, "", "A blow deals this, less the other's armour."),
        field("armour", WHOLE, "", "Taken off each blow, but not off fire or arrows."),
        field(
            "gait",
            OneOf(&["March", "Wary", "Sweep", "Explore"]),
            "",
            "Wary rolls no dice, and steps around fire.",
        ),
    ];
    const SPAWNERS: &[Field] = &[
        field("chance", Number(0.05), "", "How likely one is to appear each turn, from 0 to 1."),
        AT,
        TO,
        field(
            "kinds",
            Counts(&["Dorc", "Borc", "Porc", "Dragon", "Timmy", "Harold"]),
            "",
            "This kind's share of those that appear.",
        ),
    ];
    const STANDING: &[Field] =
        &[field("kind", OneOf(HAZARDS), "", "An ArrowWall takes its cell's whole column."), AT];
    const WAVES: &[Field] = &[
        field("count", WHOLE, "16", "How many saucers come."),
        field("after", Number(30.0), "0", "The tick on which they come."),
        field("every", Number(30.0), "0", "They come again after this many ticks, unless it is 0."),
        field("at", Cell, "83, 0", "Where they enter, beyond column 81."),
        field("to", Cell, "", "With this, they enter anywhere in the rectangle from `at`."),
        field("pace", WHOLE, "4", "Ticks to a column: 1 is the fastest."),
        field("sway", WHOLE, "0", "Rows up and down."),
        field("replaced", YES_OR_NO, "true", "Whether a killed one is replaced."),
        field(
            "escapes",
            OneOf(&["Multiply", "Return", "Leave"]),
            "Multiply",
            "What one does on getting past the ships.",
        ),
    ];
    match list {
        "cast" => CAST,
        "spawners" => SPAWNERS,
        "hazards" => STANDING,
        "waves" => WAVES,
        _ => &[],
    }
}
