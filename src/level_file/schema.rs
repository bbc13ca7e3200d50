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
        raid::{Escape, Loot, Shield, Wave},
    },
    pieces::{Behaviour, Catalogue, HazardDefinition, KindDefinition, Map, Naming, Side, Slot, Span},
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
        field("hint", ValueShape::Paragraph, "A puzzle's first hint."),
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

/// An entry of `kinds` in `define`. Its usual values are its model's; see [`Field::usual_for`].
pub static KIND: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let mut fields = any_piece(Choices::Kinds);
    fields.push(field("side", one_of(Side::VARIANTS), "Heroes make for the goal, and monsters fight them."));
    fields.extend(overrides());
    fields.extend([
        field("fireproof", one_of(&[true, false]), "Whether fire spares it."),
        field("behaviours", ValueShape::Behaviours, "Casts(Ember, 2) casts that hazard every second turn."),
        field("naming", one_of(Naming::VARIANTS), "As in Timmy, the Dragon, or a borc."),
        nested("back"),
        nested("front"),
    ]);
    fields
});

/// An entry of `hazards` in `define`. Its usual values are its model's; see [`Field::usual_for_hazard`].
pub static HAZARD: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let mut fields = any_piece(Choices::Hazards);
    fields.extend([
        field("shape", ValueShape::Drawing, "The cells that it reaches, and its damage in each."),
        field("pull", ValueShape::Drawing, "The cells that it draws walkers to."),
        field("spans", one_of(Span::VARIANTS), "Column or Row repeats its shape along that whole line."),
        field("delay", WHOLE, "The turns for which it is first only a mark."),
        field("lasts", WHOLE, "The turns on which it strikes."),
        field("fire", one_of(&[true, false]), "Fire cannot land on wet floor, and spares the fireproof."),
        field("solid", one_of(&[true, false]), "No one can step into its reach."),
        field("sudden", one_of(&[true, false]), "It adds no heat, so no one steps aside."),
        field("behaviours", ValueShape::Behaviours, "Any of Rolls, Freezes, Kindles(Blast) and Heals(4)."),
        field("card", ValueShape::Text, "The words on its card."),
    ]);
    fields.extend(["cover", "cover_symbol", "verb", "hits", "kills", "comes"].map(nested));
    fields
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
        field("hearts", WHOLE, "The hits that end a ship, from 1 to 5.").usually(usual.hearts),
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
        field("health", WHOLE, "The hits that kill one.").usually(usual.health),
        field(
            "shield",
            one_of(Shield::VARIANTS),
            "Whose bullets get through. With Turns, it changes at each hit.",
        )
        .usually(usual.shield),
        field("shoots", in_steps_of(15.0), "Ticks between its shots, unless it is 0.").usually(usual.shoots),
        field("dives", one_of(&[true, false]), "Whether it swoops to the nearer ship's row.")
            .usually(usual.dives),
        field("holds", in_steps_of(20.0), "It stops at this column, from 20 to 76."),
        field("drops", one_of(Loot::VARIANTS), "The pick-up that each leaves."),
        field("boss", one_of(&[true, false]), "A boss is large, shoots at both ships, and outlives a nuke.")
            .usually(usual.is_boss),
    ]
});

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
    /// What this field of a [`ROLE`] or a [`KIND`] amounts to when it is left out, for that kind.
    pub fn usual_for(&self, kind: &KindDefinition) -> String {
        let stats = &kind.stats;
        match self.name {
            "health" => stats.health.to_string(),
            "strength" => stats.strength.start().to_string(),
            "armour" => stats.armour.to_string(),
            "gait" => format!("{:?}", stats.gait),
            "side" => format!("{:?}", kind.side),
            "fireproof" => kind.is_fireproof.to_string(),
            "naming" => format!("{:?}", kind.naming),
            _ => self.usual.clone(),
        }
    }

    /// What this field of a [`HAZARD`] amounts to when it is left out, for that hazard.
    pub fn usual_for_hazard(&self, hazard: &HazardDefinition) -> String {
        match self.name {
            "spans" => format!("{:?}", hazard.span),
            "delay" => hazard.delay.to_string(),
            "lasts" => hazard.lasts.map_or("for ever".into(), |turns| turns.to_string()),
            "fire" => hazard.is_fire.to_string(),
            "solid" => hazard.is_solid.to_string(),
            "sudden" => hazard.is_sudden.to_string(),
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

/// The fields that the definition of any piece may have.
fn any_piece(models: Choices) -> Vec<Field> {
    let mut fields = vec![
        field("name", ValueShape::PieceName, "One word. It changes wherever the level uses it."),
        field("like", ValueShape::OneOf(models), "It takes from this piece whatever it does not say."),
        field("sprite", ValueShape::Drawing, "Its picture."),
    ];
    fields.extend(["reserved", "recolour", "colour", "symbol", "sound"].map(nested));
    fields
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
    field("story", ValueShape::Paragraph, "It is shown before the level is played.")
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
        assert_eq!(checked, 31);
    }
}
