//! The fields of a Saucer level, and of its waves.

use std::sync::LazyLock;

use strum::VariantArray;

use super::{Field, ValueShape, WHOLE, field, in_steps_of, nested, one_of, story, title};
use crate::level::{
    Raid,
    raid::{Escape, Loot, Shield, Wave},
};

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
