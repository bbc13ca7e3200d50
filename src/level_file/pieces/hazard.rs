//! The definition of a hazard.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::{appearance, conduct, entries::DefinitionEntry};
use crate::{
    grid::Cell,
    level::limits,
    level_file::{
        map::plain as plain_space,
        node::{Node, Reading, RonRecord},
        problem::Problems,
        typography,
    },
    pieces::{Catalogue, Conduct, Hazard, HazardDefinition, HazardWords, PixelArt, Slot, Span, Touch},
};

/// The digits of a shape, by their offsets from its middle.
type Digits = Vec<(Cell, i32)>;

/// Returns what a hazard is when it says nothing and is like no other: a fire that deals 1 on its own cell,
/// and looks like the first hazard.
pub(super) fn plain(id: Hazard, entry: &DefinitionEntry, earlier: &Catalogue) -> HazardDefinition {
    let first = earlier.hazards.first();
    let is_fire = entry.record.get("fire").is_none_or(|node| node.flag().unwrap_or(true));
    let (hits, kills) = if is_fire {
        ("fire burns".into(), "dies in the flames".into())
    } else {
        (format!("the {} hits", entry.name), format!("falls to the {}", entry.name))
    };
    HazardDefinition {
        id,
        name: entry.name.clone(),
        is_reserved: false,
        shape: vec![Touch { damage: i32::from(entry.record.get("pull").is_none()), ..Touch::default() }],
        span: Span::Cell,
        delay: 0,
        lasts: None,
        is_fire,
        is_solid: false,
        is_sudden: false,
        conduct: Conduct::default(),
        words: HazardWords { card: None, verb: "cast".into(), hits, kills, comes: None },
        appearance: first.map_or_else(appearance::blank, |hazard| hazard.appearance.clone()),
        cover: first.filter(|_| is_fire).map_or_else(PixelArt::default, |hazard| hazard.cover.clone()),
        cover_symbol: '+',
    }
}

/// Reads a hazard, which takes whatever it does not say from its model.
pub(super) fn read<'a>(
    id: Hazard,
    DefinitionEntry { name, record }: &DefinitionEntry<'a>,
    model: &HazardDefinition,
    pieces: &Catalogue,
    problems: &mut Problems<'a>,
) -> HazardDefinition {
    let span =
        record.optional("spans", problems, |node| node.name("span", Span::VARIANTS)).unwrap_or(model.span);
    let shape = shape(record, &model.shape, problems);
    problems.note(check_span(record, span, &shape));
    let [is_reserved, is_fire, is_solid, is_sudden] =
        ["reserved", "fire", "solid", "sudden"].map(|field| record.optional(field, problems, Node::flag));
    let swaps = appearance::swaps(record, problems);
    let symbol = name.written().chars().flat_map(char::to_uppercase).next().unwrap_or('?');
    HazardDefinition {
        id,
        name: name.clone(),
        is_reserved: is_reserved.unwrap_or(false),
        shape,
        span,
        delay: record
            .optional("delay", problems, |node| node.number(0..=limits::DELAY))
            .unwrap_or(model.delay),
        lasts: record.optional("lasts", problems, |node| node.number(1..=limits::NUMBER)).or(model.lasts),
        is_fire: is_fire.unwrap_or(model.is_fire),
        is_solid: is_solid.unwrap_or(model.is_solid),
        is_sudden: is_sudden.unwrap_or(model.is_sudden),
        conduct: conduct::read(record, Slot::Hazard, &model.conduct, pieces, problems),
        words: words(record, &model.words, problems),
        appearance: appearance::read(record, &model.appearance, symbol, &swaps, problems),
        cover: appearance::picture(record, "cover", model.cover.clone(), &swaps, problems),
        cover_symbol: record
            .optional("cover_symbol", problems, appearance::symbol)
            .unwrap_or(model.cover_symbol),
    }
}

