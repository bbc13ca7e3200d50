//! One hall as text: a board level, with a few fields that only a hall may have.

use std::sync::Arc;

use strum::VariantArray;

use crate::{
    level::{FirstServed, Goal, Level, Role, SideGoal, limits},
    level_file::{
        LevelError, Source, board,
        node::{Node, RonRecord},
        problem::Problems,
        schema,
    },
    pieces::{Catalogue, PieceName},
};

const OWN_FIELDS: [&str; 3] = ["wraps", "first_served", "goal"];

impl Source {
    /// Parses a hall that may use these pieces.
    pub fn parse_hall(&self, pieces: &Arc<Catalogue>) -> Result<Level, LevelError> {
        let mut problems = Problems::default();
        let root = problems.note(Node::root(self.text()));
        let level = root.and_then(|node| read(node, pieces, &mut problems));
        level.filter(|_| problems.count() == 0).ok_or_else(|| problems.into_error(self))
    }

    /// Returns as much of a hall as can be made out. It is fit to draw, and perhaps not to play.
    pub fn examine_hall(&self, pieces: &Arc<Catalogue>) -> Option<Level> {
        read(Node::root(self.text()).ok()?, pieces, &mut Problems::default())
    }
}

pub(super) fn read<'a>(
    node: Node<'a>,
    pieces: &Arc<Catalogue>,
    problems: &mut Problems<'a>,
) -> Option<Level> {
    let record = problems.note(node.record())?;
    let known: Vec<_> = schema::BOARD.iter().map(|field| field.name).chain(OWN_FIELDS).collect();
    record.allow(&known, problems);
    read_fields(&record, pieces, problems)
}

/// Reads the fields that a hall has, and passes over any others.
pub(super) fn read_fields<'a>(
    record: &RonRecord<'a>,
    pieces: &Arc<Catalogue>,
    problems: &mut Problems<'a>,
) -> Option<Level> {
    let wraps = record.optional("wraps", problems, Node::flag);
    let first_served =
        record.optional("first_served", problems, |node| node.name("order", FirstServed::VARIANTS));
    let goal = record.optional("goal", problems, Node::record).and_then(|goal| {
        goal.allow(&schema::SIDE_GOAL, problems);
        side_goal(&goal, problems)
    });
    let level = board::read_fields(record, String::new(), pieces, problems)?;
    Some(Level {
        wraps: wraps.unwrap_or(level.wraps),
        first_served: first_served.unwrap_or(level.first_served),
        side_goal: goal,
        ..level
    })
}

pub(super) fn side_goal<'a>(record: &RonRecord<'a>, problems: &mut Problems<'a>) -> Option<SideGoal> {
    let words = problems.note(record.required("words").and_then(|node| node.text_of_at_most(limits::PHRASE)));
    let needs = record.optional("needs", problems, |node| node.number(0..=99)).unwrap_or(1);
    let gold = problems.note(record.required("gold").and_then(|node| node.number(1..=999)));
    Some(SideGoal { words: words?, needs, gold: gold? })
}

/// Writes a hall that has been made for a party, so that it can be stored. Its heroes' wounds are left out.
pub fn write_hall(level: &Level) -> String {
    let pieces = &level.pieces;
    let name = |name: &PieceName| format!("\"{}\"", name.written());
    let quoted = |words: &str| ron::to_string(&words).expect("it is plain text");
    let role = |Role { kind, area, stats, .. }: &Role| {
        let (usual, (least, most)) = (&pieces[*kind], stats.strength.clone().into_inner());
        let strength = if least == most { most.to_string() } else { format!("({least}, {most})") };
        let mut fields = vec![format!(
            "kind: {}, at: {}, health: {}, strength: {strength}",
            name(&usual.name),
            area.min,
            stats.health
        )];
        fields.extend((area.max != area.min).then(|| format!("to: {}", area.max)));
        fields.extend((stats.armour != usual.stats.armour).then(|| format!("armour: {}", stats.armour)));
        fields.extend((stats.gait != usual.stats.gait).then(|| format!("gait: {}", stats.gait.name)));
        fields.join(", ")
    };
    let mut rows = vec![String::new(); level.map.height() as usize];
    for (cell, tile) in level.map.iter() {
        rows[cell.y as usize].push(tile.symbol());
    }
    let mut fields = vec![
        format!("name: {}", quoted(&level.name)),
        format!("look: {:?}, turns: {}, map: {rows:?}", level.look, level.turns),
        format!("wraps: {}, first_served: {:?}", level.wraps, level.first_served),
        list("cast", level.cast.iter().map(|own| format!("({})", role(own)))),
        list(
            "entrances",
            level.entrances.iter().map(|own| format!("({}, turn: {})", role(&own.role), own.turn)),
        ),
        list(
            "hazards",
            level
                .hazards
                .iter()
                .map(|own| format!("(kind: {}, at: {})", name(&pieces[own.hazard].name), own.cell)),
        ),
        list("hand", level.cards().map(|card| name(&pieces[card].name))),
        list("relics", pieces.held.iter().map(|&relic| name(&pieces[relic].name))),
    ];
    fields.extend(level.story.as_ref().map(|story| format!("story: {}", quoted(story))));
    if let Goal::Defeat(boss) = level.goal {
        fields.push(format!("defeat: {}", name(&pieces[boss].name)));
    }
    if let Some(SideGoal { words, needs, gold }) = &level.side_goal {
        fields.push(format!("goal: (words: {}, needs: {needs}, gold: {gold})", quoted(words)));
    }
    format!("Board({})", fields.join(", "))
}

fn list(field: &str, entries: impl Iterator<Item = String>) -> String {
    format!("{field}: [{}]", entries.collect::<Vec<_>>().join(", "))
}
