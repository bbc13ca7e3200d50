//! The fields that each part of a level may have. The parser accepts these, and the editor offers them.
//!
//! The choices and the usual values are taken from the types that the parser fills in.

mod board;
mod descent;
mod pieces;
mod raid;
pub mod vocabulary;

use std::fmt::Debug;

pub use board::{BOARD, DUEL, ENTRANCE, PACK, ROLE, SPAWNER, STANDING_HAZARD};
pub use descent::{
    ACT, BUILD, DESCENT, DRAWN_HALL, ENCOUNTER, FEAT, GOAL, HALL_RECIPE, HERO, OFFER, RANK, SIDE_GOAL,
};
pub use pieces::{DEFINE, PIECE_LISTS, TONE, gaits, piece_fields};
pub use raid::{RAID, WAVE};

use crate::pieces::{Catalogue, KindDefinition, PassiveDefinition, Side, Slot};

#[derive(Debug, PartialEq)]
pub struct Field {
    pub name: &'static str,
    pub shape: ValueShape,
    /// What it amounts to when it is left out, in a word or a number.
    pub usual: String,
    pub help: &'static str,
}

/// What kind of value a field takes.
#[derive(Clone, Debug, PartialEq)]
pub enum ValueShape {
    Text,
    /// This is text of a sentence or more.
    Paragraph,
    /// This is the name that a definition gives its piece.
    PieceName,
    /// This is a sprite or a shape, as rows of letters.
    Drawing,
    /// These are the behaviours of a piece of this sort.
    Behaviours(Slot),
    /// The editor's arrows change it by `step`.
    Number {
        step: f64,
    },
    /// This is a whole number that may be below 0.
    Signed,
    /// This is a number, or the least and the most.
    Range,
    Cell,
    OneOf(Choices),
    /// This is two of these names, in round brackets.
    PairOf(Choices),
    /// A list of these names, in which only the number of each matters.
    CountOf(Choices),
    /// A list whose entries all have this shape.
    ListOf(Box<ValueShape>),
    Record {
        fields: &'static [Field],
        /// What a new one may start as: each is a label, and its RON.
        templates: Vec<(String, String)>,
    },
    /// It is edited on the map, or through its own entries.
    Nested,
}

/// The names that a field takes. Those of pieces depend on the level.
#[derive(Clone, Debug, PartialEq)]
pub enum Choices {
    Fixed(Vec<String>),
    Kinds,
    Heroes,
    Monsters,
    /// Every kind but the explorers, with the monsters first.
    Spawnable,
    Hazards,
    Relics,
    Statuses,
    /// These one after another.
    Several(Vec<Choices>),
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
            Self::Heroes => kinds(|kind| kind.side == Side::Heroes && !kind.stats.explores()),
            Self::Monsters => kinds(|kind| kind.side == Side::Monsters),
            Self::Spawnable => [Self::Monsters.names(pieces), Self::Heroes.names(pieces)].concat(),
            Self::Hazards => pieces.named_hazards().map(|hazard| hazard.name.written().to_owned()).collect(),
            Self::Relics => names_of(&pieces.relics),
            Self::Statuses => names_of(&pieces.statuses),
            Self::Several(all) => all.iter().flat_map(|choices| choices.names(pieces)).collect(),
        }
    }
}

/// A name that a later piece has taken is listed only once.
fn names_of(passives: &[PassiveDefinition]) -> Vec<String> {
    let is_hidden =
        |place: usize| passives[place + 1..].iter().any(|later| later.name == passives[place].name);
    (0..passives.len())
        .filter(|&place| !is_hidden(place))
        .map(|place| passives[place].name.written().into())
        .collect()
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

fn list_of(choices: Choices) -> ValueShape {
    ValueShape::ListOf(Box::new(ValueShape::OneOf(choices)))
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