fn words<'a>(record: &RonRecord<'a>, model: &HazardWords, problems: &mut Problems<'a>) -> HazardWords {
    let [card, verb, hits, kills, comes] = ["card", "verb", "hits", "kills", "comes"]
        .map(|field| record.optional(field, problems, |node| node.text_of_at_most(limits::PHRASE)));
    HazardWords {
        // The model's card gives the model's numbers, so it is not inherited.
        card,
        verb: verb.unwrap_or_else(|| model.verb.clone()),
        hits: hits.unwrap_or_else(|| model.hits.clone()),
        kills: kills.unwrap_or_else(|| model.kills.clone()),
        comes: comes.or_else(|| model.comes.clone()),
    }
}

/// Puts the fields `shape` and `pull` together. The model supplies whichever is left out.
fn shape<'a>(record: &RonRecord<'a>, model: &[Touch], problems: &mut Problems<'a>) -> Vec<Touch> {
    let [damages, pulls] = ["shape", "pull"].map(|field| record.optional(field, problems, digits));
    let only_pulls = |touch: &&Touch| touch.damage == 0 && touch.pull > 0;
    let damages = damages.unwrap_or_else(|| {
        model.iter().filter(|touch| !only_pulls(touch)).map(|touch| (touch.cell, touch.damage)).collect()
    });
    let pulls = pulls.unwrap_or_else(|| {
        model.iter().filter(|touch| touch.pull > 0).map(|touch| (touch.cell, touch.pull)).collect()
    });
    let mut by_row_and_column = BTreeMap::new();
    for (cell, damage) in damages {
        by_row_and_column.insert((cell.y, cell.x), Touch { cell, damage, pull: 0 });
    }
    for (cell, pull) in pulls {
        by_row_and_column.entry((cell.y, cell.x)).or_insert(Touch { cell, ..Touch::default() }).pull = pull;
    }
    by_row_and_column.into_values().collect()
}

fn digits(node: Node) -> Reading<Digits> {
    let rows = appearance::even_rows(node, "shape", limits::SHAPE_SIDE, limits::SHAPE_SIDE)?;
    let (width, height) = (rows[0].1.len() as i32, rows.len() as i32);
    if width % 2 == 0 || height % 2 == 0 {
        let help = "its sides must be odd, so that it has a middle cell; pad it with spaces";
        return Err(node.problem(format!("this shape is {width} wide and {height} high")).help(help));
    }
    let mut digits = Vec::new();
    for (y, (row, letters)) in (-height / 2..).zip(rows) {
        for (x, letter) in (-width / 2..).zip(letters) {
            match (letter.to_digit(10), plain_space(letter)) {
                (Some(digit), _) => digits.push((Cell::new(x, y), digit as i32)),
                (None, ' ' | '.') => {}
                (None, _) => {
                    let cause = format!("unknown symbol {} in a shape", typography::describe(letter));
                    return Err(row.problem(cause).help("a shape is made of digits and spaces"));
                }
            }
        }
    }
    if digits.is_empty() {
        return Err(node
            .problem("this shape reaches no cell")
            .help("write 0 for a cell that takes no damage"));
    }
    Ok(digits)
}

/// A shape that is repeated along a line must not overlap itself.
fn check_span<'a>(record: &RonRecord<'a>, span: Span, shape: &[Touch]) -> Reading<'a, ()> {
    let cause = match span {
        Span::Column if shape.iter().any(|touch| touch.cell.y != 0) => {
            "a shape that spans a column is one row high"
        }
        Span::Row if shape.iter().any(|touch| touch.cell.x != 0) => {
            "a shape that spans a row is one column wide"
        }
        _ => return Ok(()),
    };
    let culprit = ["shape", "pull", "spans"].into_iter().find_map(|field| record.get(field));
    culprit.map_or(Ok(()), |node| Err(node.problem(cause).help("or write `spans: Cell`")))
}
