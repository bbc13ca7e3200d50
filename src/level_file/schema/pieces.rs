//! The fields that define a piece.

use std::sync::LazyLock;

use strum::VariantArray;

use super::{Choices, Field, ValueShape, WHOLE, field, nested, one_of};
use crate::{
    board::behaviours,
    pieces::{Behaviour, HazardDefinition, KindDefinition, Naming, Side, Slot, Span},
};

const WHAT_IT_DOES: &str = "What it does, and when: its triggers and their effects.";

/// The lists of a `define`.
pub const PIECE_LISTS: [&str; 4] = ["kinds", "hazards", "relics", "statuses"];

pub static DEFINE: LazyLock<Vec<Field>> = LazyLock::new(|| PIECE_LISTS.map(nested).into());

/// An entry of `kinds` in `define`. Its usual values are its model's; see [`Field::usual_for`].
static KIND: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let mut fields = any_piece(Choices::Kinds);
    fields.push(field("side", one_of(Side::VARIANTS), "Heroes make for the goal, and monsters fight them."));
    fields.extend(overrides());
    fields.extend([
        field("fireproof", one_of(&[true, false]), "Whether fire spares it."),
        field("ward", WHOLE, "Taken off each strike of a hazard."),
        field("behaviours", ValueShape::Behaviours(Slot::Kind), WHAT_IT_DOES),
        field("naming", one_of(Naming::VARIANTS), "As in Timmy, the Dragon, or a borc."),
        about(),
    ]);
    fields.extend(["back", "front", "reserved", "symbol"].map(nested));
    fields
});

/// An entry of `hazards` in `define`. Its usual values are its model's; see [`Field::usual_for_hazard`].
static HAZARD: LazyLock<Vec<Field>> = LazyLock::new(|| {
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
        field("behaviours", ValueShape::Behaviours(Slot::Hazard), WHAT_IT_DOES),
        field("card", ValueShape::Text, "The words on its card."),
        about(),
    ]);
    fields.extend(
        ["cover", "cover_symbol", "verb", "hits", "kills", "comes", "reserved", "symbol"].map(nested),
    );
    fields
});

static RELIC: LazyLock<Vec<Field>> = LazyLock::new(|| passive(Choices::Relics, Slot::Relic));
static STATUS: LazyLock<Vec<Field>> = LazyLock::new(|| passive(Choices::Statuses, Slot::Status));

/// The fields of an entry of the list of that name in `define`.
pub fn piece_fields(list: &str) -> &'static [Field] {
    match list {
        "kinds" => &KIND,
        "hazards" => &HAZARD,
        "relics" => &RELIC,
        _ => &STATUS,
    }
}

fn passive(models: Choices, slot: Slot) -> Vec<Field> {
    let mut fields = any_piece(models);
    fields.extend([field("behaviours", ValueShape::Behaviours(slot), WHAT_IT_DOES), about()]);
    fields
}

fn about() -> Field {
    field(
        "about",
        ValueShape::Paragraph,
        "Your own words for its behaviours, in place of those that are made for it.",
    )
}

/// An entry of a piece's `sound`.
pub static TONE: LazyLock<Vec<Field>> =
    LazyLock::new(|| ["voice", "after", "lasts", "from", "to", "loudness"].map(nested).into());

impl Field {
    /// What this field of a [`ROLE`](super::ROLE) or a [`KIND`] amounts to when it is left out, for that kind.
    pub fn usual_for(&self, kind: &KindDefinition) -> String {
        let stats = &kind.stats;
        match self.name {
            "health" => stats.health.to_string(),
            "strength" => stats.strength.start().to_string(),
            "armour" => stats.armour.to_string(),
            "gait" => format!("{:?}", stats.gait),
            "side" => format!("{:?}", kind.side),
            "fireproof" => kind.is_fireproof.to_string(),
            "ward" => kind.ward.to_string(),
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
}

/// The fields that the definition of any piece may have.
fn any_piece(models: Choices) -> Vec<Field> {
    let mut fields = vec![
        field("name", ValueShape::PieceName, "One word. It changes wherever the level uses it."),
        field("like", ValueShape::OneOf(models), "It takes from this piece whatever it does not say."),
        field("sprite", ValueShape::Drawing, "Its picture."),
    ];
    fields.extend(["shown", "recolour", "colour", "sound"].map(nested));
    fields
}

/// The numbers that a kind has, which an entry of `cast` or `spawners` may override.
pub(super) fn overrides() -> [Field; 4] {
    [
        field("health", WHOLE, "Leave it empty for its kind's own."),
        field("strength", WHOLE, "A blow deals this, less the other's armour."),
        field("armour", WHOLE, "Taken off each blow, but not off fire or arrows."),
        field("gait", one_of(&gaits()), "Only March rolls dice. Wary steps around fire."),
    ]
}

pub fn gaits() -> Vec<&'static Behaviour> {
    behaviours::ALL.iter().copied().filter(|behaviour| matches!(behaviour.slot, Slot::Gait(_))).collect()
}
