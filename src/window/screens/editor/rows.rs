//! Which rows the inspector has: the fields of the selected entry, or else those of the whole level.

use super::{
    EditedLevel, Tools,
    paints::Paint,
    row::{InspectorRow, RowKind, places_in_list},
    tools::Selection,
};
use crate::{
    level::printable,
    level_file::{
        Outline, PathStep,
        schema::{self, Field, ValueShape},
    },
};

/// What the rows are of.
pub(super) fn title(edited: &EditedLevel, tools: &Tools) -> String {
    match (tools.selected_mark(edited), tools.selection) {
        (Some(mark), _) => mark.paint.name(edited.pieces()),
        (None, Some(Selection::Entry(_, nth))) => format!("wave {}", nth + 1),
        _ => "the level".into(),
    }
}

/// There is always at least one row.
pub(super) fn rows(edited: &EditedLevel, tools: &Tools) -> Vec<InspectorRow> {
    match tools.selection {
        Some(Selection::Entry(list, nth)) => entry_rows(edited, tools, list, nth),
        _ if edited.is_a_raid() => raid_rows(edited),
        _ => board_rows(edited),
    }
}

fn entry_rows(edited: &EditedLevel, tools: &Tools, list: &'static str, nth: usize) -> Vec<InspectorRow> {
    let fields = schema::entry_fields(list);
    let mut rows = field_rows(edited, &[PathStep::Field(list), PathStep::Entry(nth)], fields);
    if let Some(Paint::Actor(kind)) = tools.selected_mark(edited).map(|mark| mark.paint) {
        for (row, field) in rows.iter_mut().zip(fields) {
            row.usual = field.usual_for(&edited.pieces()[kind]);
        }
    }
    // A raid always has its two ships.
    if list != "ships" {
        rows.push(InspectorRow::button("Remove", "Takes it out of the level.", RowKind::Remove));
    }
    rows.push(InspectorRow::button(
        "← The whole level",
        "Back to the level's own fields.",
        RowKind::Select(None),
    ));
    rows
}

fn raid_rows(edited: &EditedLevel) -> Vec<InspectorRow> {
    let waves = edited.find(&[PathStep::Field("waves")]).map_or(1, |waves| waves.entries().len());
    let mut rows = field_rows(edited, &[], &schema::RAID);
    rows.extend((0..waves).map(|nth| link_to_entry(&format!("Wave {}", nth + 1), "waves", nth)));
    rows.push(InspectorRow::button("Add a wave", "Another group of saucers.", RowKind::AddWave));
    rows
}

fn board_rows(edited: &EditedLevel) -> Vec<InspectorRow> {
    const RESIZING: &str = "Cells are added or cut at the right and the bottom.";
    let last = edited.area().max;
    let mut rows = vec![
        InspectorRow::new("width", (last.x + 1).to_string(), RESIZING, RowKind::Width),
        InspectorRow::new("height", (last.y + 1).to_string(), RESIZING, RowKind::Height),
    ];
    if edited.find(&[]).is_some() {
        // The size comes after the name.
        let mut fields = field_rows(edited, &[], &schema::BOARD);
        rows.insert(0, fields.remove(0));
        rows.extend(fields);
    }
    let duel = [PathStep::Field("duel")];
    if edited.find(&duel).is_some() {
        rows.extend(field_rows(edited, &duel, &schema::DUEL));
    }
    for mark in edited.marks.iter().rev() {
        let label = format!(
            "{} at {}",
            mark.paint.name(edited.pieces()).trim_start_matches("a standing "),
            mark.area.min
        );
        rows.push(link_to_entry(&label, mark.list, mark.nth));
    }
    rows
}

fn link_to_entry(label: &str, list: &'static str, nth: usize) -> InspectorRow {
    InspectorRow::button(label, "Shows its fields.", RowKind::Select(Some(Selection::Entry(list, nth))))
}

/// A row for each field of the record at that path. A list of names gets a row for each name, which counts
/// it.
fn field_rows(edited: &EditedLevel, record: &[PathStep], fields: &'static [Field]) -> Vec<InspectorRow> {
    let mut rows = Vec::new();
    for field in fields {
        let path = [record, &[PathStep::Field(field.name)]].concat();
        match &field.shape {
            ValueShape::Nested => {}
            ValueShape::ListOf(choices) => {
                rows.extend(choices.names(edited.pieces()).into_iter().map(|name| {
                    let count = places_in_list(edited, &path, &name).len().to_string();
                    InspectorRow::new(&name, count, field.help, RowKind::Count(path.clone(), name.clone()))
                }))
            }
            shape => {
                let value = edited.find(&path).map(|value| as_typed(value, edited)).unwrap_or_default();
                let row = InspectorRow::new(field.name, value, field.help, RowKind::Value(path, shape));
                rows.push(InspectorRow { usual: field.usual.clone(), ..row });
            }
        }
    }
    rows
}

/// A value without its quotes or brackets.
fn as_typed(value: &Outline, edited: &EditedLevel) -> String {
    let source = edited.source();
    printable(&value.string(source).unwrap_or_else(|| value.text(source).trim_matches(['(', ')']).into()))
}
