//! The definition of a relic or of a status.

use super::{appearance, conduct, entries::DefinitionEntry};
use crate::{
    level_file::{
        node::Node,
        problem::{Problem, Problems, advice},
    },
    pieces::{Appearance, Catalogue, Conduct, PassiveDefinition, Slot},
};

/// The palette's letter for gold.
const USUAL_COLOUR: u8 = b'y';

pub(super) fn plain(entry: &DefinitionEntry) -> PassiveDefinition {
    let appearance = Appearance { colour: USUAL_COLOUR, ..appearance::blank() };
    PassiveDefinition { name: entry.name.clone(), appearance, conduct: Conduct::default() }
}

pub(super) fn read<'a>(
    entry: &DefinitionEntry<'a>,
    slot: Slot,
    model: &PassiveDefinition,
    pieces: &Catalogue,
    problems: &mut Problems<'a>,
) -> PassiveDefinition {
    let swaps = appearance::swaps(&entry.record, problems);
    PassiveDefinition {
        conduct: conduct::read(&entry.record, slot, &model.conduct, pieces, problems),
        appearance: appearance::read(
            &entry.record,
            &model.appearance,
            model.appearance.symbol,
            &swaps,
            problems,
        ),
        name: entry.name.clone(),
    }
}

/// Returns the problem with a name that is none of these. `list` is the field of `define` that would have it.
pub(super) fn unknown<'a>(
    node: Node<'a>,
    what: &str,
    list: &str,
    known: &[PassiveDefinition],
) -> Problem<'a> {
    let names: Vec<_> = known.iter().map(|passive| passive.name.written()).collect();
    let help = if names.is_empty() {
        format!("add it to `{list}` in `define`")
    } else {
        advice(node.word(), &names)
    };
    node.problem(format!("unknown {what}")).help(help)
}
