//! The fields that each part of a level may have. The parser accepts these, and the editor offers them.
//!
//! The choices and the usual values are taken from the types that the parser fills in.

mod board;
mod pieces;
mod raid;

use std::fmt::Debug;

pub use board::{BOARD, DUEL, ENTRANCE, ROLE, SPAWNER, STANDING_HAZARD};
pub use pieces::{DEFINE, HAZARD, KIND, PASSIVE, TONE, gaits};
pub use raid::{RAID, WAVE};

use crate::pieces::{Catalogue, KindDefinition, Side};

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
    /// This is text of a sentence or more.
    Paragraph,
    /// This is the name that a definition gives its piece.
    PieceName,
    /// This is a sprite or a shape, as rows of letters.
    Drawing,
    Behaviours,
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
            pieces
                .named_kinds()
                .filter(|kind| is_offered(kind))
                .map(|kind| kind.name.written().to_owned())
                .collect()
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
            Self::Hazards => pieces.named_hazards().map(|hazard| hazard.name.written().to_owned()).collect(),
        }
    }
}

/// The fields of an entry of the level's list of that name.
pub fn entry_fields(list: &str) -> &'static [Field] {
    match list {
        "cast" => &ROLE,
        "entrances" => &ENTRANCE,
        "spawners" => &SPAWNER,
        "hazards" => &STANDING_HAZARD,
        "waves" => &WAVE,
        _ => &[],
    }
}

impl Field {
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
    field("story", ValueShape::Paragraph, "It is shown before the level is played.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level_file::{Source, built_in_pieces};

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
        assert_eq!(checked, 31);
    }
}
