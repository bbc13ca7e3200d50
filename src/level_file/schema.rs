//! The fields that each part of a level may have. The parser accepts these, and the editor offers them.
//!
//! The choices and the usual values are taken from the types that the parser fills in.

use std::{fmt::Debug, sync::LazyLock};

use strum::VariantArray;

use super::built_in_pieces;
use crate::{
    board::behaviours,
    level::{
        DuelRules, Level, Placing, Raid, Scenery,
        raid::{Escape, Wave},
    },
    pieces::{Behaviour, Catalogue, KindDefinition, Map, Side, Slot},
};

pub struct Field {
    pub name: &'static str,
    pub shape: ValueShape,
    /// What it amounts to when it is left out, in a word or a number.
    pub usual: String,
    pub help: &'static str,
}

/// What kind of value a field takes.
#[derive(Debug, PartialEq)]
pub enum ValueShape {
    Text,
    /// The editor's arrows change it by `step`.
    Number {
        step: f64,
    },
    Cell,
    OneOf(Choices),
    /// A list of these names, which may repeat.
    ListOf(Choices),
    /// It is edited on the map, or through its own entries.
    Nested,
}

/// The names that a field takes. Those of pieces depend on the level.
#[derive(Debug, PartialEq)]
pub enum Choices {
    Fixed(Vec<String>),
    Kinds,
    Monsters,
    /// Every kind but the explorers, with the monsters first.
    Spawnable,
    Hazards,
}

impl Choices {
    pub fn names(&self, pieces: &Catalogue) -> Vec<String> {
        let kinds = |is_offered: fn(&KindDefinition) -> bool| -> Vec<_> {
            pieces.named_kinds().filter(|kind| is_offered(kind)).map(|kind| kind.name.to_string()).collect()
        };
        match self {
            Self::Fixed(names) => names.clone(),
            Self::Kinds => kinds(|_| true),
            Self::Monsters => kinds(|kind| kind.side == Side::Monsters),
            Self::Spawnable => [
                Self::Monsters.names(pieces),
                kinds(|kind| kind.side == Side::Heroes && !kind.stats.explores()),
            ]
            .concat(),
            Self::Hazards => pieces.named_hazards().map(|hazard| hazard.name.to_string()).collect(),
        }
    }
}

pub fn gaits() -> Vec<&'static Behaviour> {
    behaviours::ALL.iter().copied().filter(|behaviour| matches!(behaviour.slot, Slot::Gait(_))).collect()
}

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
        field("hint", ValueShape::Text, "A puzzle's first hint."),
        field(
            "defeat",
            ValueShape::OneOf(Choices::Monsters),
            "With this, the level is won when they are all dead.",
        ),
        field("hand", ValueShape::ListOf(Choices::Hazards), "How many of these the player may place."),
        nested("duel"),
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
pub static ENTRANCE: LazyLock<Vec<Field>> =
    LazyLock::new(|| ["kind", "at", "turn"].into_iter().map(nested).chain(overrides()).collect());

pub static SPAWNER: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let mut fields = vec![
        field("chance", in_steps_of(0.05), "How likely one is to appear each turn, from 0 to 1."),
        first_corner(),
        second_corner(),
    ];
    fields.extend(overrides());
    fields.push(field(
        "kinds",
        ValueShape::ListOf(Choices::Spawnable),
        "This kind's share of those that appear.",
    ));
    fields
});

/// An entry of `hazards`.
pub static STANDING_HAZARD: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let help = "Some hazards take their cell's whole column or row.";
    vec![field("kind", ValueShape::OneOf(Choices::Hazards), help), first_corner()]
});

pub static DEFINE: LazyLock<Vec<Field>> = LazyLock::new(|| ["kinds", "hazards"].map(nested).into());

/// These are the fields that the definition of any piece may have.
const ANY_PIECE: [&str; 9] =
    ["name", "like", "reserved", "behaviours", "sprite", "recolour", "colour", "symbol", "sound"];

/// An entry of `kinds` in `define`.
pub static KIND: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let own = ["side", "fireproof", "naming", "back", "front"];
    ANY_PIECE.into_iter().chain(own).map(nested).chain(overrides()).collect()
});

/// An entry of `hazards` in `define`.
pub static HAZARD: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let rules = ["shape", "pull", "spans", "delay", "lasts", "fire", "solid", "sudden"];
    let looks = ["cover", "cover_symbol", "card", "verb", "hits", "kills", "comes"];
    ANY_PIECE.into_iter().chain(rules).chain(looks).map(nested).collect()
});

/// An entry of a piece's `sound`.
pub static TONE: LazyLock<Vec<Field>> =
    LazyLock::new(|| ["voice", "after", "lasts", "from", "to", "loudness"].map(nested).into());

pub static DUEL: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let usual = DuelRules::default();
    vec![
        field("refill", WHOLE, "The keeper is dealt a card after every this many turns.")
            .usually(usual.refill),
        field(
            "refills",
            ValueShape::ListOf(Choices::Hazards),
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

pub static RAID: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let usual = Raid::default();
    vec![
        nested("version"),
        title(),
        story(),
        nested("ships"),
        nested("stars"),
        nested("waves"),
        field("most", in_steps_of(10.0), "No saucer enters while this many are about.").usually(usual.most),
        field("reload", WHOLE, "Ticks between a ship's shots. There are 30 to a second.")
            .usually(usual.reload),
        field("nukes", WHOLE, "For each ship.").usually(usual.nukes),
        field("mortal", one_of(&[true, false]), "With false, ships cannot die.").usually(usual.mortal),
    ]
});

