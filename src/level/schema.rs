//! The fields that each part of a level may have. The parser accepts these, and the editor offers them.
//!
//! The choices and the usual values are taken from the types that the parser fills in.

use std::{fmt::Debug, sync::LazyLock};

use strum::VariantArray;

use super::{
    DuelRules, Level, Placing, Raid,
    duel::LASTING,
    raid::{Escape, Wave},
};
use crate::pieces::{Gait, Hazard, Kind, Map, Side};

pub struct Field {
    pub name: &'static str,
    pub shape: Shape,
    /// What it amounts to when it is left out, in a word or a number.
    pub usual: String,
    pub help: &'static str,
}

/// What kind of value a field takes.
#[derive(Debug, PartialEq)]
pub enum Shape {
    Text,
    /// The editor's arrows change it by `step`.
    Number {
        step: f64,
    },
    Cell,
    OneOf(Vec<String>),
    /// A list of these names, which may repeat.
    ListOf(Vec<String>),
    /// It is edited on the map, or through its own entries.
    Nested,
}

pub static BOARD: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let usual = Level::bare(String::new(), Map::default(), Vec::new());
    vec![
        nested("version"),
        title(),
        nested("map"),
        nested("cast"),
        nested("spawners"),
        nested("hazards"),
        field("hand", list_of(Hazard::VARIANTS), "How many of these the player may place."),
        field("placing", one_of(Placing::VARIANTS), "Before allows hazards only before turn 1.")
            .usually(usual.placing),
        field("save", WHOLE, "How many heroes must reach the goal.").usually(usual.save),
        field("turns", in_steps_of(10.0), "The game is lost after this many.").usually(usual.turns),
        field("seed", WHOLE, "Fixes the dice, which makes the level a puzzle.")
            .usually(format_args!("fresh")),
        field("par", WHOLE, "The fewest hazards that win a puzzle.").usually(format_args!("none")),
        story(),
        field("chapter", Shape::Text, "The story's heading."),
        field("hint", Shape::Text, "A puzzle's first hint."),
        nested("duel"),
    ]
});

/// An entry of `cast`. Its usual numbers depend on its kind; see [`Field::usual_for`].
pub static ROLE: LazyLock<Vec<Field>> = LazyLock::new(|| {
    vec![
        field("kind", one_of(Kind::VARIANTS), "Who it is."),
        first_corner(),
        second_corner(),
        field("health", WHOLE, "Leave it empty for its kind's own."),
        field("strength", WHOLE, "A blow deals this, less the other's armour."),
        field("armour", WHOLE, "Taken off each blow, but not off fire or arrows."),
        field("gait", one_of(Gait::VARIANTS), "Wary rolls no dice, and steps around fire."),
    ]
});

pub static SPAWNER: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let mut kinds: Vec<_> = Kind::VARIANTS.iter().filter(|&&kind| kind != Kind::Explorer).collect();
    kinds.sort_by_key(|kind| kind.side() == Side::Heroes);
    vec![
        field("chance", in_steps_of(0.05), "How likely one is to appear each turn, from 0 to 1."),
        first_corner(),
        second_corner(),
        field("kinds", list_of(&kinds), "This kind's share of those that appear."),
    ]
});

/// An entry of `hazards`.
pub static STANDING_HAZARD: LazyLock<Vec<Field>> = LazyLock::new(|| {
    vec![
        field("kind", one_of(Hazard::VARIANTS), "An ArrowWall takes its cell's whole column."),
        first_corner(),
    ]
});

pub static DUEL: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let usual = DuelRules::default();
    vec![
        field("refill", WHOLE, "The keeper is dealt a card after every this many turns.")
            .usually(usual.refill),
        field("refills", list_of(&LASTING), "How many of these are in each round of cards dealt."),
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
        field("at", Shape::Cell, "Where they enter, beyond column 81.")
            .usually(format_args!("{}, {}", entry.x, entry.y)),
        field("to", Shape::Cell, "With this, they enter anywhere in the rectangle from `at`."),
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
    pub fn usual_for(&self, kind: Kind) -> String {
        let stats = kind.stats();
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

const WHOLE: Shape = in_steps_of(1.0);

const fn in_steps_of(step: f64) -> Shape {
    Shape::Number { step }
}

fn one_of(choices: &[impl Debug]) -> Shape {
    Shape::OneOf(choices.iter().map(|choice| format!("{choice:?}")).collect())
}

fn list_of(choices: &[impl Debug]) -> Shape {
    Shape::ListOf(choices.iter().map(|choice| format!("{choice:?}")).collect())
}

fn field(name: &'static str, shape: Shape, help: &'static str) -> Field {
    Field { name, shape, usual: String::new(), help }
}

fn nested(name: &'static str) -> Field {
    field(name, Shape::Nested, "")
}

fn title() -> Field {
    field("name", Shape::Text, "The title.")
}

fn story() -> Field {
    field("story", Shape::Text, "A line shown before the level is played.")
}

fn first_corner() -> Field {
    field("at", Shape::Cell, "Its cell: a column and a row, from 0.")
}

fn second_corner() -> Field {
    field("to", Shape::Cell, "With this, it appears anywhere in the rectangle from `at`.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Source;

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
                    field.usual_for(Kind::Dragon)
                } else {
                    field.usual.clone()
                };
                let other = match &field.shape {
                    Shape::Number { step } if let Ok(number) = usual.parse::<f64>() => {
                        (number + step).to_string()
                    }
                    Shape::OneOf(names) if !usual.is_empty() => {
                        names.iter().find(|&name| *name != usual).unwrap().clone()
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
