//! The definition of a kind, and the numbers that an entry of `cast` or `spawners` may override.

use std::ops::RangeInclusive;

use strum::VariantArray;

use super::{appearance, conduct, entries::DefinitionEntry};
use crate::{
    board::behaviours::march,
    level::limits,
    level_file::{
        node::{Node, Reading, RonRecord},
        problem::Problems,
        schema,
    },
    pieces::{Behaviour, Catalogue, Conduct, Kind, KindDefinition, Naming, PixelArt, Side, Slot, Stats},
};

const MOST: i32 = limits::NUMBER as i32;

/// Returns what a kind is when it says nothing and is like no other. It looks like the first monster.
pub(super) fn plain(id: Kind, entry: &DefinitionEntry, earlier: &Catalogue) -> KindDefinition {
    let first_monster = earlier.kinds.iter().find(|kind| kind.side == Side::Monsters);
    KindDefinition {
        id,
        name: entry.name.clone(),
        is_reserved: false,
        side: Side::Monsters,
        stats: Stats { health: 5, strength: 5..=5, armour: 0, gait: &march::BEHAVIOUR },
        is_fireproof: false,
        ward: 0,
        conduct: Conduct::default(),
        naming: Naming::Common,
        appearance: first_monster.map_or_else(appearance::blank, |kind| kind.appearance.clone()),
        back: PixelArt::default(),
        front: PixelArt::default(),
    }
}

/// Reads a kind, which takes whatever it does not say from its model.
pub(super) fn read<'a>(
    id: Kind,
    DefinitionEntry { name, record }: &DefinitionEntry<'a>,
    model: &KindDefinition,
    pieces: &Catalogue,
    problems: &mut Problems<'a>,
) -> KindDefinition {
    let side =
        record.optional("side", problems, |node| node.name("side", Side::VARIANTS)).unwrap_or(model.side);
    let stats = Overrides::read(record, problems).applied_to(&model.stats);
    if let Some(node) = record.get("gait").or(record.get("side")) {
        problems.note(check_gait(&stats, side, node));
    }
    let swaps = appearance::swaps(record, problems);
    // The model's other views would not match a new sprite.
    let mut view = |field, of_the_model: &PixelArt| {
        let inherited = record.get("sprite").map_or_else(|| of_the_model.clone(), |_| PixelArt::default());
        appearance::picture(record, field, inherited, &swaps, problems)
    };
    let (back, front) = (view("back", &model.back), view("front", &model.front));
    let symbol = name.in_commands().chars().next().unwrap_or('?');
    KindDefinition {
        id,
        name: name.clone(),
        is_reserved: record.optional("reserved", problems, Node::flag).unwrap_or(false),
        side,
        stats,
        is_fireproof: record.optional("fireproof", problems, Node::flag).unwrap_or(model.is_fireproof),
        ward: record.optional("ward", problems, |node| node.number(0..=MOST)).unwrap_or(model.ward),
        conduct: conduct::read(record, Slot::Kind, &model.conduct, pieces, problems),
        naming: record
            .optional("naming", problems, |node| node.name("way of naming", Naming::VARIANTS))
            .unwrap_or(model.naming),
        appearance: appearance::read(record, &model.appearance, symbol, &swaps, problems),
        back,
        front,
    }
}

fn check_gait<'a>(stats: &Stats, side: Side, node: Node<'a>) -> Reading<'a, ()> {
    if stats.explores() && side == Side::Monsters {
        return Err(node.problem("only a hero can have the Explore gait"));
    }
    Ok(())
}

/// The fields `health`, `strength`, `armour` and `gait`, as far as a record gives them.
pub struct Overrides<'a> {
    health: Option<i32>,
    strength: Option<RangeInclusive<i32>>,
    armour: Option<i32>,
    gait: Option<(&'static Behaviour, Node<'a>)>,
}

impl<'a> Overrides<'a> {
    pub fn read(record: &RonRecord<'a>, problems: &mut Problems<'a>) -> Self {
        Self {
            health: record.optional("health", problems, |node| node.number(1..=MOST)),
            strength: record.optional("strength", problems, strength),
            armour: record.optional("armour", problems, |node| node.number(0..=MOST)),
            gait: record.optional("gait", problems, |node| Ok((node.name("gait", &schema::gaits())?, node))),
        }
    }

    /// Returns the stats of an actor of that kind, unless the gait is not for its side.
    pub fn stats_for(&self, kind: &KindDefinition) -> Reading<'a, Stats> {
        let stats = self.applied_to(&kind.stats);
        self.gait.map_or(Ok(()), |(_, node)| check_gait(&stats, kind.side, node))?;
        Ok(stats)
    }

    fn applied_to(&self, usual: &Stats) -> Stats {
        Stats {
            health: self.health.unwrap_or(usual.health),
            strength: self.strength.clone().unwrap_or(usual.strength.clone()),
            armour: self.armour.unwrap_or(usual.armour),
            gait: self.gait.map_or(usual.gait, |(gait, _)| gait),
        }
    }
}

/// Reads one number, or the least and the most in round brackets.
fn strength(node: Node) -> Reading<RangeInclusive<i32>> {
    match node.arguments()[..] {
        [least, most] => {
            let least = least.number(0..=MOST)?;
            Ok(least..=most.number(least..=MOST)?)
        }
        _ => node.number(0..=MOST).map(|strength| strength..=strength),
    }
}