pub static WAVE: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let usual = Wave::default();
    let entry = usual.entry.min;
    vec![
        field("count", WHOLE, "How many saucers come.").usually(usual.count),
        field("after", in_steps_of(30.0), "The tick on which they come.").usually(usual.after),
        field("every", in_steps_of(30.0), "They come again after this many ticks, unless it is 0.")
            .usually(usual.every),
        field("at", ValueShape::Cell, "Where they enter, beyond column 81.")
            .usually(format_args!("{}, {}", entry.x, entry.y)),
        field("to", ValueShape::Cell, "With this, they enter anywhere in the rectangle from `at`."),
        field("pace", WHOLE, "Ticks to a column: 1 is the fastest.").usually(usual.pace),
        field("sway", WHOLE, "Rows up and down.").usually(usual.sway),
        field("replaced", one_of(&[true, false]), "Whether a killed one is replaced.")
            .usually(usual.replaced),
        field("escapes", one_of(Escape::VARIANTS), "What one does on getting past the ships.")
            .usually(usual.escapes),
    ]
});

/// The fields of an entry of the level's list of that name.
pub fn entry_fields(list: &str) -> &'static [Field] {
    match list {
        "cast" => &ROLE,
        "spawners" => &SPAWNER,
        "hazards" => &STANDING_HAZARD,
        "waves" => &WAVE,
        _ => &[],
    }
}

impl Field {
    /// What this field of a [`ROLE`] amounts to when it is left out, for an actor of that kind.
    pub fn usual_for(&self, kind: &KindDefinition) -> String {
        let stats = &kind.stats;
        match self.name {
            "health" => stats.health.to_string(),
            "strength" => stats.strength.start().to_string(),
            "armour" => stats.armour.to_string(),
            "gait" => format!("{:?}", stats.gait),
            _ => self.usual.clone(),
        }
    }

    fn usually(self, value: impl Debug) -> Self {
        Self { usual: format!("{value:?}"), ..self }
    }
}

impl AsRef<str> for Field {
    fn as_ref(&self) -> &str {
        self.name
    }
}

const WHOLE: ValueShape = in_steps_of(1.0);

const fn in_steps_of(step: f64) -> ValueShape {
    ValueShape::Number { step }
}

fn one_of(choices: &[impl Debug]) -> ValueShape {
    ValueShape::OneOf(Choices::Fixed(choices.iter().map(|choice| format!("{choice:?}")).collect()))
}

/// The numbers that a kind has, which an entry of `cast` or `spawners` may override.
fn overrides() -> [Field; 4] {
    [
        field("health", WHOLE, "Leave it empty for its kind's own."),
        field("strength", WHOLE, "A blow deals this, less the other's armour."),
        field("armour", WHOLE, "Taken off each blow, but not off fire or arrows."),
        field("gait", one_of(&gaits()), "Only March rolls dice. Wary steps around fire."),
    ]
}

fn field(name: &'static str, shape: ValueShape, help: &'static str) -> Field {
    Field { name, shape, usual: String::new(), help }
}

fn nested(name: &'static str) -> Field {
    field(name, ValueShape::Nested, "")
}

fn title() -> Field {
    field("name", ValueShape::Text, "The title.")
}

fn story() -> Field {
    field("story", ValueShape::Text, "A line shown before the level is played.")
}

fn first_corner() -> Field {
    field("at", ValueShape::Cell, "Its cell: a column and a row, from 0.")
}

fn second_corner() -> Field {
    field("to", ValueShape::Cell, "With this, it appears anywhere in the rectangle from `at`.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level_file::Source;

    #[test]
    fn writing_out_a_usual_value_changes_nothing_and_writing_another_does() {
        let parts: [(&str, &[Field]); 5] = [
            (r#"Board(map: [">>g"], FIELD)"#, &BOARD),
            (r#"Board(map: ["> g"], cast: [(kind: Dragon, at: (1, 0), FIELD)])"#, &ROLE),
            (r#"Board(map: [">g"], duel: (FIELD))"#, &DUEL),
            ("Saucer(FIELD)", &RAID),
            ("Saucer(waves: [(FIELD)])", &WAVE),
        ];
        let mut checked = 0;
        for (template, fields) in parts {
            let read =
                |field: &str| Source::new("a.ron", template.replace("FIELD", field)).parse_any().unwrap();
            for field in fields {
                let usual = if template.contains("Dragon") {
                    field.usual_for(built_in_pieces().kind("Dragon").unwrap())
                } else {
                    field.usual.clone()
                };
                let other = match &field.shape {
                    ValueShape::Number { step } if let Ok(number) = usual.parse::<f64>() => {
                        (number + step).to_string()
                    }
                    ValueShape::OneOf(choices) if !usual.is_empty() => {
                        choices.names(built_in_pieces()).into_iter().find(|name| *name != usual).unwrap()
                    }
                    _ => continue,
                };
                assert_eq!(read(&format!("{}: {usual}", field.name)), read(""), "{}", field.name);
                assert_ne!(read(&format!("{}: {other}", field.name)), read(""), "{}", field.name);
                checked += 1;
            }
        }
        assert_eq!(checked, 25);
    }
}
